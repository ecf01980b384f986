"""The primer: one nearest neighbour, with no loop."""

import numpy as np

from helpers.exercises.exercise import Case, Exercise, Mistake


def nearest_label(X: np.ndarray, y: np.ndarray, Z: np.ndarray) -> np.ndarray:
    """For each row of Z, the label of the nearest row of X."""
    squared_distances = np.sum((Z[:, None] - X) ** 2, axis=2)
    return y[squared_distances.argmin(axis=1)]


def draw(rng: np.random.Generator, N: int = 12, M: int = 40, D: int = 3) -> Case:
    X, Z = rng.normal(size=(N, D)).round(2), rng.normal(size=(M, D)).round(2)
    return X, np.resize([-1, 1], N), Z


EXERCISE = Exercise(
    solution=nearest_label,
    returns=["the labels"],
    cases=[
        (
            np.array([[0.0, 0], [3, 2], [0, 2]]),
            np.array([-1, 1, -1]),
            np.array([[2.0, 1], [0, 1.5]]),
        ),
        (np.array([[0.0, 3], [2, 2]]), np.array([-1, 1]), np.array([[0.0, 0], [1, 4], [3, 1]])),
        *(draw(np.random.default_rng(0), *size) for size in [(4, 5, 2), (12, 40, 3), (9, 90, 5)]),
    ],
    mistakes=[
        Mistake(
            "row_numbers",
            lambda X, y, Z: ((Z[:, None] - X) ** 2).sum(axis=2).argmin(axis=1),
            "These are the row numbers of the nearest examples. Look up their labels in y.",
        ),
        Mistake(
            "absolute_differences",
            lambda X, y, Z: y[abs(Z[:, None] - X).sum(axis=2).argmin(axis=1)],
            "This adds up absolute differences, which is another distance. Square them.",
        ),
    ],
    hints=[
        "Follow the table, with one line for each step. Print each shape outside the function.",
        "`argmin(axis=1)` gives a row number of `X` for each new point. `y[those]` has the labels.",
    ],
    no_loops=True,
    draw=draw,
)
