"""A folder has a language, remembers it, and keeps the reader's work when it changes."""

import shutil
import subprocess
import sys

import nbformat
import pytest

from helpers import locale, workspace
from helpers.cli import main, margins
from tests.support.korean import english_in

LESSON = "05_sgd.ipynb"
STEP = """def sgd_step(objective, W, X, y, lam, step_size):
    return W - step_size * objective(W, X, y, lam)[1]


check("sgd_step", sgd_step)"""


def sources(path):
    return {cell.id: cell.source for cell in nbformat.read(path, 4).cells}


def edit(path, changes):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.source = changes.get(cell.id, cell.source)
    nbformat.write(notebook, path)


def contents(folder):
    return {name: (folder / name).read_bytes() for name in workspace.copies()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "내 수업"


@pytest.mark.parametrize(
    "words", ["copy FOLDER --language ko", "--language=KO copy FOLDER", "copy --language ko FOLDER"]
)
def test_it_is_korean_from_then_on(words, folder, capsys):
    main([str(folder) if word == "FOLDER" else word for word in words.split()])
    main(["update", str(folder)])
    main(["reset", str(folder), "05"])
    main(["progress", str(folder)])
    assert contents(folder) == workspace.copies("ko") != workspace.copies()
    assert "경사 하강법과 SGD" in sources(folder / LESSON)["05-00"]
    assert "](docs/glossary.md)" in sources(folder / LESSON)["05-key-terms"]
    assert (folder / "docs/glossary.md").read_text(encoding="utf-8").startswith("# 용어집")
    said = capsys.readouterr().out.replace(str(folder), "")
    assert english_in(said.replace("Reload Notebook from Disk", "")) == []
    assert locale.language() == "en" and not (folder / workspace.KEPT).exists()


def test_any_python_that_starts_there_speaks_it_but_not_in_an_english_folder_within(folder):
    main(["copy", str(folder), "--language", "ko"])
    main(["copy", str(folder / "english"), "--language", "en"])
    code = "from helpers.exercises import answer; print(ascii(answer('strong_lambda', 'higher')))"
    for place, is_english in [
        (folder, False),
        (folder / "docs", False),
        (folder / "english", True),
    ]:
        said = subprocess.run([sys.executable, "-c", code], cwd=place, capture_output=True).stdout
        assert said.startswith(b"\\u2713 strong_lambda") and (b"correct" in said) == is_english


@pytest.mark.parametrize("record", ["kept", "lost"])
def test_a_change_of_language_keeps_the_answers_there_and_back(record, folder):
    main(["copy", str(folder)])
    english = sources(folder / LESSON)
    mine = {"05-09": STEP, "05-strong-lambda": 'answer("strong_lambda", "higher")'}
    mine["05-03"] = english["05-03"].replace("range(5)", "range(9)")
    edit(folder / LESSON, mine)
    project = sources(folder / "project.ipynb")
    written = {next(id for id, text in project.items() if text == "*Your answer.*"): "Penguins."}
    edit(folder / "project.ipynb", written)

    for language in ("ko", "en"):
        if record == "lost":
            (folder / workspace.RECORD).unlink()
        main(["copy", str(folder), "--language", language])
        fresh = workspace.copies(language)
        for name, changes in [(LESSON, mine), ("project.ipynb", written)]:
            cells = nbformat.reads(fresh.pop(name).decode(), 4).cells
            assert sources(folder / name) == {cell.id: cell.source for cell in cells} | changes
        lessons = [name for name in fresh if record == "kept" or name.endswith(".ipynb")]
        assert all((folder / name).read_bytes() == fresh[name] for name in lessons)
        assert locale.language_of(folder) == language and workspace.outdated(folder) == []


def test_a_note_in_a_paragraph_stays_beside_the_translation(folder):
    main(["copy", str(folder)])
    noted = sources(folder / LESSON)["05-04"] + "\n\nAsk about this."
    edit(folder / LESSON, {"05-04": noted})
    main(["copy", str(folder), "--language", "ko"])
    cells = sources(folder / LESSON)
    assert noted in cells.values() and english_in(cells["05-04"]) == []


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0"])
def test_a_released_folder_becomes_korean_with_its_answers(version, made_by):
    folder = made_by(version)
    before = sources(folder / "01_losses.ipynb")
    main(["update", str(folder), "--language", "ko"])
    after = sources(folder / "01_losses.ipynb")
    assert after["01-09"] == before["01-09"] and before["note"] in after.values()
    assert after["01-00"].startswith("# 01 · 손실")


def test_korean_lessons_that_were_copied_without_their_hidden_files_are_recognised(folder):
    main(["copy", str(folder), "--language", "ko"])
    edit(folder / LESSON, {"05-09": STEP})
    other = shutil.copytree(folder, folder.with_name("usb"), ignore=shutil.ignore_patterns(".*"))
    main(["copy", str(other)])
    assert locale.language_of(other) == "ko"
    assert sources(other / LESSON) == sources(folder / LESSON)


@pytest.mark.parametrize("words", [["--language", "kr"], ["copy", "--language"]])
def test_an_unknown_language_makes_no_folder(words, folder):
    with pytest.raises(SystemExit, match=r"en \(English\), ko \(한국어\)"):
        main(words)
    assert not any(folder.parent.iterdir())


@pytest.mark.parametrize("command", [[], *([name] for name in margins.commands)])
def test_the_help_is_korean(command, capsys):
    main(["help", *command, "--language", "ko"])
    lines = capsys.readouterr().out.splitlines()[1:]
    assert lines and english_in(" ".join(lines).replace("margins", "")) == []
