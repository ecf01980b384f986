"""Lesson 07: the soft margin, with its slacks, its multipliers and its three kinds of point."""

import math
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers.datasets import Dataset
from helpers.labs.shell import Lab, Points, Readout, fixed, open_lab, rough, short, size
from helpers.labs.shell.common import board, c_slider, solve, two_classes
from helpers.labs.shell.own_data import Names, source
from helpers.locale import phrase, say
from helpers.scenes import Axis, Line, Panel, Scene, shapes
from helpers.svm import SVM

CIRCLES = [(-2.2, 1.6), (-0.4, -1.9), (-3.4, -0.3), (-1.9, -0.6), (-4.4, 1.9), (-3.2, -2.6)]
TRIANGLES = [(0.9, 1.6), (2.9, -1.3), (2.3, 3.0), (4.3, 1.4), (1.9, 0.2), (4.6, -0.6)]
START = two_classes([*CIRCLES, (1.5, -0.9)], [*TRIANGLES, (-1.0, 0.3), (-2.6, 0.6)])
STRAY = two_classes(CIRCLES, [*TRIANGLES, (-1.3, 0.8)])
PRESETS: dict[str, dict[str, Any]] = {
    "Small C": {"C": 0.02},
    "Large C": {"C": 100},
    "A stray point, hard": {"points": STRAY, "C": math.inf},
    "A stray point, soft": {"points": STRAY, "C": 0.2},
    "A very far one": {"points": two_classes(CIRCLES, [*TRIANGLES, (-30, 0.8)]), "C": 0.2},
    "Every point twice": {"points": START.with_rows(np.tile(np.arange(len(START.y)), 2))},
    "Overlap, hard": {"C": math.inf},
}
NO_LINE = phrase("No line separates the classes, so there is no hard margin.")


class Result(NamedTuple):
    points: Dataset
    svm: SVM | str


def compute(C: float, points: Dataset) -> Result:
    return Result(points, solve(points, say(NO_LINE), say("Choose a finite C."), C))


def draw(start: Dataset, result: Result) -> Scene:
    data, svm = result
    left = board(start, data, 1.5, say("The street (size shows α)"), share=1.6)
    right = Panel(Axis(-3.2, 4.2, "y f(x)"), Axis(-0.25, 4.3), say("Slack ξ is the hinge"))
    right.add(Line([-3.2, 1, 4.2], [4.2, 0, 0], "muted", width=1.5))
    if not isinstance(svm, SVM):
        return Scene(
            [left.add(shapes.points(data.X, data.y, editable=True)), right], data.class_names
        )

    left.add(*shapes.street(left, svm.w, svm.b, kerb="", label=""))
    inside, yf = svm.slack > 0, data.signs * svm.decision(data.X)
    if svm.w.any():  # each slack runs from the point to its own kerb
        kerbs = data.X + np.outer(data.signs * svm.slack, svm.w) / (svm.w @ svm.w)
        left.add(shapes.segments(data.X[inside], kerbs[inside], "alert", width=2))
    on_hinge = np.column_stack([yf, svm.slack])
    right.add(shapes.segments(on_hinge[inside] * [1, 0], on_hinge[inside], "alert", width=2))
    crowding = 1 if len(data.y) <= 80 else 0.65
    sizes = (crowding * (7.5 + 6 * np.sqrt(svm.alpha / svm.alpha.max()))).round()
    tips = {"y f(x)": yf, "ξ": svm.slack, "α": svm.alpha}
    for panel, X in [(left, data.X), (right, on_hinge)]:
        panel.add(
            shapes.points(X, data.y, sizes, tips=tips, editable=panel is left),
            shapes.rings(X[svm.on_margin], "ink", 20 * crowding, label=say("on a kerb: 0 ≤ α ≤ C")),
            shapes.rings(X[inside], "alert", 20 * crowding, label=say("has slack: α = C")),
        )
    return Scene([left, right], data.class_names)


def describe(result: Result) -> Readout:
    data, svm = result
    if not isinstance(svm, SVM):
        return Readout({}, svm)
    N, inside, on_kerb = len(data.y), (svm.slack > 0).sum(), svm.on_margin.sum()
    numbers = {"C": short(svm.C), "λ = 1/(CN)": rough(1 / (svm.C * N))}
    numbers |= {say("margin"): size(svm.margin), "Σξ": fixed(svm.slack.sum())}
    numbers[say("objective")] = fixed(svm.primal, 3)
    if not svm.w.any():
        return Readout(numbers, say("No direction helps here, so w = 0 and there is no street."))
    wrong = (svm.slack > 1 + 1e-9).sum()
    counts = {"outside": N - inside - on_kerb, "on_kerb": on_kerb, "inside": inside}
    sentence = phrase(
        "{total} points: {outside} outside the street, {on_kerb} on a kerb, "
        "{inside} with slack (on the wrong side: {wrong})."
    )
    return Readout(numbers, say(sentence, total=N, wrong=wrong, **counts))


def soft_margin_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: C, points."""
    start = source(START, data, features, classes)
    controls = [c_slider(0.3), Points("points", "", start.data)]
    alt = say("A soft-margin street with each slack drawn, beside the same points on the hinge.")
    parts = controls, start.presets(PRESETS), compute, partial(draw, start.data), describe, alt
    return open_lab("soft_margin_lab", settings, *parts, **start.options())
