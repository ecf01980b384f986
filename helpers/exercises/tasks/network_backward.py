"""Lesson 12: the backward pass."""

import numpy as np

from helpers.exercises.common.layers import NETWORKS
from helpers.exercises.exercise import Exercise, variants
from helpers.exercises.tasks.network_forward import network_forward


def network_backward(
    W2: np.ndarray, X: np.ndarray, H: np.ndarray, dscores: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """dW1, db1, dW2 and db2 of the mean loss, from each example's slopes in its scores."""
    N = len(X)
    dZ = (dscores @ W2) * (H > 0)
    return dZ.T @ X / N, dZ.sum(axis=0) / N, dscores.T @ H / N, dscores.sum(axis=0) / N


MISTAKES = {
    "no_gate": (
        "The slope passes through every unit, on or off. A unit that is off is flat, and passes "
        "nothing back. (H >= 0 is true even for those.)"
    ),
    "times_h": "The slope is multiplied by the unit's output. The ReLU's slope is only 1 or 0.",
    "relu_on_slope": (
        "The ReLU is applied to the slope itself. A negative slope may pass: what counts is "
        "whether the unit was on in the forward pass."
    ),
}


def flawed(
    flaw: str, W2: np.ndarray, X: np.ndarray, H: np.ndarray, dscores: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    dH = dscores @ W2
    dZ = {"no_gate": dH, "times_h": dH * H, "relu_on_slope": np.maximum(0, dH)}[flaw]
    return dZ.T @ X / len(X), dZ.mean(axis=0), *network_backward(W2, X, H, dscores)[2:]


EXERCISE = Exercise(
    solution=network_backward,
    returns=["dW1", "db1", "dW2", "db2"],
    cases=[
        (W2, s.X, network_forward(W1, b1, W2, b2, s.X)[0].round(2), s.scores)
        for s, (W1, b1, W2, b2) in NETWORKS
    ],
    mistakes=variants(flawed, MISTAKES),
    hints=[
        "Start with the last layer, which is lesson 04 with `H` in place of `X`. Return zeros "
        "of the right shape for the first layer meanwhile: `check` judges the four apart.",
        "The slopes in `H` have the shape of `H`, (N, M). Only one product of `dscores` (N, K) "
        "and `W2` (K, M) has that shape.",
        "Multiply those slopes by `H > 0`, entry by entry. The result is to the first layer "
        "what `dscores` is to the last.",
    ],
)
