"""A scene is rows of panels, and a panel is two axes and some marks."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import Array
from helpers.scenes.marks import Mark

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    _: KW_ONLY
    scale: Literal["linear", "log", "symlog"] = "linear"
    ticks: Sequence[float] | Mapping[float, str] | None = None  # by default, a few round numbers
    grid: bool = False

    def fraction(self, values: ArrayLike) -> Array:
        """How far along the axis each value lies: 0 at `low`, and 1 at `high`."""
        stretched = np.append([self.low, self.high], values).astype(float)
        if self.scale == "log":
            stretched = np.log(stretched.clip(min=1e-300))
        elif self.scale == "symlog":  # like the log, but straight between −0.1 and 0.1
            stretched = np.arcsinh(10 * stretched)
        return (stretched[2:] - stretched[0]) / (stretched[1] - stretched[0])

    def holding(self, *values: ArrayLike) -> Self:
        """This axis, or one that is stretched to a round number so that all the values fit."""
        finite = np.concatenate([np.ravel(part) for part in values], dtype=float)
        finite = finite[abs(finite) < 1e300]
        low, high = finite.min(initial=self.low), finite.max(initial=self.high)
        if (low, high) == (self.low, self.high):
            return self
        low = low if low == self.low else -_round_up(-low)
        return replace(
            self, low=low, high=high if high == self.high else _round_up(high), ticks=None
        )

    def labelled_ticks(self) -> dict[float, str]:
        if isinstance(self.ticks, Mapping):
            return dict(self.ticks)
        values = self._round_numbers() if self.ticks is None else self.ticks
        return {value: tick_text(value, self.scale != "linear") for value in values}

    def _round_numbers(self) -> list[float]:
        if self.scale == "log":
            powers = Axis(math.log10(self.low), math.log10(self.high))._round_numbers()
            return [10.0**power for power in powers if power == int(power)]
        if self.scale == "symlog":
            reach = math.log10(max(self.high, -self.low))
            # A long axis has room for only some of the powers of ten.
            exponents = range(-1, 5) if reach < 5 else Axis(1, reach)._round_numbers()
            rungs = (1, 2, 5) if self.high < 100 * self.low else (1,)
            sizes = [rung * 10.0**exponent for exponent in exponents for rung in rungs]
            return [v for v in (0, *sizes, *(-s for s in sizes)) if self.low <= v <= self.high]
        least = abs(self.high - self.low) / 5.5
        decade = 10.0 ** math.floor(math.log10(least))
        step = decade * next(k for k in (1, 2, 5, 10) if k * decade >= least)
        first, last = sorted([self.low / step, self.high / step])
        return [k * step for k in range(math.ceil(first), math.floor(last) + 1)]


def _round_up(value: float) -> float:
    """The least of ±1, ±2 and ±5 times a power of ten that is not below the value."""
    decade = 10.0 ** math.floor(math.log10(abs(value))) if value else 0
    return min(k * decade for k in (-10, -5, -2, -1, 1, 2, 5, 10) if k * decade >= value)


def tick_text(value: float, is_log: bool) -> str:
    if is_log and value and not 1e-3 <= abs(value) < 1e4:
        return ("−10" if value < 0 else "10") + f"{math.log10(abs(value)):.0f}".translate(
            SUPERSCRIPTS
        )
    return f"{value:g}".replace("-", "−")


def widened(text: str) -> str:
    """The text with a null after each letter of double width, so that its length is its width."""
    return "".join(it + "\0" * (unicodedata.east_asian_width(it) in ("W", "F")) for it in text)


@dataclass
class Panel:
    x: Axis
    y: Axis
    title: str = ""
    _: KW_ONLY
    share: float = 1  # of its row's width
    equal: bool = False  # a unit is as long across as it is up
    bare: bool = False  # no axes are drawn
    marks: list[Mark] = field(default_factory=list)

    def add(self, *marks: Mark) -> Self:
        self.marks += marks
        return self

    @property
    def corners(self) -> Array:
        x, y = self.x, self.y
        return np.array([[x.low, y.low], [x.high, y.low], [x.high, y.high], [x.low, y.high]])


@dataclass
class Scene:
    panels: Sequence[Panel]
    classes: Sequence[str] = ()  # their names, for the legend and the tips
    gallery: Sequence[Panel] = ()  # a row above the panels: small pictures, or more panels

    def find(self, label: str) -> Mark:
        """The first mark with this label."""
        return next(mark for panel in self.panels for mark in panel.marks if mark.label == label)
