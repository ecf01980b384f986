"""Lesson 15: the backward rule of a matrix product."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, Mistake


def product_backward(A: np.ndarray, B: np.ndarray, G: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The slopes in A and in B, from the slopes G in A @ B."""
    return G @ B.T, A.T @ G


EXERCISE = Exercise(
    solution=product_backward,
    returns=["dA", "dB"],
    cases=[(s.X, s.W.T.copy(), s.scores) for s in SAMPLES],
    mistakes=[
        Mistake(
            "divides_by_n",
            lambda A, B, G: (G @ B.T, A.T @ G / len(A)),
            "dB is divided by N. A product takes no mean: any 1/N is already in G.",
        ),
    ],
    hints=[
        "dA has the shape of A, and is made from G and B. dB is made from A and G.",
        "Write down the three shapes. Only one order, with one transpose, fits each.",
    ],
)
