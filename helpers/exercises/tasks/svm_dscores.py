"""Lesson 04: the slopes of the SVM loss in the scores, before any weights."""

import numpy as np

from helpers.exercises.common import hinge
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants
from helpers.exercises.tasks import svm_objective


def svm_dscores(scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The slope of each example's SVM loss in each of its scores."""
    rows = np.arange(len(y))
    terms = np.maximum(0, scores - scores[rows, y][:, None] + 1)
    terms[rows, y] = 0
    dscores = (terms > 0).astype(float)
    dscores[rows, y] = -dscores.sum(axis=1)
    return dscores


SLOPES = svm_objective.GRADIENT | {
    "no_right_class": (
        "The right class gets no slope. Its score appears in every violated term, so raising it "
        "lowers the loss."
    ),
    "divided_by_n": (
        "The slopes are divided by N. Each row belongs to one example's own loss: the mean comes "
        "later, with the weights."
    ),
}
# The hinge's other mistakes change its height, or have the same slopes as one above.
TERMS = ["no_margin", "margin_sign", "worst_only", "clears_columns", "rival_is_best_score"]
TIE = (np.zeros((1, 3)), np.array([0]))


def flawed(flaw: str, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    N = len(y)
    # With the identity for X, the weights are the scores, and dW is the slopes over N.
    _, dW = svm_objective.flawed(flaw, scores.T, np.eye(N), y, 0.0)
    return dW.T if flaw == "divided_by_n" else N * dW.T


EXERCISE = Exercise(
    solution=svm_dscores,
    returns=["the slopes"],
    cases=[(s.scores, s.y) for s in SAMPLES],
    mistakes=[
        *variants(flawed, SLOPES | {name: hinge.MISTAKES[name] for name in TERMS}),
        *variants(flawed, hinge.TIES, exposed_by=TIE),
    ],
    hints=[
        "Start from lesson 01's (N, K) table of hinge terms, with 0 in the right class's place.",
        "`(terms > 0).astype(float)` has a 1 for each violation. That is every wrong class done.",
        "Count the violations in each row with `.sum(axis=1)`. Write minus that count into the "
        "right class's place, which is `[np.arange(N), y]`.",
    ],
)
