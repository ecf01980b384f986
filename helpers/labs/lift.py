"""Lesson 08: lift the points into a third dimension, where a plane separates them."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.datasets import Dataset, toy
from helpers.labs.shell import Choice, Lab, Readout, Slider, evenly, open_lab, size
from helpers.labs.shell.common import SIGNS, solve
from helpers.labs.shell.own_data import Names, source
from helpers.locale import say
from helpers.scenes import Area, Axis, Line, Panel, Scene, shapes
from helpers.svm import SVM

Height = Callable[[Array], Array]
HEIGHTS: dict[str, Height] = {
    "x₁² + x₂²": lambda X: (X**2).sum(axis=1),
    "x₁ x₂": lambda X: X[:, 0] * X[:, 1],
}
DATA = {data.name: replace(data, class_names=SIGNS) for data in (toy.rings(), toy.xor(noise=0.5))}
PRESETS: dict[str, dict[str, Any]] = {
    "Flat rings": {"lift": 0},
    "Lifted rings": {},
    "XOR, the wrong lift": {"data": "XOR"},
    "XOR, the right lift": {"data": "XOR", "height": "x₁ x₂"},
}
FLOOR = 3.4 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


class Result(NamedTuple):
    data: Dataset
    lifted: Callable[[Array], Array]
    svm: SVM | str
    turn: float
    heights: Array  # at full lift


def compute(lift: float, turn: float, height: Height, data: Dataset) -> Result:
    def lifted(X: Array) -> Array:
        return np.column_stack([X, lift * height(X)])

    svm = solve(
        replace(data, X=lifted(data.X)), say("No plane separates the classes with this lift.")
    )
    return Result(data, lifted, svm, turn, height(data.X))


def seen(points: Array, turn: float) -> Array:
    """Where points in space fall on the page, for a viewer a little above the floor."""
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return points @ np.array([[cos, 0.17 * sin], [-sin, 0.17 * cos], [0, 0.45]])


def draw(result: Result) -> Scene:
    data, lifted, svm, turn, heights = result
    left = shapes.plane(data, 1.15, say("In the plane"))
    up = Axis(0.45 * min(0, heights.min()) - 1, 0.45 * max(0, heights.max()) + 1, ticks=[])
    right = Panel(
        Axis(-5, 5, ticks=[]), up, say("Lifted, and seen from the side"), share=1.3, bare=True
    )
    raised, on_floor = seen(lifted(data.X), turn), seen(lifted(data.X) * [1, 1, 0], turn)
    right.add(Area(*seen(np.c_[FLOOR, np.zeros(4)], turn).T, opacity=0, edge="muted", width=1))
    right.add(shapes.segments(on_floor, raised, "faint", width=0.7))
    if isinstance(svm, SVM):
        left.add(*shapes.Surface(left, lambda X: svm.decision(lifted(X))).regions())
        left.add(Line([], [], label=say("its trace")))
        if is_tilted(svm):
            sheet = seen(np.c_[FLOOR, -(FLOOR @ svm.w[:2] + svm.b) / svm.w[2]], turn)
            right.add(
                Area(*sheet.T, opacity=0.18, edge="ink", width=1, label=say("the separating plane"))
            )
    tips = {say("height"): lifted(data.X)[:, 2]}
    left.add(shapes.points(data.X, data.y, 7, tips=tips))
    right.add(shapes.points(raised, data.y, 7, tips=tips))
    return Scene([left, right], data.class_names)


def is_tilted(svm: SVM) -> bool:
    """Does the plane use the height at all?"""
    return bool(abs(svm.w[2]) > 1e-9 * np.linalg.norm(svm.w))


def describe(result: Result) -> Readout:
    if not isinstance(result.svm, SVM):
        return Readout({say("margin"): say("none")}, result.svm)
    sentence = say("A flat plane separates the lifted points. Back on the floor, it is a curve.")
    if not is_tilted(result.svm):
        sentence = say("A straight line separates these points, with no help from their height.")
    return Readout({say("margin"): size(result.svm.margin)}, sentence)


def lift_lab(
    *, data: Any = "rings", features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: lift (0 to 1), turn (degrees), height. `data` is "rings", "XOR" or a data set."""
    if isinstance(data, str):
        settings["data"], data = data, None
    points = source(DATA["rings"], data, features, classes)
    controls = [
        Slider("lift", "lift", 1, evenly(0, 1, 0.02)),
        Choice("height", "height", "x₁² + x₂²", HEIGHTS),
        points.menu(DATA),
        Slider("turn", "turn", 25, evenly(0, 180, 5), lambda angle: f"{angle:g}°"),
    ]
    alt = say("Points in the plane, beside the same points raised by a third feature.")
    parts = controls, points.presets(PRESETS), compute, draw, describe, alt
    return open_lab("lift_lab", settings, *parts, **points.options())
