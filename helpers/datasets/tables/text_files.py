"""Read a CSV file or its like."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import repeat
from math import nan
from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.datasets.tables.cells import NO_VALUE, each, text
from helpers.datasets.tables.layout import lay_out
from helpers.datasets.tables.numerals import is_number, short_numbers
from helpers.datasets.tables.table import HEAD, MAX_CELLS, Table, check_size
from helpers.locale import phrase, say

SEPARATORS = "\t;|, "  # on a tie the earlier wins, as commas and spaces also occur inside cells
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp949", "cp1252"]  # too few words to choose from more
WORD = re.compile(rb"[A-Za-z\x80-\xff][A-Za-z\x80-\xff]*")
QUOTED_LINE = re.compile(r'^"((?:[^"\n]|"")*+)"[;,]*$')  # as Excel saves a line it did not split
UNSPLIT = re.compile(r"[;|,]|^[-\d.]*\d -?\.?\d")  # a cell that looks like several
CODE = re.compile(r"\d{16,}$|\d+_\d")  # float would round the first, and misread the second
NOT_SHORT = re.compile(r"[\d.]{16}|\d[eE][-+]|[,;] \d")  # numbers that `short_numbers` leaves
RUNS_ON = phrase('A cell on line {line} runs on and on. Look there for a " that is never closed.')
NOT_TEXT = phrase(
    "The file is not plain text in the encoding {encoding}. Save the table as .xlsx or as "
    'CSV UTF-8, or pass its encoding, as in encoding="cp1251".'
)
BLOCK = 1000  # lines that are parsed at once


def read_text(
    raw: bytes, label: Any, header: Any, skip: int, sep: Any, encoding: Any, decimal: Any
) -> Table:
    check_size(2 * raw.count(b"\n"), MAX_CELLS)
    lines, notes = _lines(raw, encoding)
    start = lines[skip : skip + HEAD]
    check_size(max(map("".join(start).count, SEPARATORS)), MAX_CELLS)
    sep = sep or max(SEPARATORS, key=lambda it: _fit(start[:: len(start) // 40 + 1], it))
    table, first, numeric = lay_out(_rows(lines, skip, sep), label, header, "line")
    check_size((len(lines) + 1 - first) * len(table.names), MAX_CELLS)
    table.notes += notes
    if sep == "," and not table.marks:
        table.marks = {"."}  # those who write 1.234 for a thousand separate cells otherwise

    # A number takes an eighth of the memory that its text does, so plain ones are read at once.
    # With no mark known, name one that no number has, and leave 1.234 as text.
    mark = decimal or (min(table.marks) if len(table.marks) == 1 else "\1")
    codes = {k for row in table.head for k, cell in enumerate(row) if CODE.match(cell)}
    plain = np.isin(range(len(table.names)), [*{*numeric} - codes])
    plain[table.position("label", label)] = False
    blocks = _blocks(lines, first - 1, sep, plain, mark)
    table.lines, too_long, *table.columns = map(np.concatenate, zip(*blocks, strict=True))
    table.drop(too_long, phrase("Skipped {where}: more cells than there are columns."))
    return table


def encoding_of(raw: bytes, candidates: list[str]) -> str | None:
    """chardet's statistics are those of prose, so it is shown each word once, and no numbers."""
    from chardet import detect

    words = b" ".join(word for word in dict.fromkeys(WORD.findall(raw)) if not word.isascii())
    return detect(words, include_encodings=candidates, max_bytes=len(raw))["encoding"]


def _lines(raw: bytes, encoding: str | None) -> tuple[list[str], list[str]]:
    """The file's lines, and what to report of their encoding."""
    notes = []
    if encoding is None and not raw.isascii():
        encoding = encoding_of(raw, ENCODINGS)
        if not str(encoding).lower().startswith("utf"):
            notes = [
                say(
                    "Read the text as {encoding}. If names look wrong, pass the file's encoding.",
                    encoding=encoding,
                )
            ]
    try:
        lines = io.TextIOWrapper(io.BytesIO(raw), encoding or "utf-8").readlines() or [""]
    except (LookupError, UnicodeError) as error:
        raise ValueError(say(NOT_TEXT, encoding=encoding)) from error
    if len(re.findall(r"[\0-\x08]", "".join(lines[:HEAD])[:1000])) > 15:
        raise ValueError(say(NOT_TEXT, encoding=encoding or "utf-8"))
    lines[0] = lines[0].removeprefix("\ufeff")
    if np.mean([bool(QUOTED_LINE.match(line)) for line in lines[:HEAD]]) > 0.5:
        lines = [QUOTED_LINE.sub(lambda it: it[1].replace('""', '"'), line) for line in lines]
    return lines, notes


