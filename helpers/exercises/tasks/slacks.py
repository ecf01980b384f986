"""Lesson 07: how far each point falls short of its margin."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def slacks(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each point, the smallest ξ ≥ 0 with y(w·x + b) ≥ 1 − ξ."""
    return np.maximum(0, 1 - y * (X @ w + b))


MISTAKES = {
    "no_floor": "Some slacks are negative. A point that is outside the street simply needs none.",
    "no_margin": (
        "Only misclassified points get slack, measured from the boundary. It starts at the edge "
        "of the street, so a correct point inside the street needs some too."
    ),
    "misclassified_only": "A correct point inside the street gets no slack, but it needs some too.",
    "uses_distance": "The score is divided by ‖w‖. Slack is measured in score, not in distance.",
}


def flawed(flaw: str, w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> np.ndarray:
    confidence = y * (X @ w + b)
    return {
        "no_floor": 1 - confidence,
        "no_margin": np.maximum(0, -confidence),
        "misclassified_only": (1 - confidence) * (confidence < 0),
        "uses_distance": np.maximum(0, 1 - confidence / np.linalg.norm(w)),
    }[flaw]


EXERCISE = Exercise(
    solution=slacks,
    returns=["the slacks"],
    cases=[(*s.line, s.X, s.signs) for s in SAMPLES],
    mistakes=variants(flawed, MISTAKES),
    hints=[
        "Solve the constraint y(w·x + b) ≥ 1 − ξ for ξ. There is a second constraint on ξ, too.",
        "The smallest ξ that meets two lower bounds is the larger of them: `np.maximum`.",
    ],
)
