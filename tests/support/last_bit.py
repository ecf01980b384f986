"""Once imported, every training run starts from inputs that differ in their last bit.

Another computer's rounding differs by as much, and a chaotic run makes anything of it.
"""

import os

import numpy as np

from helpers import optimize, search


def _nudged(values):
    rng = np.random.default_rng(int(os.environ.get("LAST_BIT_SEED", 0)))
    ways = rng.choice([-np.inf, np.inf], np.shape(values)).astype(values.dtype)
    return np.where(values == 0, values, np.nextafter(values, ways))


def _minibatches(X, *others, real=optimize.minibatches, **options):
    return real(_nudged(X), *others, **options)


def _gradient_descent(f, W, *others, real=search.gradient_descent, **options):
    return real(f, _nudged(np.asarray(W, dtype=float)), *others, **options)


_minibatches.__wrapped__ = optimize.minibatches  # so that a listing shows the real one
optimize.minibatches, search.gradient_descent = _minibatches, _gradient_descent
