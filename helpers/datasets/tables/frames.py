"""Read a workbook, a DataFrame or an array."""

import io
import warnings
import zipfile
from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.datasets.tables.cells import key, text
from helpers.datasets.tables.layout import lay_out
from helpers.datasets.tables.table import HEAD, MAX_BYTES, MAX_CELLS, UNPACKED, Table, check_size
from helpers.locale import say


def read_workbook(raw: bytes, label: Any, header: Any, skip: int, sheet: Any) -> Table:
    import openpyxl  # slow to import, and a CSV file does without it

    try:
        unpacked = sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(raw)).infolist())
        if unpacked <= 2 * MAX_BYTES:
            with warnings.catch_warnings(action="ignore"):  # about styles
                sheets = openpyxl.load_workbook(io.BytesIO(raw), data_only=True).worksheets
    except ImportError:  # no fault of the file's
        raise
    except Exception as error:  # a damaged workbook can fail in any of its layers
        raise ValueError(
            say("The file is not a readable .xlsx workbook. Save it as one.")
        ) from error
    check_size(unpacked, 2 * MAX_BYTES, UNPACKED)

    fitting = [it for k, it in enumerate(sheets) if sheet in (k, it.title)]
    if sheet is None:
        fitting = [it for it in sheets if _head(it)] or sheets[:1]
        if isinstance(label, str):
            fitting = [it for it in fitting if key(label) in map(key, _head(it))] or fitting
    if len(fitting) != 1:
        titles = [it.title for it in fitting or sheets]
        raise ValueError(
            say(
                "Choose one of the sheets {titles}, as in sheet={first!r}.",
                titles=titles,
                first=titles[0],
            )
        )
    (sheet,) = fitting
    # A colour on a far cell stretches the sheet's own size, and only `_cells` lists the used ones.
    filled = {place: cell.value for place, cell in sheet._cells.items() if cell.value is not None}
    height, width = np.max([(1, 1), *filled], axis=0).tolist()
    check_size(height * width, 2 * MAX_CELLS)
    cells = np.full((height, width), None)
    for (row, column), value in filled.items():
        cells[row - 1, column - 1] = value
    for merged in sheet.merged_cells.ranges:  # only downwards: across, it is a title
        if (value := filled.get((merged.min_row, merged.min_col))) is not None:
            cells[merged.min_row : merged.max_row, merged.min_col - 1] = value
    table, first, _ = lay_out(enumerate(cells[skip:], skip + 1), label, header, "row")
    table.lines = first + np.flatnonzero((cells[first - 1 :] != None).any(axis=1))  # noqa: E711
    table.columns = list(cells[table.lines - 1].T)
    if len(sheets) > 1:
        table.notes.append(
            say("Read the sheet “{title}”, one of {count}.", title=sheet.title, count=len(sheets))
        )
    if hidden := [k for k, row in sheet.row_dimensions.items() if row.hidden and k >= first]:
        table.notes.append(
            say("Read the hidden {where} too. To skip a row, delete it.", where=table.where(hidden))
        )
    return table


def _head(sheet: Any) -> list:
    """The cells in a sheet's first rows, apart from those of a single cell."""
    rows = sheet.iter_rows(max_row=min(20, sheet.max_row), values_only=True)
    return [c for row in rows if len(row) - row.count(None) > 1 for c in row]


def read_memory(source: Any, label: Any) -> tuple[Table, Any]:
    """Return the table and its label column. Labels given apart become the last column."""
    if hasattr(source, "reset_index") and hasattr(source, "columns"):  # a DataFrame
        if isinstance(label, str) and label in source.index.names and label not in source.columns:
            source = source.reset_index(label)
    elif not isinstance(source, dict):
        array = np.asarray(source, None if hasattr(source, "dtype") else object)
        if array.ndim not in (1, 2) or any(isinstance(it, list | dict) for it in array.flat[:1]):
            raise ValueError(say("source is no path, DataFrame or two-dimensional array."))
        fields: dict = {name: array[name] for name in array.dtype.names or []}
        source = fields or dict(enumerate(np.atleast_2d(array.T)))
    names, columns = [name for name, _ in source.items()], [its for _, its in source.items()]
    check_size(sum(map(len, columns)), MAX_CELLS)
    if isinstance(label, int | np.integer) and label in names:
        label = names.index(label)  # pandas users mean the column of that name
    names = [text(" ".join(map(text, n)) if isinstance(n, tuple) else n) for n in names]
    names = [f"column {k}" if name in ("", str(k)) else name for k, name in enumerate(names)]
    N = min(map(len, columns), default=0)
    if not isinstance(label, str | int | np.integer):
        if np.size(label) != N:
            raise ValueError(
                say("label must name a column, or hold one for each of {N:,} rows.", N=N)
            )
        names, columns, label = [*names, "label"], [*columns, label], -1
    cells = list(map(_cells, columns))
    head = [[text(its[row]) for its in cells] for row in range(min(N, HEAD))]
    table = Table(names, cells, np.arange(N), head, {"."})
    table.categorical = {k for k, its in enumerate(columns) if hasattr(its, "cat")}
    return table, label


def _cells(column: Any) -> Array:
    if hasattr(column, "dtype") and (cells := np.asarray(column)).dtype.kind in "biuf":
        return cells.ravel()
    cells = np.asarray(column, object)
    return (np.where(column.isna(), "", cells) if hasattr(column, "isna") else cells).ravel()
