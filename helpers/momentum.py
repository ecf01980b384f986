"""Momentum and Adam. Each turns a gradient g into a direction d, for the step W ← W − ηd."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.checks import Array, checked

Rule = Callable[[Array], Array]


@dataclass
class Momentum:
    """A running sum of the gradients, in which the old ones fade."""

    beta: float = 0.9
    v: Array | float = 0.0

    def __call__(self, g: Array) -> Array:
        self.v = self.beta * self.v + g
        return self.v


@dataclass
class Adam:
    """Each weight's mean gradient, divided by the usual size of its gradient."""

    beta1: float = 0.9
    beta2: float = 0.999
    m: Array | float = 0.0
    s: Array | float = 0.0
    t: int = 0

    def __call__(self, g: Array) -> Array:
        self.t += 1
        self.m = self.beta1 * self.m + (1 - self.beta1) * g
        self.s = self.beta2 * self.s + (1 - self.beta2) * g**2
        m_hat = self.m / (1 - self.beta1**self.t)
        s_hat = self.s / (1 - self.beta2**self.t)
        return m_hat / (np.sqrt(s_hat) + 1e-8)


@checked
def steered(f: Callable[..., tuple], rule: Rule | None) -> Callable[..., Any]:
    """`f`, with the rule's direction in place of each gradient. It remembers: use it for one run.

    Any loop that steps against a gradient then runs momentum or Adam, with no change.
    """
    if rule is None:
        return f
    rules: dict[int, Rule] = defaultdict(lambda: copy(rule))  # a memory for each array of weights

    def with_directions(*arguments: Any) -> tuple:
        value, *gradients = f(*arguments)
        return value, *(rules[i](g) for i, g in enumerate(gradients))

    return with_directions
