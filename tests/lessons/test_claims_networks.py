"""What lessons 11 and 12 say that a figure will show. Their labs' claims are in tests/labs."""

from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers.momentum import Momentum, steered
from helpers.network import Network, train_network
from helpers.search import gradient_descent
from helpers.valley import valley


def variables(lesson):
    """Run a lesson's own code, all but its lab."""
    path = next((Path(__file__).parents[2] / "notebooks").glob(f"{lesson}_*.ipynb"))
    names = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and "_lab(" not in cell.source:
            exec(cell.source, names)
    return names


@pytest.fixture(scope="module")
def eleven():
    return variables(11)


@pytest.fixture(scope="module")
def twelve():
    return variables(12)


def walk(rule, step_size, steps):
    return gradient_descent(steered(valley(100), rule), np.array([-4.0, 1.0]), steps, step_size)


def test_11_forty_steps(eleven):
    assert walk(None, 1.5, 40).W[0] < -2
    np.testing.assert_allclose(eleven["path"], walk(Momentum(0.8), 1.5, 40).path)
    assert np.abs(eleven["path"][-1]).max() < 0.05


@pytest.mark.parametrize("beta", [0, 0.5, 0.9])
def test_11_the_largest_stable_step(beta):
    limit = 2 * (1 + beta)
    assert walk(Momentum(beta), 0.99 * limit, 2000).losses[-1] < 1e-6
    assert walk(Momentum(beta), 1.01 * limit, 2000).diverged


def test_11_the_penguins_race(eleven):
    descent, momentum, adam = map(np.array, eleven["results"]["Penguins"].values())
    assert [momentum.min(), adam.min()] == pytest.approx([descent.min() / 3] * 2, rel=0.25)
    assert (adam < 0.25).sum() > (momentum < 0.25).sum() > (descent < 0.25).sum()
    assert min(adam[0], adam[-1]) > 3 * adam.min()

    birds = eleven["birds"].standardised()
    assert np.ptp([min(losses) for losses in eleven["race"](birds, batch_size=342).values()]) < 1e-3


def test_11_the_clothes_race(eleven):
    descent, momentum, adam = eleven["results"]["Clothes"].values()
    assert np.ptp([min(descent), min(momentum), min(adam)]) < 0.02
    assert momentum[:5] == pytest.approx(descent[2:7], rel=0.03)  # two places are a factor of ten
    at = eleven["STEP_SIZES"].index(0.01)
    assert adam[at] < 0.8 * momentum[at] < 0.6 * descent[at]


def test_12_the_table_worked_by_hand(twelve):
    xor = Network(*(twelve[name] for name in Network._fields))
    loss, dW1, *_ = twelve["network_objective"](xor, [[2, -1]], [0], twelve["softmax_loss"], 0)
    assert loss == pytest.approx(np.log(2))
    np.testing.assert_allclose(dW1, [[2, -1], [0, 0]])


def test_12_a_zero_start_moves_only_the_last_bias(twelve):
    assert [name for name, array in twelve["stuck"]._asdict().items() if array.any()] == ["b2"]


def test_12_without_its_relu_the_boundary_is_straight_and_still_in_view(twelve):
    A1, a1, A2, a2 = (twelve[name] for name in ("A1", "a1", "A2", "a2"))
    X = np.random.default_rng(0).uniform(-4, 4, (500, 2))
    linear, bent = (X @ A1.T + a1) @ A2.T + a2, twelve["random_scores"](X)
    for scores, is_straight in [(linear, True), (bent, False)]:
        assert 0.05 < scores.argmax(axis=1).mean() < 0.95
        residual = np.linalg.lstsq(np.c_[X, np.ones(len(X))], scores, rcond=None)[1]
        assert np.allclose(residual, 0) == is_straight


def test_12_equal_units_stay_equal(twelve):
    equal = Network(*(np.full_like(array, 0.1) for array in twelve["start"]))
    X, y = twelve["spirals"].X, twelve["spirals"].y
    network = train_network(equal, X, y, **twelve["settings"]).network
    assert np.ptp(network.W1, axis=0).max() < 1e-6 and network.accuracy(X, y) < 0.6


def test_12_the_spirals_and_the_hill(twelve):
    X, y, losses = twelve["unseen"].X, twelve["unseen"].y, twelve["losses"]
    assert 0.45 < twelve["line"].accuracy(X, y) < 0.55 and twelve["network"].accuracy(X, y) > 0.98
    assert losses[0] == pytest.approx(losses[-1]) and losses[0] < 0.05 and max(losses) > 1


def test_12_the_clothes(twelve):
    linear, network = (
        [model.accuracy(*trial) for trial in twelve["trials"]]
        for model in (twelve["linear"], twelve["run"].network)
    )
    assert linear[0] < 0.92 and network[0] > 0.99
    assert 0 < network[1] - linear[1] < 0.03
    assert max(linear[2], network[2]) < 0.35
