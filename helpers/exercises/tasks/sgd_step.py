"""Lesson 05: one step of gradient descent."""

from collections.abc import Callable

import numpy as np

from helpers.exercises.common import descent
from helpers.exercises.exercise import Exercise


def sgd_step(
    objective: "Callable", W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float, step_size: float
) -> np.ndarray:
    """The weights after one step downhill on the batch X, y. W itself is left as it was."""
    _, dW = objective(W, X, y, lam)
    return W - step_size * dW


EXERCISE = Exercise(
    solution=sgd_step,
    returns=["the new W"],
    cases=descent.CASES,
    hints=[
        "`objective(W, X, y, lam)` returns two things, and the step needs only one of them. It "
        "has already taken the mean and added the penalty.",
        "The gradient points uphill. Go the other way, `step_size` times as far as it is long, "
        "and return a new array: `-=` would change the caller's `W`.",
    ],
)
