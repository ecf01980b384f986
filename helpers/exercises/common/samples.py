"""Seeded inputs, from one that can be worked by hand to one that leaves nothing to luck."""

from dataclasses import dataclass

import numpy as np

# (N, K, D). No two are equal, so a mixed-up axis or a wrong divisor cannot go unnoticed.
SIZES = [(1, 3, 2), (2, 3, 4), (3, 2, 4), (5, 3, 2), (6, 4, 3), (41, 7, 5)]

# With this seed no two scores of an example tie and no hinge sits on its kink, so a known mistake
# behaves the same whether it was written with > or with >=.
SEED = 1450


@dataclass(frozen=True, eq=False)
class Sample:
    X: np.ndarray  # (N, D)
    W: np.ndarray  # (K, D)
    b: np.ndarray  # (K,)
    y: np.ndarray  # (N,), from 0 to K−1
    scores: np.ndarray  # (N, K), drawn apart from X and W so that they are short to write
    signs: np.ndarray  # (N,), ±1
    alpha: np.ndarray  # (N,), not negative
    Z: np.ndarray  # (K, D), a second set of points
    positive: float  # to serve as λ, Δ, γ or a step size: never 1, and never too small to show

    @property
    def line(self) -> tuple[np.ndarray, float]:
        """w and b of a two-class classifier."""
        return self.W[0], float(self.b[0])


def _draw(rng: np.random.Generator, N: int, K: int, D: int) -> Sample:
    def numbers(*shape: int) -> np.ndarray:
        sizes = rng.uniform(0.1, 2, shape).round(1 if N < 10 else 4)
        return sizes * rng.choice([-1, 1], shape)

    return Sample(
        X=numbers(N, D),
        W=numbers(K, D),
        b=numbers(K),
        y=rng.integers(K, size=N),
        scores=numbers(N, K),
        signs=np.resize([-1, 1, 1], N),
        alpha=np.abs(numbers(N)) * np.resize([1, 1, 0, 1], N),
        Z=numbers(K, D),
        positive=float(rng.choice([0.2, 0.3, 0.4, 0.7])),
    )


_rng = np.random.default_rng(SEED)
SAMPLES = [_draw(_rng, *size) for size in SIZES]
