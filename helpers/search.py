"""Three ways downhill. Each calls `f(W) -> (value, dW)` once at the start and once a step."""

from dataclasses import dataclass, field

import numpy as np

from helpers.checks import Array, checked
from helpers.gradcheck import WithGradient
from helpers.optimize import has_diverged


@dataclass
class Walk:
    """Where a search stood at the start and after each step, and the value of f there."""

    path: list[Array] = field(default_factory=list, repr=False)
    losses: list[float] = field(default_factory=list, repr=False)

    def visit(self, W: Array, value: float) -> None:
        self.path.append(W)
        self.losses.append(value)

    def visit_if_better(self, W: Array, value: float) -> None:
        if value < self.losses[-1]:
            self.visit(W, value)
        else:
            self.visit(self.W, self.losses[-1])

    @property
    def W(self) -> Array:
        return self.path[-1]

    @property
    def diverged(self) -> bool:
        return has_diverged(self.losses[-1], self.losses[0])


@checked
def random_search(f: WithGradient, W: Array, steps: int, spread: float, seed: int = 0) -> Walk:
    """Guess a whole new W each time, and keep the best."""
    rng, walk = np.random.default_rng(seed), Walk([W], [f(W)[0]])
    for _ in range(steps):
        guess = spread * rng.standard_normal(W.shape).astype(W.dtype)
        walk.visit_if_better(guess, f(guess)[0])
    return walk


@checked
def local_search(f: WithGradient, W: Array, steps: int, spread: float, seed: int = 0) -> Walk:
    """Guess near the best W so far, and move there if it is better."""
    rng, walk = np.random.default_rng(seed), Walk([W], [f(W)[0]])
    for _ in range(steps):
        guess = walk.W + spread * rng.standard_normal(W.shape).astype(W.dtype)
        walk.visit_if_better(guess, f(guess)[0])
    return walk


@checked
def gradient_descent(f: WithGradient, W: Array, steps: int, step_size: float) -> Walk:
    """Step against the gradient."""
    value, dW = f(W)
    walk = Walk([W], [value])
    while len(walk.path) <= steps and not walk.diverged:
        W = W - step_size * dW
        value, dW = f(W)
        walk.visit(W, value)
    return walk
