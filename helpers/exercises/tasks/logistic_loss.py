"""Lesson 03: the two-class softmax loss."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def logistic_loss(f: np.ndarray, y: np.ndarray) -> np.ndarray:
    """log(1 + exp(−y f)) for each example, with labels ±1 and without overflow."""
    return np.logaddexp(0, -y * f)


MISTAKES = {
    "labels_zero_one": "This formula is for labels 0 and 1. Here the labels are −1 and +1.",
    "e_for_one": (
        "This is log(e + exp(−y f)), which never falls below 1. np.logaddexp takes the exp of both "
        "its arguments: which number has an exp of 1?"
    ),
    "probability": "This is the probability of the right label, not yet a loss.",
    "always_small": (
        "Only the size of the score counts, so a confident wrong answer costs as little as a "
        "confident right one. If you took something out of the log, it has to be added back."
    ),
}
OVERFLOW = {
    "overflow": (
        "But a confident wrong answer does not: exp overflows above about 709 (or the probability "
        "underflows to 0), although the loss itself is a modest number. Clipping only caps it. "
        "The softmax's shift works here too."
    )
}
UNDERFLOW = {
    "overflow_when_right": (
        "But a confident right answer does not: your rearrangement has moved the overflow to the "
        "other side. exp must see nothing large and positive, whichever sign y f has."
    )
}


def flawed(flaw: str, f: np.ndarray, y: np.ndarray) -> np.ndarray:
    losses = logistic_loss(f, y)
    return {
        "labels_zero_one": np.logaddexp(0, f) - y * f,
        "e_for_one": np.logaddexp(1, -y * f),
        "probability": np.exp(-losses),
        "always_small": np.logaddexp(0, -np.abs(f)),
        "overflow": np.log1p(np.exp(-y * f)),
        "overflow_when_right": np.log1p(np.exp(y * f)) - y * f,
    }[flaw]


HUGE = np.array([1000.0, -1000.0])

EXERCISE = Exercise(
    solution=logistic_loss,
    returns=["the losses"],
    cases=[*((s.scores[:, 0], s.signs) for s in SAMPLES), (np.zeros(2), np.array([-1, 1]))],
    mistakes=[
        *variants(flawed, MISTAKES),
        *variants(flawed, OVERFLOW, exposed_by=(HUGE, np.array([-1, 1]))),
        *variants(flawed, UNDERFLOW, exposed_by=(HUGE, np.array([1, -1]))),
    ],
    hints=[
        "1 is exp(0), so this is the log of a sum of two exponentials, as in the softmax loss.",
        "Take the larger of the two exponents out in front of the log. Or use "
        "`np.logaddexp(a, b)`, which is log(exp(a) + exp(b)): it takes the exponents, so the 1 "
        "does not go in as 1.",
    ],
)
