"""Lesson 13: precision and recall at one threshold."""

import numpy as np

from helpers.exercises.exercise import Case, Exercise, Mistake


def precision_recall(f: np.ndarray, y: np.ndarray, threshold: float) -> tuple[float, float]:
    """The share of the alarms that are real, and the share of the positives that are found."""
    alarm = f >= threshold
    found = np.sum(alarm & (y == 1))
    return found / np.sum(alarm), found / np.sum(y == 1)


def draw(rng: np.random.Generator, N: int = 40) -> Case:
    """The scores are whole numbers, so that some are tied and some lie on the threshold."""
    y = np.resize([1, 0, 0], N)
    f = rng.integers(-3, 3, N) + y * 1.0
    return f, y, float(min(f[0], 1))


EXERCISE = Exercise(
    solution=precision_recall,
    returns=["the precision", "the recall"],
    cases=[
        (np.array([3.0, 2, 1, 0.5, -1]), np.array([1, 0, 0, 1, 0]), 0.8),
        (np.array([3.0, 2, 1, 1, -1]), np.array([1, 0, 1, 0, 1]), 1.0),
        *(draw(np.random.default_rng(seed)) for seed in range(3)),
    ],
    mistakes=[
        Mistake(
            "swapped",
            lambda f, y, threshold: precision_recall(f, y, threshold)[::-1],
            "The two are swapped. Precision divides by the alarms, and recall by the positives.",
        ),
    ],
    hints=[
        "`f >= threshold` is True for each alarm, and `np.sum` counts the Trues.",
        "The true positives are where `alarm & (y == 1)`. Mind the brackets.",
    ],
    draw=draw,
)
