"""The command's words and messages, on a course of three small lessons. No server starts."""

import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from helpers import course as originals
from helpers.cli import main
from helpers.server import servers

NAMES = ["00_start_here.ipynb", "03_margins.ipynb", "classroom.ipynb"]


def lesson(source):
    return json.dumps({"cells": [{"id": "a", "cell_type": "code", "source": source}]})


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    course = tmp_path / "notebooks"
    course.mkdir()
    for name in NAMES:
        (course / name).write_text(lesson("first"))
    monkeypatch.setattr(originals, "lessons_folder", lambda: course)
    monkeypatch.chdir(tmp_path)
    return course


@pytest.fixture(autouse=True)
def started(monkeypatch):
    """The arguments that the server would have started with."""
    arguments = []
    monkeypatch.setattr(servers.LabApp, "launch_instance", arguments.extend)
    monkeypatch.setattr(servers.Projector, "launch_instance", arguments.extend)
    monkeypatch.setenv("JUPYTER_PATH", "theirs")
    monkeypatch.setenv("PATH", "theirs")
    return arguments


@pytest.mark.parametrize("command", [[], ["present"]])
@pytest.mark.parametrize(
    "options",
    [
        ["--no-browser"],
        ["--port", "8899"],
        ["--port=8899", "--debug"],
        ["--ServerApp.x=y"],
        ["--no-browser", "--ServerApp.x", "y"],
    ],
)
def test_options_reach_the_server_wherever_the_folder_stands(command, options, started):
    for arguments in (options, [*options, "내 수업"], ["my work", *options]):
        main(command + arguments)
        assert started[-len(options) :] == options
    assert {path.parent.name for path in Path().glob("*/classroom.ipynb")} == {
        "notebooks",
        "my-lessons",
        "내 수업",
        "my work",
    }
    assert os.environ["JUPYTER_PATH"].endswith(os.pathsep + "theirs")


def test_the_readers_option_replaces_our_default(started):
    main(["--ip", "localhost"])
    assert not [argument for argument in started if "ServerApp.ip" in argument]


def test_an_edited_lesson_is_named_and_can_be_reset_alone(course, capsys):
    main(["copy"])
    for name in NAMES:
        Path("my-lessons", name).write_text(lesson("mine"))
    (course / NAMES[1]).write_text(lesson("second"))
    main(["copy"])
    said = capsys.readouterr().out
    assert "newer version" in said and "margins update" in said
    assert [name for name in NAMES if name in said] == [NAMES[1]]

    main(["reset", "3"])
    expected = list(map(lesson, ["mine", "second", "mine"]))
    assert [Path("my-lessons", name).read_text() for name in NAMES] == expected
    main(["reset", "my-lessons"])
    assert [path.read_text() for path in Path("my-lessons/kept").iterdir()] == [lesson("mine")] * 3


def test_the_originals_open_in_place(course, started, capsys):
    main(["notebooks"])
    assert f"--ServerApp.root_dir={course}" in started
    assert sorted(path.name for path in course.iterdir()) == NAMES
    assert "originals" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["notebooks/classroom.ipynb"], "is a file"),
        (["notebooks/classroom.ipynb/inside"], "cannot write"),
        (["my", "work"], "in quotes"),
        (["copy", "--port=1"], "No such option.*--port"),
        (["reset"], "has no lessons"),
        (["update", "elsewhere"], "has no lessons"),
        (["progress"], "has no lessons"),
        (["progress", "nowhere"], "does not exist"),
        (["presnt"], "`margins present`"),
        (["--no-browser", "present"], "`margins present`"),
        (["udpate", "my-lessons"], "`margins update`"),
        (["Progress"], "`margins progress`"),
        (["hlep"], "`margins help`"),
        (["help", "presnt"], "No such command"),
        (["03"], "is a lesson"),
        (["copy", "3"], "is a lesson"),
        (["reset", "99"], "no folder or lesson '99'"),
        (["reset", "notebooks"], "originals"),
    ],
)
def test_a_bad_request_gets_its_reason_and_changes_nothing(arguments, reason, started):
    with pytest.raises(SystemExit, match=reason):
        main(arguments)
    assert not started
    assert [path.name for path in Path().iterdir()] == ["notebooks"]


