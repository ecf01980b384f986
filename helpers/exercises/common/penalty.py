"""Mistakes in the penalty λΣW²."""

import numpy as np

_PRODUCT = (
    "The penalty adds up a matrix product, which also multiplies different {} of W together. Each "
    "weight should be multiplied only by itself."
)

MISTAKES = {
    "no_penalty": (
        "The regularization penalty λΣW² is missing: changing lam changes nothing, when it should "
        "set how hard the weights are held back."
    ),
    "no_lam": "The penalty is not multiplied by lam, so it is there in full even when lam is 0.",
    "half_penalty": (
        "The penalty is too small by a factor of 2. Some books put ½ in front of it; this course "
        "does not."
    ),
    "unsquared_norm": (
        "The penalty uses the norm of W, unsquared. The L2 penalty takes no square root."
    ),
    "l1_penalty": "The penalty adds up absolute values, which is L1. This exercise asks for L2.",
    "square_of_sum": (
        "The weights are added up first and squared afterwards, so positive and negative weights "
        "cancel in the penalty. Each should pay for its own size."
    ),
    "matrix_product": _PRODUCT.format("rows"),
    "column_product": _PRODUCT.format("columns"),
    "doubled_for_squared": "A factor of W is missing. Is there a * 2 where ** 2 was meant?",
    "mean_of_squares": "The penalty averages over the weights, where it should add them up.",
    "penalty_over_n": (
        "The penalty is divided by the number of examples. Only the data loss is averaged; the "
        "penalty depends on the weights alone."
    ),
    "penalty_times_n": (
        "The penalty is added once for every example. It depends on the weights alone, and "
        "counts once."
    ),
}


def flawed(flaw: str, W: np.ndarray, lam: float, N: int) -> tuple[float, np.ndarray]:
    """The penalty and its gradient, with the mistake called `flaw`."""
    if flaw == "no_lam":
        lam = 1
    if flaw == "unsquared_norm":
        norm = float(np.linalg.norm(W))
        return lam * norm, lam * W / (norm or 1)
    if flaw == "l1_penalty":
        return lam * np.abs(W).sum(), lam * np.sign(W)
    if flaw == "square_of_sum":
        return lam * W.sum() ** 2, np.full(W.shape, 2 * lam * W.sum())
    if flaw == "doubled_for_squared":
        return 2 * lam * W.sum(), np.full(W.shape, 2 * lam)
    if flaw in ("matrix_product", "column_product"):
        sums = W.sum(axis=0 if flaw == "matrix_product" else 1, keepdims=True)
        return lam * np.sum(sums**2), 2 * lam * np.broadcast_to(sums, W.shape)
    factor = {
        "no_penalty": 0,
        "half_penalty": 0.5,
        "mean_of_squares": 1 / W.size,
        "penalty_over_n": 1 / N,
        "penalty_times_n": N,
    }.get(flaw, 1)
    return factor * lam * np.sum(W**2), factor * 2 * lam * W
