"""A lecturer's own exercises and questions, in Python files beside the notebook.

The folder also holds the reader's scripts, which must not be run. So a file is read as text first,
and counts only if it imports our Exercise and sets EXERCISE, or our Question and sets QUESTIONS.
"""

import re
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from helpers.exercises.exercise import Exercise
from helpers.exercises.question import Question
from helpers.locale import say


class BrokenFileError(ValueError):
    """The message names the file, and what is wrong with it."""


def exercise_files(folder: Path = Path()) -> dict[str, Path]:
    return {path.stem: path for path in _files(folder, "EXERCISE", "Exercise")}


def question_file(name: str, folder: Path = Path()) -> Path | None:
    """The file that has this question. One broken file does not hide another's questions."""
    broken = None
    for path in _files(folder, "QUESTIONS", "Question"):
        try:
            if name in questions(path):
                return path
        except BrokenFileError as error:
            broken = error
    if broken:
        raise broken
    return None


def exercise(path: Path) -> Exercise:
    found = _run(path, path.read_bytes()).get("EXERCISE")
    if not isinstance(found, Exercise) or found.name != path.stem:
        raise BrokenFileError(
            say(
                "In {file}, EXERCISE must be an Exercise whose solution is called {name}, "
                "like the file.",
                file=path.name,
                name=path.stem,
            )
        )
    return found


def questions(path: Path) -> dict[str, Question]:
    found = _run(path, path.read_bytes()).get("QUESTIONS")
    if not isinstance(found, dict) or not all(isinstance(q, Question) for q in found.values()):
        raise BrokenFileError(
            say("In {file}, QUESTIONS must be a dict from names to Questions.", file=path.name)
        )
    return found


def _files(folder: Path, variable: str, kind: str) -> list[Path]:
    imports = rf"^from helpers\.exercises\.{kind.lower()} import (\([^)]*|.*)\b{kind}\b"
    sets = rf"^{variable}\b[^=\n]*="
    found = []
    for path in sorted(folder.glob("[!.]*.py")):
        with suppress(OSError):
            text = path.read_text(encoding="utf-8-sig", errors="replace")
            if re.search(imports, text, re.MULTILINE) and re.search(sets, text, re.MULTILINE):
                found.append(path.absolute())
    return found


@cache
def _run(path: Path, content: bytes) -> dict[str, Any]:
    """Run a file once for each `content`, so that an edit takes effect without a restart."""
    module = ModuleType(path.stem)
    module.__file__ = str(path)
    try:
        exec(compile(content, path, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        problem = say("{file} cannot be run.", file=path.name)
        if lines := [frame.lineno for frame in frames if frame.filename == str(path)]:
            problem = say("{file}, line {line}, cannot be run.", file=path.name, line=lines[-1])
        raise BrokenFileError(f"{problem} {type(error).__name__}: {error}") from None
    return vars(module)
