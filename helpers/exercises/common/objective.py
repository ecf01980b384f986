"""Mistakes in putting a loss, a penalty and their gradients together."""

import numpy as np

from helpers.exercises.common import mean, penalty

MISTAKES = {
    **mean.MISTAKES,
    **mean.BY_FEATURES,
    **penalty.MISTAKES,
    "sum_in_loss": (
        "The loss is the sum over the examples, not their mean, so it grows with the batch and "
        "drowns the penalty."
    ),
    "sum_in_gradient": (
        "The gradient is the sum over the examples, not their mean, so it is N times too large. "
        "Whatever scales the loss scales its gradient too."
    ),
    "no_penalty_loss": (
        "The regularization penalty is missing from the loss: changing lam leaves the loss as it "
        "was."
    ),
    "no_penalty_gradient": (
        "The regularization penalty is missing from the gradient: changing lam leaves dW as it "
        "was, so training would never shrink the weights."
    ),
    "penalty_factor": (
        "The penalty's gradient is too small by a factor of 2. Differentiate the square of a "
        "single weight again."
    ),
    "repeated_labels": (
        "When examples share a label, only the last of them reaches the right class's row. With "
        "an index that repeats, an update such as dW[y] -= … acts once; it does not accumulate."
    ),
    "wrong_sign": (
        "The gradient has the wrong sign. It should point uphill, the way the loss grows; it is "
        "the update that steps against it."
    ),
}


def last_of_its_label(y: np.ndarray) -> np.ndarray:
    """An (N, 1) column that marks the examples which `dW[y] -= ...` does not overwrite."""
    last = {label: i for i, label in enumerate(y.tolist())}
    return np.isin(np.arange(len(y)), list(last.values()))[:, None]


def flawed(
    flaw: str, losses: np.ndarray, dscores: np.ndarray, W: np.ndarray, X: np.ndarray, lam: float
) -> tuple[float, np.ndarray]:
    """The objective and its gradient from each example's, with the mistake called `flaw`."""
    divisor = mean.divisor(flaw, len(X), *W.shape)
    loss = losses.sum() / (1 if flaw == "sum_in_loss" else divisor)
    dW = dscores.T @ X / (1 if flaw == "sum_in_gradient" else divisor)
    cost, dcost = penalty.flawed(flaw, W, lam, len(X))
    loss += 0 if flaw == "no_penalty_loss" else cost
    dW += dcost * {
        "no_penalty_gradient": 0,
        "penalty_factor": 0.5,
    }.get(flaw, 1)
    return loss, -dW if flaw == "wrong_sign" else dW
