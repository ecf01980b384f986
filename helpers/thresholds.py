"""Judge scores f at every threshold at once. Label 1 is the positive class, and 0 the negative."""

import numpy as np

from helpers.checks import Array, checked


def alarms(f: Array, y: Array) -> tuple[Array, Array]:
    """The true and the false positives, as the threshold comes down to each score in turn."""
    order = np.argsort(-f)
    is_last = np.append(np.diff(f[order]) != 0, True)  # no threshold can part equal scores
    return np.cumsum(y[order] == 1)[is_last], np.cumsum(y[order] == 0)[is_last]


@checked
def roc_curve(f: Array, y: Array) -> tuple[Array, Array]:
    """The false-positive rate and the recall, from (0, 0) to (1, 1)."""
    TP, FP = alarms(f, y)
    return np.append(0, FP / FP[-1]), np.append(0, TP / TP[-1])


@checked
def auc(f: Array, y: Array) -> float:
    """The area under the ROC curve."""
    false_positive_rate, recall = roc_curve(f, y)
    return float(np.trapezoid(recall, false_positive_rate))


@checked
def precision_recall_curve(f: Array, y: Array) -> tuple[Array, Array]:
    """The precision and the recall, from the highest threshold to the lowest."""
    TP, FP = alarms(f, y)
    return TP / (TP + FP), TP / TP[-1]


@checked
def average_precision(f: Array, y: Array) -> float:
    """The area under the precision-recall curve, taken as a staircase."""
    precision, recall = precision_recall_curve(f, y)
    return float(precision @ np.diff(recall, prepend=0))
