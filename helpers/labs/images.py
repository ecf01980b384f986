"""Lesson 09: step size, λ and batch size against the templates, the curves and the accuracy."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers import checks
from helpers.checks import Array
from helpers.datasets import Dataset, as_images
from helpers.labs.shell import Choice, Lab, Readout, Slider, Switch, fixed, open_lab
from helpers.labs.shell.common import lam_slider, step_size_slider
from helpers.labs.shell.own_data import name_of
from helpers.labs.shell.training import curve_so_far, loss_axis
from helpers.labs.shell.verdicts import overfitting, penalty_factor, why_stopped
from helpers.linear import Classifier
from helpers.locale import say, say_names
from helpers.losses import LOSSES, Loss
from helpers.optimize import Run, schedule, train
from helpers.scenes import Axis, Line, Panel, Scene, shapes

STEPS, MOST_MEASURED = 600, 2000
CONTROLS = [
    step_size_slider(0.5, 1e-4, 100),
    lam_slider(0.001, 1e-5, 10),
    Slider("batch_size", "batch size", 128, [2**power for power in range(11)], check=checks.count),
    Choice("loss", "loss", "softmax", LOSSES),
    Switch("decay", "decay the step size", True),
]
PRESETS: dict[str, dict[str, Any]] = {
    "A good run": {},
    "Crawl": {"step_size": 0.0005},
    "Strong λ": {"lam": 0.3},
    "No λ, large steps": {"lam": 0, "step_size": 30},
    "Diverge": {"step_size": 20, "lam": 0.1},
}


class Result(NamedTuple):
    names: list[str]
    run: Run
    steps: list[int]
    curve: Array  # the objective at those steps
    accuracies: Array  # training and validation, in per cent
    sentence: str


def sample(data: Dataset) -> tuple[Array, Array]:
    """Enough examples to draw a curve from, however large the data is."""
    every = math.ceil(len(data.y) / MOST_MEASURED)
    return data.X[::every].copy(), data.y[::every]


def compute(training: Dataset, validation: Dataset, loss: Loss, **settings: Any) -> Result:
    run = train(training.X, training.y, loss=loss, steps=STEPS, **settings)
    parts = [sample(training), sample(validation)]
    (X, y), lam = parts[0], settings["lam"]
    models = [Classifier(W, b) for W, b in run.history.values()]
    with np.errstate(all="ignore"):
        scores = [m.scores(X).clip(-1e30, 1e30) for m in models]
        curve = np.array([loss(s, y)[0].mean() for s in scores]) + [
            lam * (m.W**2).sum() for m in models
        ]
        accuracies = np.array([[100 * m.accuracy(*part) for part in parts] for m in models])
    if run.diverged:
        step_size = schedule(settings["step_size"], STEPS, settings["decay"])[len(run.losses) - 1]
        said = f"{why_stopped(curve)} {penalty_factor(step_size, lam)}"
    else:
        ends = {"first": fixed(curve[0]), "last": fixed(curve[-1])}
        change = say("The loss went from {first} to {last} in {steps} steps.", steps=STEPS, **ends)
        said = f"{overfitting(*(100 - accuracies[-1].round()))} {change}"
    return Result(training.class_names, run, list(run.history), curve, accuracies, said.strip())


def draw(result: Result) -> Scene:
    names, run, steps, curve, accuracies, _ = result
    across = Axis(0, STEPS, say("step"))
    loss = Panel(across, loss_axis(0, 10, curve, run.losses, label=say("loss")))
    loss.add(Line(np.arange(len(run.losses)), run.losses, "faint", width=1, label=say("one batch")))
    loss.add(*curve_so_far(np.array(steps), curve, label=say("training loss")))
    accuracy = Panel(across, Axis(0, 100, say("accuracy (%)"), grid=True))
    tips = {
        say("step"): np.array(steps),
        say("training"): accuracies[:, 0],
        say("validation"): accuracies[:, 1],
    }
    accuracy.add(
        Line(steps, accuracies[:, 0], "first", dash="--", label=say("training accuracy")),
        Line(steps, accuracies[:, 1], "second", label=say("validation accuracy"), tips=tips),
    )
    gallery = list(map(shapes.picture, shapes.templates(run.W), say_names(names)))
    return Scene([loss, accuracy], gallery=gallery)


def describe(result: Result) -> Readout:
    training, validation = result.accuracies[-1]
    numbers = {say("loss"): fixed(result.curve[-1]), say("training accuracy"): f"{training:.0f}%"}
    return Readout(numbers | {say("validation accuracy"): f"{validation:.0f}%"}, result.sentence)


def image_lab(training: Dataset, validation: Dataset, **settings: Any) -> Lab:
    """Train on centred images. Settings: step_size, lam, batch_size, loss, decay."""
    as_images(training.X[:1])  # refuses data that is not images, before any training
    alt = say("Each row of W as an image, above the loss and the accuracy at each step.")
    parts = CONTROLS, PRESETS, partial(compute, training, validation), draw, describe, alt

    def given() -> str:
        return f"{name_of(training)}, {name_of(validation)}"

    note = say(
        "The curves and read-outs are measured on "
        "{some:,} training and {rest:,} validation images.",
        some=len(sample(training)[1]),
        rest=len(sample(validation)[1]),
    )
    return open_lab("image_lab", settings, *parts, slow=True, given=given, note=note)
