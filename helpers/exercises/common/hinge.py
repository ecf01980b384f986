"""Mistakes in the multiclass hinge."""

import numpy as np

MISTAKES = {
    "counts_right_class": (
        "The right class is counted as its own rival (j = y). It can never lead itself, so every "
        "example pays for one margin too many, and the loss can never reach 0."
    ),
    "scores_swapped": (
        "The difference of the scores has the wrong sign, so the loss grows as the right class "
        "pulls ahead. It should grow when a wrong class catches up."
    ),
    "margin_sign": (
        "The margin has the wrong sign. As it is, the right class may trail by the margin at no "
        "cost, when it is meant to lead by that much."
    ),
    "no_margin": (
        "The margin is missing: the smallest lead costs nothing. The right class should have to "
        "lead by the whole margin."
    ),
    "worst_only": (
        "Only the worst wrong class is counted. In this loss, every wrong class that comes too "
        "close adds its own term."
    ),
    "no_floor": (
        "The terms are allowed to go below zero. A class that is safely behind should cost "
        "nothing, but here it earns a refund that cancels real losses."
    ),
    "margin_outside": (
        "The margin is added after the floor at 0, so even a class that is far behind pays it. "
        "It belongs inside the max."
    ),
    "floor_after_sum": (
        "The floor at 0 comes after the sum over the classes, so a class that is safely behind "
        "cancels another's loss. Each term needs a floor of its own."
    ),
    "clears_columns": (
        "Whole columns are left out: every example skips every class that is a label anywhere in "
        "the batch. An index like [:, y] takes columns, not one entry from each row."
    ),
    "rival_is_best_score": (
        "The classes are compared with the highest score, not with the right class's score. "
        "The label says which class ought to lead."
    ),
}

TIES = {
    "drops_ties": (
        "But a wrong class that ties with the right one is miscounted. A tie is no lead, so it "
        "costs the whole margin. Pick out the right class by its position, not by its value."
    )
}


def flawed(
    flaw: str, scores: np.ndarray, y: np.ndarray, delta: float = 1.0
) -> tuple[np.ndarray, np.ndarray]:
    """The hinge terms (N, K) and the gradient of their sum, with the mistake called `flaw`."""
    rows = np.arange(len(y))
    size = {"margin_sign": -1, "no_margin": 0}
    sign = -1 if flaw == "scores_swapped" else 1
    if flaw == "rival_is_best_score":
        y = scores.argmax(axis=1)
    gaps = scores - scores[rows, y][:, None]
    terms = sign * gaps + size.get(flaw, 1) * delta
    terms = {
        "no_floor": terms,
        "margin_outside": np.maximum(0, gaps) + delta,
        "floor_after_sum": terms * (terms.sum(axis=1, keepdims=True) > delta),
    }.get(flaw, np.maximum(0, terms))
    if flaw != "counts_right_class":
        terms[rows, y] = 0
    if flaw == "clears_columns":
        terms[:, y] = 0
    if flaw == "drops_ties":
        terms[gaps == 0] = 0
    if flaw == "worst_only":
        terms[np.arange(terms.shape[1]) != terms.argmax(axis=1)[:, None]] = 0
    dscores = sign * (terms != 0).astype(float)
    dscores[rows, y] -= dscores.sum(axis=1)
    return terms, dscores
