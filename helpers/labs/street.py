"""Lesson 06: drag the points, and the widest street follows."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers.datasets import Dataset
from helpers.labs.shell import Lab, Points, Readout, fixed, open_lab, size, vector
from helpers.labs.shell.common import board, solve, two_classes
from helpers.labs.shell.own_data import Names, source
from helpers.locale import phrase, say
from helpers.scenes import Scene, shapes
from helpers.svm import SVM

CIRCLES = [(-3.0, 1.8), (0.2, -2.2), (-4.6, -0.2), (-2.6, -1.4), (-6.2, 1.9), (-5.4, -2.4)]
TRIANGLES = [(1.0, 1.3), (4.4, -1.2), (2.4, 3.0), (4.9, 1.7), (3.2, 0.6), (6.6, -0.2)]
START = two_classes(CIRCLES, TRIANGLES)
PRESETS: dict[str, dict[str, Any]] = {
    "Three support vectors": {},
    "Two are enough": {"points": two_classes([(0, -1), (3, -2)], [(0, 1)])},
    "Four on the kerbs": {"points": two_classes([(-2, -1.5), (2, -1.5)], [(-2, 1.5), (2, 1.5)])},
    "One stray point": {"points": two_classes(CIRCLES, [*TRIANGLES, (-1.2, 0.1)])},
    "No line": {"points": two_classes(CIRCLES, [*TRIANGLES, (-3.6, 0.1)])},
}
NO_LINE = phrase("No line separates these points, so there is no street.")


class Result(NamedTuple):
    points: Dataset
    svm: SVM | str


def compute(points: Dataset) -> Result:
    return Result(points, solve(points, say(NO_LINE), say("Move or remove a point.")))


def draw(start: Dataset, result: Result) -> Scene:
    (data, svm), tips = result, {}
    plane = board(start, data, aspect=2.5)
    if isinstance(svm, SVM):
        f = svm.decision(data.X)
        tips = {"f(x)": f, say("distance"): np.abs(f) * svm.margin, "α": svm.alpha}
        plane.add(*shapes.street(plane, svm.w, svm.b))
        plane.add(shapes.rings(data.X[svm.support], size=17, label=say("support vector")))
    plane.add(shapes.points(data.X, data.y, tips=tips, editable=True))
    return Scene([plane], data.class_names)


def describe(result: Result) -> Readout:
    svm = result.svm
    if not isinstance(svm, SVM):
        return Readout({}, svm)
    numbers = {say("margin"): size(svm.margin), say("street width"): size(2 * svm.margin)}
    numbers |= {"w": vector(svm.w), "b": fixed(svm.b), say("on a kerb"): f"{svm.on_margin.sum()}"}
    return Readout(numbers, say("The ringed points alone would give this same street."))


def street_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: points, as rows of (x₁, x₂, label 0 or 1)."""
    start = source(START, data, features, classes)
    alt = say("Two classes of points, and the widest empty street between them.")
    controls, presets = [Points("points", "", start.data)], start.presets(PRESETS)
    parts = compute, partial(draw, start.data), describe, alt
    return open_lab("street_lab", settings, controls, presets, *parts, **start.options())
