"""Lesson 04: the SVM objective and its gradient."""

import numpy as np

from helpers.exercises.checker.parts import close
from helpers.exercises.common import hinge, mean, objective
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Answer, Case, Exercise, variants


def svm_objective(
    W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """The mean multiclass SVM loss + λΣW², and its gradient with respect to W."""
    N = len(X)
    rows = np.arange(N)
    scores = X @ W.T
    terms = np.maximum(0, scores - scores[rows, y][:, None] + 1)
    terms[rows, y] = 0
    dscores = (terms > 0).astype(float)
    dscores[rows, y] = -dscores.sum(axis=1)
    loss = terms.sum() / N + lam * np.sum(W**2)
    dW = dscores.T @ X / N + 2 * lam * W
    return loss, dW


GRADIENT = {
    "no_count": (
        "The right class's gradient lacks its count: it is pushed once, however many classes "
        "violate the margin. Its score appears in every one of those terms."
    ),
    "always_minus_one": (
        "The right class always gets −1, whether several classes violate the margin or none "
        "does. Its score appears once in each violated term, so those have to be counted."
    ),
    "no_right_class": (
        "The right class gets no gradient. Its score appears in every violated margin, so its "
        "row of W affects the loss too."
    ),
    "count_off_by_one": (
        "The right class's count is one too high, as if it violated its own margin (j = y)."
    ),
    "boolean_count": (
        "The right class gets +1 where its count belongs, as happens when a number is stored in "
        "an array of True and False. Make the table numeric first."
    ),
    "every_class_active": (
        "Every wrong class gets a gradient, even one that is safely behind. There the hinge is "
        "flat, and a small change of the score changes nothing."
    ),
    "zeros_active": (
        "Every class counts as violating the margin, even the right one. After max(0, …) no term "
        "is negative, so a test with >= 0 is true of them all."
    ),
    "terms_for_slopes": (
        "Each class is weighted by the size of its violation. The hinge has the same slope "
        "however large the violation is."
    ),
}
AT_KINK = {
    "uneven_kink": (
        "But a margin that is met exactly is handled unevenly. At this kink you may count the "
        "term or not, so long as the wrong class's row and the right class's row agree."
    )
}
TIE = (np.zeros((3, 2)), np.array([[1.0, 2.0]]), np.array([0]), 0.0)
# The scores are 2, 1 and 1.5: class 1 sits exactly on the kink, and class 2 violates the margin.
KINK = (np.array([[1.0, 0.5], [0.0, 0.5], [0.5, 0.5]]), np.array([[1.0, 2.0]]), np.array([0]), 0.0)


def flawed(
    flaw: str, W: np.ndarray, X: np.ndarray, y: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    scores = X @ W.T
    terms, dscores = hinge.flawed(flaw, scores, y)
    right = np.eye(len(W))[y]
    active = (terms > 0).astype(float)
    count = active.sum(axis=1, keepdims=True)
    on_kink = scores + 1 == (right * scores).sum(axis=1, keepdims=True)
    dscores = {
        "no_count": active - right * (count > 0),
        "always_minus_one": active - right,
        "no_right_class": active,
        "count_off_by_one": active - right * (count + 1),
        "boolean_count": active + right * (count > 0),
        "repeated_labels": active - right * count * objective.last_of_its_label(y),
        "every_class_active": 1 - right * len(W),
        "zeros_active": 1 - right * (len(W) + 1),
        "terms_for_slopes": terms - right * terms.sum(axis=1, keepdims=True),
        "uneven_kink": dscores + on_kink,
    }.get(flaw, dscores)
    return objective.flawed(flaw, terms.sum(axis=1), dscores, W, X, lam)


def is_another_subgradient(case: Case, answer: Answer) -> bool:
    """The term on the kink may count with any weight from 0, as in the solution, to 1."""
    if case is not KINK:
        return False
    loss, dW = svm_objective(*KINK)
    term = np.outer([-1, 1, 0], KINK[1])
    weight = np.clip(np.sum((answer[1] - dW) * term) / np.sum(term**2), 0, 1)
    return close(answer[0], np.asarray(loss)) and close(answer[1], dW + weight * term)


EXERCISE = Exercise(
    solution=svm_objective,
    returns=["the loss", "the gradient"],
    cases=[(s.W, s.X, s.y, s.positive) for s in SAMPLES],
    penalty_apart=True,
    also_right=is_another_subgradient,
    mistakes=[
        *variants(flawed, GRADIENT | objective.MISTAKES | hinge.MISTAKES),
        *variants(flawed, hinge.TIES, exposed_by=TIE),
        *variants(flawed, AT_KINK, exposed_by=KINK),
    ],
    how_to_combine=mean.HOW_TO_COMBINE,
    hints=[
        "Get the loss right first, and return `np.zeros_like(W)` for the gradient meanwhile: "
        "`check` judges the two apart.",
        "Take one example x and one violated margin, of class j. Which two rows of W appear in "
        "that term, and what is its derivative with respect to each?",
        "Build the (N, K) table of derivatives with respect to the scores. One matrix product "
        "with `X` turns it into a (K, D) array. Then take the mean and add the penalty's part.",
    ],
)
