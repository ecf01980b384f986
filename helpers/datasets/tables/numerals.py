"""Read numbers as people write them: 1234.5, 1.234,5, 1 234,5, $1,234.50, 12 %, (5)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from math import isfinite, nan
from numbers import Number
from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.datasets.tables.cells import distinct, text
from helpers.datasets.tables.table import HEAD, quoted
from helpers.locale import phrase, say

NUMBER = re.compile(
    r"'?(?P<sign>[-+(]?) ?(?P<money>(?:[A-Z]{0,2}\$|[€£¥₩₹])?) ?(?P<minus>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]{0,40}[\d.])?(?:[eE][-+]?\d{1,3})?) ?"
    r"(?!(?:분?반|조|팀|번|호선?|동|형)$)"  # these are no units: 1반 is the name of a class
    r"(?P<unit>(?:[%‰$€£¥₩₹]|°[CF]?|(?:[^\W\d]{1,4}/)?(?:[kc]?m[23]|[^\W\d]{1,4}))?)(?P<end>[-)]?)"
)
# For each decimal mark: the digits that it allows, and how to write them as Python does.
DIGITS = {
    mark: (
        re.compile(rf"(\d+|[1-9]\d?\d?([{other} ']\d{{3}})+)?([{mark}]\d*)?([eE].+)?"),
        str.maketrans(mark, ".", other + " '"),
    )
    for mark, other in [(".", ","), (",", ".")]
}
POWERS = np.array([10**k for k in range(17)], float)
LOOKALIKES = str.maketrans("−–’\\", "--'₩")  # CP949 stores the won sign as a backslash
WITHOUT_UNIT = phrase("Read {name} without its unit, {unit}.")
TWO_READINGS = phrase(
    "In {name}, {cell} could be {point:g} or {comma:g}. "
    'Pass decimal="." for the first, or decimal="," for the second.'
)
ONE_READING = phrase('Read {cell} as {value:g}. decimal="{other}" changes that.')


def reading(cell: Any) -> tuple[float, float, str]:
    """The cell's value if the decimal mark is a point, its value if a comma, and its unit."""
    if isinstance(cell, float | Number):
        return cell.real, cell.real, ""  # type: ignore[union-attr]
    words = unicodedata.normalize("NFKC", text(cell)).translate(LOOKALIKES)
    if not (parts := NUMBER.fullmatch({"true": "1", "false": "0"}.get(words.lower(), words))):
        return nan, nan, ""
    sign, money, minus, digits, unit, end = parts.groups()
    sign = "-" if {"-", "("} & {sign, minus, end} else ""
    point, comma = (
        float(sign + digits.translate(plain)) if form.fullmatch(digits) else nan
        for form, plain in DIGITS.values()
    )
    return point, comma, money + unit


def is_number(cell: Any) -> bool:
    return any(map(isfinite, reading(cell)[:2]))


def short_numbers(cells: Array, mark: str) -> Array:
    """Read all the cells like -12.5 at once. The commonest gaps give NaN, and any other cell inf.

    Up to 15 digits are exact as a whole number, so one division gives just what `float` would.
    """
    sizes = np.strings.str_len(cells)
    codes = cells[..., None].view(np.uint32)[..., : sizes.max() + 1].clip(max=255).astype(np.uint8)
    whole, (digits, places, marks) = np.zeros(cells.shape), np.zeros((3, *cells.shape), np.uint8)
    for code in np.moveaxis(codes, -1, 0).copy():  # the first character of every cell, and so on
        is_digit = (digit := code - ord("0")) < 10
        whole += is_digit * (9 * whole + digit)
        digits += is_digit
        places += is_digit & (marks > 0)
        marks += code == ord(mark)
    is_negative = codes[..., 0] == ord("-")
    values = np.where(is_negative, -whole, whole) / POWERS[places]
    odd = (digits == 0) | (marks > 1) | (is_negative + digits + marks != sizes) | (sizes > 15)
    values[odd] = np.where(np.isin(cells[odd], ["", "NA", "?"]), nan, np.inf)
    return values


def marks_in(readings: Iterable[tuple[float, float, str]]) -> set[str]:
    """The decimal marks of the numbers that have only one reading."""
    return {"." if isfinite(a) else "," for a, b, _ in readings if isfinite(a) != isfinite(b)}


def read_numbers(name: str, cells: Array, marks: set[str], decimal: Any) -> tuple[Array, list, str]:
    """The values, with NaN where there is none; what to report; and any doubt about them.

    A cell such as 1,234 goes by `decimal`, or its column, or else the table's `marks`.
    """
    if cells.dtype != object:
        return np.where(np.isfinite(cells), cells, nan).astype(float, copy=False), [], ""
    kinds, codes = distinct(cells)
    if not any(map(is_number, kinds[:: len(kinds) // HEAD + 1])):
        return np.full(len(cells), nan), [], ""
    readings = list(map(reading, kinds))
    points, commas, units = map(np.array, zip(*readings, strict=True))
    both = np.array([points, commas], float)
    both[np.isinf(both)] = nan
    # "3 kg" among grams is not 3, so only the column's usual unit counts.
    unit = Counter(units[codes[~np.isnan(both).all(axis=0)[codes]]].tolist()).most_common(1)[0][0]
    notes = [say(WITHOUT_UNIT, name=quoted(name), unit=quoted(unit))] if unit else []
    doubt, own = "", {decimal} if decimal else marks_in(readings)
    known = own or marks
    for k in np.flatnonzero(abs(both[0] - both[1]) > 0)[:1]:
        cell, (point, comma) = text(kinds[k]), both[:, k]
        if not known and re.search("[$€£¥₩₹]", unit):
            known = {"." if "," in cell else ","}  # money has no thousandths
        if len(known) != 1:
            doubt = say(
                TWO_READINGS, name=quoted(name), cell=quoted(cell), point=point, comma=comma
            )
        elif not own and (known != {"."} or "," in cell):
            value, other = (point, ",") if known == {"."} else (comma, ".")
            notes.append(say(ONE_READING, cell=quoted(cell), value=value, other=other))
    first, second = both[::-1] if known == {","} else both
    values = np.where(np.isnan(first), second, first)
    return np.where(units == unit, values, nan)[codes], notes, doubt
