"""A lecturer's spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from helpers.datasets.tables.cells import key, text
from helpers.datasets.tables.frames import read_workbook
from helpers.datasets.tables.text_files import read_text
from helpers.locale import phrase, say

FORMULA = r"(?=\s*[=+@-])"  # A spreadsheet would run a name that begins so, unless a ' is in front.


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
    columns = [[re.sub(f"^'{FORMULA}", "", text(cell)) for cell in its] for its in table.columns]
    rows = (dict(zip(headings, row, strict=True)) for row in zip(*columns, strict=True))
    return [row for row in rows if any(row.values())]


def write(path: Path, rows: Iterable[Iterable[object]]) -> None:
    table = io.StringIO()
    csv.writer(table).writerows([re.sub(f"^{FORMULA}", "'", str(it)) for it in row] for row in rows)
    # Without the byte-order mark, Excel garbles any name that is not ASCII.
    path.write_bytes(table.getvalue().encode("utf-8-sig", "backslashreplace"))
