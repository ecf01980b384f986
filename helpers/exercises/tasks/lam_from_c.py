"""Lesson 14: from scikit-learn's C to our λ."""

from helpers.exercises.exercise import Exercise, Mistake


def lam_from_c(C: float, N: int, K: int) -> float:
    """With two classes scikit-learn keeps one row of weights, and the factor 2 drops out."""
    return 1 / (C * N) if K == 2 else 1 / (2 * C * N)


EXERCISE = Exercise(
    solution=lam_from_c,
    returns=["λ"],
    cases=[(0.5, 10, 3), (0.5, 10, 2), (4.0, 25, 7), (0.03, 170, 2)],
    mistakes=[
        Mistake(
            "one_formula",
            lambda C, N, K: 1 / (2 * C * N),
            "That is right for three or more classes. Two classes have a formula of their own.",
        ),
    ],
    hints=[
        "The text has two formulas for C. Solve each for λ.",
        "C and λ can change places in both. Choose between them with `if K == 2`.",
    ],
    draw=lambda rng: (rng.uniform(0.1, 3), int(rng.integers(5, 99)), int(rng.integers(2, 5))),
)
