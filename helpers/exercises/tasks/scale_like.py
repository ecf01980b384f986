"""Lesson 14: what a StandardScaler does."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, Mistake


def scale_like(training: np.ndarray, new: np.ndarray) -> np.ndarray:
    """Each column of `new`, less its mean in `training`, over its deviation there."""
    return (new - training.mean(axis=0)) / training.std(axis=0)


EXERCISE = Exercise(
    solution=scale_like,
    returns=["the scaled rows"],
    cases=[(s.X, s.Z) for s in SAMPLES[2:]],
    mistakes=[
        Mistake(
            "own_figures",
            lambda training, new: scale_like(new, new),
            "The new rows are scaled with their own mean and deviation. Use those of training.",
        ),
        Mistake(
            "fits_on_all",
            lambda training, new: scale_like(np.vstack([training, new]), new),
            "The new rows went into the mean and the deviation. That is a leak.",
        ),
        Mistake(
            "one_mean_for_all",
            lambda training, new: (new - training.mean()) / training.std(),
            "This has one mean and one deviation for the whole table. Each column needs its own.",
        ),
    ],
    hints=[
        "`mean(axis=0)` and `std(axis=0)` give one number for each column.",
        "Take both from `training`, and use them on `new`.",
    ],
)
