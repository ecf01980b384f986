"""Lesson 07: the bias from the multipliers of the dual."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Case, Exercise, variants
from helpers.svm import fit_svm


def bias_from_alpha(alpha: np.ndarray, X: np.ndarray, y: np.ndarray, C: float) -> float:
    """The b that puts the points with 0 < α < C on their kerbs."""
    w = (alpha * y) @ X
    on_kerb = (alpha > 0) & (alpha < C)
    return np.mean(y[on_kerb] - X[on_kerb] @ w)


MISTAKES = {
    "every_point": "This averages over all the points. Only those on a kerb have f(x) = y.",
    "every_support_vector": (
        "This averages over every point with α > 0. Those with α = C may be past their kerbs, "
        "where f(x) is not y."
    ),
    "first_support_vector": "This takes the first point with α > 0, even if its α has reached C.",
    "largest_alpha": "This takes the point with the largest α. At α = C it may be past its kerb.",
    "below_the_cap": "Points with α = 0 are included. They may be far outside the street.",
    "at_the_cap": "This uses the points with α = C. They are the ones that may have slack.",
    "on_the_boundary": "This solves f(x) = 0, but the points lie on the kerbs, where f(x) = y.",
    "one_kerb": "This solves f(x) = 1 for both classes. On the kerb of class −1, f(x) = −1.",
}


def flawed(flaw: str, alpha: np.ndarray, X: np.ndarray, y: np.ndarray, C: float) -> float:
    scores, on_kerb = X @ ((alpha * y) @ X), (alpha > 0) & (alpha < C)
    biases = y - scores
    averaged = {
        "every_point": biases,
        "every_support_vector": biases[alpha > 0],
        "first_support_vector": biases[alpha > 0][:1],
        "largest_alpha": biases[alpha.argmax()],
        "below_the_cap": biases[alpha < C],
        "at_the_cap": biases[alpha == C],
        "on_the_boundary": -scores[on_kerb],
        "one_kerb": 1 - scores[on_kerb],
    }[flaw]
    return np.mean(averaged)


def solved(X: ArrayLike, y: ArrayLike, C: float) -> Case:
    """The multipliers are a real solution, so that any one point on a kerb gives the same b."""
    return fit_svm(X, y, C).alpha.round(12), np.array(X, dtype=float), np.array(y), C


def overlapping(rng: np.random.Generator) -> Case:
    """Two clouds that overlap, with at least one point on a kerb."""
    while True:
        y = rng.permutation([-1, 1, 1] * 4)
        alpha, X, y, C = solved(rng.normal(size=(12, 3)) + y[:, None] / 2 + 1, y, 0.7)
        if np.any((alpha > 0.01) & (alpha < C - 0.01)):
            return alpha, X, y, C


EXERCISE = Exercise(
    solution=bias_from_alpha,
    returns=["b"],
    cases=[
        solved([[3], [4], [5], [7], [9]], [-1, -1, 1, 1, 1], 0.3),
        solved([[2, 2], [0, 0], [8, 2], [2, 6], [4, 3], [6, 12]], [1, -1, -1, 1, -1, 1], 0.5),
        solved(SAMPLES[-1].X + SAMPLES[-1].signs[:, None] / 2 + 1, SAMPLES[-1].signs, 0.2),
    ],
    mistakes=variants(flawed, MISTAKES),
    draw=overlapping,
    how_to_combine="Every point on a kerb gives the same b, so take their mean.",
    hints=[
        "Find w first, as in the last exercise. Then: which values of α put a point on its kerb?",
        "`(alpha > 0) & (alpha < C)` picks those rows. For each of them, w·x + b = y.",
    ],
)
