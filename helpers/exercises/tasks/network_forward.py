"""Lesson 12: the forward pass."""

import numpy as np

from helpers.exercises.common.layers import NETWORKS
from helpers.exercises.exercise import Exercise, variants


def network_forward(
    W1: np.ndarray, b1: np.ndarray, W2: np.ndarray, b2: np.ndarray, X: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The hidden units' outputs (N, M), and the scores (N, K)."""
    H = np.maximum(0, X @ W1.T + b1)
    return H, H @ W2.T + b2


MISTAKES = {
    "no_relu": "No ReLU stands between the layers, so together they are only one linear layer.",
    "relu_on_scores": "The scores go through a ReLU too. Only hidden units do: scores may be < 0.",
}


def flawed(
    flaw: str, W1: np.ndarray, b1: np.ndarray, W2: np.ndarray, b2: np.ndarray, X: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    H = X @ W1.T + b1
    if flaw == "no_relu":
        return H, H @ W2.T + b2
    H, scores = network_forward(W1, b1, W2, b2, X)
    return H, np.maximum(0, scores)


EXERCISE = Exercise(
    solution=network_forward,
    returns=["H", "the scores"],
    cases=[(*weights, s.X) for s, weights in NETWORKS],
    mistakes=variants(flawed, MISTAKES),
    hints=[
        "Each layer is lesson 01's `X @ W.T + b`. The second layer gets `H` in place of `X`.",
        "`np.maximum(0, Z)` compares every entry with 0. `np.max` is another function: it "
        "finds the largest entry.",
    ],
)
