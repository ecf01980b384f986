import numpy as np
import pytest

from helpers.search import gradient_descent, local_search, random_search


def bowl(W):
    return float((W**2).sum()), 2 * W


def test_gradient_descent_follows_the_closed_form():
    walk = gradient_descent(bowl, [1], steps=5, step_size=0.3)
    assert np.ravel(walk.path) == pytest.approx(0.4 ** np.arange(6))
    assert not walk.diverged


def test_gradient_descent_stops_when_it_diverges():
    walk = gradient_descent(bowl, [1], steps=5000, step_size=1.5)
    assert walk.diverged and len(walk.path) < 20


@pytest.mark.parametrize("search", [random_search, local_search])
def test_random_methods_keep_the_best_on_an_exact_budget(search):
    seen = []

    def f(W):
        seen.append(bowl(W)[0])
        return bowl(W)

    walk = search(f, [3, 3], steps=50, spread=1)
    assert walk.losses == np.minimum.accumulate(seen).tolist() and len(seen) == 51
    assert bowl(walk.W)[0] == min(seen) < 1


@pytest.mark.parametrize(("search", "is_local"), [(random_search, False), (local_search, True)])
def test_guesses_scatter_by_the_spread_around_zero_or_the_best_so_far(search, is_local):
    guesses = []

    def f(W):
        guesses.append(W)
        return bowl(W)

    walk = search(f, [40, -40], steps=1000, spread=0.5)
    offsets = np.array(guesses[1:]) - is_local * np.array(walk.path[:-1])
    assert offsets.mean(axis=0) == pytest.approx([0, 0], abs=0.05)
    assert np.cov(offsets.T) == pytest.approx(0.25 * np.eye(2), abs=0.04)


@pytest.mark.parametrize("search", [random_search, local_search])
def test_the_seed_alone_decides_the_guesses(search):
    first, again, other = (search(bowl, [3, 3], 20, 1, seed).losses for seed in (1, 1, 2))
    assert first == again != other
