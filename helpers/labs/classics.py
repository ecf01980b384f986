"""The primer: neighbours, least squares and the perceptron, on the same draggable points."""

from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from helpers import checks
from helpers.checks import Array
from helpers.classics import least_squares, nearest_neighbours, perceptron
from helpers.datasets import Dataset
from helpers.kernels import squared_distances
from helpers.labs.shell import Lab, Points, Readout, Slider, Timeline, open_lab
from helpers.labs.shell.common import NEEDS_BOTH, board, has_both_classes, solve, two_classes
from helpers.labs.shell.own_data import Names, source
from helpers.locale import phrase, say
from helpers.scenes import Dots, Scene, shapes
from helpers.svm import SVM

UPDATES = 200
CIRCLES = [(-3.7, 0.4), (-3.4, -1.8), (-3.1, -0.3), (-3.7, -2.9), (-2.9, -2.6), (-3.5, 2.2)]
TRIANGLES = [(-2.4, 1.2), (-2.2, -0.9), (-2.6, 2.9), (-2.0, 0.5), (-2.0, -2.4)]
START = two_classes(CIRCLES, [*TRIANGLES, (-2.0, 2.0)])
MISLABELLED = two_classes(CIRCLES, [*TRIANGLES, (-3.6, -0.8)])
PRESETS: dict[str, dict[str, Any]] = {
    "Well apart": {},
    "A far, correct point": {"points": two_classes(CIRCLES, [*TRIANGLES, (3.8, 2.0)])},
    "One wrong label": {"points": MISLABELLED},
    "Three neighbours": {"points": MISLABELLED, "k": 3},
}
METHODS = [phrase("Nearest neighbours"), phrase("Least squares"), phrase("Perceptron")]


class Result(NamedTuple):
    points: Dataset
    k: int
    updates: list[tuple[int, Array, float]]  # one more than the timeline shows, if it goes on
    step: int
    lines: list[tuple[Array, float]]  # least squares', and the perceptron's at this step
    wrong: list[Array]  # for each method


def compute(k: int, step: int, points: Dataset) -> Result:
    if not has_both_classes(points):
        return Result(points, k, [], 0, [], [])
    X, y, updates = points.X, points.signs, []
    # A pass with no mistake ends it, so it has either stopped or made enough updates by then.
    for update in islice(perceptron(X, y, passes=UPDATES + 1), UPDATES + 1):
        updates.append(update)
        if (y * (X @ update[1] + update[2]) > 0).all():
            break
    step = min(step, len(updates))
    lines = [least_squares(X, y), updates[step - 1][1:] if step else (np.zeros(2), 0.0)]
    wrong = [nearest_neighbours(X, y, X, k) != y, *(y * (X @ w + b) <= 0 for w, b in lines)]
    return Result(points, k, updates, step, lines, wrong)


def vote(points: Dataset, k: int, Z: Array) -> Array:
    """Positive where +1 wins, and smooth: the class that first has a majority within reach."""
    needed = min(k, len(points.y)) / 2
    reaches = []
    for label, count in [(0, int(needed) + 1), (1, int(np.ceil(needed)))]:
        distances = np.sort(squared_distances(Z, points.X[points.y == label]), axis=1)
        reaches.append(
            distances[:, count - 1] if count <= distances.shape[1] else 1e9 + 0 * Z[:, 0]
        )
    return reaches[0] - reaches[1]


def draw(start: Dataset, result: Result) -> Scene:
    points, k, updates, step, lines, wrong = result
    panels = [board(start, points, 1, say(title)) for title in METHODS]
    if lines:
        panels[0].add(*shapes.Surface(panels[0], partial(vote, points, k), cells=60).regions())
        for panel, line in zip(panels[1:], lines, strict=True):
            panel.add(*shapes.sides(panel, *line, label=""))
        last = [updates[step - 1][0]] if step else []
        panels[2].add(shapes.rings(points.X[last], size=17, label=say("the last update's point")))
    for panel, rows in zip(panels, wrong, strict=False):
        panel.add(Dots(*points.X[rows].T, shape="x", size=7, label=say("wrong")))
    for panel in panels:
        panel.add(shapes.points(points.X, points.y, editable=True))
    return Scene(panels, points.class_names)


def describe(result: Result) -> Readout:
    points, _, updates, step, lines, wrong = result
    if not lines:
        return Readout({}, say(NEEDS_BOTH))
    names = [say("wrong by neighbours"), say("by least squares"), say("by the perceptron")]
    numbers = {name: f"{rows.sum()}" for name, rows in zip(names, wrong, strict=True)}
    if not wrong[2].any():
        sentence = phrase(
            "The perceptron has stopped, with no mistakes left. Updates made: {step}."
        )
    elif step < UPDATES:
        sentence = phrase(
            "The perceptron still has a mistake to learn from. Updates so far: {step}."
        )
    elif isinstance(solve(points, ""), SVM):
        sentence = phrase(
            "The perceptron has not finished. A line can separate these points, so it will."
        )
    else:
        sentence = phrase("No line separates these points, so the perceptron will never stop.")
    return Readout(numbers, say(sentence, step=step))


def classics_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: k, step (the perceptron's updates), points."""
    start = source(START, data, features, classes)
    controls = [
        Slider("k", "neighbours k", 1, [1, 3, 5, 7, 9, 11], check=checks.count),
        Timeline("step", "update", UPDATES, lambda result: min(UPDATES, len(result.updates))),
        Points("points", "", start.data),
    ]
    alt = say(
        "The same points three times: under nearest neighbours, least squares and the perceptron."
    )
    parts = controls, start.presets(PRESETS), compute, partial(draw, start.data), describe, alt
    return open_lab("classics_lab", settings, *parts, **start.options())
