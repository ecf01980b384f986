"""Lesson 02: the mean SVM loss plus the L2 penalty, with a bias."""

import numpy as np

from helpers.exercises.common import hinge, mean, penalty
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def regularized_loss(
    W: np.ndarray, b: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> float:
    """The mean multiclass SVM loss of the scores X Wᵀ + b, plus λΣW²."""
    rows = np.arange(len(X))
    scores = X @ W.T + b
    terms = np.maximum(0, scores - scores[rows, y][:, None] + 1)
    terms[rows, y] = 0
    return terms.sum(axis=1).mean() + lam * np.sum(W**2)


BIAS = {
    "penalises_bias": (
        "The bias is penalised along with the weights. It only shifts the scores, and makes them "
        "no more sensitive to the input, so it goes free."
    ),
}


def flawed(
    flaw: str, W: np.ndarray, b: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> float:
    terms, _ = hinge.flawed(flaw, X @ W.T + b, y)
    penalised = np.column_stack([W, b]) if flaw == "penalises_bias" else W
    cost, _ = penalty.flawed(flaw, penalised, lam, len(X))
    return terms.sum() / mean.divisor(flaw, len(X), *W.shape) + cost


TIE = (np.zeros((3, 2)), np.zeros(3), np.array([[1.0, 2.0]]), np.array([0]), 0.0)

EXERCISE = Exercise(
    solution=regularized_loss,
    returns=["the loss"],
    cases=[(s.W, s.b, s.X, s.y, s.positive) for s in SAMPLES],
    penalty_apart=True,
    mistakes=[
        *variants(flawed, BIAS | penalty.MISTAKES | hinge.MISTAKES),
        *variants(flawed, mean.MISTAKES | mean.BY_FEATURES),
        *variants(flawed, hinge.TIES, exposed_by=TIE),
    ],
    how_to_combine=mean.HOW_TO_COMBINE,
    # The task is to put the two terms together, and the lessons have given each.
    may_call=["hinge_terms", "svm_loss", "l2_penalty"],
    hints=[
        "There are two terms. The first is lesson 01's mean SVM loss, with margin 1; the second "
        "does not look at the data at all.",
        "`b` belongs in just one of the two terms. Add the penalty after taking the mean.",
    ],
)
