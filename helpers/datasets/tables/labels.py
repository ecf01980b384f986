"""Keep the rows that are examples, and read their classes."""

import re
from collections import Counter
from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.datasets.tables.cells import NO_VALUE, each, key, text
from helpers.datasets.tables.numerals import is_number
from helpers.datasets.tables.table import Table, advice, quoted, some
from helpers.locale import phrase, say

TOTAL = re.compile(r"(?i)(grand |sub ?)?totals?:?|합계|총계|소계")
SUMMARY = re.compile(
    r"(?i)\b((sub)?totale?s?|sum|summe|gesamt|mean|average|avg|median|min|max|평균|[합총소]계)\b"
)


def read_labels(table: Table, k: int, missing: list | None, match_case: Any) -> tuple[Array, list]:
    """Drop the table's other rows. Return the class of each that is left, and the classes."""
    name = table.names[k]
    remarks = _remarks(table, labels := each(_label, table.columns[k]), key(name))
    table.drop(remarks, phrase("Skipped {where}: a header, a total or a remark, and no example."))
    labels = labels[~remarks]
    sizes, gone = Counter(labels), {"", *map(_label, missing or [])}
    for word in sizes if missing is None else []:
        if word and word.lower() in NO_VALUE:
            # NA may be North America, and "-" the opposite of "+".
            is_rare = sizes[word] < max(2, len(labels) / 20) or word.lower() in ("?", "nan", "#n/a")
            if is_rare or any(word in row[:k] + row[k + 1 :] for row in table.head):
                gone.add(word)
                said, undo = phrase("Took {word} for no label. {undo} changes that."), []
            else:
                said, undo = phrase("Took {word} for a class. {undo} changes that."), [word]
            table.notes.append(say(said, word=quoted(word), undo=advice("missing", {name: undo})))
    sizes = Counter({word: size for word, size in sizes.items() if word not in gone})
    usual = usual_spellings(sizes, match_case)
    table.notes += [
        say(
            "Counted {word} as {usual}. match_case=True keeps them apart.",
            word=quoted(word),
            usual=quoted(usual[word]),
        )
        for word in sizes
        if usual[word] != word
    ]
    if match_case is None and usual != usual_spellings(sizes, match_case=False):
        raise ValueError(
            say(
                "Some labels differ only in case, among {labels}. Pass match_case=True if they "
                "are different classes, or match_case=False if not.",
                labels=list(sizes)[:12],
            )
        )
    classes = _classes({*usual.values()}, sizes.total(), name)
    number = {word: k for k, word in enumerate(classes)}
    y = each(lambda word: number.get(usual.get(word, ""), -1), labels, np.intp)
    table.drop(y < 0, phrase("Skipped {where}: no label."))
    return y[y >= 0], classes


def _label(cell: Any) -> str:
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", text(cell))


def _remarks(table: Table, labels: Array, name: str) -> Array:
    """Mark the totals, units and footnotes. They have no class that others share."""
    sizes, N = Counter(labels), len(labels)
    # There is at most a subtotal for each class. With more rows than that, "Total" is a class.
    totals = {w for w, n in sizes.items() if TOTAL.fullmatch(w) and n <= min(len(sizes), N / 4)}
    odd = {word for word, n in sizes.items() if n == 1 or not word or key(word) == name}
    has_numbers = any(is_number(cell) for row in table.head[:9] for cell in row)
    remarks = np.isin(labels, list(totals))
    rows = np.flatnonzero(each(odd.__contains__, labels, bool) if odd else [])
    for row in [*rows[:100], *rows[100:][-100:]]:
        cells = [c for its in table.columns if (c := text(its[row])).lower() not in NO_VALUE]
        is_header = labels[row] != "" and key(labels[row]) == name
        is_wordy = not any(map(is_number, cells)) if has_numbers else len(cells) < 2
        if is_wordy and not is_header and len(cells) == len(table.names) and 2 <= row < N - 2:
            raise ValueError(
                say(
                    "A second table seems to start at {where}. Keep one table in a file, or pass "
                    "skip={skip} to read the second.",
                    where=table.where(table.lines[[row]]),
                    skip=table.lines[row] - 1,
                )
            )
        remarks[row] |= is_header or is_wordy or bool(SUMMARY.search(f"{cells[0]} {labels[row]}"))
    return remarks


def usual_spellings(sizes: Counter[str], match_case: bool | None = None) -> dict[str, str]:
    """Map "Setosa", "setosa" and "setosa." to the commonest of them."""
    firsts: dict[str, str] = {}
    usual = {}
    for word in sorted(sizes, key=lambda word: (-sizes[word], word)):
        first = firsts.setdefault(key(word).removesuffix("."), word)
        # In a short code, case may be the whole point: think of the genotypes AA, Aa and aa.
        is_code = match_case is None and len(first) <= 2 and sizes[word] > max(1, sizes[first] / 5)
        usual[word] = word if match_case or is_code else first
    return usual


def _classes(names: set[str], rows: int, column: str) -> list[str]:
    """The classes in order, if these labels are classes at all."""
    try:
        classes = sorted(sorted(names), key=float)
        is_measured = len(names) > rows / 5 or any(float(name) % 1 for name in names)
    except ValueError:
        classes, is_measured = sorted(sorted(names), key=str.casefold), False
    if not 2 <= len(names) <= min(rows - 1, 20 if is_measured else max(10, rows / 2)):
        empty = phrase("The label column {name} holds nothing.")
        held = phrase("The label column {name} holds {classes}, in {rows:,} rows.")
        shown = some(map(quoted, classes))
        fault = say(held if names else empty, name=quoted(column), classes=shown, rows=rows)
        remedy = say(
            "A classifier needs two classes or more, each with many examples: choose a column in "
            "which a few values repeat, and not an ID or a measurement."
        )
        raise ValueError(f"{fault} {remedy}")
    return classes
