"""Lesson 08: a kernel SVM on draggable points, with held-out points beside them."""

import math
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers import checks, kernels
from helpers.datasets import Dataset, toy
from helpers.labs.shell import Choice, Lab, Points, Readout, Slider, ladder, open_lab
from helpers.labs.shell.common import SIGNS, board, c_slider, solve
from helpers.labs.shell.own_data import Names, source
from helpers.labs.shell.verdicts import overfitting
from helpers.locale import phrase, say, say_names
from helpers.scenes import Dots, Scene, shapes
from helpers.svm import SVM

SOURCES: dict[str, Any] = {
    "moons": partial(toy.moons, noise=0.45),
    "XOR": toy.xor,
    "rings": toy.rings,
    "noisy labels": toy.noisy_labels,
}
TRAINING = {name: replace(make(60), class_names=SIGNS) for name, make in SOURCES.items()}
HELD_OUT = {name: make(300, seed=1) for name, make in SOURCES.items()}


def case(name: str, **settings: Any) -> dict[str, Any]:
    return {"points": TRAINING[name], "held_out": name, **settings}


PRESETS = {
    "Moons": case("moons"),
    "XOR": case("XOR", kernel="polynomial", degree=2),
    "Rings": case("rings", gamma=0.2),
    "Noisy labels, hard": case("noisy labels", gamma=0.1, C=math.inf),
    "Noisy labels, soft": case("noisy labels", gamma=0.1, C=1),
    "γ too large": case("moons", gamma=100),
}
KERNELS = {name: name for name in ("RBF", "polynomial", "linear")}
NO_HARD_MARGIN = phrase("No hard margin was found with this kernel.")


class Result(NamedTuple):
    points: Dataset
    held_out: Dataset
    svm: SVM | str


def compute(
    kernel: str, gamma: float, degree: int, C: float, points: Dataset, held_out: Dataset
) -> Result:
    made = {"RBF": kernels.rbf(gamma), "polynomial": kernels.polynomial(degree), "linear": None}
    svm = solve(points, say(NO_HARD_MARGIN), say("Choose a finite C."), C, made[kernel])
    return Result(points, held_out, svm)


def draw(start: Dataset, result: Result) -> Scene:
    points, held_out, svm = result
    both = replace(start, X=np.vstack([start.X, held_out.X]))
    panels = [
        board(both, points, 1.35, title)
        for title in (say("Training points"), say("Held-out points"))
    ]
    tips: list[dict[str, Any]] = [{}, {}]
    if isinstance(svm, SVM):
        surface = shapes.Surface(panels[0], svm.decision, cells=64)
        regions = surface.regions()
        for panel, data, its in zip(panels, [points, held_out], tips, strict=True):
            its["f(x)"] = svm.decision(data.X)
            wrong = data.X[(its["f(x)"] >= 0) != data.y]
            panel.add(*regions, Dots(*wrong.T, shape="x", size=6, label=say("wrong")))
        tips[0]["α"] = svm.alpha
        # With nearly every point on a kerb, the kerbs would only blot the picture.
        kerbs = [-1, 1] if len(svm.support) < 0.8 * len(points.y) else []
        panels[0].add(surface.contours(kerbs, dash="--", width=0.9, label="f = ±1"))
        panels[0].add(shapes.rings(points.X[svm.support], size=12, label=say("support vector")))
    panels[0].add(shapes.points(points.X, points.y, 7.5, tips=tips[0], editable=True))
    panels[1].add(shapes.points(held_out.X, held_out.y, 5.5, tips=tips[1]))
    return Scene(panels, points.class_names)


def describe(result: Result) -> Readout:
    points, held_out, svm = result
    if not isinstance(svm, SVM):
        return Readout({}, svm)
    training, held = ((svm.predict(data.X) != data.signs).mean() for data in (points, held_out))
    numbers = {say("training error"): f"{training:.0%}", say("held-out error"): f"{held:.0%}"}
    numbers[say("support vectors")] = say(
        "{count} of {total}", count=len(svm.support), total=len(points.y)
    )
    # Class by class, since a model that ignores a rare one still has a low error.
    right = np.bincount(held_out.y[svm.predict(held_out.X) == held_out.signs], minlength=2)
    total, names = np.bincount(held_out.y, minlength=2), say_names(points.class_names)
    sentence = say(
        "Of the held-out points, it finds {right[0]} of the {total[0]} in “{names[0]}” "
        "and {right[1]} of the {total[1]} in “{names[1]}”.",
        right=right,
        total=total,
        names=names,
    )
    return Readout(numbers, f"{overfitting(100 * training, 100 * held)} {sentence}".strip())


def kernel_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: kernel, gamma, degree, C, points. Half of the reader's data is held out."""
    start = source(TRAINING["moons"], data, features, classes)
    training, held_out = start.data, HELD_OUT
    if start.theirs:
        training, rest = start.data.split(0.5)
        held_out = {"yours": rest}
    gammas = ladder(0.01, 100)
    controls = [
        c_slider(10),
        Slider("gamma", "γ", 0.5, gammas, check=checks.positive, only_if=("kernel", "RBF")),
        Slider(
            "degree", "degree", 3, range(1, 7), check=checks.count, only_if=("kernel", "polynomial")
        ),
        Choice("kernel", "kernel", "RBF", KERNELS),
        Points("points", "", training),
        Choice("held_out", "", next(iter(held_out)), held_out),
    ]
    alt = say("A kernel SVM's regions, over its training points and over held-out points.")
    parts = controls, start.presets(PRESETS), compute, partial(draw, training), describe, alt
    return open_lab("kernel_lab", settings, *parts, **start.options())
