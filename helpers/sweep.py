"""Train a whole grid of step sizes and λ at once."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from helpers import checks
from helpers.checks import Array, unchecked
from helpers.linear import Classifier
from helpers.locale import say
from helpers.losses import Loss
from helpers.optimize import has_diverged, minibatches, schedule

if TYPE_CHECKING:
    from helpers.datasets import Dataset


def sweep(
    training: "Dataset",
    validation: "Dataset",
    *,
    loss: Loss,
    step_sizes: Sequence[float],
    lams: Sequence[float],
    batch_size: int,
    steps: int,
    seed: int = 0,
) -> Array:
    """Validation accuracy for each step size (a row) and λ (a column); NaN where it diverged.

    Each model takes the steps that `train(..., decay=True)` would. They all see the same
    batches, so stacking their W turns M small matrix products into one large, faster one.
    """
    X, y, K = checks.training_set(training.X, training.y)
    batches = minibatches(X, y, checks.count("batch_size", batch_size), seed)
    grid = [
        (checks.positive("step_sizes", step_size), checks.not_negative("lams", lam))
        for step_size in step_sizes
        for lam in lams
    ]
    M = len(checks.array("step_sizes × lams", grid))
    eta, lam = np.repeat(np.array(grid, X.dtype), K, axis=0).T  # one value for each row of W
    W, b = np.zeros((M * K, X.shape[1]), X.dtype), np.zeros(M * K, X.dtype)
    diverged, steps = np.zeros(M, dtype=bool), checks.count("steps", steps)

    print(say("Training {count} models", count=M), end=" ")
    with np.errstate(all="ignore"):
        # A last step of size 0 moves nothing, but judges the step before it, as `train` does.
        for t, share in enumerate([*schedule(1, steps, decay=True), 0]):
            X_batch, y_batch = next(batches)
            B = len(y_batch)
            scores = (X_batch @ W.T + b).reshape(B * M, K)
            losses, dscores = unchecked(loss)(scores, np.repeat(y_batch, M))
            penalties = (lam * np.vecdot(W, W)).reshape(M, K).sum(axis=1)
            values = losses.reshape(B, M).mean(axis=0) + penalties
            if t == 0:
                first_value = float(values[0])  # every model starts from zero
            diverged |= has_diverged(values, first_value)
            moves = dscores.reshape(B, M * K) * (share * eta / B)
            W *= (1 - 2 * share * eta * lam)[:, None]  # the penalty's part of the step
            W -= moves.T @ X_batch
            b -= moves.sum(axis=0)
            print("█" * (20 * (t + 1) // (steps + 1) - 20 * t // (steps + 1)), end="")
    print("", say("done"))

    models = map(Classifier, np.split(W, M), np.split(b, M))
    accuracies = [
        np.nan if lost else model.accuracy(validation.X, validation.y)
        for model, lost in zip(models, diverged, strict=True)
    ]
    return np.reshape(accuracies, (len(step_sizes), len(lams)))
