"""Lesson 07: the weights from the multipliers of the dual."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise


def weights_from_alpha(alpha: np.ndarray, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The w that the multipliers alpha stand for, with labels ±1."""
    return (alpha * y) @ X


EXERCISE = Exercise(
    solution=weights_from_alpha,
    returns=["w"],
    cases=[(s.alpha, s.X, s.signs) for s in SAMPLES[1:]],
    no_loops=True,
    hints=[
        "w is a weighted sum of the points, the rows of `X`. What is each point's weight?",
        "Each weight has a size and a sign. A vector of N weights `@ X` adds up the rows.",
    ],
)
