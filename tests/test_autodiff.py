import numpy as np
import pytest

from helpers.autodiff import Node
from helpers.exercises import load
from helpers.gradcheck import centred_difference

SHAPES = [(), (1,), (4,), (1, 4), (3, 1), (3, 4), (1, 1)]


def formula(A, b, M):
    """Uses every operation, and most values more than once. It is PyTorch's spelling too."""
    H = (A * b + b - 0.3 * A).relu()
    scores = H @ M.T + (A @ M.T) * (2 + b.sum())
    return ((scores * 0.1).exp().sum(axis=1).log() * 3).sum() + (H * H).sum(axis=0).sum()


def arrays(shape):
    rng = np.random.default_rng(len(str(shape)))
    return [rng.normal(size=size) for size in [(3, 4), shape, (2, 4)]]


def gradients(values):
    nodes = [Node(value) for value in values]
    formula(*nodes).backward()
    return [node.grad for node in nodes]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_against_finite_differences(shape):
    values = arrays(shape)
    for k, gradient in enumerate(gradients(values)):

        def f(array, k=k):
            return formula(*map(Node, [*values[:k], array, *values[k + 1 :]])).value

        assert gradient.shape == values[k].shape
        np.testing.assert_allclose(gradient, centred_difference(f, values[k]), rtol=1e-6, atol=1e-7)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_against_pytorch(shape):
    torch = pytest.importorskip("torch", reason="PyTorch is optional.")
    tensors = [torch.tensor(value, requires_grad=True) for value in arrays(shape)]
    formula(*tensors).backward()
    for ours, tensor in zip(gradients(arrays(shape)), tensors, strict=True):
        np.testing.assert_allclose(ours, tensor.grad.numpy())


def test_the_exercises_are_the_rules_of_the_nodes():
    for A, B, G in load("product_backward").cases:
        a, b = Node(A), Node(B)
        (a @ b * G).sum().backward()
        for ours, theirs in zip(load("product_backward").solution(A, B, G), (a, b), strict=True):
            np.testing.assert_allclose(ours, theirs.grad)
    for b, G in load("broadcast_backward").cases:
        ((np.zeros_like(G) + (node := Node(b))) * G).sum().backward()
        np.testing.assert_allclose(load("broadcast_backward").solution(b, G), node.grad)
