"""Lesson 01: each example's SVM loss, with loops."""

import numpy as np

from helpers.exercises.common import hinge
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def svm_loss_loops(scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The multiclass SVM loss of each example, with margin 1."""
    N, K = scores.shape
    losses = np.zeros(N)
    for i in range(N):
        for j in range(K):
            if j != y[i]:
                losses[i] += max(0, scores[i, j] - scores[i, y[i]] + 1)
    return losses


LOOPS = {
    "first_only": "Only the first example gets its loss. Is the return inside the loop?",
    "running_total": (
        "Each example's loss includes those of the examples before it. The total has to start "
        "afresh for each example."
    ),
    "whole_numbers": (
        "The losses are cut down to whole numbers, as happens in an array of integers. Was the "
        "array made to be like y?"
    ),
}


def flawed(flaw: str, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    terms, _ = hinge.flawed(flaw, scores, y)
    losses = terms.sum(axis=1)
    return {
        "first_only": losses * (np.arange(len(y)) == 0),
        "running_total": losses.cumsum(),
        "whole_numbers": np.trunc(terms).sum(axis=1),
    }.get(flaw, losses)


EXERCISE = Exercise(
    solution=svm_loss_loops,
    returns=["the losses"],
    cases=[(s.scores, s.y) for s in SAMPLES],
    mistakes=[
        *variants(flawed, hinge.MISTAKES | LOOPS),
        *variants(flawed, hinge.TIES, exposed_by=(np.zeros((1, 3)), np.array([0]))),
    ],
    hints=[
        "Use an outer loop over the examples and an inner loop over the classes. "
        "`scores.shape` gives both counts.",
        "For example `i`, the right class's score is `scores[i, y[i]]`. Compare every *other* "
        "class's score with it.",
        "A wrong class costs nothing once it trails by 1, and otherwise costs the shortfall. "
        "Python's `max` chooses between the two.",
    ],
)
