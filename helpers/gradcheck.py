"""Numerical gradients, and a check of an analytic gradient against them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from helpers import checks
from helpers.checks import Array, checked
from helpers.locale import say

Function = Callable[[Array], float]
WithGradient = Callable[[Array], tuple[float, Array]]

STEPS = 10.0 ** np.arange(3, -7, -1)  # the multiples of h with which a doubtful entry is measured


def nudged(f: Function, W: Array, h: float) -> Array:
    """The value of f when one entry of W moves by h, for each entry in turn."""
    values = np.zeros_like(W)
    for index in np.ndindex(W.shape):
        moved = W.copy()
        moved[index] += h
        values[index] = f(moved)
    return values


@checked
def forward_difference(f: Function, W: Array, h: float = 1e-5) -> Array:
    return (nudged(f, W, h) - f(W)) / h


@checked
def centred_difference(f: Function, W: Array, h: float = 1e-5) -> Array:
    return (nudged(f, W, h) - nudged(f, W, -h)) / (2 * h)


def relative_error(a: Array, b: Array) -> Array:
    """|a − b| / max(|a|, |b|), entry by entry. Two zeros agree, so 0/0 is 0."""
    size = np.maximum(np.abs(a), np.abs(b))
    return np.abs(np.subtract(a, b)) / np.where(size > 0, size, 1)


@dataclass(frozen=True, repr=False)
class GradientCheck:
    """Every field has the shape of W. `kinks` and `bugs` mark the entries that disagree."""

    analytic: Array
    numerical: Array
    kinks: Array
    bugs: Array

    @property
    def errors(self) -> Array:
        return relative_error(self.analytic, self.numerical)

    @property
    def passed(self) -> bool:
        return not self.bugs.any()

    def __repr__(self) -> str:
        entries, kinks, bugs = self.bugs.size, self.kinks.sum(), self.bugs.sum()
        if bugs:
            worst = self.errors[self.bugs].max()
            return say(
                "Failed: {bugs} of {entries} entries are wrong (worst error {worst:.2g}).",
                bugs=bugs,
                entries=entries,
                worst=worst,
            )
        if kinks:
            return say(
                "Passed: {kinks} of {entries} entries disagree, but only at a kink.",
                kinks=kinks,
                entries=entries,
            )
        return say("Passed: all {entries} entries agree.", entries=entries)


def check_gradient(
    f: WithGradient, W: Array, h: float = 1e-5, tolerance: float = 1e-5
) -> GradientCheck:
    """Compare the gradient from `f(W) -> (value, dW)` with centred differences, in float64.

    An entry that disagrees is measured again with longer and shorter steps. It is a bug only if
    the gap is more than rounding, curvature or a kink can explain.
    """
    tolerance = checks.positive("tolerance", tolerance)
    W, h = checks.array("W", W).astype(np.float64), checks.positive("h", h)
    value, gradient = f(W.copy())
    value = checks.number(say("The value of f"), value)
    analytic = checks.array(say("The gradient from f"), gradient).copy()
    if analytic.shape != W.shape:
        raise ValueError(
            say(
                "f gave a gradient of shape {shape}, but W is {W}.", shape=analytic.shape, W=W.shape
            )
        )

    def value_at(V: Array) -> float:
        with np.errstate(all="ignore"), suppress(ArithmeticError, ValueError):
            return f(V)[0]
        return np.nan  # a long step may leave the domain of f

    # A loss near 0 is what is left of larger terms, and has their rounding. f(0) shows their size.
    sizes = np.abs([value, value_at(0 * W), np.abs(W * analytic).sum()])
    rounding = 100 * np.finfo(float).eps * sizes[np.isfinite(sizes)].max()

    numerical = checks.array(say("f near W"), centred_difference(lambda V: f(V)[0], W, h))
    kinks, bugs = np.zeros(W.shape, bool), np.zeros(W.shape, bool)
    steps = h * STEPS
    for index in map(tuple, np.argwhere(relative_error(analytic, numerical) > tolerance)):
        unit = np.zeros_like(W)
        unit[index] = 1.0
        right = np.array([value_at(W + step * unit) - value for step in steps]) / steps
        left = np.array([value - value_at(W - step * unit) for step in steps]) / steps
        kinks[index], bugs[index] = _judge(
            analytic[index], left, right, rounding / steps, tolerance
        )
    return GradientCheck(analytic, numerical, kinks, bugs)


def _judge(
    slope: float, left: Array, right: Array, rounding: Array, tolerance: float
) -> tuple[bool, bool]:
    """Is this entry at a kink, and is it a bug? The arrays have an entry for each of STEPS."""
    centred, bend = (left + right) / 2, right - left
    error = np.abs(slope - centred) - tolerance * np.abs(centred)
    # Curvature's part of the bend shrinks with the step, and a kink's does not.
    kink = np.abs(10 * bend[1:] - bend[:-1]) / 9
    doubt = rounding[:-1] + 3 * np.abs(np.diff(centred))
    # A bug is refuted by some step, and confirmed by none.
    is_bug = (error[:-1] > doubt + kink / 2).any() and not (error < 0).any()
    at_h = STEPS.tolist().index(1)
    # Curvature's bend falls tenfold with the step. At a kink it is off that by more than half.
    is_kink = 9 * kink[at_h] > np.abs(bend[at_h]) / 2 + 100 * rounding[at_h]
    return is_kink and not is_bug, is_bug
