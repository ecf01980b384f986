"""Lesson 06: the margin of a line on labelled points."""

import numpy as np

from helpers.exercises.common import distance
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def margin(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    """The smallest signed distance y(w·x + b)/‖w‖: that of the worst point, not the nearest."""
    distances = (X @ w + b) / np.linalg.norm(w)
    return np.min(y * distances)


MISTAKES = {
    "unsigned": (
        "This is the distance to the nearest point, whichever side it is on. A misclassified "
        "point should make the margin negative, and only its label can tell."
    ),
    "nearest_negated": (
        "This is the nearest point's distance, made negative if any point is misclassified. The "
        "worst point is wanted: the one farthest on the wrong side has the smallest signed "
        "distance."
    ),
    "nearest_signed": (
        "This is the signed distance of the nearest point, where the worst is wanted. A point far "
        "on the wrong side has a smaller signed distance than any near the line."
    ),
    "street_width": "It is too large by a factor of 2. The margin is half of the street's width.",
    "one_over_norm": (
        "This is 1/‖w‖, which is the margin only when w and b are scaled so that the nearest "
        "point has y(w·x + b) = 1. For any other line, look at the points."
    ),
}


def flawed(flaw: str, w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> float:
    distances = distance.flawed(flaw, w, b, X)
    safety = y * distances
    return {
        "unsigned": np.abs(distances).min(),
        "nearest_negated": np.abs(safety).min() * np.sign(safety.min()),
        "nearest_signed": safety[np.abs(safety).argmin()],
        "street_width": 2 * safety.min(),
        "one_over_norm": 1 / np.linalg.norm(w),
    }.get(flaw, safety.min())


POINTS = np.array([[1.0, 2.0], [0.0, -1.0], [3.0, 3.0]])

EXERCISE = Exercise(
    solution=margin,
    returns=["the margin"],
    cases=[
        (np.array([3.0, 4.0]), -1.0, POINTS, np.array([1, -1, 1])),
        (np.array([4.0, 3.0]), 1.5, POINTS, np.array([1, -1, 1])),
        (np.array([3.0, 4.0]), -1.0, POINTS, np.array([-1, -1, 1])),
        (np.array([3.0, 4.0]), -1.0, 5 * POINTS, np.array([1, -1, 1])),
        *((*s.line, s.X, s.signs) for s in SAMPLES[2:]),
    ],
    mistakes=variants(flawed, distance.MISTAKES | MISTAKES),
    how_to_combine="The margin is the smallest of the points' signed distances.",
    hints=[
        "Start from each point's signed distance. What makes it positive for every point that is "
        "on its own side, in both classes?",
        "The margin is the smallest of these signed distances. If points are misclassified, that "
        "belongs to the one farthest on the wrong side, which need not be the nearest.",
    ],
)
