"""What the momentum lab draws and says, and what lesson 11 says that it will."""

import json

import numpy as np
import pytest

from helpers.labs import momentum_lab
from helpers.valley import turn, valley


def at(preset="A narrow valley", **settings):
    lab = momentum_lab()
    lab.preset(preset)
    lab.set(**settings)
    return lab


def path(lab, name):
    return np.array([lab.scene.find(name).x, lab.scene.find(name).y])


def test_the_narrow_valley():
    lab = at()
    assert lab.result.arrivals == {"descent": 360, "momentum": 57, "Adam": 80}
    assert lab.readout.sentence == "First to arrive at the bottom: momentum, at step 57."
    assert np.diff(path(lab, "Adam"))[:, 0] == pytest.approx([0.1, -0.1])
    assert at(kappa=1000).result.arrivals["Adam"] == pytest.approx(80, abs=5)


def test_only_adam_notices_the_turn():
    straight, turned = at(), at("Turned by 45°")
    for name in ("descent", "momentum"):
        before, after = (np.transpose(lab.result.walks[name].path) for lab in (straight, turned))
        np.testing.assert_allclose(after, turn(45) @ before, atol=0.01)
        assert turned.result.arrivals[name] == straight.result.arrivals[name]
    assert turned.result.arrivals["Adam"] > 4 * straight.result.arrivals["Adam"]


@pytest.mark.parametrize(
    "preset, settings, words, arrived",
    [
        ("Adam crawls", {}, "Adam is at 4.4%", {"descent", "momentum"}),
        ("A round bowl", {}, "descent, at step 1.", {"descent", "momentum", "Adam"}),
        ("Too much momentum", {}, "Momentum is at 1.8%", {"descent", "Adam"}),
        (
            "Long steps",
            {},
            "Descent is stable only with a step size below 2.",
            {"momentum", "Adam"},
        ),
        ("Long steps", {"step_size": 1e300}, "with a step size below 3.6.", {"Adam"}),
        ("A round bowl", {"beta": 0}, "descent, momentum,", {"descent", "momentum", "Adam"}),
        ("A narrow valley", {"step": 60}, "Descent is at 4.1%", {"momentum"}),
        ("A narrow valley", {"step": 0}, "This is the start", set()),
        ("A narrow valley", {"start": (0, 0)}, "lowest point", {"descent", "momentum", "Adam"}),
    ],
)
def test_the_sentence_tells_what_happened(preset, settings, words, arrived):
    lab = at(preset, **settings)
    assert words in lab.readout.sentence and set(lab.result.arrivals) == arrived
    json.dumps(lab.state(), allow_nan=False)


def test_the_contours_and_the_tips_are_the_valleys_own():
    lab, f = at(kappa=25, angle=30, step=47), valley(25, 30)
    first_ring = lab.result.contours.T[:49]
    assert np.ptp([f(w)[0] for w in first_ring]) < 1e-12
    [tips] = [mark.tips for mark in lab.scene.panels[1].marks if mark.tips]
    for name in ("descent", "momentum", "Adam"):
        places = lab.result.walks[name].path
        assert tips[name] == pytest.approx([f(places[step])[0] for step in tips["step"]])
        assert tips[name][-1] == pytest.approx(f(path(lab, name)[:, -1])[0])


def test_a_drag_moves_the_start_and_the_call_keeps_it():
    lab = momentum_lab()
    lab.respond({"id": 1, "steps": [{"set": {"start": [[2, -1.5, 6]]}}]})
    assert path(lab, "momentum")[:, 0] == pytest.approx([2, -1.5])
    assert "start=(2.0, -1.5)" in lab.call
    for start in [(9, 0), (1, 2, 3), "left"]:
        with pytest.raises(ValueError, match="start must be"):
            momentum_lab(start=start)
