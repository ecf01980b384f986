"""Lesson 11: one step of Adam."""

import numpy as np

from helpers.exercises.common.samples import SAMPLES
from helpers.exercises.exercise import Exercise, variants


def adam_step(
    W: np.ndarray,
    m: np.ndarray,
    s: np.ndarray,
    g: np.ndarray,
    t: int,
    step_size: float,
    beta1: float,
    beta2: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The new W, m and s after step number t, which counts from 1."""
    m = beta1 * m + (1 - beta1) * g
    s = beta2 * s + (1 - beta2) * g**2
    m_hat = m / (1 - beta1**t)
    s_hat = s / (1 - beta2**t)
    return W - step_size * m_hat / (np.sqrt(s_hat) + 1e-8), m, s


MISTAKES = {
    "no_correction": "The step uses m and s as they are. Both began at 0, and need correcting.",
    "t_plus_one": "The correction is one step ahead. t already counts from 1.",
    "one_size": "All the weights share one divisor. Each needs its own, so take no sum or norm.",
    "corrected_kept": (
        "The corrected m and s are returned, so the next step would correct them again. Use "
        "them for this step only, and return the plain running means."
    ),
}
NO_EPSILON = {"no_epsilon": "A weight whose gradient has always been 0 gets 0/0. Add the 1e-8."}
TINY = {
    "epsilon_under_root": (
        "But a tiny gradient does not: its step is the wrong size. The 1e-8 is added after the "
        "square root. Under the root, it would act like 1e-4."
    )
}


def flawed(
    flaw: str,
    W: np.ndarray,
    m: np.ndarray,
    s: np.ndarray,
    g: np.ndarray,
    t: int,
    step_size: float,
    beta1: float,
    beta2: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    _, m, s = adam_step(W, m, s, g, t, step_size, beta1, beta2)
    power = {"t_plus_one": t + 1, "no_correction": np.inf}.get(flaw, t)
    m_hat, s_hat = m / (1 - beta1**power), s / (1 - beta2**power)
    size = {
        "one_size": np.sqrt(s_hat.sum()),
        "no_epsilon": np.sqrt(s_hat),
        "epsilon_under_root": np.sqrt(s_hat + 1e-8),
    }.get(flaw, np.sqrt(s_hat) + 1e-8)
    W = W - step_size * m_hat / size
    return (W, m_hat, s_hat) if flaw == "corrected_kept" else (W, m, s)


ZEROS = np.zeros((1, 2))
FIRST_STEP = (np.array([[1.0, 2.0]]), ZEROS, ZEROS.copy())
TINY_GRADIENT = (*FIRST_STEP, np.array([[4.0, 1e-6]]), 1, 0.1, 0.9, 0.5)

EXERCISE = Exercise(
    solution=adam_step,
    returns=["the new W", "the new m", "the new s"],
    cases=[
        (*FIRST_STEP, np.array([[4.0, -0.5]]), 1, 0.1, 0.9, 0.999),
        *(
            (s.W, s.Z, np.abs(s.Z[::-1]), s.W[::-1, ::-1].copy(), t, s.positive, 0.8, 0.95)
            for t, s in enumerate(SAMPLES, start=2)
        ),
    ],
    mistakes=[
        *variants(flawed, MISTAKES),
        *variants(flawed, NO_EPSILON, (*FIRST_STEP, np.array([[4.0, 0.0]]), 1, 0.1, 0.9, 0.999)),
        *variants(flawed, TINY, TINY_GRADIENT),
    ],
    # Another guard than 1e-8 will do, if it shortens that step a little.
    also_right=lambda case, answer: case is TINY_GRADIENT and 1.9 <= answer[0][0, 1] < 1.92,
    hints=[
        "Get `m` and `s` right first, and return `W` unchanged meanwhile: `check` judges the "
        "three apart. Everything works entry by entry, with no sum.",
        "Give the corrected means new names, such as `m_hat`. They serve for this step, and the "
        "uncorrected `m` and `s` are what you return.",
    ],
)
