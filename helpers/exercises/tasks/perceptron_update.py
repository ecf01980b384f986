"""The primer: the perceptron meets one example."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, Mistake


def perceptron_update(w: np.ndarray, b: float, x: np.ndarray, y: int) -> tuple[np.ndarray, float]:
    """Add the example if it is a mistake. A score of exactly 0 counts as one."""
    if y * (w @ x + b) <= 0:
        return w + y * x, b + y
    return w, b


BIASES = (-0.5, -1.0, -1.5)  # for scores just above 0, at it, and just below

EXERCISE = Exercise(
    solution=perceptron_update,
    returns=["the new w", "the new b"],
    cases=[
        *((*s.line, s.X[0], y) for s in SAMPLES for y in (1, -1)),
        *((np.array([1.0, -1]), b, np.array([2.0, 1]), y) for y in (1, -1) for b in BIASES),
    ],
    mistakes=[
        Mistake(
            "always_updates",
            lambda w, b, x, y: (w + y * x, b + y),
            "This updates for every example. One that is on its own side must change nothing.",
        ),
        Mistake(
            "zero_is_right",
            lambda w, b, x, y: (w + y * x, b + y) if y * (w @ x + b) < 0 else (w, b),
            "A score of exactly 0 counts as a mistake. Otherwise w = 0 would never move.",
        ),
        Mistake(
            "zero_is_negative",
            lambda w, b, x, y: (w + y * x, b + y) if (w @ x + b > 0) != (y > 0) else (w, b),
            "A score of exactly 0 counts as a mistake for the label −1 too. Test y f(x) itself.",
        ),
    ],
    hints=[
        "First compute y f(x). Then there are two cases, and each returns a pair.",
        "Write `w + y * x`, and not `w += y * x`, which would change the caller's array.",
    ],
)
