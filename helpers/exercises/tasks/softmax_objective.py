"""Lesson 04: the softmax objective and its gradient."""

import numpy as np

from helpers.exercises.common import mean, objective, softmax
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def softmax_objective(
    W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """The mean softmax loss + λΣW², and its gradient with respect to W."""
    N = len(X)
    rows = np.arange(N)
    scores = X @ W.T
    shifted = scores - scores.max(axis=1, keepdims=True)
    log_p = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    dscores = np.exp(log_p)
    dscores[rows, y] -= 1
    loss = -log_p[rows, y].mean() + lam * np.sum(W**2)
    dW = dscores.T @ X / N + 2 * lam * W
    return loss, dW


GRADIENT = {
    "no_minus_one": (
        "The −1 for the right class is missing, so it is treated like any other class and the "
        "label has no effect. Its score appears in the loss twice."
    ),
    "minus_one_by_column": (
        "The −1 goes to whole columns: each example gets it for every label in the batch. It "
        "belongs to one entry a row."
    ),
    "set_to_minus_one": (
        "The right class's entry is replaced by −1, so its probability is lost and it is pushed "
        "just as hard when it is already certain. Is there an = where -= was meant?"
    ),
}

# The scores are about +1000 for the first point and −1000 for the second.
STEEP = np.array([[1000.0, 0.0], [1000.0, 1.0], [1000.0, -1.0]])
POINTS = np.array([[1.0, 1.0], [-1.0, 2.0], [1.0, -1.0], [-1.0, 0.5]])
LABELS = np.array([0, 2, 1, 0])
# One class leads by enough to overflow any shift but the largest, and no probability is yet 0.
LONE = 735 * np.eye(40, 1)


def flawed(
    flaw: str, W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    scores = X @ W.T
    p, right = np.exp(softmax.flawed_log_probabilities(flaw, scores)), np.eye(len(W))[y]
    dscores = {
        "no_minus_one": p,
        "minus_one_by_column": p - right.max(axis=0),
        "set_to_minus_one": np.where(right, -1, p),
        "repeated_labels": p - right * objective.last_of_its_label(y),
    }.get(flaw, p - right)
    return objective.flawed(flaw, softmax.flawed_losses(flaw, scores, y), dscores, W, X, lam)


EXERCISE = Exercise(
    solution=softmax_objective,
    returns=["the loss", "the gradient"],
    cases=[(s.W, s.X, s.y, s.positive) for s in SAMPLES],
    penalty_apart=True,
    mistakes=[
        *variants(flawed, GRADIENT | objective.MISTAKES | softmax.PROBABILITIES | softmax.LOSSES),
        *variants(flawed, softmax.NO_SHIFT, exposed_by=(STEEP, POINTS[:1], LABELS[:1], 0.0)),
        *variants(flawed, softmax.GLOBAL_SHIFT, exposed_by=(STEEP, POINTS, LABELS, 0.0)),
        *variants(flawed, softmax.WRONG_SHIFT, exposed_by=(LONE, np.ones((1, 1)), LABELS[:1], 0.0)),
    ],
    caveat=(
        (np.array([[1000.0], [0.0]]), np.array([[1.0]]), np.array([1]), 0.0),
        "One remark: when the right class is about 1000 behind, its probability underflows to 0, "
        "and a loss that takes its log becomes infinite (or is capped, if you guard the log). "
        "Lesson 03's cross_entropy shows how to avoid that.",
    ),
    how_to_combine=mean.HOW_TO_COMBINE,
    hints=[
        "Get the loss right first, and return `np.zeros_like(W)` for the gradient meanwhile: "
        "`check` judges the two apart. Shift each row of scores before `np.exp`.",
        "One example's loss is log Σ exp(s_j) − s_y. Differentiate it with respect to a wrong "
        "class's score, and then with respect to the right class's.",
        "Build the (N, K) table of those derivatives. One matrix product with `X` turns it into "
        "a (K, D) array. Then take the mean and add the penalty's part.",
    ],
)
