"""The linear algebra that numpy lacks."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from helpers.checks import Array

ROUNDING = 1e-14  # the relative error that we allow a short float64 sum
Linear = Callable[[Array], Array]


def batches(count: int, width: int) -> list[slice]:
    """Cut `count` items, of `width` numbers each, into runs that fit the processor's cache."""
    size = 1 + 50_000 // width if width else count
    return [slice(start, start + size) for start in range(0, count, size)]


class Lower:
    """A lower triangular L. Substitution goes by blocks, for a loop over rows would be slow."""

    def __init__(self, L: Array) -> None:
        blocks = [slice(start, start + 32) for start in range(0, len(L), 32)]
        self.L, self.blocks = L, [(rows, np.linalg.inv(L[rows, rows].T)) for rows in blocks]

    def forward(self, g: Array) -> Array:
        """L⁻¹g"""
        x = np.zeros(len(g))
        for rows, inverse in self.blocks:
            x[rows] = (g[rows] - self.L[rows] @ x) @ inverse
        return x

    def backward(self, g: Array) -> Array:
        """L⁻ᵀg"""
        x = np.zeros(len(g))
        for rows, inverse in reversed(self.blocks):
            x[rows] = inverse @ (g[rows] - x @ self.L[:, rows])
        return x


def cholesky_solver(H: Array) -> Linear:
    """g ↦ H⁻¹g. H's diagonal is raised, in place, until rounding leaves it positive definite."""
    diagonal = H.diagonal().copy()
    for ridge in (1e-15, 1e-13, 1e-11, 1e-8, 1e-4, 1):
        H.flat[:: len(H) + 1] = diagonal + ridge * (diagonal + ridge)
        with suppress(np.linalg.LinAlgError):
            L = Lower(np.linalg.cholesky(H))
            break
    else:
        return np.zeros_like  # H has overflowed
    return lambda g: L.backward(L.forward(g))


def conjugate_gradients(times: Linear, roughly: Linear, g: Array) -> Array:
    """Nearly H⁻¹g, for an H too costly to write out, from `times(v)` = Hv and a rough H⁻¹."""
    x, direction = np.zeros_like(g), roughly(g)
    error = g @ direction
    goal = error * np.clip(np.sqrt(error), 1e-10, 1e-2)  # precision pays only near the minimum
    for _ in range(500):
        if not (error > goal and direction @ (bent := times(direction)) > 0):
            break
        length = error / (direction @ bent)
        x, g = x + length * direction, g - length * bent
        downhill = roughly(g)
        error, last_error = g @ downhill, error
        direction = downhill + error / last_error * direction
    return x
