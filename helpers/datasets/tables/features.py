"""Turn columns into features, and say in a few lines what became of each."""

import re
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.datasets.dataset import IS_MISSING
from helpers.datasets.tables import suspects
from helpers.datasets.tables.cells import NO_VALUE, distinct, each, is_blank, text
from helpers.datasets.tables.labels import usual_spellings
from helpers.datasets.tables.numerals import is_number, read_numbers, reading
from helpers.datasets.tables.table import MAX_CELLS, Table, advice, check_size, quoted, some
from helpers.locale import phrase, say

FEWEST_MISSING = 5  # with fewer, a weight for "is missing" could only learn those rows by heart

CATEGORIES = phrase("Categories, with a 0-or-1 feature for each of their values: {columns}.")
STRAYS = phrase("Counted as missing, since they are not numbers like the others: {columns}.")
STAND_INS = phrase("Took for “no value”: {columns}. If that is real, pass {undo}.")
FILLED = phrase("Missing values, which get the median of the training part: {columns}.")
MARKED = phrase("Missing values that a 0-or-1 feature marks: {columns}.")
WORDY = phrase("Not read as numbers, because of {columns}. If those mean “no value”, pass {undo}.")
ONE_HOT = phrase("The table is too large: it has more than {limit:,} cells once {name} is one-hot.")


class Features:
    """Collects the features, each as (name, column, values), with NaN for a missing number."""

    def __init__(self, table: Table, y: Array, missing: dict, kinds: dict, decimal: Any):
        """`missing` has the reader's values by column, and under None those for every column."""
        self.table, self.y, self.decimal = table, y, decimal
        self.missing, self.kinds = missing, kinds
        self.measured: list[tuple[str, str, Array]] = []
        self.one_hot: list[tuple[str, str, Array]] = []
        self.ids: list[str] = []
        self.said: dict[str, list[str]] = defaultdict(list)  # a sentence, and the columns in it
        # Advice repeats what the reader gave in the same argument, so that it can replace it.
        self.undo: dict[str, str] = {}
        self.given = {name: its for name, its in missing.items() if name is not None}
        self.as_real: dict[str, list] = {}
        self.no_values: dict[str, list] = {}

    def add(self, name: str, k: int, insist: bool) -> None:
        cells = self.table.columns[k]
        values, notes, doubt = read_numbers(name, cells, self.table.marks, self.decimal)
        given = [*self.missing.get(None, []), *self.missing.get(name, [])]
        if (blank := _holds(cells, values, given)).any():
            self.given[name], values = given, np.where(blank, np.nan, values)
            cells = np.where(blank, "", cells) if cells.dtype == object else values
        strays = np.flatnonzero(np.isnan(values))
        if is_numeric := len(strays) < len(cells) and k not in self.table.categorical:
            strays = strays[~each(is_blank, cells[strays], bool)]
            is_numeric = _mostly_numbers(values, cells[strays])
        usual = "numbers" if is_numeric else "categories"
        kind = next((kind for kind, its in self.kinds.items() if name in its), usual)
        if kind == "categories":
            if name not in self.kinds[kind] and k not in self.table.categorical:
                self._ask_about_words(name, cells, values, given)
            levels, values = _category(cells, {""} if name in self.missing else NO_VALUE)

        if insist and np.isnan(values).all():
            if kind == "numbers":
                raise ValueError(say("The column {name} holds no numbers.", name=quoted(name)))
            raise ValueError(say("The column {name} holds no categories.", name=quoted(name)))
        if not insist and (why := suspects.why_not(self.table, k, values, self.y, is_numeric)):
            self.said[why].append(quoted(name))
            self.undo.setdefault(why, advice(kind, [*self.kinds[kind], name]))
            self.ids += [name] if why == suspects.AN_ID else []
        elif kind == "categories":
            width = len(self.measured) + len(self.one_hot) + len(levels)
            check_size(len(values) * width, 10 * MAX_CELLS, ONE_HOT, name=quoted(name))
            self.one_hot += [(f"{name} = {it}", name, values == d) for d, it in enumerate(levels)]
            self.said[CATEGORIES].append(f"{quoted(name)} ({len(levels)})")
            self._mark(name, np.isnan(values))
        elif doubt:
            raise ValueError(doubt)
        else:
            self.table.notes += notes
            self._add_numbers(name, values, cells[strays], self.table.lines[strays])

    def _ask_about_words(self, name: str, cells: Array, values: Array, given: list) -> None:
        """Among numbers, "unknown" may be no value. "3 or more", with its digit, is one."""
        if numbers := len(np.unique(values[np.isfinite(values)])):
            words = [text(it) for it in distinct(cells[np.isnan(values)])[0] if not is_blank(it)]
            if 0 < len(words) < min(numbers, 10) and not re.search(r"\d", "".join(words)):
                self.said[WORDY].append(_values_in(name, some(map(quoted, words), 3)))
                self.no_values[name] = [*given, *words]

    def _add_numbers(self, name: str, values: Array, strays: Array, lines: Array) -> None:
        if words := some((quoted(text(cell)) for cell in distinct(strays)[0]), 3):
            self.said[STRAYS].append(f"{_values_in(name, words)} ({self.table.where(lines)})")
        if name not in self.missing and (found := suspects.stand_ins(values)):
            values = np.where(np.isin(values, found), np.nan, values)
            self.said[STAND_INS].append(_values_in(name, some(map(text, found))))
            self.as_real[name] = self.given.get(name, [])
        if (gaps := np.isnan(values)).any():
            self.said[FILLED].append(_count_in(name, gaps))
        self.measured.append((name, name, values))
        self._mark(name, gaps)

    def _mark(self, name: str, gaps: Array) -> None:
        if gaps.sum() >= FEWEST_MISSING:
            self.one_hot.append((IS_MISSING.format(column=name), name, gaps))
            self.said[MARKED].append(_count_in(name, gaps))

    def report(self) -> list[str]:
        undo = self.undo | {STAND_INS: advice("missing", self.given | self.as_real)}
        undo[WORDY] = advice("missing", self.given | self.no_values)
        return [say(s, columns=some(its, 30), undo=undo.get(s)) for s, its in self.said.items()]


