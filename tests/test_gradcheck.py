import math

import numpy as np
import pytest

from helpers.gradcheck import centred_difference, check_gradient, forward_difference, relative_error
from helpers.linear import objective
from helpers.losses import LOSSES, softmax_loss, svm_loss


def test_differences_have_their_exact_truncation_errors():
    W = np.array([2, -1])  # integers, which a nudge in place would truncate
    assert forward_difference(lambda W: (W**3).sum(), W, 0.1) == pytest.approx([12.61, 2.71])
    assert centred_difference(lambda W: (W**3).sum(), W, 0.1) == pytest.approx([12.01, 3.01])
    assert W.tolist() == [2, -1]


def test_relative_error():
    assert relative_error([0, 0, 1, 4], [0, 1e-30, -1, 3]).tolist() == [0, 1, 2, 0.25]


@pytest.mark.parametrize("loss", LOSSES.values())
@pytest.mark.parametrize("seed", range(15))
def test_right_gradients_pass_and_one_wrong_entry_is_found(loss, seed):
    rng = np.random.default_rng(seed)
    W, X, y = rng.normal(size=(3, 4)), rng.normal(size=(6, 4)), rng.integers(3, size=6)
    spoiled = np.arange(12).reshape(3, 4) == seed % 12

    def f(W, error=0):
        value, dW, _ = objective(W, np.zeros(3), X, y, loss, 0.1)
        return value, dW * (1 + error * spoiled)

    assert repr(check_gradient(f, W)) == "Passed: all 12 entries agree."
    assert (check_gradient(lambda W: f(W, 0.01), W).bugs == spoiled).all()


@pytest.mark.parametrize("distance", [0, 3e-6, -3e-6])
def test_a_kink_is_no_bug_but_does_not_hide_one(distance):
    def f(scores, factor=1):
        losses, dscores = svm_loss(scores, [0])
        return losses[0], dscores + (factor - 1)

    scores = np.array([[1 + distance, 0, -5]])
    result = check_gradient(f, scores)
    assert result.passed and result.kinks.tolist() == [[True, True, False]]
    assert check_gradient(lambda scores: f(scores, 3), scores).bugs.all()


def spoilable(X, y, loss, lam, units=1):
    """The objective as a function of W, with its gradient too large by the fraction `error`."""

    def f(W, error=0):
        value, dW, _ = objective(W, np.zeros(len(W)), X, y, loss, lam)
        return units * value, units * dW * (1 + error)

    return f


def test_a_saturated_softmax():
    f, W = spoilable([[1, 2]], [0], softmax_loss, 0), np.array([[3, 3], [-3, -3]])
    for stretch in np.geomspace(1, 100, 40):
        assert repr(check_gradient(f, stretch * W)) == "Passed: all 4 entries agree."
    assert check_gradient(lambda W: f(W, 1e-3), W).bugs.all()


@pytest.mark.slow
@pytest.mark.parametrize("units", [1e-15, 1, 1e12])
@pytest.mark.parametrize("loss", LOSSES.values())
def test_on_any_scale_a_right_gradient_passes_and_a_thousandth_too_much_fails(loss, units):
    caught = 0
    for seed in range(40):
        rng = np.random.default_rng(seed)
        N, scale = rng.choice([1, 6, 50]), 10 ** rng.uniform(-3, 4, 2)
        X = (rng.normal(size=(N, 2)) + rng.choice([0, 10, 1000])) * scale
        W = rng.normal(size=(3, 2)) * rng.choice([0, 1e-3, 1, 30]) / rng.choice([scale, [1, 1]])
        y = (X @ W.T).argmax(axis=1) if seed % 2 else rng.integers(3, size=N)
        f = spoilable(X, y, loss, rng.choice([0, 0, 1e-8, 0.1, 1e6]), units)
        right = check_gradient(f, W)
        assert right.passed, seed
        if np.abs(right.analytic).max() > 1e-6 * units:
            assert not check_gradient(lambda W, f=f: f(W, 1e-3), W).passed, seed
            caught += 1
    assert caught > 25


def test_whole_numbers_put_many_examples_on_their_kinks():
    kinks = 0
    for seed in range(30):
        rng = np.random.default_rng(seed)
        X, W = rng.integers(-2, 3, (20, 2)), rng.integers(-1, 2, (3, 2))
        result = check_gradient(spoilable(X, rng.integers(3, size=20), svm_loss, 0.1), W)
        assert result.passed
        kinks += result.kinks.sum()
    assert kinks > 30


def test_steep_curvature_is_not_called_a_kink():
    f = spoilable([[40.0, 4000], [45, 5500]], [0, 1], softmax_loss, 0)
    W = np.array([[0.01, 1e-4], [0, 0], [0, -1e-4]])
    result = check_gradient(f, W)
    assert result.errors.max() > 1e-5 and repr(result) == "Passed: all 6 entries agree."
    assert check_gradient(lambda W: f(W, 1e-3), W).bugs.all()


def test_a_small_slope_that_was_left_at_zero():
    assert not check_gradient(lambda W: (1 + 1e-7 * W.sum(), 0 * W), np.ones(2)).passed


def test_a_function_with_a_narrow_domain():
    for factor, passed in [(1, True), (1.001, False)]:
        result = check_gradient(lambda W, c=factor: (math.log(W[0]), c / W), np.array([1e-4]))
        assert result.passed == passed


def test_bad_input():
    with pytest.raises(ValueError, match="gradient of shape"):
        check_gradient(lambda W: (0.0, W.T), np.ones((2, 3)))
    with pytest.raises(ValueError, match="h must be positive"):
        centred_difference(np.sum, [1.0], 0)
