"""Lesson 04: the numerical gradient."""

from collections.abc import Callable

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, Function, variants


def centred_difference(f: "Callable", W: np.ndarray, h: float) -> np.ndarray:
    """The numerical gradient of f at W, from a step of h to each side of every entry."""
    gradient = np.zeros(W.shape)
    for index in np.ndindex(W.shape):
        step = np.zeros(W.shape)
        step[index] = h
        gradient[index] = (f(W + step) - f(W - step)) / (2 * h)
    return gradient


MISTAKES = {
    "forward": (
        "This is a forward difference: it compares f a step ahead with f at W itself, and its "
        "error shrinks only like h. A centred one looks to both sides."
    ),
    "backward": (
        "This is a backward difference: it compares f at W with f a step behind, and its error "
        "shrinks only like h. A centred one looks to both sides."
    ),
    "back_to_start": (
        "The second value of f is taken at W itself, not a step behind it, which makes half a "
        "forward difference. After a step ahead, one step back only returns to the start."
    ),
    "all_at_once": (
        "Every entry of W is moved at once, so all of them get the same slope. Move one entry at "
        "a time."
    ),
    "not_restored": (
        "The first slope is right, but each entry is left a step behind, so the later slopes are "
        "measured at the wrong point. Put each entry back before you go on to the next."
    ),
    "step_not_reset": (
        "The first slope is right, but each later step also moves all the entries before it, so "
        "their slopes pile up. Set the array of nudges back to zero for each entry."
    ),
    "same_point": (
        "Every slope is 0. Is f called twice on the same numbers? Writing A = W gives the same "
        "array a second name, and copies nothing."
    ),
}


def flawed(flaw: str, f: Function, W: np.ndarray, h: float) -> np.ndarray:
    # How far ahead, how far behind, and what the difference is divided by.
    ahead, behind, divisor = {
        "forward": (h, 0, h),
        "backward": (0, h, h),
        "back_to_start": (h, 0, 2 * h),
        "same_point": (0, 0, 2 * h),
    }.get(flaw, (h, h, 2 * h))
    gradient = np.zeros(W.shape)
    move = np.zeros(W.shape)
    for index in np.ndindex(W.shape):
        if flaw != "step_not_reset":
            move[:] = flaw == "all_at_once"
        move[index] = 1
        high, low = f(W + ahead * move), f(W - behind * move)
        gradient[index] = (high - low) / divisor
        if flaw == "not_restored":
            W = W - behind * move
    return gradient


# Cubic, so that the size of h shows; and the entries interact, so that one left astray shows.
def cubic(W: np.ndarray) -> float:
    """np.sum(W**3) + np.sum(W)**2"""
    return np.sum(W**3) + np.sum(W) ** 2


EXERCISE = Exercise(
    solution=centred_difference,
    returns=["the gradient"],
    cases=[(cubic, np.array([[1.0, 2.0]]), 0.5), *((cubic, s.W, s.positive) for s in SAMPLES)],
    mistakes=variants(flawed, MISTAKES),
    if_left_changed=(
        "With W left perturbed, every later slope is measured at the wrong point, and the "
        "caller's weights have moved. Put each entry back before you go on to the next."
    ),
    takes_integers=True,
    hints=[
        "Each entry of the gradient needs two calls of `f`, with that one entry of `W` moved. "
        "`np.ndindex(W.shape)` runs through every position.",
        "A slope is rise over run. The rise is between the two values of `f`; the run is from a "
        "step behind to a step ahead.",
        "Move the entry in a copy of `W`. `W.astype(float)` makes one that can hold a small step, "
        "even if `W` holds integers.",
    ],
)
