"""Lesson 01: each example's squared hinge loss."""

import numpy as np

from helpers.exercises.common import hinge
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def squared_hinge(scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The squared hinge loss of each example, with margin 1."""
    rows = np.arange(len(y))
    terms = np.maximum(0, scores - scores[rows, y][:, None] + 1)
    terms[rows, y] = 0
    return np.sum(terms**2, axis=1)


SQUARING = {
    "not_squared": "Nothing is squared: this is the ordinary hinge loss.",
    "square_of_sum": (
        "The terms are added up first and squared afterwards. Each wrong class's term is squared "
        "on its own."
    ),
    # Replaces the plain hinge's message: once squared, a negative term is a cost, not a refund.
    "no_floor": (
        "A class that is safely behind is charged too. Squaring makes its negative term "
        "positive, so the floor at 0 has to come first."
    ),
}


def flawed(flaw: str, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    terms, _ = hinge.flawed(flaw, scores, y)
    return {
        "not_squared": terms.sum(axis=1),
        "square_of_sum": terms.sum(axis=1) ** 2,
    }.get(flaw, np.sum(terms**2, axis=1))


EXERCISE = Exercise(
    solution=squared_hinge,
    returns=["the losses"],
    cases=[(s.scores, s.y) for s in SAMPLES],
    mistakes=[
        *variants(flawed, hinge.MISTAKES | SQUARING),
        *variants(flawed, hinge.TIES, exposed_by=(np.zeros((1, 3)), np.array([0]))),
    ],
    hints=[
        "Start from your ordinary SVM loss. The terms are the same, one for each wrong class.",
        "Order matters: the floor at 0, then the square, then the sum over the classes.",
    ],
)
