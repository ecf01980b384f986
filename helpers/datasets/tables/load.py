"""load_table: from the reader's file, DataFrame or arrays to a Dataset and a report."""

import gzip
import os
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from helpers import checks
from helpers.checks import Array
from helpers.datasets import splits
from helpers.datasets.dataset import Dataset
from helpers.datasets.tables.cells import distinct, each, is_blank, text
from helpers.datasets.tables.features import Features
from helpers.datasets.tables.frames import read_memory, read_workbook
from helpers.datasets.tables.labels import read_labels
from helpers.datasets.tables.numerals import is_number
from helpers.datasets.tables.suspects import is_id
from helpers.datasets.tables.table import (
    BYTES,
    MAX_BYTES,
    UNPACKED,
    advice,
    check_size,
    quoted,
    some,
)
from helpers.datasets.tables.text_files import read_text
from helpers.locale import say

Names = Sequence[str | int]
Values = Sequence[str | float]


def load_table(
    source: Any,
    *,
    label: Any,
    features: Names | None = None,
    numbers: Names = (),
    categories: Names = (),
    missing: Values | Mapping[str | int, Values] | None = None,
    group: str | int | Names | None = None,
    match_case: bool | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: int = 0,
    sheet: str | int | None = None,
    sep: str | None = None,
    encoding: str | None = None,
) -> Dataset:
    """Read a table with one example in each row. The result's `notes` say what was done.

    source      the path of a CSV, TSV or xlsx file; a DataFrame; or a two-dimensional array
    label       the class column's name, or its position from 0; with an array, also the labels

    The rest are worked out from the table. Give one to overrule a choice.

    features    the only columns to use
    numbers     columns to keep, and to read as numbers
    categories  columns to keep, with a 0-or-1 feature for each of their values
    missing     values that mean "no value": {"age": [0]} for one column, or [-1] for all
    group       a column such as "patient": rows that agree in it stay together in a split
    match_case  whether the labels "Aa" and "aa" are different classes
    decimal     "." or ",": the decimal mark in a number such as 1,234
    header      whether the first line, after `skip` lines, holds the columns' names
    sheet       the name of a workbook's sheet, or its position from 0
    sep         the character between cells; " " stands for any run of spaces and tabs
    encoding    of a text file, such as "cp1251"
    """
    if decimal not in (None, ".", ",") or (sep is not None and len(str(sep)) != 1):
        raise ValueError(say('decimal must be "." or ",", and sep must be a single character.'))
    if not isinstance(header, bool | None):
        raise ValueError(
            say(
                "header must be True or False, not {header!r}. skip passes over lines.",
                header=header,
            )
        )
    skip, title = checks.count("skip", skip, least=0), say("your table")
    if not isinstance(source, str | os.PathLike):
        table, label = read_memory(source, label)
    else:
        raw, title = _bytes(Path(source).expanduser()), text(Path(source).name)
        if raw.startswith(b"PK\3\4"):  # a zip archive: that says more than the file's name
            table = read_workbook(raw, label, header, skip, sheet)
        else:
            table = read_text(raw, label, header, skip, sep, encoding, decimal)
    sizes, label = Counter(table.names), table.position("label", label)
    names = [n if sizes[n] == 1 else f"{n} (column {k})" for k, n in enumerate(table.names)]
    columns = {name: k for k, name in enumerate(names) if k != label}

    def named(argument: str, wanted: Any) -> list[str]:
        found = [c if c in names else names[table.position(argument, c)] for c in _listed(wanted)]
        if names[label] in found and argument != "missing":
            raise ValueError(
                say(
                    "{argument} holds the label, {name}. Remove it.",
                    argument=argument,
                    name=quoted(names[label]),
                )
            )
        return found

    if isinstance(missing, Mapping):
        blanks: dict = {named("missing", k)[0]: _listed(values) for k, values in missing.items()}
        no_label = blanks.get(names[label])
    else:
        blanks = {None: _listed(missing)}
        # The numbers do not speak for the label, where 0 may be a class.
        no_label = None if missing is None else [v for v in blanks[None] if not is_number(v)]
    y, classes = read_labels(table, label, no_label, match_case)

    kinds = {"numbers": named("numbers", numbers), "categories": named("categories", categories)}
    asked = [*named("features", features), *kinds["numbers"], *kinds["categories"]]
    grouping, found = named("group", group), Features(table, y, blanks, kinds, decimal)
    others = [name for name in columns if name not in grouping] if features is None else []
    for name in dict.fromkeys([*others, *asked]):
        found.add(name, columns[name], insist=name in asked)
    for name in sorted(columns.keys() - {*others, *asked}):  # not wanted, but it may be the group
        different = len(distinct(table.columns[columns[name]])[0])
        found.ids += [name] if different > len(classes) and is_id(name, different, len(y)) else []
    kept = say("Kept {kept:,} of {rows:,} rows.", kept=len(y), rows=len(y) + table.dropped)
    notes = [kept, *table.notes, *found.report()]
    if not found.measured + found.one_hot:
        raise ValueError(" ".join([say("No column is left to be a feature."), *notes]))

    made, sources, values = map(list, zip(*found.measured, *found.one_hot, strict=True))
    X = np.array(values, float).T
    gaps = np.isnan(X)
    for d in np.flatnonzero(gaps.any(axis=0)):  # for now: a split fills them from its own part
        X[gaps[:, d], d] = np.nanmedian(values[d])

    ids = {n: table.columns[columns[n]] for n in (found.ids if group is None else grouping)}
    groups, said = _groups(ids, asked=group is not None)
    notes += said
    if repeats := np.count_nonzero(splits.copies(X, y, sources) != np.arange(len(y))):
        notes.append(
            say(
                "Rows that copy an earlier one: {repeats:,}. A split keeps copies together.",
                repeats=repeats,
            )
        )
    if tiny := [f"{quoted(classes[k])} ({n})" for k, n in enumerate(np.bincount(y)) if n < 5]:
        notes.append(
            say(
                "Too few rows to learn and to test well, or a slip in typing: {classes}.",
                classes=some(tiny),
            )
        )
    return Dataset(X, y, made, classes, title, (*notes,), sources, (*columns,), gaps, groups)


