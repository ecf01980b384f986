"""A cell's text, and work on a column that is done once for each different cell."""

import itertools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.checks import Array

NO_VALUE = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "?", ".", "-", "–", "—"}
INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\u200b\u200e\u200f\ufeff]")


def distinct(cells: Array) -> tuple[list, Array]:
    """The different cells, and which of them is in each row."""
    if cells.dtype != object:
        kinds, codes = np.unique(cells, return_inverse=True)
        return kinds.tolist(), codes
    seen: dict = defaultdict(itertools.count().__next__)
    codes = np.fromiter(map(seen.__getitem__, cells), np.intp, len(cells))
    return list(seen), codes


def each(change: Callable, cells: Array, dtype: type = object) -> Array:
    """`change` of every cell, worked out once for each different cell."""
    kinds, codes = distinct(cells)
    return np.fromiter(map(change, kinds), dtype)[codes]


def text(cell: Any) -> str:
    """A cell without differences that nobody can see: spacing, or how an accent is stored."""
    if isinstance(cell, float):
        return "" if cell != cell else f"{cell:.15g}"
    cell = cell.decode(errors="replace") if isinstance(cell, bytes) else cell
    words = "" if cell is None else INVISIBLE.sub("", str(cell))
    return " ".join(unicodedata.normalize("NFC", words).split())


def is_blank(cell: Any) -> bool:
    return text(cell).lower() in NO_VALUE


def key(name: Any) -> str:
    """A form in which "Body mass" and "body_mass" are the same name."""
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", text(name)).casefold())
