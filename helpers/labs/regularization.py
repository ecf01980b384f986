"""Lesson 02: λ and the penalty against the boundary, the weights and both errors."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.converge import fit
from helpers.datasets import Dataset, toy
from helpers.labs.shell import Choice, Lab, Readout, Slider, ladder, open_lab
from helpers.labs.shell.own_data import Names, source
from helpers.linear import Classifier, polynomial_features
from helpers.locale import say, say_names
from helpers.losses import squared_svm_loss
from helpers.scenes import Axis, Dots, Line, Panel, Scene, shapes

TRAINING, VALIDATION = toy.moons(30, noise=0.65, seed=11), toy.moons(400, noise=0.65, seed=100)
LAMS = ladder(1e-5, 50, rungs=(1, 2, 5))
PRESETS: dict[str, dict[str, Any]] = {
    "Overfit": {},
    "About right": {"lam": 0.02},
    "Underfit": {"lam": 50},
    "L1: a few weights": {"lam": 0.02, "penalty": "L1"},
    "L1: none left": {"lam": 2, "penalty": "L1"},
}
CONTROLS = [
    Slider("lam", "λ", 1e-5, LAMS),
    Choice("penalty", "penalty", "L2", {"L2": "L2", "L1": "L1"}),
]
Split = tuple[Dataset, Dataset]


class Result(NamedTuple):
    training: Dataset
    lam: float
    model: Classifier
    errors: Array  # training and validation, in per cent
    curves: Array  # the same, at each of LAMS


def expand(X: Array) -> Array:
    return polynomial_features(X / 2.5, degree=6)  # near 1, so that no power dwarfs the others


def fitted(data: Split, lam: float, penalty: str, start: Classifier | None) -> Classifier:
    X, y = expand(data[0].X), data[0].y
    return fit(X, y, loss=squared_svm_loss, lam=lam, penalty=penalty, start=start)


def errors(model: Classifier, data: Split) -> Array:
    return np.array([100 - 100 * model.accuracy(expand(part.X), part.y) for part in data])


@lru_cache(maxsize=8)
def path(data: Split, penalty: str) -> tuple[dict[float, Classifier], Array]:
    """The model and its errors at every λ. Each fit starts from the one at the next larger λ."""
    models, model = {}, None
    for lam in reversed(LAMS):
        models[lam] = model = fitted(data, lam, penalty, model)
    return models, np.array([errors(models[lam], data) for lam in LAMS])


def compute(data: Split, lam: float, penalty: str) -> Result:
    models, curves = path(data, penalty)
    model = models.get(lam) or fitted(data, lam, penalty, models[LAMS[np.searchsorted(LAMS, lam)]])
    return Result(data[0], lam, model, errors(model, data), curves)


def draw(result: Result) -> Scene:
    data, lam, model, errors, curves = result
    w, b = model.W[1] - model.W[0], model.b[1] - model.b[0]
    boundary = shapes.plane(data, title=say("The training points"), share=1.35)
    boundary.add(*shapes.Surface(boundary, lambda X: expand(X) @ w + b).regions())
    boundary.add(shapes.points(data.X, data.y, tips={say("score"): expand(data.X) @ w + b}))

    terms = Axis(-0.5, 27.5, "x₁, x₂, x₁², … x₂⁶", ticks=[])
    sizes = Axis(-30, 30, scale="symlog", ticks=[-10, -1, 0, 1, 10]).holding(w)
    weights, tops = (
        Panel(terms, sizes, say("The weights"), share=0.8),
        np.c_[np.arange(27) + 0.5, w],
    )
    weights.add(shapes.segments(tops * [1, 0], tops, "ink", width=3))
    weights.add(Dots(*tops.T, size=0, tips={say("weight"): w}))
    weights.add(
        Dots(tops[w == 0, 0], w[w == 0], "muted", shape="x", size=4, label=say("exactly zero"))
    )

    lams = Axis(LAMS[0] / 2, LAMS[-1] * 2, "λ", scale="log", ticks=[1e-4, 0.01, 1])
    error = Panel(lams, Axis(-1.5, 53).holding(curves, errors), say("Error (%)"))
    tips = {"λ": np.array(LAMS), say("training"): curves[:, 0], say("validation"): curves[:, 1]}
    error.add(
        Line(LAMS, curves[:, 0], "first", dash="--", label=say("training"), secret=True),
        Line(LAMS, curves[:, 1], "second", label=say("validation"), tips=tips, secret=True),
        shapes.cursor(error, lam),
        Dots([lam, lam], errors, size=7),
    )
    return Scene([boundary, weights, error], data.class_names)


def describe(result: Result) -> Readout:
    (training, validation), W = result.errors, result.model.W
    best = result.curves[:, 1].argmin()
    numbers = {
        say("training error"): f"{training:.0f}%",
        say("validation error"): f"{validation:.0f}%",
    }
    used = np.count_nonzero(W[1] - W[0])
    numbers[say("weights that are not zero")] = say(
        "{count} of {total}", count=used, total=W.shape[1]
    )
    predicted = {*result.model.predict(expand(result.training.X))}
    if not W.any():
        sentence = say("Every weight is zero, so one class is predicted everywhere.")
    elif len(predicted) == 1:  # a rare class can hide behind a low error
        name = say_names(result.training.class_names)[min(predicted)]
        sentence = say("It calls every training point “{name}”.", name=name)
    elif validation <= result.curves[best, 1] + 2:
        sentence = say("About right: the validation error is within 2 points of its lowest.")
    elif result.lam < LAMS[best]:
        sentence = say(
            "Overfitting: a larger λ would do better on points that the model has not seen."
        )
    else:
        sentence = say(
            "Underfitting: a smaller λ would do better on points that the model has not seen."
        )
    return Readout(numbers, sentence)


def regularization_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: lam, penalty ("L2" or "L1"). Half of the reader's data is for validation."""
    points = source(TRAINING, data, features, classes)
    split = points.data.split(0.5) if points.theirs else (TRAINING, VALIDATION)
    alt = say(
        "A curved boundary, its 27 weights, and the training and validation errors against λ."
    )
    parts = CONTROLS, points.presets(PRESETS), partial(compute, split), draw, describe, alt
    return open_lab("regularization_lab", settings, *parts, **points.options())
