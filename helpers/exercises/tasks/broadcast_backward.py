"""Lesson 15: the backward rule of a broadcast sum."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, Mistake


def broadcast_backward(b: np.ndarray, G: np.ndarray) -> np.ndarray:
    """The slopes in b, from the slopes G in A + b."""
    for axis in (0, 1):
        if b.shape[axis] == 1:
            G = G.sum(axis=axis, keepdims=True)
    return G


EXERCISE = Exercise(
    solution=broadcast_backward,
    returns=["db"],
    cases=[
        (b, s.scores) for s in SAMPLES[1:4] for b in (s.b[None], s.X[:, :1].copy(), s.b[:1, None])
    ],
    mistakes=[
        Mistake(
            "mean",
            lambda b, G: broadcast_backward(b, G) * b.size / G.size,
            "This takes the mean of the copies' slopes. The routes add up.",
        ),
    ],
    if_wrong_shape="db has the shape of b, so add up the slopes of each entry's copies.",
    hints=[
        "The values of `b` do not matter. Only its shape does.",
        "`b` was repeated along each axis on which its size is 1. That can be both axes.",
    ],
)
