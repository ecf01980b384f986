import functools
from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression

from helpers.datasets import toy
from helpers.losses import softmax_loss, squared_svm_loss, svm_loss
from helpers.optimize import HISTORY_BUDGET, minibatches, schedule, sgd, train
from helpers.svm import fit_svm

DATA = toy.streaks(90)
X, y = DATA.X, DATA.y


def test_one_step_by_hand():
    run = train([[1, 2], [3, 0]], [0, 1], loss=svm_loss, lam=0, step_size=0.5, steps=1)
    assert run.W.tolist() == [[-0.5, 0.5], [0.5, -0.5]]
    assert run.losses.tolist() == [1]


def test_softmax_reaches_scikit_learns_answer():
    run = train(X, y, loss=softmax_loss, lam=0.05, step_size=1, batch_size=90, steps=1500)
    oracle = LogisticRegression(tol=1e-10).fit(X, y, sample_weight=1 / (2 * 0.05 * 90))
    assert_allclose(run.W, oracle.coef_, atol=1e-5)
    assert_allclose(run.b, oracle.intercept_, atol=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_decaying_sgd_approaches_the_exact_svm(seed):
    data = toy.blobs(60, classes=2, noise=1.2, seed=seed)
    svm = fit_svm(data.X, data.signs, C=1 / (0.1 * 60))

    def distance(steps):
        run = train(data.X, data.y, lam=0.1, step_size=0.3, batch_size=4, steps=steps, decay=True)
        return np.linalg.norm(run.W[1] - run.W[0] - svm.w)

    assert distance(6000) < min(0.02, distance(30) / 3)


def test_an_epoch_deals_each_example_once_and_then_reshuffles():
    rows = np.arange(12)
    first, second = np.reshape([y for _, y in islice(minibatches(rows, rows, 4, 0), 6)], (2, 12))
    assert sorted(first) == sorted(second) == list(rows)
    assert list(first) != list(second)


def test_decay_is_linear():
    assert schedule(1, 4, decay=True) == [1, 0.75, 0.5, 0.25]


def test_the_seed_decides_the_run():
    same, again, other = (train(X, y, steps=20, seed=seed).W for seed in (1, 1, 2))
    assert (same == again).all() and (same != other).any()


@pytest.mark.parametrize(
    "settings",
    [
        {"lam": 1, "step_size": 2},
        {"loss": squared_svm_loss, "lam": 0, "step_size": 10},
        {"step_size": 1e308},
        {"step_size": 1e300, "steps": 1},
    ],
)
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_divergence_is_a_result_with_finite_numbers(settings, dtype):
    run = train(X.astype(dtype), y, **settings)
    assert run.diverged
    assert np.isfinite(run.W).all() and np.isfinite(run.losses).all()


def test_large_problems_stay_float32_and_keep_a_bounded_history():
    wide = np.random.default_rng(0).normal(size=(90, 2000)).astype("f4")
    run = train(wide, y, loss=softmax_loss, steps=500, decay=True)
    assert run.W.dtype == run.b.dtype == np.float32
    assert (len(run.history) - 2) * run.W.size <= HISTORY_BUDGET
    assert run.history[500][0] is run.W and len(run.losses) == 500


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"batch_size": 0}, "batch_size must be a whole number, at least 1"),
        ({"batch_size": 2.5}, "batch_size must be a whole number"),
        ({"lam": -0.1}, "lam must not be negative"),
        ({"step_size": 0}, "step_size must be positive"),
        ({"step_size": np.nan}, "step_size must be a finite number"),
        ({"steps": 0}, "steps must be"),
        ({"loss": "hinge"}, "loss must be a function"),
        ({"y": 0 * y}, "y holds only one class"),
        ({"y": y - 1}, "y holds the label -1"),
        ({"y": y * 10**9}, "y holds the label 1e"),
        ({"y": y[1:]}, "y has 89 entries, but X has 90 rows"),
        ({"X": X * np.nan}, "X holds NaN"),
        ({"X": X[:0], "y": y[:0]}, "X is empty"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(ValueError, match=message):
        train(**{"X": X, "y": y} | change)


def test_one_loop_steps_any_number_of_arrays():
    def f(*arguments):
        *weights, _, _ = arguments
        return sum(weights), *(2 * W for W in weights)

    batches = [(None, None)] * 2
    assert list(sgd(f, 4, 8, batches, [0.25, 0.25])) == [(12, 2, 4), (6, 1, 2)]
    assert list(sgd(f, 4, 4, 4, 4, batches, [0.25])) == [(16, 2, 2, 2, 2)]


def test_a_readers_wrapper_of_one_of_our_losses_is_not_bypassed():
    @functools.wraps(svm_loss)
    def doubled(scores, y):
        return tuple(2 * part for part in svm_loss(scores, y))

    assert train([[0], [1]], [0, 1], loss=doubled, steps=1).losses.tolist() == [2]
