"""Every sentence about a run, against a second reading of the picture that the view is sent."""

import re
from functools import cache

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize

from helpers import labs
from helpers.labs.shell.verdicts import SENTENCES, verdict
from helpers.losses import softmax_loss, svm_loss
from helpers.scenes import Axis
from tests.labs.oracles import objective
from tests.labs.sampling import AWKWARD, numbers_in, wander

HEIGHT = 4000  # of a chart, in the view's units


def chart(lab):
    """The loss panel's marks by their labels, as heights on the page."""
    panels = lab.state()["scene"]["rows"][-1]
    panel = next(p for p in panels if p["title"].startswith("Loss") or p["y"]["label"] == "loss")
    lines = [mark for mark in panel["marks"] if mark["kind"] == "line"]
    return {mark.get("label", "all data"): mark for mark in lines}


def assert_in_view(lab):
    for label, line in chart(lab).items():
        values = line.get("tips", {}).get("loss") or [0] * len(line["y"])
        # An overflow has no place on any axis.
        pairs = zip(line["y"], values, strict=True)
        heights = [y for y, value in pairs if value is not None and value < 1e299 and y is not None]
        assert 0 <= min(heights, default=0) <= max(heights, default=0) <= HEIGHT, label


def judge(lab):
    """Check the sentence by the lesson's table, and return its word."""
    marks, sentence, settings = chart(lab), lab.readout.sentence, lab.settings
    y, losses = marks["all data"]["y"], marks["all data"]["tips"]["loss"]
    dotted = next((m["y"][0] for label, m in marks.items() if "lowest" in label), None)
    word = next((word for word in SENTENCES if sentence.startswith(f"{word}:")), None)
    step, last = lab.state()["controls"]["step"].values()
    assert len(y) == step + 1
    assert_in_view(lab)

    if factor := re.search(r"× λ = (\S+),", sentence):
        share = 1 - (step - 1) / lab.controls["step"].default * settings["decay"]
        true = 1 - 2 * settings["step_size"] * share * settings.get("lam", 0.05)
        assert numbers_in(factor[1]) == approx([true], abs=0.006, rel=0.05) and true < -0.999
    if step < last:
        assert word is None
        if step:
            assert (np.diff(y) > 0).sum() <= numbers_in(sentence)[0] <= (np.diff(y) >= 0).sum()
        return "so far"

    end, late = y[len(y) - len(y) // 4 - 1 :], y[len(y) - len(y) // 2 :]
    if word not in (None, "Diverging"):
        jump = max(b - a for k, a in enumerate(end) for b in end[k:])
        floor = min(y) if dotted is None else dotted
        zigzags = all(
            (b - a) * (c - b) <= 0 for a, b, c in zip(end, end[1:], end[2:], strict=False)
        )
        assert {
            "Converging": dotted is not None
            and end[-1] - floor < 0.021 * HEIGHT > jump
            and y[0] > y[-1],
            "Still falling": jump < 0.021 * HEIGHT
            and late[0] > end[-1] + 0.009 * HEIGHT
            and max(y) < y[0] + 0.021 * HEIGHT,
            "Flat": max(late) - min(late) < 0.011 * HEIGHT,
            "Noisy": jump > 0.019 * HEIGHT and max(end) < floor + 0.67 * (y[0] - floor),
            "Oscillating": jump > 0.019 * HEIGHT
            and (zigzags or max(end) > floor + 0.66 * (y[0] - floor)),
        }[word], (sentence, settings)
    if word == "Diverging":
        keeps_climbing = y[-1] > y[0] + 0.019 * HEIGHT and y[-1] >= max(y[: len(y) // 2])
        assert keeps_climbing or losses[-1] > 0.99e6 * losses[0], settings
    elif word in ("Noisy", "Oscillating", "Flat"):
        shown = losses[-len(end) :]
        assert numbers_in(sentence)[1:3] == approx([min(shown), max(shown)], rel=0.06, abs=1e-3)
    return word


@cache
def least_found(data, loss, lam):
    """What scipy reaches. It can stall a little above the hinge's minimum, and never go below."""
    K, mean, spread = len(data.class_names), data.X.mean(axis=0), data.X.std(axis=0)

    def f(theta):
        W = theta[K:].reshape(K, 2) / spread
        return objective(W, theta[:K] - W @ mean, data, loss, lam)

    return minimize(f, np.zeros(3 * K), method="SLSQP", options={"ftol": 1e-10}).fun


DENSITIES = [60, pytest.param(2500, marks=pytest.mark.slow)]


@pytest.mark.parametrize("times", DENSITIES)
@pytest.mark.parametrize("make", [labs.sgd_lab, labs.path_lab])
def test_a_verdict_is_true_of_the_drawn_curve(make, times):
    lab, words = make(), set()
    for _ in wander(lab, times):
        words.add(judge(lab))
        lab.set(step=lab.controls["step"].default)
        words.add(judge(lab))
    assert words >= {*SENTENCES, "so far"} - {None, "Flat"}


def test_the_dotted_line_is_the_minimum():
    lab = labs.sgd_lab()
    for _ in wander(lab, 25):
        least = least_found(lab.result.data, lab.settings["loss"], lab.settings["lam"])
        assert lab.scene.find("lowest").y[0] == approx(least, abs=2e-3)


def counts_itself(scores, y):
    return svm_loss(scores, y)[0] + 1, svm_loss(scores, y)[1]


def uphill(scores, y):
    return svm_loss(scores, y)[0], -svm_loss(scores, y)[1]


def negative(scores, y):
    return tuple(-part for part in softmax_loss(scores, y))


def unstable(scores, y):
    p = np.exp(scores) / np.exp(scores).sum(axis=1, keepdims=True)
    return -np.log(p[range(len(y)), y]), p - np.eye(p.shape[1])[y]


def zero_over_zero(scores, y):
    terms = np.maximum(0, scores - scores[range(len(y)), y][:, None] + 1)
    slopes = terms / terms
    slopes[range(len(y)), y] -= slopes.sum(axis=1)
    return terms.sum(axis=1) - 1, slopes


@pytest.mark.parametrize("times", [6, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("loss", [counts_itself, uphill, negative, unstable, zero_over_zero])
def test_with_a_loss_of_the_readers(loss, times):
    lab = labs.sgd_lab(loss=loss)
    for sentence in wander(lab, times, leave=["loss", "step"]):
        judge(lab)
        assert ("NaN" in sentence) <= (loss in (unstable, zero_over_zero, negative))


@pytest.mark.parametrize("times", [4, pytest.param(100, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", AWKWARD)
def test_with_awkward_data(name, times):
    lab = labs.sgd_lab(data=AWKWARD[name])
    for _ in wander(lab, times, leave=["step"]):
        judge(lab)


@pytest.mark.parametrize(
    ("settings", "word"),
    [
        ({"loss": "softmax"}, "Converging"),
        ({"batch_size": 4}, "Noisy"),
        ({"loss": counts_itself}, "Flat"),
        ({"loss": uphill}, "Diverging"),
        ({"lam": 0.1, "step_size": 10}, "Diverging"),
        ({"lam": 0.1, "step_size": 8}, "Oscillating"),
        ({"lam": 0, "step_size": 100, "batch_size": 1, "decay": True}, None),
        ({"data": "penguins in mm"}, "Oscillating"),
        ({"data": "penguins in mm", "step_size": 1e-4}, "Still falling"),
    ],
)
def test_runs_that_are_easily_misjudged(settings, word):
    assert judge(labs.sgd_lab(**settings)) == word


def test_play_changes_the_sentence_only_at_the_end_and_never_the_axis():
    lab = labs.sgd_lab()
    for preset in ("Converge", "Oscillate"):
        lab.preset(preset)
        axis, shapes = lab.scene.panels[0].y, []
        for step in range(1, 200, 3):
            lab.set(step=step)
            shapes.append(re.sub(r"\d+", "", lab.readout.sentence))
            assert lab.scene.panels[0].y == axis
        assert len(set(shapes)) == 1


def test_the_penalty_is_blamed_only_while_the_decaying_step_is_too_long():
    lab = labs.sgd_lab(lam=0.1, step_size=12, decay=True)
    blamed = [t for t in range(1, 70) if lab.set(step=t) or "flips" in lab.readout.sentence]
    assert blamed == list(range(1, 35))  # 12 × (1 − 33/200) = 10.02


@pytest.mark.parametrize("step_size", [0.3, 1e-4])
def test_a_nan_in_the_gradient_is_named_however_small_the_step(step_size):
    sentence = labs.sgd_lab(loss=zero_over_zero, step_size=step_size).readout.sentence
    assert "gradient holds NaN" in sentence and "Diverging" not in sentence


@pytest.mark.parametrize(
    ("curve", "word"),
    [
        (0.3 + 2 * 0.9 ** np.arange(200), "Converging"),
        (np.linspace(2, 1, 200), "Still falling"),
        (np.full(200, 2.0), "Flat"),
        (np.linspace(2, 20, 200), "Diverging"),
        (np.r_[2, np.resize([0.4, 0.6], 199)], "Oscillating"),
        (np.r_[2, np.resize([0.4, 0.5, 0.6], 199)], "Noisy"),
        (np.r_[2, np.resize([0.4, 0.5, 2], 199)], "Oscillating"),
        (np.r_[np.linspace(2, 0.8, 150), np.linspace(0.8, 0.88, 50)], None),
    ],
)
def test_each_word_on_a_curve_of_its_shape(curve, word):
    assert verdict(curve, Axis(0, 100, scale="symlog"), lowest=0.3) == word


@pytest.mark.parametrize("make", [labs.momentum_lab, labs.network_lab])
def test_the_other_runs_keep_their_whole_curves_in_view(make):
    lab = make()
    for _ in wander(lab, 20):
        for line in lab.state()["scene"]["rows"][0][make is labs.momentum_lab]["marks"]:
            assert 0 <= min(line["y"], default=0) <= max(line["y"], default=0) <= HEIGHT


def test_the_momentum_labs_sentence_is_about_the_ends_of_its_curves():
    lab = labs.momentum_lab()
    assert "Momentum is at 0.027%" in labs.momentum_lab(kappa=1000).readout.sentence
    for sentence in wander(lab, 60):
        [tips] = [mark.tips for mark in lab.scene.panels[1].marks if mark.tips]
        for name in ("descent", "momentum", "Adam"):
            said = re.search(rf"{name.capitalize()} is (at (\S+)%|stable|no lower)", sentence)
            assert bool(said) == (name not in lab.result.arrivals) or not lab.result.step
            if said and said[2]:
                share = 100 * tips[name][-1] / tips[name][0]
                assert numbers_in(said[2]) == approx([share], rel=0.05)
            elif said:
                assert lab.result.walks[name].diverged or tips[name][-1] >= tips[name][0]
