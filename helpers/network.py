"""A network with one hidden layer: a learned lift, and a linear classifier on top of it."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from helpers.checks import Array, checked, unchecked
from helpers.linear import Classifier
from helpers.losses import Loss, softmax_loss
from helpers.momentum import Rule, steered
from helpers.optimize import minibatches, record, schedule


class Network(NamedTuple):
    """M hidden units between D features and K classes."""

    W1: Array  # (M, D)
    b1: Array  # (M,)
    W2: Array  # (K, M)
    b2: Array  # (K,)

    def hidden(self, X: Array) -> Array:
        return np.maximum(0, Classifier(self.W1, self.b1).scores(X))

    def scores(self, X: Array) -> Array:
        return Classifier(self.W2, self.b2).scores(self.hidden(X))

    def accuracy(self, X: Array, y: Array) -> float:
        return Classifier(self.W2, self.b2).accuracy(self.hidden(X), y)


@checked
def random_network(D: int, M: int, K: int, seed: int = 0) -> Network:
    """Random weights, so that the units differ. The more inputs a layer has, the smaller."""
    rng = np.random.default_rng(seed)
    W1 = rng.normal(size=(M, D)) / np.sqrt(D)
    W2 = rng.normal(size=(K, M)) / np.sqrt(M)
    return Network(W1, np.zeros(M), W2, np.zeros(K))


@checked
def network_objective(
    network: Network, X: Array, y: Array, loss: Loss, lam: float
) -> tuple[float, Array, Array, Array, Array]:
    """The mean loss plus λΣW² over both layers, and its gradients dW1, db1, dW2 and db2."""
    W1, b1, W2, b2 = network
    N = len(X)
    H = np.maximum(0, X @ W1.T + b1)
    losses, dscores = loss(H @ W2.T + b2, y)
    value = losses.sum() / N + lam * ((W1**2).sum() + (W2**2).sum())
    dW2 = dscores.T @ H / N + 2 * lam * W2
    db2 = dscores.sum(axis=0) / N
    dZ = (dscores @ W2) * (H > 0)  # back through the last layer, and then through the ReLU
    dW1 = dZ.T @ X / N + 2 * lam * W1
    db1 = dZ.sum(axis=0) / N
    return float(value), dW1, db1, dW2, db2


@dataclass(frozen=True, eq=False)
class NetworkRun:
    """A trained network, and how it got there. The last three fields are as in a `Run`."""

    network: Network = field(repr=False)
    losses: Array = field(repr=False)
    diverged: bool
    history: dict[int, Network] = field(repr=False)


@checked
def train_network(
    start: Network,
    X: Array,
    y: Array,
    *,
    loss: Loss = softmax_loss,
    lam: float = 1e-4,
    step_size: float = 0.1,
    batch_size: int = 32,
    steps: int = 1000,
    seed: int = 0,
    decay: bool = False,
    rule: Rule | None = None,
) -> NetworkRun:
    """`train` for a network: SGD on all four arrays at once. Float32 data stays float32."""

    def f(W1: Array, b1: Array, W2: Array, b2: Array, X: Array, y: Array) -> tuple:
        return unchecked(network_objective)(Network(W1, b1, W2, b2), X, y, unchecked(loss), lam)

    weights = [W.astype(X.dtype) for W in start]
    batches, step_sizes = minibatches(X, y, batch_size, seed), schedule(step_size, steps, decay)
    losses, diverged, history = record(steered(f, rule), weights, batches, step_sizes)
    networks = {step: Network(*arrays) for step, arrays in history.items()}
    return NetworkRun(networks[len(losses)], losses, diverged, networks)
