"""The penalties. Each takes W and returns R(W) and its gradient."""

import numpy as np

from helpers.checks import Array, checked


@checked
def l2_penalty(W: Array) -> tuple[float, Array]:
    return float((W**2).sum()), 2 * W


@checked
def l1_penalty(W: Array) -> tuple[float, Array]:
    return float(np.abs(W).sum()), np.sign(W)
