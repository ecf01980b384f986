"""Lesson 13: the ROC curve, with ties."""

import numpy as np

from helpers.exercises.exercise import Exercise
from helpers.exercises.tasks import precision_recall


def roc_points(f: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The false-positive rates and the recalls, from a threshold above every score down."""
    thresholds = np.append(np.inf, np.unique(f)[::-1])
    alarm = f >= thresholds[:, None]  # a row for each threshold
    return alarm[:, y == 0].mean(axis=1), alarm[:, y == 1].mean(axis=1)


POINTS = "There is one point for (0, 0), and one for each different score, not for each example."

EXERCISE = Exercise(
    solution=roc_points,
    returns=["the false-positive rates", "the recalls"],
    cases=[case[:2] for case in precision_recall.EXERCISE.cases],
    if_wrong_shape=POINTS,
    hints=[
        POINTS,
        "Start two lists with a 0 in each. Then loop over `np.unique(f)[::-1]` as the threshold.",
        "At each threshold, find the share of `f[y == 0]` that reaches it, and of `f[y == 1]`.",
    ],
    draw=lambda rng: precision_recall.draw(rng)[:2],
)
