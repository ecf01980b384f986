"""Lesson 05: minibatch SGD over given batches."""

from collections.abc import Callable

import numpy as np

from helpers.exercises.common import descent
from helpers.exercises.exercise import Exercise, Mistake


def sgd_loop(
    objective: "Callable",
    W: np.ndarray,
    X: np.ndarray,
    y: np.ndarray,
    lam: float,
    step_size: float,
    batches: list[np.ndarray],
) -> np.ndarray:
    """The weights after one step on each batch in turn. A batch is an array of row numbers."""
    for batch in batches:
        _, dW = objective(W, X[batch], y[batch], lam)
        W = W - step_size * dW
    return W


FIRST_ONLY = Mistake(
    "first_only",
    lambda objective, W, X, y, lam, step_size, batches: sgd_loop(
        objective, W, X, y, lam, step_size, batches[:1]
    ),
    "Only the first batch gets its step. Is the return inside the loop?",
)
IGNORES_BATCHES = Mistake(
    "ignores_batches",
    lambda objective, W, X, y, lam, step_size, batches: sgd_loop(
        objective, W, X, y, lam, step_size, [np.arange(len(X))] * len(batches)
    ),
    "Every step uses all of the data, which is plain gradient descent. Each should see only the "
    "rows that its batch names.",
)


def some_batches(N: int) -> list[np.ndarray]:
    """Of unequal sizes, out of order and overlapping, as random batches may be."""
    rows = np.arange(N)
    return [rows, rows] if N == 1 else [rows[::-2], rows[:1], rows[N // 3 :]]


EXERCISE = Exercise(
    solution=sgd_loop,
    returns=["the final W"],
    cases=[(f, W, X, *rest, some_batches(len(X))) for f, W, X, *rest in descent.CASES],
    mistakes=[FIRST_ONLY, IGNORES_BATCHES],
    hints=[
        "Loop over `batches`. Each is an array of row numbers, which picks rows from `X` and "
        "from `y` alike.",
        "Each step starts from the `W` that the step before gave. `W = W - …` makes a new array, "
        "where `W -= …` would change the caller's.",
    ],
)
