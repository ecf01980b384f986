"""Automatic differentiation: arrays that remember how they were made."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.checks import Array


class Node:
    """A value, and for each node that it came from, the rule that passes a slope g back to it."""

    __array_ufunc__ = None  # so that numpy does not take a node apart

    def __init__(self, value: Any, *inputs: tuple["Node", Callable[[Array], Array]]) -> None:
        self.value, self.inputs = np.asarray(value, dtype=float), inputs
        self.grad = np.zeros_like(self.value)

    def __add__(self, other: Any) -> "Node":
        a, b = self, node(other)
        return Node(a.value + b.value, (a, lambda g: g), (b, lambda g: g))

    def __mul__(self, other: Any) -> "Node":
        a, b = self, node(other)
        return Node(a.value * b.value, (a, lambda g: g * b.value), (b, lambda g: g * a.value))

    def __matmul__(self, other: Any) -> "Node":
        A, B = self, node(other)  # both are matrices
        return Node(A.value @ B.value, (A, lambda G: G @ B.value.T), (B, lambda G: A.value.T @ G))

    def __sub__(self, other: Any) -> "Node":
        return self + node(other) * -1

    __radd__, __rmul__ = __add__, __mul__

    @property
    def T(self) -> "Node":
        return Node(self.value.T, (self, lambda G: G.T))

    def relu(self) -> "Node":
        return Node(np.maximum(0, self.value), (self, lambda g: g * (self.value > 0)))

    def exp(self) -> "Node":
        return Node(np.exp(self.value), (self, lambda g: g * np.exp(self.value)))

    def log(self) -> "Node":
        return Node(np.log(self.value), (self, lambda g: g / self.value))

    def sum(self, axis: int | None = None) -> "Node":
        total = self.value.sum(axis, keepdims=axis is not None)
        return Node(total, (self, lambda g: g * np.ones_like(self.value)))

    def backward(self) -> None:
        """Add this node's slope in each earlier node to that node's `grad`."""
        self.grad = np.ones_like(self.value)
        for later in reversed(in_order(self, [])):
            for earlier, rule in later.inputs:
                earlier.grad = earlier.grad + unbroadcast(rule(later.grad), earlier.value.shape)


def node(value: Any) -> Node:
    return value if isinstance(value, Node) else Node(value)


def in_order(last: Node, found: list[Node]) -> list[Node]:
    """Add the nodes that `last` came from, and then itself: each once, and after its inputs."""
    if last not in found:
        for earlier, _ in last.inputs:
            in_order(earlier, found)
        found.append(last)
    return found


def unbroadcast(g: Array, shape: tuple[int, ...]) -> Array:
    """Add up the slopes of all the copies that broadcasting made of an array of this shape."""
    g = np.sum(g, axis=tuple(range(np.ndim(g) - len(shape))))
    return g.sum(axis=tuple(axis for axis, size in enumerate(shape) if size == 1), keepdims=True)
