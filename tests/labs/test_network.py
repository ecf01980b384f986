"""What the network lab draws and says, and what lesson 12 says that it will."""

import json

import numpy as np
import pytest
from matplotlib.path import Path

from helpers.labs import network_lab
from helpers.labs.network import DATA, full_loss
from helpers.momentum import Momentum
from helpers.network import train_network
from helpers.scenes import Area


def at(preset="Sixteen units", **settings):
    lab = network_lab()
    lab.preset(preset)
    lab.set(**settings)
    return lab


def accuracy(lab):
    return lab.result.network.accuracy(DATA.X, DATA.y)


def lines(lab, label):
    return [mark for mark in lab.scene.panels[1].marks if mark.label == label and len(mark.x)]


def test_each_line_is_where_its_unit_switches():
    lab = at("Three units", step=123)
    W1, b1, _, _ = lab.result.run.history[123]
    for w, b, line in zip(W1, b1, lines(lab, "a unit's line"), strict=True):
        assert w @ [line.x, line.y] + b == pytest.approx([0, 0], abs=1e-9)
    assert lab.scene.find("all data").y[-1] == full_loss(lab.result.run.history[123], 1e-4)


def test_the_regions_hold_the_points_that_the_sentence_counts():
    lab, inside = at("Three units"), 0
    for k, area in enumerate(m for m in lab.scene.panels[1].marks if isinstance(m, Area)):
        rings = np.split(np.c_[area.x, area.y], np.flatnonzero(np.isnan(area.x)) + 1)[:-1]
        inside += sum(Path(ring[:-1]).contains_points(DATA.X[DATA.y == k]).sum() for ring in rings)
    right = round(300 * accuracy(lab))
    assert f"gets {right} of the 300" in lab.readout.sentence and abs(inside - right) <= 3


def test_one_unit_is_like_a_line_and_sixteen_succeed_from_every_seed():
    assert accuracy(at("One unit")) < 0.55
    assert min(accuracy(at(seed=seed)) for seed in range(10)) > 0.98


def test_two_seeds_stay_apart_however_long_they_train():
    losses = []
    for preset in ("Three units", "Another seed"):
        start = at(preset).result.network
        run = train_network(start, DATA.X, DATA.y, batch_size=300, steps=2000, rule=Momentum())
        losses.append(run.losses[-1])
        assert run.losses[-1] == pytest.approx(run.losses[0], abs=0.02)
    assert losses[1] > losses[0] + 0.15


def test_a_strong_penalty_shrinks_units_and_long_steps_kill_them():
    strong, long = at("Strong λ"), at("Steps too long")
    shrunk, dead = strong.result.shrunk.sum(), long.result.dead.sum()
    assert shrunk >= 6 and f"almost nothing: {shrunk} of 16" in strong.readout.sentence
    assert len(lines(strong, "a unit's line")) <= 16 - shrunk and accuracy(strong) < 0.6
    assert dead >= 8 and f"every point: {dead} of 16" in long.readout.sentence
    assert len(lines(long, "a unit's line")) == 16 - dead


@pytest.mark.parametrize("step_size", [10, 1e12, 1e300])
def test_divergence_is_drawn_and_explained(step_size):
    lab = at(step_size=step_size, lam=1)
    assert lab.readout.sentence.startswith("Diverging")
    json.dumps(lab.state(), allow_nan=False)


def test_the_most_units_can_be_scrubbed_and_more_are_refused():
    assert at(units=100, step=151).readout.numbers["step"] == "151"
    for settings in [{"units": 101}, {"units": 2.5}, {"seed": -1}]:
        with pytest.raises(ValueError, match="must be"):
            network_lab(**settings)
