"""Mistakes in the softmax and its loss."""

import numpy as np

# Each of these exposes one way to go wrong only on large scores. They are tried in this order.
LARGE = np.array([[1000.0, 1001.0, 999.0]])
ROWS_FAR_APART = np.array([[1000.0, 1001.0, 999.0], [-1000.0, -1002.0, -999.0]])
SPREAD = np.array([[1000.0, -1000.0, 0.0]])

NO_SHIFT = {
    "no_shift": (
        "But large scores do not: exp overflows above about 709, and clipping the scores would "
        "change the answer. What shift can you give the scores before exp that leaves the "
        "probabilities as they are?"
    )
}
GLOBAL_SHIFT = {
    "global_shift": (
        "But a row far below another does not, as happens with one global shift for the whole "
        "batch: every exp in the low row underflows to 0. Each example needs a shift of its own."
    )
}
WRONG_SHIFT = {
    "wrong_shift": (
        "But scores far apart within a row do not. The shift has to leave no large positive "
        "number for exp, however widely the row is spread."
    )
}

_DENOMINATOR = "Each row should be divided by the sum of its own numerators."

PROBABILITIES = {
    "wrong_axis": (
        "The probabilities are normalised down each column, over the examples. It is each "
        "example's probabilities, over the classes, that should add up to 1."
    ),
    "whole_table": (
        "The probabilities of the whole batch add up to 1. Each example's should do so on its own."
    ),
    "shift_by_column": (
        "Each class is shifted by its own amount, taken down a column. That changes the "
        "probabilities; only a shift shared by all the scores of one example leaves them alone."
    ),
    "over_maxima": f"The denominator adds up exp of each row's largest score. {_DENOMINATOR}",
    "shifted_over_maxima": (
        f"The scores are shifted, but divided by the sum of exp of the shifts. {_DENOMINATOR}"
    ),
    "shifted_over_maximum": (
        f"The scores are shifted, but divided by exp of their row's shift. {_DENOMINATOR}"
    ),
}

LOSSES = {
    "log_base_10": "The logarithm is in base 10. This loss uses the natural log, which undoes exp.",
    "log_base_2": "The logarithm is in base 2. This loss uses the natural log, which undoes exp.",
    "no_minus": (
        "The loss has the wrong sign. The log of a probability is never positive, and a loss "
        "should fall towards 0 as the right class becomes certain."
    ),
    "no_log": (
        "The logarithm is missing: this is only minus the right class's probability. A confident "
        "wrong answer should cost without limit."
    ),
    "all_classes": (
        "The loss adds up −log p over every class. Only the probability of the right class counts."
    ),
    "whole_columns": (
        "Every example is scored against every label in the batch. An index like [:, y] takes "
        "whole columns, not one entry from each row."
    ),
    "half_shifted": (
        "The shift is in the log of the sum but not in the right class's score. It cancels only "
        "if it is in both."
    ),
    "predicted_class": (
        "The loss takes the probability of the highest-scoring class. It should ask how much "
        "probability went to the class that the label names."
    ),
}


def flawed_log_probabilities(flaw: str, scores: np.ndarray) -> np.ndarray:
    axis = {"wrong_axis": 0, "whole_table": None}.get(flaw, 1)
    shift = {
        "no_shift": 0.0,
        "global_shift": scores.max(),
        "wrong_shift": scores.mean(axis=1, keepdims=True),
        "shift_by_column": scores.max(axis=0),
    }.get(flaw, scores.max(axis=axis, keepdims=True))
    shifted = scores - shift
    return {
        "over_maxima": scores - np.logaddexp.reduce(shift, axis=None),
        "shifted_over_maxima": shifted - np.logaddexp.reduce(shift, axis=None),
        "shifted_over_maximum": shifted - shift,
    }.get(flaw, shifted - np.log(np.exp(shifted).sum(axis=axis, keepdims=True)))


def flawed_losses(flaw: str, scores: np.ndarray, y: np.ndarray) -> np.ndarray:
    log_p = flawed_log_probabilities(flaw, scores)
    losses = -log_p[np.arange(len(y)), y]
    return {
        "log_base_10": losses / np.log(10),
        "log_base_2": losses / np.log(2),
        "no_minus": -losses,
        "no_log": -np.exp(-losses),
        "all_classes": -log_p.sum(axis=1),
        "whole_columns": -log_p[:, y].mean(axis=1),
        "half_shifted": losses - scores.max(axis=1),
        "predicted_class": -log_p.max(axis=1),
    }.get(flaw, losses)