def _groups(ids: dict[str, Array], asked: bool) -> tuple[Array | None, list[str]]:
    """Number the rows so that those with the same ID agree, and say so."""
    groups, notes = None, []
    # The ID with the most values goes first: patients matter more than their hospitals.
    for name in sorted(ids, key=lambda name: -len(distinct(ids[name])[0])):
        words = each(text, ids[name])
        own = distinct(np.where(each(is_blank, words, bool), np.arange(len(words)), words))[1]
        if own.max() + 1 == len(own):
            continue
        joined = own if groups is None else splits.joined(groups, own)
        if asked or splits.are_enough(joined):
            groups = joined
            notes.append(say("A split keeps the rows of each {name} together.", name=quoted(name)))
        else:
            notes.append(
                say(
                    "A split may part the rows of one {name}, as there would be too few groups. "
                    "{undo} keeps them together.",
                    name=quoted(name),
                    undo=advice("group", name),
                )
            )
    return groups, notes


def _bytes(path: Path) -> bytes:
    if not path.is_file():
        near = {text(it.name): it for it in path.parent.glob("*") if it.is_file()}
        if text(path.name) not in near:  # a Mac may store a name's letters in pieces
            tables = sorted(name for name in near if name.endswith((".csv", ".xlsx")))
            fault = say(
                "There is no file {file} at that place. A path starts from the notebook's own "
                "folder.",
                file=quoted(path.name),
            )
            others = say("The tables there are: {files}.", files=some(tables))
            raise FileNotFoundError(f"{fault} {others}" if tables else fault)
        path = near[text(path.name)]
    check_size(path.stat().st_size, MAX_BYTES, BYTES)
    if not (raw := path.read_bytes()).startswith(b"\x1f\x8b"):
        return raw
    try:
        with gzip.open(path) as file:
            raw = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(
            say("{file} is compressed, and damaged: {error}.", file=path.name, error=error)
        ) from None
    check_size(len(raw), MAX_BYTES, UNPACKED)
    return raw


def _listed(values: Any) -> list:
    values = [] if values is None else [values] if np.isscalar(values) else values
    return [value.item() if isinstance(value, np.generic) else value for value in values]
