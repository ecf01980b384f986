"""The reader's data and the reader's functions, in the labs."""

import inspect
import re
import sys
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from helpers import labs
from helpers.datasets import Dataset, load_images, penguins
from helpers.exercises import load
from helpers.linear import objective
from helpers.losses import softmax_loss, svm_loss

TAKE_DATA = [
    name for name in labs.__all__ if "data" in inspect.signature(getattr(labs, name)).parameters
]
BIRDS = replace(
    penguins(),
    feature_names=["부리", "$a_$", "<b>c</b>", "d"],
    class_names=["아델리", "None", "$\\"],
)


@pytest.fixture
def notebook(monkeypatch):
    """Give a value a name, as a cell would."""
    return partial(monkeypatch.setattr, sys.modules["__main__"], raising=False)


@pytest.mark.parametrize("name", TAKE_DATA)
def test_any_two_named_features_in_any_script(name, notebook, tmp_path):
    notebook("birds", BIRDS)
    lab = getattr(labs, name)(data=BIRDS, features=("$a_$", "부리"))
    panels = [*lab.scene.gallery, *lab.scene.panels]
    assert ("$a_$", "부리") in [(panel.x.label, panel.y.label) for panel in panels]
    assert [entry["label"] for entry in lab.state()["scene"]["key"][:2]] == ["아델리", "None"]
    assert repr(eval(lab.call, vars(labs) | {"birds": BIRDS})) == repr(lab)
    lab.save(tmp_path / "slide.svg")
    assert all(
        word in (tmp_path / "slide.svg").read_text("utf-8") for word in ("부리", "아델리", "$a_$")
    )


def test_a_call_that_cannot_name_its_data_cannot_be_run(notebook):
    notebook("birds", BIRDS)
    lab = labs.sgd_lab(data=BIRDS, features=(0, 1))
    notebook("birds", BIRDS.with_rows(slice(50)))
    with pytest.raises(SyntaxError):
        eval(lab.call)


def test_the_call_keeps_the_axes_after_an_outlier_is_deleted(notebook):
    notebook("birds", far := replace(BIRDS, X=np.vstack([BIRDS.X[0] * 3, BIRDS.X[1:]])))
    lab = labs.soft_margin_lab(data=far, features=(0, 1))
    lab.set(points=lab.settings["points"][1:])
    assert eval(lab.call, vars(labs) | {"birds": far}).state()["scene"] == lab.state()["scene"]


def test_a_large_set_is_sampled_and_says_so():
    lab = labs.sgd_lab(data=load_images()[0], features=("pixel 14,14", "pixel 4,14"))
    assert len(lab.result.data.y) == 400 and "a random 400 of 6,000" in lab.state()["note"]


@pytest.mark.parametrize("name", TAKE_DATA)
def test_a_rare_class_survives_the_sampling(name):
    y = (np.arange(5000) < 15).astype(int)
    X = np.random.default_rng(0).normal(size=(5000, 2)) + 2 * y[:, None]
    lab = getattr(labs, name)(data=Dataset(X, y, ["a", "b"], ["no", "yes"]))
    assert getattr(lab.result[0], "shown", lab.result[0]).y.sum() >= 7


def test_more_than_two_features_must_be_chosen_from():
    with pytest.raises(ValueError, match="features must name two.*bill length"):
        labs.street_lab(data=penguins())


@pytest.mark.parametrize(
    ("own", "ours"),
    [
        (load("svm_objective").solution, "SVM"),
        (load("softmax_objective").solution, "softmax"),
        (lambda scores, y: softmax_loss(scores, y), "softmax"),
    ],
)
def test_a_right_function_trains_exactly_as_ours_does(own, ours):
    curves = [labs.sgd_lab(loss=loss, lam=0.05).result.training.curve for loss in (own, ours)]
    np.testing.assert_allclose(*curves)


@pytest.mark.parametrize("mistake", load("svm_objective").mistakes[::3], ids=lambda m: m.name)
def test_a_mistake_is_drawn_or_explained(mistake):
    state = labs.sgd_lab(loss=mistake.function).state()
    assert not state["failed"] and re.search("Your|NaN", state["sentence"])