def _reader(lines: Iterable[str], sep: str) -> Any:
    lines = (line.replace("\t", " ").strip() + "\n" for line in lines) if sep == " " else lines
    return csv.reader(lines, delimiter=sep, skipinitialspace=True)


def _fit(lines: list[str], sep: str) -> float:
    """The right separator gives rows of equal length, with no cell that looks like several."""
    rows = [row[:50] for line in lines for row in _reader([line[:5000]], sep) if len(row) > 1]
    for width, even in Counter(map(len, rows)).most_common(1):
        cells = [text(cell) for row in rows if len(row) == width for cell in row]
        whole = sum(not UNSPLIT.search(cell) or is_number(cell) for cell in cells) / len(cells)
        return even * (whole + 0.1) * (0.6 if sep == " " else 1)
    return 0


def _rows(lines: list[str], start: int, sep: str) -> Iterator[tuple[int, list[str]]]:
    """Each row after the first `start` lines, with the number of the line on which it begins."""
    reader, line = _reader(map(lines.__getitem__, range(start, len(lines))), sep), start + 1
    with suppress(csv.Error):  # a cell of enormous length
        for row in reader:
            if start + reader.line_num > line:  # a cell may hold a line break, but not a new row
                whole = max(len(row), len(next(_reader([lines[max(line - 2, 0)]], sep))), 2)
                if any(cell.partition("\n")[2].count(sep) >= whole - 1 for cell in row):
                    break
            yield line, row
            line = start + reader.line_num + 1
    if line <= len(lines):
        raise ValueError(say(RUNS_ON, line=line))


def _blocks(lines: list[str], start: int, sep: str, plain: Array, mark: str) -> Iterator[list]:
    """For a few lines at a time: their numbers, which of them are too long, and the columns."""
    width = len(plain)
    while start < len(lines):
        stop = min(start + BLOCK, len(lines))
        if columns := _regular_columns(lines[start:stop], sep, plain, mark):
            yield [np.arange(start, stop) + 1, np.zeros(stop - start, bool), *columns]
        else:
            numbers, too_long, flat, stop = [], [], [], len(lines)
            for line, row in _rows(lines, start, sep):
                if line > start + BLOCK:
                    stop = line - 1
                    break
                if any(row):
                    numbers.append(line)
                    too_long.append(any(map(text, row[width:])))
                    flat += (row + [""] * width)[:width]
            columns = [
                _column(np.array(flat[k::width], object), plain[k], mark) for k in range(width)
            ]
            yield [np.array(numbers, int), np.array(too_long, bool), *columns]
        start = stop


def _regular_columns(lines: list[str], sep: str, plain: Array, mark: str) -> list[Array]:
    """numpy is several times as fast as csv, if each line is one whole row."""
    has_blank_row = not all(map(str.strip, lines, repeat(f'{sep} "\t\n')))
    if has_blank_row or lines[-1].count('"') % 2 or f'{sep} "' in "".join(lines):
        return []
    read = partial(
        np.loadtxt, lines, delimiter=sep.strip(" ") or None, quotechar='"', comments=None
    )
    with suppress(ValueError):  # rows of different lengths, or a word among long numbers
        if mark == "." and NOT_SHORT.search(lines[0]):
            rows: Array = read([("", float if it else object) for it in plain], ndmin=1)
            if len(rows) == len(lines):
                return [_column(rows[f"f{k}"].copy(), it, mark) for k, it in enumerate(plain)]
        elif (cells := read("U16", ndmin=2)).shape == (len(lines), len(plain)):
            values = short_numbers(cells, mark)
            columns, rest = list(values.T), np.flatnonzero(np.isinf(values).any(axis=0) | ~plain)
            for k, its in zip(rest, read(object, ndmin=2, usecols=rest).T, strict=True):
                columns[k] = _column(its, plain[k], mark)
            return columns
    return []


def _column(cells: Array, is_plain: bool, mark: str) -> Array:
    """The cells, with floats for those that are plain numbers with this decimal mark."""
    if not is_plain:
        return each(str, cells)  # one copy of each word
    if cells.dtype == float:
        return cells
    plain = cells if mark == "." else [it.replace(".", "?").replace(mark, ".") for it in cells]
    values: list = []
    rest, kind = map(float, plain), "f8"
    while True:
        try:
            values += rest  # as far as the next cell that is no plain number
            return np.array(values, kind)
        except ValueError:
            cell = cells[len(values)]
            values.append(nan if cell.lower() in NO_VALUE else cell)
            kind = kind if values[-1] is nan else "O"
