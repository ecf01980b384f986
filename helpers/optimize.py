"""Minibatch stochastic gradient descent."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np

from helpers.checks import Array, checked, unchecked
from helpers.linear import Classifier, objective
from helpers.losses import Loss, svm_loss
from helpers.momentum import Rule, steered

# f(W, b, X, y) gives the objective on a batch, dW and db. A network has more arrays than W and b.
Objective = Callable[..., tuple]
Batch = tuple[Array, Array]
History = dict[int, tuple[Array, ...]]  # the weights after so many steps

BLOW_UP = 1e8  # a loss this many times its first value is not coming back
HISTORY_BUDGET = 250_000  # weights that a run keeps, over all its snapshots


def minibatches(X: Array, y: Array, batch_size: int, seed: int) -> Iterator[Batch]:
    """Shuffle, deal out whole batches, and shuffle again, for ever."""
    rng, N = np.random.default_rng(seed), len(X)
    if batch_size >= N:
        yield from repeat((X, y))  # every batch is all the data
    while True:
        order = rng.permutation(N)
        for start in range(0, N - batch_size + 1, batch_size):
            rows = order[start : start + batch_size]
            yield X[rows], y[rows]


def sgd(f: Objective, *arguments: Any) -> Iterator[tuple]:
    """sgd(f, W, b, batches, step_sizes). Yield each batch's loss, and W and b after its step."""
    *weights, batches, step_sizes = arguments  # W and b, or a network's four arrays
    for step_size, (X, y) in zip(step_sizes, batches, strict=False):
        value, *gradients = f(*weights, X, y)
        weights = [W - step_size * dW for W, dW in zip(weights, gradients, strict=True)]
        yield value, *weights


def schedule(step_size: float, steps: int, decay: bool) -> list[float]:
    """The size of each step: constant, or falling in a straight line towards 0."""
    return [step_size * (1 - t / steps) if decay else step_size for t in range(steps)]


def has_diverged(value: Any, first_value: float) -> Any:
    """Has the objective blown up, or stopped being a number? `value` may hold many runs'."""
    return (abs(value) > BLOW_UP * max(1, abs(first_value))) | (value != value)


@np.errstate(all="ignore")  # an overflow is reported as `diverged`
def record(
    f: Objective, start: Sequence[Array], batches: Iterator[Batch], step_sizes: list[float]
) -> tuple[Array, bool, History]:
    """Run `sgd` until it ends or diverges. Return its losses, whether it did, and its history."""
    stride = math.ceil(len(step_sizes) * sum(W.size for W in start) / HISTORY_BUDGET)
    losses: list[float] = []
    weights, history = tuple(start), {0: tuple(start)}
    for value, *moved in sgd(f, *start, batches, step_sizes):
        first_value = losses[0] if losses else value
        if diverged := has_diverged(value, first_value) or not math.isfinite(moved[0].sum()):
            break
        weights = tuple(moved)
        losses.append(value)
        if len(losses) % stride == 0:
            history[len(losses)] = weights
    # No later batch has judged the last step, so one more does.
    diverged = diverged or has_diverged(f(*weights, *next(batches))[0], losses[0])
    return np.array(losses), diverged, history | {len(losses): weights}


@dataclass(frozen=True, eq=False)
class Run(Classifier):
    """A trained classifier, and how it got there."""

    losses: Array = field(repr=False)  # each step's objective on its own batch
    diverged: bool  # if so, training stopped early
    history: History = field(repr=False)  # every step of a small problem, a sample of a large one


@checked
def train(
    X: Array,
    y: Array,
    *,
    loss: Loss = svm_loss,
    lam: float = 1e-3,
    step_size: float = 0.1,
    batch_size: int = 32,
    steps: int = 1000,
    seed: int = 0,
    decay: bool = False,
    rule: Rule | None = None,
) -> Run:
    """Minimise the mean loss + λΣW² by SGD, from W = 0. Float32 data stays float32.

    `rule` may be lesson 11's `Momentum()` or `Adam()`.
    """
    f = steered(batch_objective(loss, lam), rule)
    return descend(f, X, y, schedule(step_size, steps, decay), batch_size, seed)


def batch_objective(loss: Loss, lam: float) -> Objective:
    """The objective for this loss and λ, without the checks that would slow every step."""
    return partial(unchecked(objective), loss=unchecked(loss), lam=lam)


def descend(
    f: Objective, X: Array, y: Array, step_sizes: list[float], batch_size: int, seed: int
) -> Run:
    """Train a linear classifier on any objective, from W = 0."""
    K, D = y.max() + 1, X.shape[1]
    zeros = np.zeros((K, D), X.dtype), np.zeros(K, X.dtype)
    losses, diverged, history = record(f, zeros, minibatches(X, y, batch_size, seed), step_sizes)
    W, b = history[len(losses)]
    return Run(W, b, losses, diverged, history)
