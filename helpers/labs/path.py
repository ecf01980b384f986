"""Lesson 05: the path of SGD over the contours of a loss with two parameters."""

import math
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.datasets import Dataset, toy
from helpers.labs.shell import Choice, Lab, Readout, Switch, Timeline, fixed, open_lab, vector
from helpers.labs.shell.common import batch_slider, step_size_slider
from helpers.labs.shell.training import curve_so_far, loss_axis, objectives
from helpers.labs.shell.verdicts import commentary, penalty_factor, why_stopped
from helpers.locale import say
from helpers.losses import softmax_loss
from helpers.optimize import batch_objective, descend, schedule
from helpers.scenes import Axis, Dots, Line, Panel, Scene, shapes

STEPS, LAM = 60, 0.05
START = np.array([-2.0, 1.8])
EVEN = toy.blobs(128, classes=2, noise=2.0, seed=4).standardised()
DATA = {"the same scale": EVEN, "x₂ ten times larger": replace(EVEN, X=EVEN.X * [1, 10])}
AXES = Axis(-3, 4, "w₁"), Axis(-2.5, 2.5, "w₂")
CONTROLS = [
    step_size_slider(1, 0.01, 40),
    batch_slider(np.inf, powers=7),
    Choice("scales", "features", "the same scale", DATA),
    Timeline("step", "step", STEPS, lambda result: len(result.path) - 1),
    Switch("decay", "decay the step size", False),
]
PRESETS: dict[str, dict[str, Any]] = {
    "Crawl": {"step_size": 0.05},
    "Converge": {},
    "Oscillate": {"step_size": 8},
    "Diverge": {"step_size": 25},
    "Noisy": {"batch_size": 2, "step_size": 2},
    "Decay": {"batch_size": 2, "step_size": 2, "decay": True},
    "A valley": {"step_size": 0.07, "scales": "x₂ ten times larger"},
    "Valley, long steps": {"step_size": 0.4, "scales": "x₂ ten times larger"},
}


class Result(NamedTuple):
    data: Dataset
    path: Array
    curve: Array
    step: int
    axis: Axis
    sentence: str


def as_weights(w: Array) -> Array:
    """Two free numbers: class 0's row of W stays at zero, and w is class 1's."""
    return np.stack([0 * w, w], axis=-2)


def heights(points: Array, data: Dataset) -> Array:
    return objectives(as_weights(points), 0 * points, data, softmax_loss, LAM)


@cache
def landscape(data: Dataset) -> tuple[Line, Array, float]:
    """The contours, the lowest point and the loss there."""
    surface = shapes.Surface(Panel(*AXES), partial(heights, data=data), cells=101)
    best = surface.grid[surface.values.argmin()]
    around = np.mgrid[-4:5, -4:5].reshape(2, -1).T
    for spacing in 0.05 / 2 ** np.arange(12):  # look ever closer
        best = best + spacing * around[heights(best + spacing * around, data).argmin()]
    lowest = float(heights(best[None], data)[0])
    return surface.contours(lowest + np.geomspace(0.01, 10, 12), "faint", width=1.2), best, lowest


@lru_cache(maxsize=2)  # scrubbing need not train again
def walk(
    step_size: float, batch_size: float, data: Dataset, decay: bool
) -> tuple[Array, Array, bool]:
    """The path, the loss along it, and whether it ended by diverging."""
    full = batch_objective(softmax_loss, LAM)

    def f(moved: Array, b: Array, X: Array, y: Array) -> tuple[float, Array, Array]:
        value, dW, _ = full(as_weights(START + moved[1]), b, X, y)
        return value, as_weights(dW[1]), 0 * b

    rows = int(min(batch_size, len(data.y)))
    run = descend(f, data.X, data.y, schedule(step_size, STEPS, decay), rows, seed=0)
    path = START + np.array([moved[1] for moved, _ in run.history.values()])
    return path, heights(path, data), run.diverged


def compute(step_size: float, batch_size: float, scales: Dataset, step: int, decay: bool) -> Result:
    path, curve, diverged = walk(step_size, batch_size, scales, decay)
    step, lowest = min(step, len(path) - 1), landscape(scales)[2]
    axis = loss_axis(0.4, 2, curve)
    has_stopped = diverged and step == len(path) - 1
    said = why_stopped(curve) if has_stopped else commentary(curve, step, axis, lowest)
    cause = penalty_factor(schedule(step_size, STEPS, decay)[step - 1], LAM) if step else ""
    return Result(scales, path, curve, step, axis, f"{said} {cause}".strip())


def draw(result: Result) -> Scene:
    contours, best, lowest = landscape(result.data)
    steps = np.arange(result.step + 1)
    path, curve = result.path[steps], result.curve[steps]
    left = Panel(*AXES, say("Contours of the loss"), share=1.25, equal=True)
    # Of the steps that are off the map, only the last is pointed out.
    shown = ((left.corners[0] < path) & (path < left.corners[2])).all(axis=1) | (steps == steps[-1])
    w1, w2 = path.T
    left.add(
        contours,
        Line(w1, w2, "alert", width=1.3, label=say("the steps")),
        Dots(
            w1[shown],
            w2[shown],
            "alert",
            size=4.5,
            tips={say("step"): steps[shown], say("loss"): curve[shown]},
        ),
        Dots(START[0], START[1], "muted", shape="s", label=say("start")),
        Dots(*best, shape="*", size=11, label=say("lowest point")),
    )
    right = Panel(
        Axis(-1, STEPS + 1, say("step")), result.axis, say("Loss, with λ = {lam}", lam=LAM)
    )
    right.add(shapes.level(right, lowest, "first", dash=":", width=1.6, label=say("lowest loss")))
    return Scene([left, right.add(*curve_so_far(steps, curve, "alert"))])


def describe(result: Result) -> Readout:
    _, path, curve, step, _, sentence = result
    numbers = {say("step"): f"{step}", "w": vector(path[step]), say("loss"): fixed(curve[step], 3)}
    move = math.dist(path[step], path[max(step - 1, 0)])
    numbers[say("length of this step")] = fixed(move, 3)
    # A level loss can hide a path that still wanders.
    if step == STEPS and move > 0.02:
        sentence += " " + say("The path has not come to rest.")
    return Readout(numbers, sentence)


def path_lab(**settings: Any) -> Lab:
    """Settings: step_size, batch_size, scales, step, decay."""
    alt = say("The steps of SGD on a contour map of the loss, beside the loss at each step.")
    return open_lab("path_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
