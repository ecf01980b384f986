"""Read the notebooks, and tell by rule what each cell is."""

import ast
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from helpers import course, exercises, labs
from helpers.course import code, links, notebooks
from helpers.exercises.catalogue import find_question
from helpers.locale import say
from helpers.site import SiteError
from helpers.site.words import FILE_NAMES


@dataclass
class Cell:
    id: str
    kind: str  # text, code, lab, exercise, question, or own: a reader's function in a lab
    source: str
    stored: Any  # as the notebook has it
    name: str = ""  # of its lab, exercise or question
    anchor: str = ""  # the name, with a number if the lesson has it more than once
    english: str = ""  # its code in the English lesson, if this is a translation
    built: dict[str, Any] = field(default_factory=dict)  # what its rehearsal found


@dataclass
class Lesson:
    path: Path
    notebook: notebooks.Notebook
    cells: list[Cell]

    @property
    def title(self) -> str:
        """Such as "05 · SGD". A heading without a number gives way to the file's name."""
        number, _, words = self.path.stem.partition("_")
        if not words:
            return self._first(r"\A# +(.+)") or number.capitalize()
        name = self._first(r"\A# +\d+\W+(.+)") or words.replace("_", " ").capitalize()
        return f"{number} · {say(name) if name in FILE_NAMES else name}"

    @property
    def question(self) -> str:
        """The question in bold that a lesson opens with, or else its first sentence."""
        return self._first(r"\A# .+\s+\*\*(.+?)\*\*") or self._first(r"\A# .+\s+(\w.+?[.?])\s")

    def _first(self, pattern: str) -> str:
        found = (re.search(pattern, cell.source) for cell in self.cells if cell.kind == "text")
        return next((match[1] for match in found if match), "")

    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind != "text"]

    def labs(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "lab"]

    def tasks(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind in ("exercise", "question")]

    def name_anchors(self) -> None:
        taken: list[str] = []
        for cell in filter(lambda cell: cell.name, self.cells):
            taken.append(cell.name)
            count = taken.count(cell.name)
            cell.anchor = cell.name if count == 1 else f"{cell.name}-{count}"


def read_lessons(folder: Path) -> list[Lesson]:
    """The numbered notebooks, and the project if they link to it. Nothing else is published."""
    lessons = [read(path) for path in sorted(folder.glob(course.LESSON))]
    if not lessons:
        raise SiteError(
            say("{folder} has no lessons. Their names must be like 05_sgd.ipynb.", folder=folder)
        )
    linked = {path for it in lessons for cell in it.cells for path in links.paths(cell.source)}
    lessons += [read(path) for path in folder.glob("project.ipynb") if path.name in linked]
    stubs = {c.name: c.source for it in lessons for c in it.cells if c.kind == "exercise"}
    for lesson in lessons:
        lesson.cells = [each for cell in lesson.cells for each in _with_own_lab(cell, stubs)]
        lesson.name_anchors()
    return lessons


def read(path: Path) -> Lesson:
    try:
        notebook = notebooks.read(path.read_bytes())
    except ValueError as error:
        raise SiteError(say("{path} cannot be read: {error}", path=path, error=error)) from None
    notebook["nbformat_minor"] = max(notebook.get("nbformat_minor", 0), 5)  # the first with ids
    for position, cell in enumerate(notebook["cells"]):
        cell.setdefault("id", f"cell-{position}")
    stored = [c for c in notebook["cells"] if c["source"].strip() and c["cell_type"] != "raw"]
    return Lesson(path, notebook, list(map(_cell, stored)))


def _cell(stored: notebooks.Cell) -> Cell:
    """Any other cell is "code", until its rehearsal shows a lab."""
    cell = Cell(stored["id"], "text", stored["source"], stored)
    if stored["cell_type"] != "code":
        return cell
    cell.kind, tasks = "code", code.tasks(cell.source)
    body = code.statements(cell.source)
    imports = [ast.unparse(each) for each in body if isinstance(each, code.IMPORTS)]
    for name, function in tasks.items():
        if function == "check" and name in exercises.names():
            cell.kind, cell.name = "exercise", name
        elif function == "answer" and find_question(name) and "seed=" not in cell.source:
            # A cell that works its answer out needs an editor. A bare call becomes a box.
            cell.kind, cell.name = "exercise", name
            if len(tasks) == 1 and len(body) == len(imports) + 1:
                cell.kind = "question"  # and whatever a lecturer typed there is not published
                cell.source = stored["source"] = "\n".join([*imports, f'answer("{name}", ...)'])
    if cell.name:
        stored["outputs"] = []  # a verdict is the reader's to earn
    return cell


def _with_own_lab(cell: Cell, stubs: dict[str, str]) -> list[Cell]:
    """Where the text asks for `sgd_lab(loss=svm_objective)`, a cell in which to run that."""
    asked = re.search(r"`((\w+)\(loss=(\w+)\))`", cell.source) if cell.kind == "text" else None
    if not asked or asked[2] not in labs.__all__ or asked[3] not in stubs:
        return [cell]
    call, lab, exercise = asked.groups()
    source = stubs[exercise].rpartition("check(")[0]
    ending = f"from helpers.labs import {lab}\n\n{call}"
    stored = {"exercise": exercise, "ending": ending, "after": cell.id}
    editor = Cell(f"{cell.id}-own", "own", source + ending, stored, f"own_{exercise}")
    paragraph, _, rest = cell.source[asked.start() :].partition("\n\n")
    before = cell.source[: asked.start()] + paragraph
    return [replace(cell, source=before), editor, replace(cell, source=rest)]
