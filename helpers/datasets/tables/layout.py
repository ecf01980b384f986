"""Find in a file's first rows where its table starts, and what the columns are called."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, zip_longest
from typing import Any

import numpy as np

from helpers.datasets.tables.cells import NO_VALUE, key, text
from helpers.datasets.tables.numerals import is_number, marks_in, reading
from helpers.datasets.tables.table import HEAD, Table
from helpers.locale import say


def lay_out(source: Iterator, label: Any, header: Any, unit: str) -> tuple[Table, int, list[int]]:
    """A table with no cells yet, the line where they start, and which columns hold numbers.

    `source` gives each row with the number that the reader sees beside it.
    """
    start = list(islice(source, 20))
    if all(len(row) < 200 for _, row in start):
        start += islice(source, HEAD - 20)
    rows = {line: words for line, row in start if any(words := list(map(text, row)))}
    full = {line: row for line, row in rows.items() if sum(map(bool, row)) > 1}
    if len(full) < 2:
        raise ValueError(
            say(
                "The file is empty, or has only one line, or only one cell on each. If an unusual "
                'character separates the cells, name it, as in sep=":".'
            )
        )
    width = Counter(map(len, reversed(full.values()))).most_common(1)[0][0]
    columns = [Counter(row[k] for row in full.values() if row[k:]) for k in range(width)]
    numeric = [k for k, its in enumerate(columns) if sum(n * _vote(c) for c, n in its.items()) > 0]

    def is_example(row: list[str]) -> bool:
        if numeric:
            return sum(_vote(row[k]) for k in numeric[:50] if row[k:]) > 0
        return any(cells[cell] > 1 for cell, cells in zip(row, columns, strict=False) if cell)

    like = {line: is_example(row) for line, row in full.items()}
    top, has_header = _start(full, like, label) if header is None else (min(rows), header)
    names, below = rows[top], [line for line in rows if line >= top + has_header]
    if has_header and below and not like.get(below[0], True) and "" in names[1:-1]:
        names = _two_rows(names, rows[below.pop(0)])
    if not (head := [rows[line] for line in below]):
        raise ValueError(say("The file has a header, but no rows below it."))
    names = _names(names, head, width, top) if has_header else [""] * width
    used = max(k for row in [names, *head] for k, cell in enumerate(row) if cell) + 1
    marks = marks_in(reading(row[k]) for row in head[-20:] for k in numeric[:50] if row[k:])
    names = [name or f"column {k}" for k, name in enumerate(names)]
    table = Table(names, [], np.array([]), head, marks, unit, spare=max(0, len(names) - used))
    if above := [line for line in rows if line < top]:
        table.notes.append(say("Skipped {where}, above the table.", where=table.where(above)))
    if not has_header:
        table.notes.append(
            say("Read the table without a header, so the columns are numbered from 0.")
        )
        # A header can consist of numbers, such as years. Then its label is like no other.
        k = table.position("label", label)
        if header is None and [c for c, n in columns[k].items() if n == 1] == rows[top][k : k + 1]:
            raise ValueError(
                say(
                    "Cannot tell whether {where} holds names or an example. Pass skip={skip}, "
                    "header=True for names, or else skip={skip}, header=False.",
                    where=table.where([top]),
                    skip=top - 1,
                )
            )
    return table, below[0], numeric


@lru_cache(maxsize=5000)
def _vote(cell: str) -> int:
    return 0 if cell.lower() in NO_VALUE else 1 if is_number(cell) else -1


def _start(rows: dict[int, list[str]], like: dict[int, bool], label: Any) -> tuple[int, bool]:
    """The table's first line, and whether that is a header."""
    lines, size = list(rows), {line: sum(map(bool, row)) for line, row in rows.items()}
    # One row with a number could be "Samples: 150". Three in succession are the table.
    run = next((k for k in range(len(lines)) if all(map(like.get, lines[k : k + 3]))), 0)
    wide = [line for line in lines if size[line] > max(size[k] for k in lines[run:][:9]) / 2]
    first = next(line for line in wide if line >= lines[run])
    above = [line for line in lines[::-1] if line <= first]
    named = [k for k in above if isinstance(label, str) and key(label) in map(key, rows[k])]
    if headers := named or [line for line in above[::-1] if line in wide and not like[line]]:
        return max(headers, key=size.__getitem__), True
    return first, False


def _two_rows(upper: list[str], lower: list[str]) -> list[str]:
    """Under a merged cell the lower names count: "Sepal" stands over "length" and "width"."""
    names = zip_longest(upper, [*upper[1:], "end"], lower, fillvalue="")
    return [name if name and right else f"{name} {under}".strip() for name, right, under in names]


def _names(names: list[str], head: list[list[str]], width: int, line: int) -> list[str]:
    if not any(any(row[len(names) : width]) for row in head):
        return names
    firsts = {row[0] for row in head}
    if width == len(names) + 1 and len(firsts) == len(head) and not marks_in(map(reading, firsts)):
        return ["row name", *names]  # as R writes a table
    raise ValueError(
        say(
            "Line {line} has {names} names, but most rows have {width} cells. If it is the "
            "header, name every column, and look for a separator inside a cell (1,5 in a file "
            "separated by commas). If it is not, pass skip={line}.",
            line=line,
            names=len(names),
            width=width,
        )
    )
