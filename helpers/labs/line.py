"""Lesson 06: steer a line, and see its margin against the best."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.datasets import Dataset
from helpers.geometry import project, signed_distance
from helpers.labs.shell import Lab, Readout, Slider, Switch, evenly, ladder, open_lab, size
from helpers.labs.shell.common import solve, two_classes
from helpers.labs.shell.own_data import Names, source
from helpers.locale import phrase, say
from helpers.scenes import Axis, Panel, Scene, Text, shapes
from helpers.svm import SVM

DATA = two_classes(
    [(-2.2, 1.6), (0.2, -1.6), (-2.9, -0.4), (-1.6, -1.5), (-0.6, -3.0)],
    [(0.2, 1.4), (2.6, -0.3), (1.3, 2.7), (3.1, 1.6), (2.0, 1.0)],
)
CONTROLS = [
    Slider("angle", "angle of w", 15, evenly(-180, 180, 1), lambda angle: f"{angle:g}°"),
    Slider("offset", "offset", 0.1, evenly(-3, 3, 0.02)),
    Slider("length", "length ‖w‖", 1, ladder(0.1, 100)),
    Switch("best", "show the best line", False),
]
PRESETS: dict[str, dict[str, Any]] = {
    "A near miss": {},
    "The same line, w × 100": {"length": 100},
    "On the wrong side": {"angle": 100, "offset": 0},
    "The best": {"angle": 37, "offset": 0.1, "best": True},
}
NO_LINE = phrase("No line separates these classes, so no margin is positive.")


class Result(NamedTuple):
    data: Dataset
    w: Array
    b: float
    distances: Array  # negative on the wrong side
    best: SVM | str
    show_best: bool


def compute(
    data: Dataset, widest: SVM | str, angle: float, offset: float, length: float, best: bool
) -> Result:
    w = length * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    b = -length * offset
    return Result(data, w, b, data.signs * signed_distance(w, b, data.X), widest, best)


def draw(result: Result) -> Scene:
    data, w, b, distances, best, show_best = result
    left, normal = shapes.plane(data, 1.4, say("Your line"), share=1.3), w / np.linalg.norm(w)
    foot = project(w, b, np.zeros((1, 2)))[0] + 2.8 * normal[::-1] * [1, -1]
    left.add(*shapes.sides(left, w, b, label=""), shapes.arrow(foot, 1.35 * normal))
    left.add(Text(*(foot + 1.7 * normal).clip(*left.corners[::2]), text="w"))

    axes = Axis(-1, len(distances), say("the points"), ticks=[]), Axis(-3, 4.5)
    right, tops = (
        Panel(*axes, say("Distance (negative if wrong)")),
        np.c_[range(len(data.y)), distances],
    )
    right.add(shapes.level(right, 0, width=1))
    nearest = distances <= distances.min() + 1e-9
    tips = {"f(x)": data.X @ w + b, say("distance"): distances}
    for panel, X, feet in [(left, data.X, project(w, b, data.X)), (right, tops, tops * [1, 0])]:
        panel.add(
            shapes.segments(X, feet, "muted", width=0.9),
            shapes.segments(X[nearest], feet[nearest], "alert", width=3, label=say("your margin")),
            shapes.points(X, data.y, tips=tips),
        )
    right.add(shapes.level(right, distances.min(), "alert", width=1.2))
    if isinstance(best, SVM):
        right.add(
            shapes.level(right, best.margin, "first", dash="-.", width=1.5, label=say("the best"))
        )
        if show_best:
            left.add(shapes.line(left, best.w, best.b, "first", dash="-."))
    return Scene([left, right], data.class_names)


def describe(result: Result) -> Readout:
    margin, best = result.distances.min(), result.best
    numbers = {say("smallest confidence y f(x)"): size(margin * np.linalg.norm(result.w))}
    numbers[say("your margin")] = size(margin)
    if not isinstance(best, SVM):
        return Readout(numbers, best)
    numbers[say("the best margin")] = size(best.margin)
    if margin <= 0:
        return Readout(numbers, say("A point is on the line or on the wrong side of it."))
    if margin > 0.97 * best.margin:
        return Readout(
            numbers, say("Within 3% of the best: there is hardly any room left to gain.")
        )
    return Readout(numbers, say("Your line separates the classes, but another leaves more room."))


def line_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: angle (degrees), offset (from the origin), length (of w), best."""
    points = source(DATA, data, features, classes)
    alt = say("A line with a perpendicular from each point, beside a chart of those distances.")
    parts = partial(compute, points.data, solve(points.data, say(NO_LINE))), draw, describe, alt
    presets = points.presets(PRESETS)
    return open_lab("line_lab", settings, CONTROLS, presets, *parts, **points.options())
