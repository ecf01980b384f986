"""The mean loss + λR(W) with its derivatives, and the test of its minimum.

θ is K rows laid end to end, each with the weights of the standardised features and then the bias.
Examples run along the last axis of every array, where numpy is quickest.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from helpers.checks import Array, unchecked
from helpers.linear import Classifier
from helpers.losses import LOSSES, Loss, softmax_loss
from helpers.solvers.algebra import ROUNDING, batches

TOLERANCE = 1e-9  # on the duality gap and on each slope, relative to the terms that they sum


class Point(NamedTuple):
    theta: Array
    value: float
    dscores: Array  # (K, N), of the mean loss
    slope: Array  # in θ, of all but the L1 penalty
    gap: float = 0.0  # how far the tangent that dscores describes passes below the loss


class Objective:
    """`l2` and `l1` are the λ of each penalty. Standardising gives each entry of θ its own."""

    def __init__(self, X: Array, y: Array, weights: Array, loss: Loss, l2: float, l1: float):
        N, K = len(y), len(weights)
        self.centre = np.sort(X, axis=0)[N // 2].copy()  # the median, which an outlier leaves alone
        spread = np.abs(X - self.centre).mean(axis=0)
        self.scale = np.where(spread > 0, np.maximum(spread, l1 + l2**0.5), 1.0)
        self.X = np.vstack([((X - self.centre) / self.scale).T, np.ones(N)]).copy()
        self.y, self.K, self.loss, self.own = y, K, loss, np.arange(K)[:, None] == y
        self.share = weights[y] / N  # each example's, of the mean
        l2s, l1s = np.append(l2 / self.scale / self.scale, 0), np.append(l1 / self.scale, 0)
        self.l2, self.l1 = np.tile(l2s, K), np.tile(l1s, K)
        # A feature's usual size is its median, or the least that a weight can afford to heed.
        sizes, self.heeded = np.sort(np.abs(self.X)), l1s + np.sqrt(l2s)
        middle = N - 1 - np.count_nonzero(sizes, axis=1) // 2
        self.usual = np.maximum(sizes[np.arange(len(sizes)), middle], self.heeded)
        self.usual[self.usual == 0] = 1.0
        # Examples go in batches that fit the cache, but a reader's loss may count on having all.
        self.is_readers = loss not in map(unchecked, LOSSES.values())
        self.batches = batches(N, 0 if self.is_readers else K)
        # The course's losses ignore what all classes share. Only L1 cares about it.
        self.sharing = (l1s == 0) * (not self.is_readers) / K
        some = y[self.batches[0]]
        losses, slopes = loss(np.zeros((len(some), K)), some)
        self.origin_value, self.origin_slopes = losses.mean(), np.abs(slopes).sum() / len(slopes)

    @cached_property
    def classes(self) -> list[tuple[Array, Array]]:
        """Each class's examples, and their part of X."""
        return [
            (members, self.X.take(members, axis=1)) for members in map(np.flatnonzero, self.own)
        ]

    def theta(self, model: Classifier) -> Array:
        return np.column_stack([model.W * self.scale, model.b + model.W @ self.centre]).ravel()

    def classifier(self, theta: Array) -> Classifier:
        rows = theta.reshape(self.K, -1)
        W = rows[:, :-1] / self.scale
        return Classifier(W, rows[:, -1] - W @ self.centre)

    def centred(self, theta: Array) -> Array:
        """θ without its idle shared part, which would only cost the scores their digits."""
        rows = theta.reshape(self.K, -1)
        return (rows - self.sharing * rows.sum(axis=0)).ravel()

    def scores(self, theta: Array, batch: slice = slice(None)) -> Array:
        return theta.reshape(self.K, -1) @ self.X[:, batch]

    def leads(self, theta: Array) -> Array:
        """s_y − s_j for every class j and every example."""
        scores = self.scores(theta)
        return scores[self.y, np.arange(len(self.y))] - scores

    def lead_slopes(self, weights: Array) -> Array:
        """The slopes in the scores of −Σ weights · (s_y − s_j)."""
        return weights - self.own * weights.sum(axis=0)

    def at(self, theta: Array) -> Point:
        value, dscores = self.l2 @ theta**2 + self.l1 @ np.abs(theta), np.empty(self.own.shape)
        for batch in self.batches:
            losses, slopes = self.loss(self.scores(theta, batch).T, self.y[batch])
            if self.loss is unchecked(softmax_loss):  # a tiny p − 1 has lost its digits
                slopes -= self.own[:, batch].T * slopes.sum(axis=1, keepdims=True)
            value += losses @ self.share[batch]
            np.multiply(slopes.T, self.share[batch], out=dscores[:, batch])
        return Point(theta, value, dscores, self.backward(dscores) + 2 * self.l2 * theta)

    def tangent(self, point: Point, weights: Array, gap: float) -> Point:
        """The point with other slopes: these weights on the rivals."""
        dscores = self.lead_slopes(weights)
        slope = self.backward(dscores) + 2 * self.l2 * point.theta
        return Point(point.theta, point.value, dscores, slope, gap)

    def backward(self, dscores: Array, batch: slice = slice(None)) -> Array:
        """Slopes in the scores, carried back to θ."""
        return (dscores @ self.X[:, batch].T).ravel()

    def excess(self, point: Point) -> Array:
        """The size of the whole slope along each θ. At θ = 0, L1 can cancel any slope up to λ."""
        slope = point.slope + self.l1 * np.sign(point.theta)
        return np.maximum(0, np.abs(slope) - self.l1 * (point.theta == 0))

    def is_minimum(self, point: Point) -> bool:
        """The KKT conditions: the tangent touches the loss, and no slope is left."""
        excess = self.excess(point).reshape(self.K, -1)
        if excess.max() > 1e-5 * self.origin_slopes:  # as most points are, so spare them the rest
            return False
        force = np.concatenate([np.abs(point.dscores[:, b]).sum(axis=0) for b in self.batches])
        size = np.abs(self.X) @ force
        # An outlier's terms must not hide the others' slope, except by their rounding.
        allowed = TOLERANCE * np.minimum(size, 1e3 * self.usual * force.sum()) + ROUNDING * size
        allowed += TOLERANCE * self.heeded * min(1, abs(point.value) ** 0.5)
        # As the loss nears 0 its terms vanish, but their rounding does not.
        largest = min(np.abs(point.theta).max(), 1e4)
        rounding = ROUNDING * (1 + largest) * self.origin_slopes
        is_level = (excess <= allowed + rounding * self.usual).all()
        return bool(is_level and point.gap <= TOLERANCE * abs(point.value) + rounding < np.inf)