@pytest.mark.parametrize(
    "arguments", [["help"], ["-h"], ["present", "--help"], ["help", "present"]]
)
def test_help_copies_nothing(arguments, capsys):
    main(arguments)
    assert "classroom" in capsys.readouterr().out
    assert [path.name for path in Path().iterdir()] == ["notebooks"]


@pytest.mark.parametrize("name", ["./copy", "./presnt", "./03", "week1", "project", "lessons"])
def test_any_name_can_be_a_folder(name):
    main([name])
    assert Path(name, NAMES[0]).exists()


def test_a_lessons_number_means_the_lesson_even_beside_such_a_folder():
    main(["copy"])
    Path("03").mkdir()
    Path("my-lessons", NAMES[1]).write_text("mine")
    main(["reset", "03"])
    assert Path("my-lessons", NAMES[1]).read_text() == lesson("first")
    with pytest.raises(SystemExit, match="has no lessons"):
        main(["reset", "./03"])
    assert not list(Path("03").iterdir())


@pytest.fixture
def edited(course):
    """A folder in which every lesson is edited, and has a new version."""
    main(["copy"])
    for name in NAMES:
        Path("my-lessons", name).write_text(lesson("mine"))
        (course / name).write_text(lesson("second"))
    return Path("my-lessons").resolve()


def updated(folder):
    return [name for name in NAMES if b"second" in (folder / name).read_bytes()]


@pytest.mark.parametrize("depth", [600, 100_000])
def test_deep_nesting_is_named_and_stops_nothing_else(edited, depth, capsys):
    deep = '{"a":' * depth + "1" + "}" * depth
    text = lesson("mine").replace('"id"', f'"metadata": {deep}, "id"')
    (edited / NAMES[0]).write_text(text)
    main(["update"])
    assert f"{NAMES[0]}: its JSON is nested more than 100" in capsys.readouterr().out
    assert updated(edited) == NAMES[1:]
    assert (edited / NAMES[0]).read_bytes() == text.encode()

    (edited / ".margins.json").write_text(deep)
    main(["progress"])
    assert f"{NAMES[0]}: its JSON is nested" in capsys.readouterr().out
    main(["copy"])
    assert ".margins.json was damaged" in capsys.readouterr().out
    main(["reset", "00"])
    assert updated(edited) == NAMES


@contextmanager
def held_open(path):
    """As on Windows, where a file that is open can be neither moved nor replaced."""
    replace = os.replace

    def refuse(source, target):
        if path in (Path(source), Path(target)):
            raise PermissionError(13, "In use", str(source), None, str(target))
        replace(source, target)

    with path.open("rb"), pytest.MonkeyPatch.context() as patch:
        if os.name != "nt":
            patch.setattr(os, "replace", refuse)
        yield


@pytest.mark.parametrize("command", ["update", "reset"])
def test_a_locked_lesson_is_told_its_cause_and_stops_no_other(edited, command, capsys):
    with held_open(edited / NAMES[0]), pytest.raises(SystemExit, match="1"):
        main([command])
    done, locked = capsys.readouterr().out.split("These are open in another program")
    assert NAMES[0] in locked and NAMES[0] not in done
    assert updated(edited) == NAMES[1:]
    assert {path.name for path in edited.glob(".*")} == {".margins.json"}
    assert NAMES[0] in (edited / "NEW-VERSION.md").read_text(encoding="utf-8")
    main([command])
    assert updated(edited) == NAMES


def test_a_locked_record_is_told_its_cause(edited):
    with held_open(edited / ".margins.json"), pytest.raises(SystemExit, match="another program"):
        main(["update"])


def test_a_lesson_that_cannot_be_read_is_not_called_damaged(edited, monkeypatch, started, capsys):
    read = Path.read_bytes

    def refuse(path):
        if path == edited / NAMES[0]:
            raise PermissionError(13, "Permission denied", str(path))
        return read(path)

    monkeypatch.setattr(Path, "read_bytes", refuse)
    main([])
    said = capsys.readouterr().out
    assert started and "another program" in said and "damaged" not in said
