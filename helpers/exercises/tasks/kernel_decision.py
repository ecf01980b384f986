"""Lesson 08: the score of new points, from the multipliers and a kernel."""

from collections.abc import Callable

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, Mistake
from helpers.locale import phrase, say


def kernel_decision(
    alpha: np.ndarray, b: float, X: np.ndarray, y: np.ndarray, kernel: "Callable", Z: np.ndarray
) -> np.ndarray:
    """The score f(z) of each row of Z. kernel(X, Z) has shape (len(X), len(Z))."""
    return (alpha * y) @ kernel(X, Z) + b


KERNEL_OF_W = Mistake(
    "kernel_of_w",
    lambda alpha, b, X, y, kernel, Z: kernel(((alpha * y) @ X)[None], Z)[0] + b,
    "The points are first combined into a w, and the kernel is applied to that. The true w lives "
    "in the lifted space, so the kernel has to see each training point on its own.",
)


def inner_products(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """X @ Z.T, refusing single points as the course's rbf does."""
    if np.ndim(X) != 2 or np.ndim(Z) != 2:
        text = phrase(
            "kernel takes two 2-D arrays with a point in each row, but got shapes {X} and {Z}. "
            "One call on all the points gives the value for every pair."
        )
        raise ValueError(say(text, X=np.shape(X), Z=np.shape(Z)))
    return np.inner(X, Z)


def quadratic(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """(X @ Z.T + 1) ** 2"""
    return (inner_products(X, Z) + 1) ** 2


def cubic(X: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """(X @ Z.T / 4 + 1) ** 3"""
    return (inner_products(X, Z) / 4 + 1) ** 3


EXERCISE = Exercise(
    solution=kernel_decision,
    returns=["the scores"],
    cases=[
        (s.alpha, s.line[1], s.X, s.signs, kernel, s.Z)
        for s in SAMPLES[1:]
        for kernel in (quadratic, cubic)
    ],
    mistakes=[KERNEL_OF_W],
    hints=[
        "Put w = Σ αᵢ yᵢ xᵢ into w·z + b. Then only inner products xᵢ·z remain, and the kernel "
        "takes their place.",
        "`kernel(X, Z)` has a row for each training point. You need a weighted sum of its rows.",
    ],
)
