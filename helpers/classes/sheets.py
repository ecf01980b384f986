"""A lecturer's spreadsheets."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path

from helpers.datasets.tables.cells import key, text
from helpers.datasets.tables.frames import read_workbook
from helpers.datasets.tables.text_files import read_text
from helpers.locale import phrase, say


def read(path: Path, first: str, *others: str) -> list[dict[str, str]]:
    """The rows of a CSV or xlsx file that has these columns. The first keeps any leading zeros."""
    raw = path.read_bytes()
    try:
        if raw.startswith(b"PK\3\4"):
            table = read_workbook(raw, first, None, 0, None)
        else:
            table = read_text(raw, first, None, 0, None, None, None)
        wanted = {table.position("", name): name for name in (first, *others)}
    except ValueError as error:
        why = phrase("{path} must be a table with rows below the headings {names}.")
        raise ValueError(say(why, path=path, names=", ".join([first, *others]))) from error
    if table.dropped:
        why = say("{path} has a line that cannot be read.", path=path)
        raise ValueError(f"{why} {table.notes[-1]}")
    headings = [wanted.get(k, key(name)) for k, name in enumerate(table.names)]
    rows = (
        dict(zip(headings, map(text, row), strict=True)) for row in zip(*table.columns, strict=True)
    )
    return [row for row in rows if any(row.values())]


def write(path: Path, rows: Iterable[Iterable[object]]) -> None:
    table = io.StringIO()
    csv.writer(table).writerows(map(_as_text, row) for row in rows)
    # Without the byte-order mark, Excel garbles any name that is not ASCII.
    path.write_bytes(table.getvalue().encode("utf-8-sig", "backslashreplace"))


def _as_text(cell: object) -> object:
    """A spreadsheet would run a name that begins like a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
