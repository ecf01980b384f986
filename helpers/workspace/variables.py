"""Keep a merged lesson running: follow each variable from where it is set to where it is read.

A cell should get each variable from the same statement as in the notebook that it was written for,
which is the old lesson for the reader's cells and the new one for the course's. What has gone
missing is brought back where that disturbs no other cell, and all else is reported. None of the
reader's code is run.
"""

import ast
import pkgutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from helpers.course import code
from helpers.course.notebooks import Cell, code_of
from helpers.locale import phrase, say

BROUGHT_BACK = phrase("# `margins update` put this here, because a later cell uses {names}.")
GONE = phrase("It will not run: it uses {names}, which the lesson no longer defines before it.")
CHANGED = phrase("It uses {names}, which the lesson now defines differently. Check what it gives.")
TAKEN = phrase(
    "It sets {names}, so the lesson's later cells get your value in place of their own. "
    "If they fail, use another name in your cell, or delete it."
)
NOT_IN_THE_PACKAGE = phrase("It will not run: the course's package no longer has {names}.")


class Source(NamedTuple):
    """Where a variable is set."""

    cell: Cell
    statement: ast.stmt
    text: str  # the statement, without its layout and comments


class Fault(NamedTuple):
    """A cell's variable that comes from the wrong place, or from nowhere."""

    position: int
    name: str
    wanted: Source
    got: Source | None


def mend(
    merged: list[Cell], old: list[Cell], new: list[Cell]
) -> tuple[list[Cell], list[tuple[Cell, str]]]:
    """The cells with what they lack, and a warning for each of the reader's that may still fail."""
    expected: dict[str, list[dict[str, Source]]] = defaultdict(list)
    for lesson in (new, old):
        for cell, sources in zip(lesson, _sources(lesson), strict=True):
            expected[_code(cell)].append({name: it for name, it in sources.items() if it})

    def faults(cells: list[Cell]) -> Iterator[Fault]:
        for position, (cell, found) in enumerate(zip(cells, _sources(cells), strict=True)):
            homes = expected.get(_code(cell), [])
            # The reader's version of a function may not need all that the lesson's does.
            for name in sorted(found.keys() & {name for sources in homes for name in sources}):
                wanted = [sources[name] for sources in homes if name in sources]
                if not any(_serves(found.get(name), each, new) for each in wanted):
                    yield Fault(position, name, wanted[0], found.get(name))

    def disturbed(cells: list[Cell]) -> set[tuple[int, str]]:
        wrong = (fault for fault in faults(cells) if fault.got)
        known = {id(cell) for cell in merged}
        return {(id(cells[f.position]), f.name) for f in wrong if id(cells[f.position]) in known}

    tried: set[str] = set()
    while lacks := [f for f in faults(merged) if not f.got and f.wanted.text not in tried]:
        together = [fault for fault in lacks if fault.wanted.cell is lacks[0].wanted.cell]
        tried |= {fault.wanted.text for fault in together}
        trial = _bring_back(merged, together)
        if disturbed(trial) <= disturbed(merged):
            merged = trial
    return merged, _warnings(merged, list(faults(merged)), new)


def _sources(cells: list[Cell]) -> Iterator[dict[str, Source | None]]:
    """For each cell, where its variables come from when the notebook is run from the top."""
    made: dict[str, Source] = {}
    for cell in cells:
        statements, inputs = _read(code_of(cell))
        found: dict[str, Source | None] = {}
        waiting = set(inputs)
        while waiting:
            name = waiting.pop()
            found[name] = source = made.get(name)
            if source and isinstance(source.statement, code.DEFINITIONS):
                waiting |= code.names(source.statement)[0] - found.keys()  # read when it is called
        yield found
        for statement, text in statements:
            made |= dict.fromkeys(code.names(statement)[1], Source(cell, statement, text))


def _serves(got: Source | None, wanted: Source, new: list[Cell]) -> bool:
    """It is the same statement, or the reader's version of the new lesson's cell."""
    if got is None:
        return False
    is_new = any(wanted.cell is cell for cell in new)
    return got.text == wanted.text or (is_new and got.cell.get("id") == wanted.cell["id"])


def _bring_back(cells: list[Cell], lacks: list[Fault]) -> list[Cell]:
    """Add the imports alone, or else the whole cell, since one line may not give the same value."""
    home = lacks[0].wanted.cell
    if all(isinstance(fault.wanted.statement, code.IMPORTS) for fault in lacks):
        source = "\n".join(dict.fromkeys(fault.wanted.text for fault in lacks))
    else:
        source = home["source"]
    comment = say(BROUGHT_BACK, names=_listed({fault.name for fault in lacks}))
    blank: Cell = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    # It goes where it stood, so that the lesson's new version of it has the last word.
    places = [k for k, cell in enumerate(cells) if "id" in home and cell.get("id") == home["id"]]
    at = min([*places, lacks[0].position])
    return [*cells[:at], blank | {"source": f"{comment}\n{source}"}, *cells[at:]]


def _warnings(cells: list[Cell], faults: list[Fault], new: list[Cell]) -> list[tuple[Cell, str]]:
    courses = set(map(_code, new))
    names: dict[tuple[int, str], set[str]] = defaultdict(set)
    for position, name, _, got in faults:
        if got and _code(cells[position]) in courses:
            setter = next(k for k, cell in enumerate(cells) if cell is got.cell)
            names[setter, TAKEN].add(name)
        else:
            names[position, CHANGED if got else GONE].add(name)
    for position, cell in enumerate(cells):
        if _code(cell) not in courses and (lost := set(_lost_imports(cell))):
            names[position, NOT_IN_THE_PACKAGE] = lost
    return [(cells[k], say(text, names=_listed(names[k, text]))) for k, text in sorted(names)]


def _lost_imports(cell: Cell) -> Iterator[str]:
    """What it imports from the course's own package in vain."""
    for statement, _ in _read(code_of(cell))[0]:
        if name := _from_the_package(statement):
            try:
                pkgutil.resolve_name(name.removesuffix(".*"))
            except (ImportError, AttributeError, ValueError):
                yield name


def _from_the_package(statement: ast.stmt) -> str:
    """The full name of what it imports, if that is the course's."""
    name = ""
    if isinstance(statement, code.IMPORTS):
        name = f"{getattr(statement, 'module', '')}.{statement.names[0].name}".lstrip(".")
    return name if name.startswith("helpers.") else ""


@lru_cache(maxsize=1000)
def _read(source: str) -> tuple[list[tuple[ast.stmt, str]], set[str]]:
    """A cell's statements with their texts, and the variables that it needs."""
    statements = [part for each in code.statements(source) for part in _spelled_out(each)]
    return [(each, ast.unparse(each)) for each in statements], code.inputs(source)


def _spelled_out(statement: ast.stmt) -> list[ast.stmt]:
    """`from helpers.labs import *`, as one import for each name."""
    module, star, _ = _from_the_package(statement).partition(".*")
    if star:
        with suppress(ImportError, AttributeError):
            names = ", ".join(pkgutil.resolve_name(module).__all__)
            return code.statements(f"from {module} import {names}")
    return [statement]


def _code(cell: Cell) -> str:
    return "\n".join(text for _, text in _read(code_of(cell))[0])


def _listed(names: set[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names))
