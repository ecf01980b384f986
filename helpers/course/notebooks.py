"""Read a notebook that any editor saved, without running any of it."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from helpers.course import code, lessons
from helpers.locale import phrase, say

Notebook = dict[str, Any]
Cell = dict[str, Any]

DEEPEST = 100  # levels of JSON. A notebook has about ten, and far more would exhaust the stack.
TOO_DEEP = phrase("its JSON is nested more than {count} levels deep")


def read(content: bytes) -> Notebook:
    """The notebook, with each source and each output's text as one string, or a ValueError."""
    try:
        notebook = json.loads(content)
        _refuse_deep_nesting(notebook)
        notebook["metadata"] = {**(notebook.get("metadata") or {})}
        notebook["cells"] = [_joined(cell) for cell in notebook["cells"]]
    except RecursionError:
        raise ValueError(say(TOO_DEEP, count=DEEPEST)) from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(say("it is damaged, or not a notebook")) from None
    return notebook


def course_cells(language: str) -> dict[str, list[Cell]]:
    """The cells of each of the course's own lessons. They are shared, so change none."""
    return {path.stem: _cells(path) for path in lessons(language)}


@cache
def _cells(lesson: Path) -> list[Cell]:
    return read(lesson.read_bytes())["cells"]


def write(notebook: Notebook) -> bytes:
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode(errors="backslashreplace")


def code_of(cell: Cell) -> str:
    return cell["source"] if cell["cell_type"] == "code" else ""


def tasks(cell: Cell) -> dict[str, str]:
    return code.tasks(code_of(cell))


def _refuse_deep_nesting(value: Any) -> None:
    level = [value]
    for _ in range(DEEPEST):
        groups = (each.values() if isinstance(each, dict) else each for each in level)
        level = [each for group in groups for each in group if isinstance(each, dict | list)]
    if level:
        raise RecursionError


def _joined(cell: Cell) -> Cell:
    cell["cell_type"], cell["source"] = str(cell["cell_type"]), _text(cell["source"])
    cell["metadata"] = {**(cell.get("metadata") or {})}
    for output in cell.get("outputs", []):
        if "text" in output:
            output["text"] = _text(output["text"])
        for kind, value in output.get("data", {}).items():
            if not kind.endswith("json"):
                output["data"][kind] = _text(value)
    return cell


def _text(value: str | list[str]) -> str:
    return value if isinstance(value, str) else "".join(value)
