import math

import numpy as np
import pytest

from helpers.solvers import qp

RESOLUTION = 1e-9


def problem(seed, distance):
    rng = np.random.default_rng(seed)
    y = np.resize([1.0, -1.0], 30)
    Phi = rng.normal(size=(30, 1 + seed % 4)) + distance * y[:, None]
    return (Phi.round() if seed % 2 else Phi), y  # whole numbers bring ties and duplicates


@pytest.mark.parametrize("start", ["zero", "at C", "random"])
@pytest.mark.parametrize("C", [0.01, 1, 1e4])
def test_a_poor_guess_changes_nothing(monkeypatch, start, C):
    for seed in range(8):
        Phi, y = problem(seed, distance=0.5)
        _, w, b = qp.solve(Phi, y, C, RESOLUTION)
        fraction = {"zero": 0, "at C": y > 0, "random": np.random.default_rng(seed).random(30)}
        guess = np.full(30, float(C)) * fraction[start]
        with monkeypatch.context() as patch:
            patch.setattr(qp, "guess", lambda *_, guess=guess: guess)
            alpha, w_again, b_again = qp.solve(Phi, y, C, RESOLUTION)
        assert [*w_again, b_again] == pytest.approx([*w, b], abs=1e-8)
        assert alpha @ y == pytest.approx(0, abs=1e-11 * C)


@pytest.mark.parametrize("start", [0, 1])
@pytest.mark.parametrize("seed", range(8))
def test_the_hard_margin_needs_no_guess(monkeypatch, seed, start):
    Phi, y = problem(seed, distance=4)
    _, w, b = qp.solve(Phi, y, math.inf, RESOLUTION)
    monkeypatch.setattr(qp, "guess", lambda *_: np.full(30, float(start)))
    _, w_again, b_again = qp.solve(Phi, y, math.inf, RESOLUTION)
    assert [*w_again, b_again] == pytest.approx([*w, b], abs=1e-10)
    with pytest.raises(qp.HullsMeet):
        qp.solve(*problem(seed, distance=0), math.inf, RESOLUTION)


@pytest.mark.parametrize(("seed", "distance", "C"), [(2, 0.5, 1.0), (3, 4, math.inf)])
def test_the_guess_finds_the_support_vectors(seed, distance, C):
    Phi, y = problem(seed, distance)
    alpha, guess = qp.solve(Phi, y, C, RESOLUTION)[0], qp.guess(Phi, y, C)
    assert np.array_equal(guess == 0, alpha == 0)
    assert guess == pytest.approx(alpha, abs=1e-3)
