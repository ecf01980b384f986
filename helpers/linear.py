"""The linear classifier, and the objective that training minimises."""

from dataclasses import dataclass

import numpy as np

from helpers import checks
from helpers.checks import Array, checked
from helpers.losses import Loss


@dataclass(frozen=True, eq=False)
class Classifier:
    """Weights W (K, D), a row for each class, and biases b (K,)."""

    W: Array
    b: Array

    def scores(self, X: Array) -> Array:
        W, b, X = checks.model_and_examples(self.W, self.b, X)
        return X @ W.T + b

    def predict(self, X: Array) -> Array:
        return self.scores(X).argmax(axis=1)

    def accuracy(self, X: Array, y: Array) -> float:
        return float(self.confusion(X, y).trace() / len(y))

    def confusion(self, X: Array, y: Array) -> Array:
        """Entry (i, j) counts the examples of class i that were called class j."""
        K = len(self.W)
        predicted = self.predict(X)
        pairs = K * checks.labels(y, len(predicted), classes=K) + predicted
        return np.bincount(pairs, minlength=K * K).reshape(K, K)


@checked
def objective(
    W: Array, b: Array, X: Array, y: Array, loss: Loss, lam: float
) -> tuple[float, Array, Array]:
    """The mean loss plus λΣW², and its gradients with respect to W and b."""
    N = len(X)
    losses, dscores = loss(X @ W.T + b, y)
    value = losses.sum() / N + lam * (W**2).sum()
    dW = dscores.T @ X / N + 2 * lam * W
    db = dscores.sum(axis=0) / N
    return float(value), dW, db


@checked
def polynomial_features(X: Array, degree: int) -> Array:
    """x₁, x₂, then x₁², x₁x₂, x₂², and so on up to the given degree."""
    powers = [X**0]
    for _ in range(degree):
        powers.append(powers[-1] * X)
    pairs = [(d - j, j) for d in range(1, degree + 1) for j in range(d + 1)]
    return np.column_stack([powers[i][:, 0] * powers[j][:, 1] for i, j in pairs])
