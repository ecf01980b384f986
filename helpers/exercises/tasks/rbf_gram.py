"""Lesson 08: the RBF kernel between two sets of points."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def rbf_gram(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    """exp(−γ‖x − z‖²), with a row for each x in X and a column for each z in Z."""
    differences = X[:, None, :] - Z[None, :, :]
    return np.exp(-gamma * np.sum(differences**2, axis=2))


MISTAKES = {
    "unsquared_norm": "The distance is not squared. That makes a kernel too, but not this one.",
    "gamma_as_sigma": "gamma is used as the width σ of a Gaussian. Here γ stands for 1/(2σ²).",
    "square_of_sum": (
        "The differences are added up over the features before they are squared, so they can "
        "cancel. Pythagoras squares each one first."
    ),
    "norm_of_squares": (
        "This takes the norm of differences that are squared already, and a norm squares them "
        "again. The squares only have to be added up."
    ),
}


def flawed(flaw: str, X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    differences = X[:, None, :] - Z[None, :, :]
    squared = np.sum(differences**2, axis=2)
    exponent = {
        "unsquared_norm": -gamma * np.sqrt(squared),
        "gamma_as_sigma": -squared / (2 * gamma**2),
        "square_of_sum": -gamma * differences.sum(axis=2) ** 2,
        "norm_of_squares": -gamma * np.linalg.norm(differences**2, axis=2),
    }[flaw]
    return np.exp(exponent)


EXERCISE = Exercise(
    solution=rbf_gram,
    returns=["the Gram matrix"],
    cases=[(s.X, s.Z, s.positive) for s in SAMPLES],
    mistakes=variants(flawed, MISTAKES),
    hints=[
        "First make the table of squared distances, with a row for each point of `X` and a "
        "column for each point of `Z`. Two loops will do.",
        "Without loops: `X[:, None, :] - Z[None, :, :]` holds every difference, with the features "
        "along its last axis.",
    ],
)
