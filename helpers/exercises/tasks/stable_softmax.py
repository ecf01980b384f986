"""Lesson 03: probabilities from scores of any size."""

import numpy as np

from helpers.exercises.common import softmax
from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def stable_softmax(scores: np.ndarray) -> np.ndarray:
    """Each row of scores as probabilities, without overflow."""
    exps = np.exp(scores - scores.max(axis=1, keepdims=True))
    return exps / exps.sum(axis=1, keepdims=True)


STEPS = {
    "not_normalised": "The exponentials are not normalised: each row should add up to 1.",
    "no_exp": (
        "The scores are divided by their sum without going through exp, which is what makes "
        "every probability positive."
    ),
    "shift_on_top_only": (
        "The scores are shifted in the numerator but not in the denominator. The shift cancels "
        "only if it is in both."
    ),
}


def flawed(flaw: str, scores: np.ndarray) -> np.ndarray:
    log_p = softmax.flawed_log_probabilities(flaw, scores)
    top = scores.max(axis=1, keepdims=True)
    return {
        "not_normalised": np.exp(scores - top),
        "no_exp": scores / scores.sum(axis=1, keepdims=True),
        "shift_on_top_only": np.exp(log_p - top),
    }.get(flaw, np.exp(log_p))


EXERCISE = Exercise(
    solution=stable_softmax,
    returns=["the probabilities"],
    cases=[(s.scores,) for s in SAMPLES],
    mistakes=[
        *variants(flawed, softmax.PROBABILITIES | STEPS),
        *variants(flawed, softmax.NO_SHIFT, exposed_by=(softmax.LARGE,)),
        *variants(flawed, softmax.GLOBAL_SHIFT, exposed_by=(softmax.ROWS_FAR_APART,)),
        *variants(flawed, softmax.WRONG_SHIFT, exposed_by=(softmax.SPREAD,)),
    ],
    hints=[
        "Adding one number to all the scores of a row leaves its probabilities as they are. "
        "Which number makes sure that `np.exp` never sees anything positive?",
        "With `axis=1, keepdims=True`, a maximum or a sum gives an (N, 1) column, which lines up "
        "with the (N, K) table row by row.",
    ],
)
