"""Spot what only looks like a feature: IDs, leaks, dates, and stand-ins for a missing value."""

import re

import numpy as np

from helpers.checks import Array
from helpers.datasets.tables.cells import text
from helpers.datasets.tables.table import Table
from helpers.locale import phrase

MOST_VALUES = 50  # in a category, unless the reader says that it is one
AN_ID = phrase("Left out {columns}: an ID. {undo} overrules that.")

# These are matched against a name's words, in lower case, joined by single spaces.
ID = re.compile(
    r"(.* )?(id|uid|uuid|zip|(zip|post|postal) ?code)|id .*|.*(번호|학번|아이디)|[순연]번|index"
    r"|unnamed \d+|row ?(name|num|number)s?|(row|user|patient|sample|customer|student|subject)id"
)
ID_IF_MANY = re.compile(
    r"(row|user|patient|participant|sample|customer|student|subject)( (no|nr|number|code|name))?"
    r"|name|이름|성명|환자|참가자|학생"
)
ID_IF_DISTINCT = re.compile(r"(.* )?(no|nr|num|number|code|key|serial|ref)")
QUANTITY = re.compile(
    r"\b(price|cost|salary|income|amount|revenue|population|area|count|value|score|age"
    r"|mass|weight|height|length|k?g|[kcm]m)s?\b|가격|금액|소득|점수|나이|무게|체중"
)
DATE = re.compile(
    r"\d{1,4}([-/.]) ?\w{1,3}\1 ?\d{1,4}\b|\d{1,2}:\d\d|(\d+년 ?)?\d+월 ?\d+일"
    r"|(\d\d? [A-Z][a-z]{2,8}|[A-Z][a-z]{2,8} \d\d?,) \d{4}\b"
    r"|(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$"
)
NINES = [sign * (10**k - last) for k in range(2, 10) for last in (1, 0.1) for sign in (1, -1)]


def why_not(table: Table, k: int, values: Array, y: Array, is_numeric: bool) -> str:
    """The note that leaves column k out, if any. A category's `values` are numbered from 0."""
    rows, name = np.flatnonzero(~np.isnan(values)), table.names[k]
    if len(rows) == 0:
        return phrase("Left out {columns}: empty.")
    values, y, absent = values[rows], y[rows], len(y) - len(rows)
    if absent < 5 and np.ptp(values) == 0:
        return phrase("Left out {columns}: the same value on every row.")
    if all(DATE.match(text(cell)) for cell in table.columns[k][rows[:100]]):
        return phrase("Left out {columns}: dates or times.")
    if _copies_label(values, y):
        return phrase("Left out {columns}: a copy of the label. {undo} overrules that.")
    if (values != values.round()).any():
        return ""
    different = len(np.unique(values))
    # R and pandas save the rows' names in a first column that has no name of its own.
    is_first = name == "column 0" and ("column 1" not in table.names or _is_in_order(values))
    if is_id(name, different, len(y)) or (is_first and different > 0.85 * len(y)):
        return AN_ID
    if not is_numeric and different > min(MOST_VALUES, len(y) / 2):
        return phrase("Left out {columns}: codes or free text.")
    may_count = is_numeric and not QUANTITY.search(_words(name)) and _is_in_order(values)
    if may_count and _is_sorted_by_class(y) and _is_sorted_by_class(y[np.argsort(values)]):
        return phrase(
            "Left out {columns}: it follows the rows, which are sorted by class. "
            "{undo} overrules that."
        )
    return ""


def is_id(name: str, different: int, rows: int) -> bool:
    """Does the name say so? "student" with two values is a question, and with many an ID."""
    return bool(
        ID.fullmatch(words := _words(name))
        or (ID_IF_MANY.fullmatch(words) and different > 10)
        or (ID_IF_DISTINCT.fullmatch(words) and different > 0.85 * rows)
    )


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"([a-z])([A-Z])", r"\1 \2", name))).lower()


def _is_in_order(values: Array) -> bool:
    steps = np.diff(values)
    return bool(max(np.sum(steps > 0), np.sum(steps < 0)) >= max(3, 0.75 * len(steps)))


def _is_sorted_by_class(y: Array) -> bool:
    """Does the class change from row to row far less often than in a shuffled table?"""
    shuffled = len(y) - np.sum(np.bincount(y) ** 2.0) / len(y)
    return bool(np.count_nonzero(np.diff(y)) <= max(y.max(), shuffled / 5))


def _copies_label(values: Array, y: Array) -> bool:
    """Does each class have one value of its own, give or take a slip?"""
    K = y.max() + 1
    if len(y) < 10 or not len(np.unique(values[:1000])) <= K == len(np.unique(values)):
        return False
    pairs, counts = np.unique(K * y + np.unique(values, return_inverse=True)[1], return_counts=True)
    return len({*pairs[counts >= 0.98 * np.bincount(y)[pairs // K]] % K}) == K


def stand_ins(values: Array) -> list[float]:
    """The values that people write when they have none: −999 and its like, far from the rest."""
    for end in (np.nanmin(values), np.nanmax(values)):
        is_usual = end in (-1, -9, *NINES)
        if not is_usual and np.count_nonzero(values == end) < 5:
            continue
        rest = np.setdiff1d(np.unique(values[np.isfinite(values)]), [end, *NINES])
        if len(rest) < (2 if is_usual else 10):
            continue
        reach = max(np.ptp(rest) * (1 if is_usual else 5), 5 * np.median(np.diff(rest)))
        if abs(rest - end).min() > reach or (is_usual and end < -1 and rest[0] >= 0):
            return [float(end), *stand_ins(values[values != end])]
    return []
