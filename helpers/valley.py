"""A quadratic valley in two weights: the simplest loss on which gradient descent is slow."""

import numpy as np

from helpers.checks import Array, checked
from helpers.gradcheck import WithGradient
from helpers.search import Walk

ARRIVED = 1e-4  # the share of the first loss that counts as the bottom


@checked
def turn(degrees: float) -> Array:
    """The matrix that turns the plane anticlockwise."""
    angle = np.radians(degrees)
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


@checked
def valley(kappa: float, degrees: float = 0) -> WithGradient:
    """Curvature 1/κ along the floor and 1 across it. The floor is turned from the w₁ axis."""
    A = turn(degrees) @ np.diag([1 / kappa, 1]) @ turn(degrees).T

    def f(w: Array) -> tuple[float, Array]:
        g = A @ w
        return float(w @ g) / 2, g

    return f


def steps_to_arrive(walk: Walk) -> float:
    """The step from which the loss stays at the bottom, or infinity if it ends above it."""
    above = ~(np.array(walk.losses) <= ARRIVED * walk.losses[0])
    return np.inf if above[-1] else int(np.flatnonzero(above).max(initial=-1)) + 1
