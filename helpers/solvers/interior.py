"""Mehrotra's interior-point method, for the d that minimises g·d + ½ dᵀHd + Σ price max(0, z + Ad).

Write z + Ad = above − below, and let u, between 0 and the price, be each hinge's slope. At the
minimum u · below = (price − u) · above = 0. Newton's method shrinks these products together, while
all four factors stay positive. Their sum is the duality gap.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.solvers.algebra import Linear, cholesky_solver


class Hinges(NamedTuple):
    price: Array
    push: Linear  # d ↦ Ad
    pull: Linear  # u ↦ Aᵀu
    normal: Linear  # weights ↦ Aᵀ diag(weights) A


class Estimate(NamedTuple):
    d: Array
    u: Array
    gap: float
    side: Array  # where each z + Ad is heading: −1 below its kink, 0 onto it, +1 above it


def estimates(
    H: Array,
    g: Array,
    z: Array,
    hinges: Hinges,
    gap: float,
    give: float = 0,
    far: Array | float = 1,
) -> Iterator[Estimate]:
    """Better and better answers, for the caller to judge. `gap` guesses what there is to gain.

    A hinge on its kink grows ever stiffer, until rounding hides the soft directions. A little
    `give` caps that. The next step makes up the difference, so the answer is the same.
    A hinge starts `far` times further below its kink than above it.
    """
    price, push, pull, normal = hinges
    d, distance = np.zeros_like(g), gap / len(z) / price
    u = price / 2 / far
    state = np.array([u, price - u, distance * far, distance])  # u, price − u, below, above
    for _ in range(100):
        ratio = state[2:] / state[:2]
        weight = 1 / (ratio[0] + ratio[1] + give)
        solve = cholesky_solver(H + normal(weight))
        slope, miss = g + H @ d, z + push(d) + state[2] - state[3]

        # Aim at products of zero, see how far that gets, and then aim at what is in reach.
        aim = -state[2:]
        for is_trial in (True, False):
            du = weight * (miss + aim[0] - aim[1])
            dd = -solve(slope + pull(state[0] + du))
            du += weight * push(dd)
            step = np.array([du, -du, aim[0] - ratio[0] * du, aim[1] + ratio[1] * du])
            change = step / state
            length = 0.995 / max(0.995, -change.min())
            reached = state + length * step
            left = float(np.vdot(reached[:2], reached[2:]))
            if is_trial:
                aim += ((left / gap) ** 3 * gap / (2 * len(z)) - step[:2] * step[2:]) / state[:2]

        if not left > 0:
            return
        d, state, gap = d + length * dd, reached, left
        is_below, is_above = change[:2] < change[2:]  # the factor that falls faster ends at zero
        yield Estimate(d, state[0], gap, np.where(state[0] < state[1], -1 * is_below, is_above))