def _values_in(name: str, values: str) -> str:
    return say("{values} in {name}", values=values, name=quoted(name))


def _count_in(name: str, gaps: Array) -> str:
    return say("{count:,} in {name}", count=gaps.sum(), name=quoted(name))


def _holds(cells: Array, values: Array, given: list) -> Array:
    """Mark the cells that hold one of the given numbers or words."""
    found = np.isin(values, [float(reading(value)[0]) for value in given])
    if words := {text(value) for value in given if not is_number(value)}:
        found |= each(lambda cell: text(cell) in words, cells, bool)
    return found


def _mostly_numbers(values: Array, strays: Array) -> bool:
    """Numbers may come with a few slips, or a few words for "no value". Tickets have many."""
    if not len(strays):
        return True
    numbers = values[~np.isnan(values)]
    is_varied = len(np.unique(numbers)) >= 10
    if len(strays) >= 5 and not is_varied:  # 0, 1, 2, "3 or more"
        return False
    few_words = len({*strays}) <= 3 and (len(strays) < len(numbers) or is_varied)
    return few_words or len(strays) <= len(numbers) / 20


def _category(cells: Array, blanks: set[str]) -> tuple[list[str], Array]:
    """The category's values, and each row's position among them."""
    kinds, codes = distinct(cells)
    words, sizes = list(map(text, kinds)), Counter[str]()
    blanks = blanks - {"-"} if "+" in words else blanks
    for word, size in zip(words, np.bincount(codes).tolist(), strict=True):
        if word.lower() not in blanks:
            sizes[word] += size
    usual = usual_spellings(sizes) if len(sizes) < 1000 else {word: word for word in sizes}
    position = {word: d for d, word in enumerate(sorted({*usual.values()}))}
    return [*position], np.array([position.get(usual.get(w, ""), np.nan) for w in words])[codes]
