"""Kernels: inner products of lifted points φ(x), computed without lifting them.

A kernel is any function of X (N, D) and Z (M, D) that returns their (N, M) Gram matrix.
"""

from collections.abc import Callable

import numpy as np

from helpers.checks import Array, checked

Kernel = Callable[[Array, Array], Array]


def linear() -> Kernel:
    """k(x, z) = x·z"""
    return lambda X, Z: X @ Z.T


@checked
def polynomial(degree: int) -> Kernel:
    """k(x, z) = (1 + x·z)^degree"""
    return lambda X, Z: (1.0 + X @ Z.T) ** degree


@checked
def rbf(gamma: float) -> Kernel:
    """k(x, z) = exp(−γ‖x − z‖²)"""
    return lambda X, Z: np.exp(-gamma * squared_distances(X, Z))


def squared_distances(X: Array, Z: Array) -> Array:
    """‖x − z‖² for every pair. Expanding the square would lose digits far from the origin."""
    total = np.zeros((len(X), len(Z)))
    for x, z in zip(np.transpose(X), np.transpose(Z), strict=True):
        total += np.subtract.outer(x, z, dtype=float) ** 2
    return total
