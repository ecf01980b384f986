"""Round numbers for sliders, and numbers written for read-outs."""

from collections.abc import Sequence

from helpers.checks import Array


def ladder(
    low: float, high: float, rungs: Sequence[float] = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
) -> list[float]:
    """A logarithmic slider's stops: these rungs in every decade from low to high."""
    values = (float(f"{rung}e{power}") for power in range(-16, 8) for rung in rungs)
    return [value for value in values if low <= value <= high]


def evenly(low: float, high: float, step: float) -> list[float]:
    return [round(low + k * step, 6) + 0 for k in range(round((high - low) / step) + 1)]


def short(value: float) -> str:
    return _tidy(f"{value:g}")


def rough(value: float) -> str:
    """Two digits, however large or small the value is."""
    return short(float(f"{value:.1e}"))


def size(value: float) -> str:
    """A read-out for a length, which must not be written as 0.00 unless it is zero."""
    return rough(value) if 1e-12 < abs(value) < 0.1 else fixed(value)


def fixed(value: float, digits: int = 2) -> str:
    """A read-out, rounded so that it is the same on every computer."""
    if not abs(value) < 1e5:
        return _tidy(f"{value:.1e}")
    # The first rounding settles exact ties, such as 0.125, which rounding error would tip.
    return f"{round(round(float(value), 9), digits) + 0:.{digits}f}".replace("-", "−")


def vector(values: Array) -> str:
    return f"({', '.join(map(fixed, values))})"


def _tidy(text: str) -> str:
    text = text.replace("e-0", "e-").replace("e+0", "e").replace("e+", "e")
    return text.replace("-", "−").replace("inf", "∞").replace("nan", "NaN")
