"""Which of a lecturer's own files the browser's Python gets: only what the lessons use."""

import ast
from collections import defaultdict
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

import numpy as np

from helpers.course import code, links
from helpers.exercises import own
from helpers.exercises.catalogue import all_questions, course_names
from helpers.locale import say
from helpers.site import SiteError
from helpers.site.lessons import Lesson
from helpers.site.packages import imports, is_litter

PAGES = {".gif", ".ipynb", ".jpeg", ".jpg", ".md", ".pdf", ".png", ".svg"}  # which no code reads
QUESTIONS = "from helpers.exercises.question import Question\n\nQUESTIONS = {}\n"


def own_files(lessons: list[Lesson]) -> dict[str, bytes]:
    """The tasks that they set, the modules that they import, and the data that they link to."""
    home, cells = lessons[0].path.parent, [cell for lesson in lessons for cell in lesson.cells]
    names = {name for cell in cells if cell.kind != "text" for name in code.tasks(cell.source)}
    names -= {*course_names(), *all_questions()}
    paths = {path for name, path in own.exercise_files().items() if name in names}
    for cell in cells:
        linked = [home / path for path in links.paths(cell.source) if cell.kind == "text"]
        paths |= {path.resolve() for path in linked if path.suffix.lower() not in PAGES}
    paths = {path for path in paths if path.is_file() and path.is_relative_to(home)}

    sources = [cell.source for cell in cells if cell.kind != "text"]
    sources += [path.read_text("utf-8-sig", "replace") for path in paths if path.suffix == ".py"]
    for source in sources:  # which grows
        for top in {name.partition(".")[0] for name in imports(source)} - {"", "helpers"}:
            found = {*home.glob(f"{top}.py"), *home.glob(f"{top}/**/*.py")} - paths
            paths |= (found := {path for path in found if not is_litter(path.relative_to(home))})
            sources += [path.read_text("utf-8-sig", "replace") for path in found]
    files = {path.relative_to(home).as_posix(): path.read_bytes() for path in paths}

    # A file of questions may also hold next week's exam. So those that are set are written afresh.
    asked: dict[Path, list[str]] = defaultdict(list)
    for name in sorted(names - own.exercise_files().keys()):
        if (path := own.question_file(name)) and path.name not in files:
            asked[path].append(name)
    return files | {path.name: _only(names, path).encode() for path, names in asked.items()}


def _only(names: list[str], path: Path) -> str:
    """A file of just these questions: their values, or if they vary, the code that makes them."""
    questions = {name: own.questions(path)[name] for name in names}
    if not any(question.varies for question in questions.values()):
        return QUESTIONS.format(literal({k: replace(q, values=None) for k, q in questions.items()}))
    body, entries = code.statements(path.read_text("utf-8-sig")), {}
    for statement in body:
        if "QUESTIONS" in code.names(statement)[1] and isinstance(
            table := getattr(statement, "value", 0), ast.Dict
        ):
            entries = {
                getattr(k, "value", ""): v for k, v in zip(table.keys, table.values, strict=True)
            }
    if not entries.keys() >= set(names):
        raise SiteError(
            say("In {file}, write QUESTIONS as one dict, with each name in quotes.", file=path.name)
        )
    wanted, kept = code.names(*map(entries.__getitem__, names))[0], list[str]()
    for statement in reversed(body):
        reads, sets = code.names(statement)
        if sets & (wanted - {"QUESTIONS"} | {"*"}):
            wanted |= reads
            kept.insert(0, ast.unparse(statement))
    pairs = ", ".join(f"{name!r}: {ast.unparse(entries[name])}" for name in names)
    return "\n".join([*kept, QUESTIONS.format(f"{{{pairs}}}")])


def literal(value: Any) -> str:
    """Python that makes this value again, from plain numbers and text."""
    if hasattr(value, "__dataclass_fields__"):
        parts = (f"{f.name}={literal(getattr(value, f.name))}" for f in fields(value) if f.init)
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        inside = "".join(f"{literal(each)}, " for each in value)
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, np.ndarray):
        return f'__import__("numpy").array({literal(value.tolist())})'
    value = value.item() if isinstance(value, np.generic) else value
    return (
        f'float("{value}")' if isinstance(value, float) and not np.isfinite(value) else repr(value)
    )
