"""Three early ways to learn from examples. The labels are −1 and +1."""

from collections.abc import Iterator

import numpy as np

from helpers.checks import Array, checked


@checked
def nearest_neighbours(X: Array, y: Array, Z: Array, k: int = 1) -> Array:
    """For each row of Z, the commoner label among the k nearest rows of X. A tie gives +1."""
    squared_distances = ((Z[:, None] - X) ** 2).sum(axis=2)  # a row for each new point
    nearest = np.argsort(squared_distances, axis=1, kind="stable")[:, :k]
    return np.where(y[nearest].sum(axis=1) >= 0, 1, -1)


@checked
def least_squares(X: Array, targets: Array) -> tuple[Array, float]:
    """The w and b for which the mean of (w·x + b − target)² is lowest."""
    with_ones = np.column_stack([X, np.ones(len(X))])  # b is the weight of a constant feature
    *w, b = np.linalg.lstsq(with_ones, targets)[0]
    return np.array(w), float(b)


@checked
def perceptron(X: Array, y: Array, passes: int) -> Iterator[tuple[int, Array, float]]:
    """Go through the examples in turn. After each mistake, yield its row, and the new w and b."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(passes):
        for i in range(len(X)):
            if y[i] * (w @ X[i] + b) <= 0:
                w, b = w + y[i] * X[i], b + y[i]
                yield i, w, b
