"""Lesson 01: set W and b by hand, and try to beat the optimiser."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.datasets import Dataset, toy
from helpers.labs.shell import Lab, Readout, Slider, evenly, fixed, open_lab
from helpers.labs.shell.own_data import Names, source
from helpers.linear import Classifier
from helpers.locale import say
from helpers.losses import svm_loss
from helpers.optimize import train
from helpers.scenes import Axis, Dots, Panel, Scene, shapes
from helpers.scenes.colours import SYMBOLS

DATA = toy.blobs(30, noise=0.85, seed=0)
PARTS = {"w{}1": "{} on x₁", "w{}2": "{} on x₂", "b{}": "{} bias"}


class Result(NamedTuple):
    data: Dataset
    model: Classifier
    losses: Array
    to_beat: float


@lru_cache(maxsize=4)
def optimiser(data: Dataset) -> Classifier:
    """Stopped early, so that a patient reader can win."""
    run = train(data.X, data.y, loss=svm_loss, lam=0, step_size=0.1, batch_size=1000, steps=20)
    return Classifier(run.W.round(1), run.b.round(1))


def as_settings(rows: Any) -> dict[str, float]:
    """Name each number in rows of (weight on x₁, weight on x₂, bias)."""
    pairs = ((k, zip(PARTS, row, strict=True)) for k, row in enumerate(rows))
    return {part.format(k): float(value) for k, row in pairs for part, value in row}


def compute(data: Dataset, **sliders: float) -> Result:
    rows = np.reshape(list(sliders.values()), (-1, 3))
    model = Classifier(rows[:, :2], rows[:, 2])
    losses, theirs = (svm_loss(m.scores(data.X), data.y)[0] for m in (model, optimiser(data)))
    return Result(data, model, losses.round(9), theirs.mean())


def draw(result: Result) -> Scene:
    data, model, losses, to_beat = result
    left = shapes.plane(data, 1.2, say("Which class scores highest"))
    names = (say("{symbol} scores", symbol=symbol) for symbol in SYMBOLS)
    scores = dict(zip(names, model.scores(data.X).T, strict=False))
    left.add(*shapes.regions(left, model.W, model.b))
    left.add(shapes.points(data.X, data.y, tips=scores | {say("loss"): losses}))
    left.add(shapes.rings(data.X[losses > 0], "alert", label=say("has a loss")))

    N, order = len(losses), np.argsort(data.y, kind="stable")
    axes = Axis(-1, N, say("the points, class by class"), ticks=[]), Axis(-0.3, 8.3, say("loss"))
    right, tops = Panel(*axes, say("Each point's loss"), share=1.3), np.c_[range(N), losses[order]]
    right.add(
        shapes.segments(tops * [1, 0], tops, "alert", width=1.2),
        shapes.points(tops, data.y[order], tips={say("loss"): losses[order]}),
        shapes.level(right, to_beat, "muted", dash="--", label=say("the optimiser's mean")),
        shapes.level(right, losses.mean(), label=say("your mean")),
        Dots(N, losses.mean(), size=5),
    )
    return Scene([left, right], data.class_names)


def describe(result: Result) -> Readout:
    data, model, losses, to_beat = result
    wrong = (model.predict(data.X) != data.y).sum()
    numbers = {
        say("your mean loss"): fixed(losses.mean(), 3),
        say("the optimiser's"): fixed(to_beat, 3),
    }
    numbers[say("misclassified")] = say("{count} of {total}", count=wrong, total=len(losses))
    numbers[say("with a loss")] = f"{sum(losses > 0)}"
    lead = round(to_beat - losses.mean(), 6)
    if not model.W.any() and not model.b.any():
        said = say("Every score is 0, so every point pays K − 1 = {loss}.", loss=len(model.W) - 1)
        return Readout(numbers, said)
    if lead == 0:
        return Readout(numbers, say("You are level with the optimiser. Can one slider do better?"))
    return Readout(
        numbers, say("You beat the optimiser.") if lead > 0 else say("The optimiser is ahead.")
    )


def weights_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings for class k: wk1, wk2 and bk, as in w01=0.5 or b2=-1."""
    points = source(DATA, data, features, classes, most=3)
    K = len(points.data.class_names)
    start = as_settings([[-0.5, 0, 0], [0.5, 0, 0], [0, 0.2, -0.5]][:K])
    labels = [label.format(marker) for marker in SYMBOLS[:K] for label in PARTS.values()]
    sliders = [
        Slider(name, label, value, evenly(-3, 3, 0.1))
        for (name, value), label in zip(start.items(), labels, strict=True)
    ]
    best = optimiser(DATA)
    presets = {
        "All zero": as_settings(np.zeros((3, 3))),
        "Right regions, timid scores": as_settings([[-0.1, -0.1, 0], [0.1, -0.1, 0], [0, 0.1, 0]]),
        "The optimiser's answer": as_settings(np.column_stack([best.W, best.b])),
    }
    alt = say("Points on coloured decision regions, beside a chart of each point's loss.")
    parts = sliders, points.presets(presets), partial(compute, points.data), draw, describe, alt
    return open_lab("weights_lab", settings, *parts, **points.options())
