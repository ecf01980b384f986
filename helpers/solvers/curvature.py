"""An Objective's second derivatives. In the scores they would fill K × K × N, so none is kept."""

import numpy as np

from helpers.checks import Array, unchecked
from helpers.losses import softmax_loss, squared_svm_loss
from helpers.solvers.algebra import Linear, batches
from helpers.solvers.objective import Objective, Point


def bend(f: Objective, point: Point, move: Array, batch: slice = slice(None)) -> Array:
    """How fast a batch's dscores change as its scores move."""
    dscores, own, share = point.dscores[:, batch], f.own[:, batch], f.share[batch]
    if f.loss is unchecked(softmax_loss):
        p = dscores + own * share
        return p * (move - np.einsum("kn,kn->n", p, move) / share)
    if f.loss is unchecked(squared_svm_loss):
        change = 2 * share * (dscores > 0) * (move - (move * own).sum(axis=0))
        return change - own * change.sum(axis=0)
    scores, h = f.scores(point.theta, batch), 1e-6 / (np.abs(move).max(axis=0) + 1e-100)
    up, down = (f.loss(s.T, f.y[batch])[1].T for s in (scores + h * move, scores - h * move))
    return (up - down) * (share / (2 * h))


def hessian(f: Objective, point: Point) -> Array:
    """Of the mean loss."""
    if f.loss is unchecked(squared_svm_loss):
        return lead_hessian(f, 2 * f.share * (point.dscores > 0))
    blocks = np.zeros((f.K, f.K, len(f.X), len(f.X)))
    if f.is_readers:
        for k, unit in enumerate(np.eye(f.K)):
            blocks[k, k:] = blocks[k:, k] = _moments(f.X, bend(f, point, unit[:, None])[k:])
        return blocks.swapaxes(1, 2).reshape(len(f.l1), -1)
    p = point.dscores + f.own * f.share
    for k in range(f.K - 1):
        blocks[k, k + 1 :] = _moments(f.X, p[k] / f.share * p[k + 1 :])
    return _tied(blocks)


def lead_hessian(f: Objective, weights: Array) -> Array:
    """Of ½ Σ weights · (s_y − s_j)². An example ties only its own class to each rival."""
    return _tied(np.array([_moments(X, weights.take(rows, axis=1)) for rows, X in f.classes]))


def _tied(ties: Array) -> Array:
    """The Hessian of ½ Σ (θ_j − θ_k)ᵀ ties[j, k] (θ_j − θ_k), where each ties[k, k] is 0."""
    (K, _, D, _), blocks = ties.shape, np.subtract(-ties, ties.swapaxes(0, 1), order="C")
    blocks.reshape(K * K, D, D)[:: K + 1] = -blocks.sum(axis=1)
    return blocks.swapaxes(1, 2).reshape(K * D, K * D)


def is_costly(f: Objective) -> bool:
    """Softmax ties every class to every other, so its Hessian takes N K² D² operations."""
    return f.loss is unchecked(softmax_loss) and f.K > 4 and len(f.y) * len(f.l1) ** 2 > 1e8


def rough_solver(f: Objective, point: Point, ridge: Array) -> Linear:
    """Roughly H⁻¹: without the ties between classes, or even between features if they are many."""
    ridge, D = ridge.reshape(f.K, -1), len(f.X)
    if D > 300:
        diagonal = (np.abs(point.dscores) @ f.X.T**2 / 2 + ridge).ravel()
        return lambda g: g / diagonal
    # For softmax, |dscores| / 2 is p (1 − p) on average, if p foretells the label.
    blocks = sum(_moments(f.X[:, b], np.abs(point.dscores[:, b]) / 2) for b in f.batches)
    inverses = np.linalg.inv(blocks * (1 + 1e-12 * np.eye(D)) + ridge[:, None] * np.eye(D))
    return lambda g: (inverses @ g.reshape(f.K, D, 1)).ravel()


def _moments(X: Array, weights: Array) -> Array:
    """Σ weight · x xᵀ, for each row of weights."""
    K, D = len(weights), len(X)
    moments = np.zeros((K, D, D))
    for batch in batches(X.shape[1], min(K * D, D * D, 400)):
        w, x = weights[:, batch], X[:, batch]
        left, right = (w, x[:, None] * x) if K > D else (w[:, None] * x, x)  # the fewer products
        moments += (left.reshape(-1, x.shape[1]) @ right.reshape(-1, x.shape[1]).T).reshape(K, D, D)
    return moments
