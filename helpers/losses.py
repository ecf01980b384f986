"""The losses. Each takes scores (N, K) and labels (N,), and returns
every example's loss (N,) and its gradient with respect to the scores (N, K).
"""

from collections.abc import Callable

import numpy as np

from helpers.checks import Array, checked

Loss = Callable[[Array, Array], tuple[Array, Array]]


def hinge_terms(scores: Array, y: Array, delta: float = 1.0) -> Array:
    """max(0, s_j − s_y + Δ) for every example (a row) and every class j (a column)."""
    rows = np.arange(len(y))
    s_y = scores[rows, y][:, None]
    terms = np.maximum(0, scores - s_y + delta)
    terms[rows, y] = 0  # the right class does not compete with itself
    return terms


@checked
def svm_loss(scores: Array, y: Array, delta: float = 1.0) -> tuple[Array, Array]:
    """The multiclass SVM loss: the sum of the hinge terms."""
    terms = hinge_terms(scores, y, delta)
    dscores = np.sign(terms)  # 1 for each class that violates its margin, else 0
    dscores[np.arange(len(y)), y] = -dscores.sum(axis=1)
    return terms.sum(axis=1), dscores


@checked
def squared_svm_loss(scores: Array, y: Array, delta: float = 1.0) -> tuple[Array, Array]:
    """The sum of the squared hinge terms."""
    terms = hinge_terms(scores, y, delta)
    dscores = 2 * terms
    dscores[np.arange(len(y)), y] = -dscores.sum(axis=1)
    return (terms**2).sum(axis=1), dscores


def log_softmax(scores: Array) -> Array:
    """log p for every class, without ever forming a number that could overflow."""
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


@checked
def softmax(scores: Array) -> Array:
    """Turn a row of scores, or each of many rows, into probabilities."""
    return np.exp(log_softmax(scores))


@checked
def softmax_loss(scores: Array, y: Array) -> tuple[Array, Array]:
    """The softmax loss, or cross-entropy: −log of the right class's probability."""
    rows = np.arange(len(y))
    log_p = log_softmax(scores)
    dscores = np.exp(log_p)
    dscores[rows, y] -= 1
    return 0 - log_p[rows, y], dscores  # a plain minus would print a loss of zero as -0.0


LOSSES: dict[str, Loss] = {
    "SVM": svm_loss,
    "softmax": softmax_loss,
    "squared SVM": squared_svm_loss,
}
