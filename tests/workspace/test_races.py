"""Whatever happens between two of the command's steps, nothing that the reader saved is lost.

Each test stops the command before each of its calls on the file system in turn, and there lets
something else happen. No thread is involved, so every run is the same.
"""

import errno
import io
import itertools
import json
import os
import shutil

import pytest

from helpers import course, workspace
from helpers.workspace import KEPT, NOTICE, RECORD

NAME = "01_losses.ipynb"
FILE_CALLS = [
    (io, "open"),
    *((os, name) for name in ["open", "stat", "lstat", "mkdir", "rmdir"]),
    *((os, name) for name in ["link", "rename", "replace", "unlink"]),
]


def notebook(source, outputs=()):
    cell = {"id": "a", "cell_type": "code", "source": source, "outputs": outputs}
    return json.dumps({"cells": [cell]}).encode()


FIRST, SECOND, SAVED = notebook("first"), notebook("second"), notebook("saved just now")
WORK = {"run": notebook("first", [{"text": "mine"}]), "edited": notebook("mine")}
STATES = {"missing": None, "untouched": FIRST} | WORK


def reset(folder):
    return workspace.reset(folder, workspace.lessons()).kept


def start(folder):
    return workspace.refresh(folder).kept


def update(folder):
    return workspace.refresh(folder, merging=True).kept


class Killed(BaseException):
    pass


def kill(_):
    raise Killed


def kill_while_writing(_):
    raise Killed


def press_ctrl_c(_):
    raise KeyboardInterrupt


def _write_a_little(function, path, *arguments, **options):
    if function is open and arguments[:1] in [("wb",), ("xb",)]:
        with function(path, *arguments, **options) as file:
            file.write(b"{")


KILLS = [kill, kill_while_writing]
every_command = pytest.mark.parametrize("command", [start, update, reset])


@pytest.fixture(params=["hard links", "no hard links"], autouse=True)
def file_system(request, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", refuse)


@pytest.fixture(params=STATES)
def state(request):
    return request.param


@pytest.fixture
def races(tmp_path, monkeypatch, state):
    """Give the folder that is left by each way of interrupting `command` with `intruder`."""
    originals = tmp_path / "course"
    originals.mkdir()
    monkeypatch.setattr(course, "lessons_folder", lambda: originals)

    def outdated_folder(name):
        folder = tmp_path / name
        (originals / NAME).write_bytes(FIRST)
        workspace.refresh(folder)
        (originals / NAME).write_bytes(SECOND)
        (folder / NAME).unlink()
        if STATES[state]:
            (folder / NAME).write_bytes(STATES[state])
        return folder

    def interrupt(folder, command, intruder, step):
        steps = itertools.count()

        def watched(function):
            def call(*arguments, **options):
                now = next(steps)
                if now == step and intruder is kill_while_writing:
                    _write_a_little(function, *arguments, **options)
                if now == step or (now > step and intruder in KILLS):  # The dead tidy nothing.
                    intruder(folder)
                return function(*arguments, **options)

            return call

        with monkeypatch.context() as patch:
            for module, name in FILE_CALLS:
                patch.setattr(module, name, watched(getattr(module, name)))
            try:
                command(folder)
            except (KeyboardInterrupt, Killed):
                return True
        return next(steps) > step

    def run(command, intruder):
        for step in itertools.count():
            folder = outdated_folder(str(step))
            if not interrupt(folder, command, intruder, step):
                assert step > 5, "the command's calls were not seen"
                return
            yield folder

    run.interrupt = interrupt
    return run


def contents(folder):
    return [path.read_bytes() for path in [*folder.glob(NAME), *folder.glob(f"{KEPT}/*")]]


def save_in_place(folder):
    """As Jupyter does."""
    (folder / NAME).write_bytes(SAVED)


def save_by_renaming(folder):
    """As many editors do."""
    (folder / "new").write_bytes(SAVED)
    (folder / "new").replace(folder / NAME)


@pytest.mark.slow
@every_command
@pytest.mark.parametrize("save", [save_in_place, save_by_renaming])
def test_a_save_at_any_moment_survives(races, command, save):
    for folder in races(command, save):
        assert SAVED in contents(folder)
        now = (folder / NAME).read_bytes()
        assert now == SECOND or b"saved just now" in now


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="There, an open file is locked: see test_cli.py.")
@every_command
def test_a_save_that_is_under_way_survives(races, command):
    files = []
    for folder in races(command, lambda folder: files.append((folder / NAME).open("wb"))):
        with files.pop() as file:
            file.write(SAVED)
        assert SAVED in contents(folder)


@pytest.mark.slow
@pytest.mark.parametrize("command", [start, reset])
@pytest.mark.parametrize("other", [start, reset])
def test_two_commands_at_once_leave_one_copy_of_the_work_and_no_litter(
    races, state, command, other
):
    for folder in races(command, other):
        fresh = [] if state == "edited" and command is other is start else [SECOND]
        work = [WORK[state]] if state in WORK else []
        assert [content for content in contents(folder) if content != FIRST] == fresh + work
        assert {path.name for path in folder.iterdir()} - {KEPT, NOTICE} == {NAME, RECORD}


@pytest.mark.parametrize("state", ["edited"])
@pytest.mark.parametrize("commands", [(update, update), (update, start), (start, update)])
def test_an_update_beside_another_command_puts_the_work_in_place_once(races, commands):
    for folder in races(*commands):
        now, *kept = contents(folder)
        assert (now.count(b'"second"'), now.count(b'"mine"')) == (1, 1)
        assert kept == [WORK["edited"]]


def assert_that_the_work_is_in_place(folder):
    now, *kept = contents(folder)
    assert (now.count(b'"second"'), now.count(b'"mine"')) == (1, 1)
    assert WORK["edited"] in kept
    assert {path.name for path in folder.iterdir()} == {NAME, RECORD, KEPT}


@pytest.mark.slow
@every_command
@pytest.mark.parametrize("end", [*KILLS, press_ctrl_c])
def test_a_command_that_is_ended_at_any_moment_finishes_next_time(races, state, command, end):
    for folder in races(command, end):
        assert state not in WORK or WORK[state] in contents(folder)
        command(folder)
        if state != "edited" or command is reset:
            assert (folder / NAME).read_bytes() == SECOND
            assert {path.name for path in folder.iterdir()} - {KEPT} == {NAME, RECORD}
        elif command is update:
            assert_that_the_work_is_in_place(folder)
        assert state not in WORK or WORK[state] in contents(folder)


@pytest.mark.parametrize("state", ["edited"])
@pytest.mark.parametrize("end", [*KILLS, press_ctrl_c])
def test_any_start_after_a_killed_update_shows_the_answers(races, end):
    for folder in races(update, end):
        start(folder)
        assert b'"mine"' in (folder / NAME).read_bytes()
        update(folder)
        assert_that_the_work_is_in_place(folder)


@pytest.mark.slow
@pytest.mark.parametrize("state", ["edited"])
@pytest.mark.parametrize("end", KILLS)
def test_the_next_update_may_be_killed_too(races, end):
    for folder in races(update, end):
        if not list(folder.glob(".*.whole")):
            continue
        for step in itertools.count():
            again = shutil.copytree(folder, folder.with_name(f"{folder.name}-{step}"))
            if not races.interrupt(again, update, end, step):
                break
            update(again)
            assert_that_the_work_is_in_place(again)
