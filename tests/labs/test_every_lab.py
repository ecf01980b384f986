"""Drive every lab with the requests that its view sends. A numpy warning fails the test."""

import itertools
import json
import sys
from dataclasses import replace

import numpy as np
import pytest

from helpers import labs
from helpers.datasets import load_images
from helpers.labs.shell.lab import PREDICT

DRAGGABLE = ["compare_lab", "street_lab", "soft_margin_lab", "kernel_lab"]
REQUESTS = itertools.count()


@pytest.fixture(scope="module")
def images():
    data = load_images()[1].with_rows(slice(200))
    return replace(data, X=data.X - data.X.mean(axis=0))


@pytest.fixture(params=labs.__all__)
def make(request, images, monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "images", images, raising=False)
    given = [images] * 2 * (request.param == "image_lab")
    return lambda **settings: getattr(labs, request.param)(*given, **settings)


def ask(lab, **step):
    """The state that answers this step, which must be a healthy one."""
    lab.respond({"id": next(REQUESTS), "steps": [step]})
    state = json.loads(json.dumps(lab.state(), allow_nan=False))
    assert not state["failed"] and state["sentence"], state["sentence"]
    assert "nan" not in str(state["numbers"]).lower()
    return state


def ends(control):
    return {
        "slider": [
            stop[0] for stop in control.get("stops", [])[:1] + control.get("stops", [])[-1:]
        ],
        "menu": control.get("options"),
        "timeline": [0, 1, control.get("steps")],
        "switch": [True, False],
        "pin": [True, False],
    }.get(control["kind"], [])


def test_the_ends_of_every_control(make):
    lab = make()
    for control in lab.outline["controls"]:
        settings = []
        for value in ends(control):
            ask(lab, set={control["name"]: value})
            settings.append(str(lab._lab.settings))
        assert len(set(settings)) == len(settings)
        ask(lab, reset=True)


def test_the_corners_of_the_first_three_sliders(make):
    lab = make()
    sliders = [control for control in lab.outline["controls"] if control["kind"] == "slider"][:3]
    for corner in itertools.product(*map(ends, sliders)):
        ask(lab, set={slider["name"]: value for slider, value in zip(sliders, corner, strict=True)})


def test_every_preset_draws_another_picture_and_its_call_recreates_it(make, images):
    lab, pictures = make(), set()
    for name in lab.presets:
        lab.preset(name)
        state = lab.style.state
        assert state["preset"] == name
        pictures.add(str(state["scene"]))
        size = len(lab.style.get_state("state")["state"].encode())
        assert size < 20_000 or lab.name == "image_lab"
    assert len(pictures) == len(lab.presets) >= 3
    again = eval(lab.call, vars(labs) | {"images": images})
    assert repr(again) == repr(lab) and again.style.state["scene"] == state["scene"]


def test_a_still_can_be_saved_with_its_readouts_as_text(make, tmp_path):
    lab = make()
    lab.save(tmp_path / "slide.svg")
    assert " ".join(lab.readout.sentence.split()[:2]) in (tmp_path / "slide.svg").read_text("utf-8")


def test_under_a_prediction_the_sentence_waits_for_the_first_move(make):
    lab, usual = make(predict=True), make().state()
    assert repr(lab).endswith(PREDICT) and usual["sentence"] not in str(lab.state())
    lab.respond({"id": "a ping", "steps": [{}]})
    assert lab.state()["veiled"]
    state = ask(lab, set={})
    assert not state["veiled"] and state["sentence"] == usual["sentence"]


@pytest.mark.parametrize("name", ["scale_lab", "regularization_lab", "difference_lab", "nudge_lab"])
def test_under_a_prediction_the_curves_wait_too(name):
    def longest_curve(lab):
        return max(len(mark["x"]) for mark in lab.state()["scene"]["rows"][0][-1]["marks"])

    lab = getattr(labs, name)(predict=True)
    assert longest_curve(lab) <= 2
    lab.preset(next(iter(lab.presets)))
    assert longest_curve(lab) > 20


@pytest.mark.parametrize("name", DRAGGABLE)
def test_awkward_points_are_states_and_never_errors(name):
    lab, rng = getattr(labs, name)(), np.random.default_rng(0)
    for points in [[], [[0, 0, 1]], [[0, 0, 1], [1, 1, 1]]]:
        state = ask(lab, set={"points": points})
        assert "a point of each class" in state["sentence"]
        assert any(mark.get("editable") for mark in state["scene"]["rows"][0][0]["marks"])
    grids = [np.column_stack([rng.integers(-2, 3, (n, 2)), np.arange(n) % 2]) for n in range(2, 12)]
    for points in [[[1, 1, 0], [1, 1, 1]], *(grid.tolist() for grid in grids)]:
        ask(lab, set={"points": points})
        assert lab.result.points.X.tolist() == [point[:2] for point in points]
    assert eval(lab.call, vars(labs)).state()["scene"] == lab.state()["scene"]


@pytest.mark.parametrize("name", DRAGGABLE)
def test_the_axes_hold_still_under_a_drag_and_make_room_for_far_points(name):
    lab = getattr(labs, name)()
    x, y, rows = lab.scene.panels[0].x, lab.scene.panels[0].y, lab.settings["points"]
    lab.set(points=[*rows, [x.high, y.high, 1]])
    assert (lab.scene.panels[0].x, lab.scene.panels[0].y) == (x, y)
    lab.set(points=[*rows, [50, -30, 1]])
    assert lab.scene.panels[0].x.high >= 50 and lab.scene.panels[0].y.low <= -30


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("sgd_lab", {"batch_size": 0}, "batch_size must be a whole number"),
        ("sgd_lab", {"lam": -1}, "lam must not be negative"),
        ("sgd_lab", {"step_size": float("nan")}, "step_size must be a finite number"),
        ("sgd_lab", {"loss": "hinge"}, "loss must be one of"),
        ("sgd_lab", {"data": "iris"}, "data must be one of"),
        ("soft_margin_lab", {"C": 0}, "C must be positive"),
        ("kernel_lab", {"gamma": -1}, "gamma must be positive"),
        ("kernel_lab", {"degree": 2.5}, "degree must be a whole number"),
        ("street_lab", {"points": [[0, 0, 2]]}, "labels 0 and 1"),
    ],
)
def test_bad_settings(name, settings, message):
    with pytest.raises(ValueError, match=message):
        getattr(labs, name)(**settings)


@pytest.mark.parametrize("loss", ["SVM", "softmax", "squared SVM"])
@pytest.mark.parametrize("step_size", [1e3, 1e12, 1e300])
def test_a_huge_step_is_drawn_and_explained(loss, step_size):
    lab = labs.sgd_lab(loss=loss, step_size=step_size, lam=0.1)
    assert lab.readout.sentence.startswith("Diverging")
