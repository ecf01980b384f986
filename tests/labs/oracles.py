"""The objective, written out again without the course's code."""

import numpy as np
from scipy.special import logsumexp


def objective(W, b, data, loss, lam):
    scores = data.X @ W.T + b
    right = scores[range(len(data.y)), data.y]
    terms = np.maximum(0, scores - right[:, None] + 1)
    losses = {
        "SVM": terms.sum(axis=1) - 1,
        "squared SVM": (terms**2).sum(axis=1) - 1,
        "softmax": logsumexp(scores, axis=1) - right,
    }
    return losses[loss].mean() + lam * (W**2).sum()
