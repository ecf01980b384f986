"""The folders that each release made are recognised, and updated whole."""

import shutil

import nbformat
import pytest

from helpers import course, workspace
from helpers.classes import progress
from helpers.cli import main
from helpers.workspace import KEPT, NOTICE, RECORD, Report, refresh
from helpers.workspace.editions import edition, read_record, released

LESSON = "01_losses.ipynb"
pytestmark = pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])


@pytest.fixture
def every_lesson_has_changed(tmp_path, monkeypatch):
    """Today's course, with a sentence more in each lesson and a comment in each cell of code."""
    shutil.copytree(course.docs_folder(), tmp_path / "course/docs")
    (tmp_path / "course/notebooks").mkdir()
    for path in course.lessons():
        lesson = nbformat.read(path, 4)
        lesson.cells[0].source += "\n\nOne more sentence."
        for cell in lesson.cells[1:]:
            cell.source += "\n# new" * (cell.cell_type == "code")
        nbformat.write(lesson, tmp_path / "course/notebooks" / path.name)
    monkeypatch.setattr(course, "lessons_folder", lambda: tmp_path / "course/notebooks")


@pytest.mark.parametrize("record", ["kept", "lost"])
def test_it_is_updated_whole(version, record, made_by, every_lesson_has_changed, capsys):
    folder = made_by(version)
    if record == "lost":
        (folder / RECORD).unlink()
        shutil.rmtree(folder / "docs", ignore_errors=True)
    before = {path.read_bytes() for path in folder.rglob("*.ipynb")}
    mine, work = (folder / LESSON).read_bytes(), progress.read([folder]).students
    [verdicts] = work.values()
    assert {name for name, verdict in verdicts.items() if verdict.passed} == {"svm_loss_loops"}
    assert verdicts.keys() <= {"svm_loss_loops", "squared_hinge"}

    report = refresh(folder)
    assert (report.outdated, report.unknown) == ([LESSON], {})
    assert (folder / LESSON).read_bytes() == mine
    assert LESSON in (folder / NOTICE).read_text(encoding="utf-8")
    main(["progress", str(folder)])
    assert "margins update" in capsys.readouterr().out

    main(["update", str(folder)])
    latest = workspace.copies()
    new = nbformat.reads(latest.pop(LESSON).decode(), 4).cells
    assert {name: (folder / name).read_bytes() for name in latest} == latest
    merged = nbformat.read(folder / LESSON, 4).cells
    own = ["01-09", "note", "trial", "01-26"] if version == "0.1.0" else ["01-09", "note"]
    written = [c.source for c in nbformat.reads(mine.decode(), 4).cells if c.id in own]
    assert [cell.source for cell in merged if cell.source in written] == written
    assert [cell for cell in merged if cell in new and cell.id not in own] == [
        cell for cell in new if cell.id not in own
    ]
    assert mine in {path.read_bytes() for path in (folder / KEPT).iterdir()} <= before
    assert repr(progress.read([folder]).students) == repr(work)
    assert not (folder / NOTICE).exists()
    assert refresh(folder, merging=True) == Report()


def test_the_package_knows_the_files_that_it_gave(version, made_by):
    folder = made_by(version)
    given = {name: each for name, [each] in read_record(folder / RECORD).items() if ".ipy" in name}
    assert len(given) == {"0.1.0": 12, "0.2.0": 14}[version]
    for name in given:
        known = next(each for each in released()[name] if each.file == given[name].file)
        assert name == LESSON or known.writing == edition((folder / name).read_bytes()).writing
