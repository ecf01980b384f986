"""Distances from the line (or plane) w·x + b = 0."""

import numpy as np

from helpers.checks import Array, checked


@checked
def signed_distance(w: Array, b: float, X: Array) -> Array:
    """Each point's distance from the line: positive on the side that w points to."""
    return (X @ w + b) / np.linalg.norm(w)


@checked
def project(w: Array, b: float, X: Array) -> Array:
    """The foot of the perpendicular from each point to the line."""
    r = signed_distance(w, b, X)
    return X - r[:, None] * w / np.linalg.norm(w)


@checked
def margin(w: Array, b: float, X: Array, y: Array) -> float:
    """The smallest distance, where a point on the wrong side counts as negative."""
    return float(np.min(y * signed_distance(w, b, X)))


@checked
def three_point_line(p: Array, q: Array, other: Array) -> tuple[Array, float]:
    """The w and b for which w·x + b is −1 at p and q, and +1 at the other point."""
    equations = np.column_stack([[p, q, other], np.ones(3)])
    w1, w2, b = np.linalg.solve(equations, [-1, -1, 1])
    return np.array([w1, w2]), float(b)
