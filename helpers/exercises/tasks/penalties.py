"""Lesson 02: the L2 and L1 penalties."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def penalties(W: np.ndarray) -> tuple[float, float]:
    """The L2 penalty ΣW² and the L1 penalty Σ|W|."""
    return np.sum(W**2), np.sum(np.abs(W))


MISTAKES = {
    "unsquared_norm": "This is the norm of W, unsquared. The L2 penalty takes no square root.",
    "no_abs": "The signs are kept, so a negative weight lowers the penalty. Only size matters.",
    "matrix_norm": (
        "This is a matrix norm, which is what np.linalg.norm gives for a table and an order of 1 "
        "or 2. The penalty treats W as a plain list of weights."
    ),
}


def flawed(flaw: str, W: np.ndarray) -> tuple[float, float]:
    l2, l1 = penalties(W)
    return {
        "unsquared_norm": (np.sqrt(l2), l1),
        "no_abs": (l2, W.sum()),
        "matrix_norm": (float(np.linalg.norm(W, 2)) ** 2, float(np.linalg.norm(W, 1))),
    }[flaw]


EXERCISE = Exercise(
    solution=penalties,
    returns=["the L2 penalty", "the L1 penalty"],
    cases=[(np.array([[3.0, -4.0]]),), *((s.W,) for s in SAMPLES)],
    mistakes=variants(flawed, MISTAKES),
    how_to_combine="Python's own sum adds a table along one axis only; np.sum adds all of it.",
    hints=[
        "Both do something to each weight on its own, and then add up over all of `W`.",
        "`**` and `np.abs` work entry by entry, and `np.sum` with no axis adds up everything.",
    ],
)
