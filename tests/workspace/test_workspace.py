import itertools
from pathlib import Path

import nbformat
import pytest
from nbformat import v4

from helpers import course
from helpers.workspace import RECORD, Report, default_folder, lessons, refresh, reset

NAME = "01_losses.ipynb"
RUNS = itertools.count(100)


def publish(source):
    notebook = v4.new_notebook(cells=[v4.new_code_cell(source, id="a")])
    notebook.cells[0].execution_count = next(RUNS)
    nbformat.write(notebook, course.lessons_folder() / NAME)
    return (course.lessons_folder() / NAME).read_bytes()


def rewrite(path, change):
    notebook = nbformat.read(path, 4)
    change(notebook)
    nbformat.write(notebook, path)
    return path.read_bytes()


def run(notebook):
    notebook.cells[0].outputs = [v4.new_output("stream", text="mine")]
    notebook.cells[0].execution_count = 7
    only_open(notebook)


def only_open(notebook):
    notebook.cells[0].metadata.update(scrolled=True, tags=[], slideshow={"slide_type": ""})
    notebook.cells.append(v4.new_code_cell(""))
    notebook.metadata.language_info = {"name": "python", "version": "3.99"}


def edit(notebook):
    notebook.cells[0].source += "  # 메모"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A reader's folder, holding the first version of a course of one lesson."""
    originals = tmp_path / "notebooks"
    originals.mkdir()
    monkeypatch.setattr(course, "lessons_folder", lambda: originals)
    publish("first")
    (originals / "Untitled.ipynb").write_text("{}")
    folder = tmp_path / "내 수업" / "week 1"
    assert refresh(folder) == Report(added=[NAME])
    return folder


def test_a_checkout_uses_its_live_notebooks():
    assert course.lessons_folder() == Path(__file__).resolve().parents[2] / "notebooks"


def test_a_second_start_changes_nothing(folder):
    assert refresh(folder) == Report()
    assert {path.name for path in folder.iterdir()} == {NAME, RECORD}


@pytest.mark.parametrize("source", ["first", "second"])
def test_an_untouched_lesson_follows_every_byte_of_the_course(folder, source):
    latest = publish(source)
    assert refresh(folder) == Report(updated=[NAME])
    assert (folder / NAME).read_bytes() == latest
    assert {path.name for path in folder.iterdir()} == {NAME, RECORD}


@pytest.mark.parametrize("change", [run, edit])
def test_work_stays_without_comment_while_the_course_says_the_same(folder, change):
    mine = rewrite(folder / NAME, change)
    publish("first")
    assert refresh(folder) == refresh(folder) == Report()
    assert (folder / NAME).read_bytes() == mine


def test_a_lesson_that_was_only_run_is_updated_and_its_outputs_kept(folder):
    mine, latest = rewrite(folder / NAME, run), publish("second")
    report = refresh(folder)
    assert report.updated == [NAME]
    assert (folder / NAME).read_bytes() == latest
    assert [path.read_bytes() for path in report.kept] == [mine]


@pytest.mark.parametrize(
    "change",
    [
        edit,
        lambda notebook: notebook.cells.append(v4.new_markdown_cell("a note")),
        lambda notebook: notebook.cells[0].metadata.update(tags=["ask"]),
        lambda notebook: notebook.metadata.update(title="Week 1"),
    ],
)
def test_an_edit_survives_and_the_newer_version_is_announced_each_time(folder, change):
    mine = rewrite(folder / NAME, change)
    publish("second")
    assert refresh(folder) == refresh(folder) == Report(outdated=[NAME])
    assert (folder / NAME).read_bytes() == mine


def test_a_lesson_that_was_only_opened_is_updated_and_nothing_kept(folder):
    rewrite(folder / NAME, only_open)
    publish("second")
    assert refresh(folder) == Report(updated=[NAME])


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": []}', b"\xff\x00\xfe", b"[]", b"{}", b'{"cells": [3]}']
)
def test_a_corrupt_lesson_survives(folder, content):
    (folder / NAME).write_bytes(content)
    publish("second")
    report = refresh(folder)
    assert list(report.unknown) == [NAME]
    assert refresh(folder, merging=True) == report == Report(unknown=report.unknown)
    assert (folder / NAME).read_bytes() == content


@pytest.mark.parametrize("record", [None, b"", b"\xff", b"[1]", b'{"01_losses.ipynb": 3}'])
def test_a_lost_record_loses_nothing(folder, record):
    mine = rewrite(folder / NAME, edit)
    (folder / RECORD).unlink()
    if record is not None:
        (folder / RECORD).write_bytes(record)
    assert refresh(folder) == Report(record_was_damaged=record is not None)
    assert refresh(folder, merging=True) == Report()
    assert (folder / NAME).read_bytes() == mine


def test_a_lost_record_is_rebuilt_for_lessons_that_match(folder):
    (folder / RECORD).unlink()
    refresh(folder)
    publish("second")
    assert refresh(folder) == Report(updated=[NAME])


def test_a_deleted_lesson_comes_back(folder):
    (folder / NAME).unlink()
    assert refresh(folder) == Report(added=[NAME])


def test_every_reset_keeps_its_own_copy(folder):
    kept = {}
    for change in (edit, run):
        mine = rewrite(folder / NAME, change)
        latest = publish("second")
        [place] = reset(folder, lessons()).kept
        kept[place] = mine
        assert (folder / NAME).read_bytes() == latest
    assert len(kept) == 2
    assert all(place.read_bytes() == mine for place, mine in kept.items())
    assert reset(folder, lessons()).kept == []
    assert refresh(folder) == Report()


def test_the_default_folder_never_nests(folder, tmp_path, monkeypatch):
    usual = tmp_path / "my-lessons"
    (usual / "kept").mkdir(parents=True)
    (tmp_path / "docs").mkdir()
    for here in (tmp_path, usual, usual / "kept", course.lessons_folder(), tmp_path / "docs"):
        monkeypatch.chdir(here)
        assert default_folder() == usual
    (folder / "docs").mkdir()
    for here in (folder, folder / "docs"):
        monkeypatch.chdir(here)
        assert default_folder() == folder


def test_a_terminal_of_jupyters_finds_the_folder_that_it_shows(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_SERVER_ROOT", str(folder))
    assert default_folder() == folder
    monkeypatch.setenv("JUPYTER_SERVER_ROOT", str(tmp_path))
    assert default_folder() == tmp_path / "my-lessons"
