"""Lesson 03: both classifiers on the same draggable points."""

import math
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.converge import fit
from helpers.datasets import Dataset
from helpers.labs.shell import Lab, Points, Readout, Slider, ladder, open_lab, size, vector
from helpers.labs.shell.common import NEEDS_BOTH, board, has_both_classes, two_classes
from helpers.labs.shell.own_data import Names, source
from helpers.locale import OurNames, phrase, say
from helpers.losses import softmax_loss
from helpers.scenes import Scene, shapes
from helpers.svm import fit_svm

CIRCLES = [(-1.0, 0.9), (-1.6, -0.9), (-2.6, 0.3), (-3.0, -1.6)]
TRIANGLES = [(1.0, 0.9), (1.6, -0.7), (2.8, 0.2)]


def with_triangle_at(x1: float, x2: float) -> Dataset:
    data = two_classes(CIRCLES, [*TRIANGLES, (x1, x2)])
    return replace(data, class_names=OurNames(["class 0", "class 1"]))


START = with_triangle_at(1.7, 3.6)
PRESETS: dict[str, dict[str, Any]] = {
    "Move the far point": {"points": with_triangle_at(1.7, -3.6)},
    "Bring it close": {"points": with_triangle_at(0.1, 2.0)},
    "An outlier": {"points": with_triangle_at(-3.5, 3.0)},
}
STILL = 1e-6  # the solvers' own precision
Line = tuple[Array, float]  # class 1's score minus class 0's is w·x + b


class Result(NamedTuple):
    points: Dataset
    lines: list[Line]  # the SVM's and softmax's; none while a class has no points
    first_lines: list[Line]  # for the points as they were when the lab opened
    matter: Array  # the points on which the SVM's line rests


def both_lines(data: Dataset, lam: float) -> tuple[list[Line], Array]:
    if not has_both_classes(data):
        return [], np.array([], dtype=int)
    svm = fit_svm(data.X, data.signs, C=1 / (lam * len(data.y)))  # lesson 07 derives this C
    soft = fit(data.X, data.y, loss=softmax_loss, lam=lam)
    return [(svm.w, svm.b), (soft.W[1] - soft.W[0], soft.b[1] - soft.b[0])], svm.support


first_lines = lru_cache(maxsize=64)(both_lines)


def compute(start: Dataset, lam: float, points: Dataset) -> Result:
    lines, matter = both_lines(points, lam)
    return Result(points, lines, first_lines(start, lam)[0], matter)


def draw(start: Dataset, result: Result) -> Scene:
    data, lines, first_lines, matter = result
    panels = svm, soft = [board(start, data, 1.35, title) for title in ("SVM", say("Softmax"))]
    tips: list[dict[str, Array]] = [{}, {}]
    if lines:
        svm.add(*shapes.street(svm, *lines[0], kerb=phrase("a lead of 1")))
        svm.add(shapes.rings(data.X[matter], label=say("matters to the SVM"), secret=True))
        soft.add(*shapes.sides(soft, *lines[1]))
        leads = [data.signs * (data.X @ w + b) for w, b in lines]
        losses = np.maximum(0, 1 - leads[0]), np.logaddexp(0, -leads[1])
        tips = [
            {say("lead"): lead, say("loss"): loss} for lead, loss in zip(leads, losses, strict=True)
        ]
    for panel, first, its in zip(panels, first_lines, tips, strict=True):
        panel.add(shapes.line(panel, *first, "muted", dash=":", label=say("with the first points")))
        panel.add(shapes.points(data.X, data.y, tips=its, editable=True))
    return Scene(panels, data.class_names)


def describe(result: Result) -> Readout:
    if not result.lines:
        return Readout({}, say(NEEDS_BOTH))
    (svm, _), (soft, _) = result.lines
    numbers = {say("W₁ − W₀ for the SVM"): vector(svm), say("for softmax"): vector(soft)}
    svm_change, soft_change = (
        math.dist(np.append(*now), np.append(*first))
        for now, first in zip(result.lines, result.first_lines, strict=True)
    )
    if max(svm_change, soft_change) < STILL:
        return Readout(
            numbers, say("Each boundary lies on its dotted line. Drag a point, and compare.")
        )
    soft_said = say("Softmax's weights and bias have moved by {size}.", size=size(soft_change))
    svm_said = say("The SVM's have moved by {size}.", size=size(svm_change))
    if svm_change < STILL:
        svm_said = say("The SVM has not moved at all.")
    return Readout(numbers, f"{soft_said} {svm_said}")


def compare_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: lam, points."""
    start = source(START, data, features, classes)
    controls = [
        Slider("lam", "λ", 0.2, ladder(1e-3, 3), sticky=True),
        Points("points", "", start.data),
    ]
    alt = say("The same points twice, with the SVM's boundary and with softmax's.")
    parts = partial(compute, start.data), partial(draw, start.data), describe, alt
    presets = start.presets(PRESETS)
    return open_lab("compare_lab", settings, controls, presets, *parts, **start.options())
