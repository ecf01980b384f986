"""Lesson 11: one step with momentum."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def momentum_step(
    W: np.ndarray, v: np.ndarray, g: np.ndarray, step_size: float, beta: float
) -> tuple[np.ndarray, np.ndarray]:
    """The new weights and the new velocity, after the gradient g."""
    v = beta * v + g
    return W - step_size * v, v


MISTAKES = {
    "old_velocity": "W moves by the old velocity, so it ignores this gradient. Update v first.",
    "look_ahead": "This is Nesterov's rule, a real method. Here W moves by the new v alone.",
    "running_mean": (
        "The gradient is multiplied by 1 − beta, as in Adam's running mean. Our momentum is a "
        "running sum, in which the newest gradient counts in full."
    ),
    "step_inside": (
        "The step size is inside the velocity. Some books write momentum that way, but our v "
        "sums only gradients, and step_size comes in when W moves."
    ),
}


def flawed(
    flaw: str, W: np.ndarray, v: np.ndarray, g: np.ndarray, step_size: float, beta: float
) -> tuple[np.ndarray, np.ndarray]:
    new = beta * v + g
    mean, inside = new - beta * g, beta * v - step_size * g
    return {
        "old_velocity": (W - step_size * v, new),
        "look_ahead": (W - step_size * (beta * new + g), new),
        "running_mean": (W - step_size * mean, mean),
        "step_inside": (W + inside, inside),
    }[flaw]


EXERCISE = Exercise(
    solution=momentum_step,
    returns=["the new W", "the new v"],
    cases=[
        (s.W, s.Z, s.W[::-1, ::-1].copy(), s.positive, beta) for s in SAMPLES for beta in (0.9, 0.6)
    ],
    mistakes=variants(flawed, MISTAKES),
    hints=[
        "There are two updates, and their order matters. Which one needs the other's result?",
        "Shrink the old `v` and add `g`. Then step against that new `v`, as lesson 05 stepped "
        "against the gradient. Build new arrays: `-=` and `*=` would change the caller's.",
    ],
)
