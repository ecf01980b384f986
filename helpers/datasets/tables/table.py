"""The table that the steps of reading share, its limits, and how to mention its parts."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.datasets.tables.cells import key
from helpers.locale import phrase, say, say_count

MAX_BYTES, MAX_CELLS = 50_000_000, 5_000_000
HEAD = 100  # a table's layout is worked out from this many rows
CELLS = phrase("The table is too large: it has more than {limit:,} cells.")
BYTES = phrase("The table is too large: it has more than {limit:,} bytes.")
UNPACKED = phrase("The table is too large: it has more than {limit:,} bytes when unpacked.")


@dataclass
class Table:
    names: list[str]
    columns: list[Array]  # each of numbers, or else of objects
    lines: Array  # where the reader will find each row
    head: list[list[str]]  # the first rows, as they were written
    marks: set[str]  # the decimal marks that those show
    unit: str = "row"  # what `lines` counts
    notes: list[str] = field(default_factory=list)
    dropped: int = 0  # rows
    spare: int = 0  # empty columns on the right, as when every line ends with a separator
    categorical: set[int] = field(default_factory=set)  # the columns of pandas' category type

    def where(self, lines: Any) -> str:
        if self.unit == "line":
            return say_count("line {numbers}", "lines {numbers}", len(lines), numbers=some(lines))
        return say_count("row {numbers}", "rows {numbers}", len(lines), numbers=some(lines))

    def drop(self, rows: Array, note: str) -> None:
        if rows.any():
            self.notes.append(say(note, where=self.where(self.lines[rows])))
            self.dropped += int(rows.sum())
            self.columns, self.lines = [cells[~rows] for cells in self.columns], self.lines[~rows]

    def position(self, argument: str, column: Any) -> int:
        """Find a column by name, forgiving case and spacing, or by position."""
        width = len(self.names) - self.spare
        if isinstance(column, int | np.integer) and -width <= column < len(self.names):
            return int(column + width if column < 0 else column)
        found = [k for k, name in enumerate(self.names) if name == str(column)]
        found = found or [k for k, name in enumerate(self.names) if key(name) == key(str(column))]
        if len(found) != 1:
            none = phrase("{argument} asks for {column!r:.60}, and no columns have that name.")
            many = phrase("{argument} asks for {column!r:.60}, and {count} columns have that name.")
            fault = say(many if found else none, argument=argument, column=column, count=len(found))
            choices = say(
                "They are {names}. Give one name, or a position from 0 to {last}.",
                names=some(map(quoted, self.names), 60),
                last=width - 1,
            )
            raise ValueError(f"{fault} {choices}")
        return found[0]


def check_size(size: int, limit: int, fault: str = CELLS, **values: str) -> None:
    if size > limit:
        remedy = say("Use a random sample of its rows, or fewer columns.")
        raise ValueError(f"{say(fault, limit=limit, **values)} {remedy}")


def quoted(words: str) -> str:
    return f"“{words if len(words) <= 60 else words[:59] + '…'}”"


def some(items: Iterable[Any], most: int = 6) -> str:
    items = list(items)
    first, rest = ", ".join(map(str, items[:most])), len(items) - most
    return say("{first} and {rest:,} more", first=first, rest=rest) if rest > 0 else first


def advice(argument: str, value: Any) -> str:
    """An argument that the reader can paste into the call."""
    return f"{argument}={json.dumps(value, ensure_ascii=False)}"
