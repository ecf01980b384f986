"""Fingerprints of a file and of its cells, which tell the course's writing from the reader's."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from helpers.course import notebooks
from helpers.locale import ENGLISH

# Metadata that editors write by themselves while the reader runs, scrolls and saves.
AUTOMATIC = {
    *("collapsed", "editable", "execution", "jupyter", "scrolled", "trusted", "widgets"),
    *("kernelspec", "language_info"),
    *("colab", "executionInfo", "id", "outputId"),  # Colab
    *("ExecuteTime", "interpreter", "orig_nbformat", "pycharm", "vscode"),
}


class Print(NamedTuple):
    """One cell's fingerprint."""

    id: str
    text: str
    labels: str  # the metadata that a person set, such as tags


class Edition(NamedTuple):
    """One version of a file. Only a notebook that can be read has more than the first field."""

    file: str
    cells: tuple[Print, ...] = ()
    labels: str = ""
    outputs: str = ""

    @property
    def writing(self) -> object:
        """What a person wrote. It stays the same through a run, or an editor's new cell ids."""
        return ([cell[1:] for cell in self.cells], self.labels) if self.cells else self.file

    def looks_like(self, other: "Edition") -> bool:
        """Whether the two differ in nothing that is worth keeping."""
        same = (self.writing, self.outputs) == (other.writing, other.outputs)
        return same or self.file == other.file


Record = dict[str, list[Edition]]


def edition(content: bytes) -> Edition:
    file = hashlib.sha256(content).hexdigest()
    try:
        notebook = notebooks.read(content)
    except ValueError:
        return Edition(file)
    # Shift+Enter on the last cell adds an empty one.
    cells = [cell for cell in notebook["cells"] if cell["source"].strip()]
    outputs = [[cell.get("execution_count"), cell.get("outputs", [])] for cell in cells]
    return Edition(file, tuple(map(fingerprint, cells)), _hash(labels(notebook)), _hash(outputs))


def fingerprint(cell: notebooks.Cell) -> Print:
    lines = cell["source"].rstrip().splitlines()  # Editors differ on the ends of lines.
    text = _hash([cell["cell_type"], lines, cell.get("attachments") or {}])
    return Print(str(cell.get("id", "")), text, _hash(labels(cell)))


def labels(part: dict[str, Any]) -> dict[str, Any]:
    """The metadata of a cell or a notebook that a person set."""
    return {k: v for k, v in part["metadata"].items() if k not in AUTOMATIC and _says_anything(v)}


def origin(copy: Edition, known: list[Edition]) -> Edition | None:
    """The edition that a copy was made from: the most alike, and the last of equals."""

    def parts(edition: Edition) -> set[str]:
        return {edition.file} | {part for cell in edition.cells for part in cell[:2] if part}

    related = [each for each in reversed(known) if parts(each) & parts(copy)]
    return min(related, key=lambda each: len(parts(each) ^ parts(copy)), default=None)


def read_record(path: Path) -> Record:
    """For each file's name, the editions that were given, oldest first, or else a ValueError."""
    try:
        return {name: _editions(entry) for name, entry in json.loads(path.read_bytes()).items()}
    except FileNotFoundError:
        return {}
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ValueError(f"{path} is damaged") from None


@cache
def released() -> Record:
    """What each release gave, for a folder whose record is lost or, as 0.1.0's, has no cells."""
    return read_record(Path(__file__).with_name("released.json"))


def course_texts(language: str) -> set[str]:
    """The fingerprint of each cell that this version or an earlier one gave out in a language."""
    now = (fingerprint(cell) for its in notebooks.course_cells(language).values() for cell in its)
    earlier = (cell for its in released().values() for each in its for cell in each.cells)
    return {cell.text for cell in [*now, *(earlier if language == ENGLISH else [])]}


def _editions(entry: Any) -> list[Edition]:
    if isinstance(entry, dict):  # as version 0.1.0 wrote it
        return [Edition(str(entry["file"]))]
    return [
        Edition(str(file), tuple(Print(*map(str, cell)) for cell in cells), *map(str, rest))
        for file, cells, *rest in entry
    ]


def _says_anything(value: Any) -> bool:
    return any(map(_says_anything, value.values())) if isinstance(value, dict) else bool(value)


def _hash(value: Any) -> str:
    text = json.dumps(value, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:12] if value else ""
