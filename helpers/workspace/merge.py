"""Carry the reader's writing from their copy of a lesson into its new version."""

import itertools
from collections.abc import Sequence

from helpers.course.notebooks import Cell, read, tasks, write
from helpers.locale import phrase, say
from helpers.workspace import variables
from helpers.workspace.editions import Edition, edition, fingerprint, labels

START = ""  # the place before the first cell
BOTH_CHANGED = phrase(
    "**The cell above is new, and the cell below is your version from before the update.** "
    "Take what you need from yours, and then delete it and this note."
)
ABOUT_THE_CELL_ABOVE = phrase("**The update may affect the cell above.** {warning}")
DROPPED = phrase("{cell} is no longer in the lesson. Yours is kept.")
FOLLOWS = phrase("{cell} has changed in the course too. Yours follows it.")
TOO_DEEP = phrase("A cell is nested too deeply to be read, so run the lesson to check it.")


def merge(
    mine: bytes, given: Edition, latest: bytes, translations: Sequence[bytes] = ()
) -> tuple[bytes, list[str]]:
    """The new lesson with the reader's work in it, and a remark on each cell that did not fit."""
    theirs, notebook = read(mine), read(latest)
    cells = [cell for cell in theirs["cells"] if cell["source"].strip()]
    old = {cell.id: cell for cell in given.cells}
    new = {cell["id"]: cell for cell in notebook["cells"]}
    old_texts = {cell.text for cell in given.cells}
    twins = {fingerprint(c)[:2]: c for content in translations for c in read(content)["cells"]}
    written = "\n".join(c["source"] for c in cells if fingerprint(c).text not in old_texts)

    # Each of the course's cells leads a group, which the reader's next cells join.
    groups: dict[str, list[Cell]] = {START: []} | {place: [cell] for place, cell in new.items()}
    group, remarks = groups[START], []
    for cell, place in zip(cells, _places(cells, given, new), strict=True):
        now, before = fingerprint(cell), old.get(place)
        if place not in new:
            if now.text not in old_texts or not before:
                group.append(cell)
                if before:
                    remarks.append(say(DROPPED, cell=_quote(cell)))
            continue
        group, course = groups[place], fingerprint(new[place])
        if now.text == course.text or now.text in old_texts:
            if before and now.labels != before.labels:
                group[0] = new[place] | {"metadata": new[place]["metadata"] | labels(cell)}
        elif _answers(written, new[place]) or (
            before and (before.text == course.text or _replaces(cell, twins.get(before[:2])))
        ):
            group[0] = cell | {"id": place}
        else:
            group += [_note(say(BOTH_CHANGED)), cell]
            remarks.append(say(FOLLOWS, cell=_quote(cell)))

    _give_ids([*groups[START], *(cell for place in new for cell in groups[place][1:])], set(groups))
    merged = list(itertools.chain(*groups.values()))
    notebook["cells"] = _kept_running(merged, cells, notebook["cells"], remarks)
    if edition(mine).labels != given.labels:
        notebook["metadata"] |= labels(theirs)
    if "kernelspec" in theirs["metadata"]:
        notebook["metadata"]["kernelspec"] = theirs["metadata"]["kernelspec"]
    return write(notebook), remarks


def _kept_running(
    merged: list[Cell], old: list[Cell], new: list[Cell], remarks: list[str]
) -> list[Cell]:
    """Bring back what a cell needs, and put a note under each cell that may fail all the same."""
    try:
        cells, warnings = variables.mend(merged, old, new)
    except RecursionError:
        remarks.append(say(TOO_DEEP))
        return merged
    for cell, warning in warnings:
        remarks.append(f"{_quote(cell)}: {warning}")
    noted = []
    for cell, after in itertools.pairwise([*cells, _note("")]):
        noted.append(cell)
        said = " ".join(warning for about, warning in warnings if about is cell)
        if said and (text := say(ABOUT_THE_CELL_ABOVE, warning=said)) != after["source"]:
            noted.append(_note(text))
    _give_ids([cell for cell in noted if "id" not in cell], {cell["id"] for cell in merged})
    return noted


def _places(cells: list[Cell], given: Edition, new: dict[str, Cell]) -> list[str]:
    """For each of the reader's cells, the id of the course's cell that it stands for, or ""."""
    prints = [*given.cells, *map(fingerprint, new.values())]
    asked = {name: place for place, cell in new.items() for name in tasks(cell)}
    follower = dict(itertools.pairwise([START, *(cell.id for cell in given.cells)]))
    places = [""] * len(cells)

    def by_task(i: int) -> list[str]:
        return [asked[name] for name in tasks(cells[i]) if name in asked]

    def by_id(i: int) -> list[str]:
        place = fingerprint(cells[i]).id
        moved = by_task(i) and place not in by_task(i)  # The exercise now has another cell.
        return [cell.id for cell in prints if cell.id == place and not moved]

    def by_text(i: int) -> list[str]:
        text = fingerprint(cells[i]).text
        return [cell.id for cell in prints if cell.text == text]

    def by_position(i: int) -> list[str]:
        place = follower.get(places[i - 1] or "?" if i else START, "")
        return [place] if new.get(place, cells[i])["cell_type"] == cells[i]["cell_type"] else []

    # Some editors drop or renew the ids, and a copied cell has an id of its own.
    for clue in (by_id, by_text, by_task, by_position):
        for i in range(len(cells)):
            places[i] = places[i] or next((p for p in clue(i) if p not in places), "")
    return places


def _answers(written: str, stub: Cell) -> bool:
    """Whether the reader's code can take a changed stub's place: it has its imports and defs."""
    outline = [line for line in stub["source"].splitlines() if line[:1].isalpha()]
    needed = {line for line in outline if not tasks(stub | {"source": line})}
    same_task = bool(tasks(stub)) and tasks(stub).keys() <= tasks(stub | {"source": written}).keys()
    return same_task and needed <= set(written.splitlines())


def _replaces(cell: Cell, twin: Cell | None) -> bool:
    """Whether the course's cell has only changed its language, and the reader's can stand alone."""
    if twin is None or cell["cell_type"] == "code":
        return twin is not None
    return not set(filter(None, cell["source"].splitlines())) & set(twin["source"].splitlines())


def _give_ids(cells: list[Cell], taken: set[str]) -> None:
    free = (name for n in itertools.count(1) if (name := f"yours-{n}") not in taken)
    for cell in cells:
        if not isinstance(cell.get("id"), str) or cell["id"] in taken:
            cell["id"] = next(free)
        taken.add(cell["id"])


def _note(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _quote(cell: Cell) -> str:
    lines = (line for line in cell["source"].splitlines() if "`margins update`" not in line)
    words = " ".join(" ".join(lines).split())
    return repr(words if len(words) <= 40 else f"{words[:40]}…")