def test_the_wrong_sign_climbs_and_nan_is_explained():
    def uphill(scores, y):
        return svm_loss(scores, y)[0], -svm_loss(scores, y)[1]

    sentence = labs.sgd_lab(loss=uphill).readout.sentence
    assert sentence.startswith("Diverging") and "fails a gradient check" in sentence
    assert "NaN" in labs.sgd_lab(loss=lambda s, y: (y * np.nan, s)).readout.sentence


def test_a_right_gradient_is_not_blamed_for_a_slow_run():
    sentence = labs.sgd_lab(loss=load("svm_objective").solution, step_size=0.003).readout.sentence
    assert sentence.startswith("Still falling") and "passes a gradient check" in sentence


def test_a_loss_that_is_always_zero_has_not_converged():
    sentence = labs.sgd_lab(loss=lambda scores, y: (0.0 * y, 0 * scores)).readout.sentence
    assert sentence.startswith("Flat") and "0 even at W = 0" in sentence


def test_a_mended_helper_gives_a_new_run():
    sign = [-1]

    def mine(scores, y):
        return svm_loss(scores, y)[0], sign[0] * svm_loss(scores, y)[1]

    assert labs.sgd_lab(loss=mine).readout.sentence.startswith("Diverging")
    sign[0] = 1
    assert labs.sgd_lab(loss=mine).readout.sentence.startswith("Converging")


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda W, X, y, lam: None, "returns nothing yet"),
        (lambda W, X, y, lam: (0.0, W.T), "Your dW must have the shape (3, 2), but has (2, 3)."),
        (lambda W, X, y, lam: 0.0, "must return two things"),
        (lambda W, X, y, lam: (0.0, None), "gives no dW yet"),
        (lambda W, X, y, lam: (y * 1.0, W), "Your loss must be one number"),
        (lambda scores, y: (y, "a"), "Your dscores must be numbers"),
        (lambda W, X, y, lam: W @ y, "W @ y"),
        (lambda W: 0, "loss must be"),
    ],
)
def test_an_unfinished_function_gets_a_sentence_and_the_menu_still_works(function, words):
    lab = labs.sgd_lab(loss=function)
    assert words in lab.readout.sentence
    lab.set(loss="SVM")
    assert lab.readout.sentence.startswith("Converging")


def test_the_curve_and_the_ringed_batch_are_those_of_the_step_shown():
    data, training, _, _, model, batch, *_ = labs.sgd_lab(step=17, batch_size=4, lam=0.1).result
    assert training.curve[17] == pytest.approx(
        objective(model.W, model.b, data.X, data.y, svm_loss, 0.1)[0]
    )
    W, b = training.run.history[16]
    rows = [np.flatnonzero((point == data.X).all(axis=1))[0] for point in batch]
    dW = objective(W, b, batch, data.y[rows], svm_loss, 0.1)[1]
    np.testing.assert_allclose(model.W, W - 0.3 * dW)


@pytest.mark.parametrize("mine", ["SVM", load("svm_objective").solution])
def test_the_call_keeps_a_pinned_run_that_used_another_loss(mine, notebook):
    notebook("mine", mine)
    lab = labs.sgd_lab(loss=mine, pinned={"batch_size": "all"})
    lab.set(loss="softmax")
    assert eval(lab.call, vars(labs) | {"mine": mine}).settings == lab.settings


def test_the_readers_pin_outlasts_the_presets_and_a_presets_pin_does_not():
    lab = labs.sgd_lab(step_size=2)
    lab.respond(
        {"id": 1, "steps": [{"set": {"pinned": True}}, {"preset": "Diverge"}, {"preset": "Crawl"}]}
    )
    assert lab.state()["note"].startswith("Pinned: step size 2,")
    lab.respond({"id": 2, "steps": [{"preset": "Decay"}]})
    assert lab.state()["note"].startswith("Pinned: step size 0.3,")
    lab.preset("Crawl")
    assert lab.result.pinned is None


def test_a_pinned_run_is_described_as_its_controls_show_it():
    note = labs.sgd_lab(pinned={"batch_size": "all"}).state()["note"]
    assert "batch size all," in note and note.endswith("decay the step size: off.")
