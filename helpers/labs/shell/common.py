"""Controls and conventions that several labs share."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from helpers import checks
from helpers.datasets import Dataset
from helpers.kernels import Kernel
from helpers.labs.shell.controls import Slider
from helpers.labs.shell.numbers import evenly, ladder, short
from helpers.locale import phrase, say
from helpers.scenes import Panel, shapes
from helpers.svm import SVM, NotConvergedError, NotSeparableError, fit_svm

ANIMALS = ["cat", "car", "frog"]
SIGNS = ["y = −1", "y = +1"]
NEEDS_BOTH = phrase(
    "A boundary needs a point of each class. Choose ● or ▲ below, and click to add one."
)
UNVERIFIED = phrase("The solver could not verify its answer here, so none is drawn.")
TWINS = phrase("Both classes have a point at the same place, so no boundary can separate them.")


def step_size_slider(default: float, low: float, high: float) -> Slider:
    return Slider("step_size", "step size", default, ladder(low, high), check=checks.positive)


def lam_slider(default: float, low: float, high: float, sticky: bool = False) -> Slider:
    stops = [0, *ladder(low, high)]
    return Slider("lam", "λ", default, stops, check=checks.not_negative, sticky=sticky)


def batch_slider(default: float, powers: int) -> Slider:
    """Powers of two, and then infinity, which stands for all of the data."""

    def text(size: float) -> str:
        return phrase("all") if size == math.inf else short(size)

    sizes = [*(2**power for power in range(powers)), math.inf]
    return Slider("batch_size", "batch size", default, sizes, text, checks.count)


def c_slider(default: float) -> Slider:
    return Slider("C", "C", default, [*ladder(1e-3, 1e4), math.inf], check=checks.positive)


def score_sliders(scores: Sequence[float], reach: float) -> list[Slider]:
    stops = evenly(-reach, reach, 0.1)
    return [Slider(name, name, score, stops) for name, score in zip(ANIMALS, scores, strict=True)]


def two_classes(
    negative: Sequence[Sequence[float]], positive: Sequence[Sequence[float]]
) -> Dataset:
    y = np.repeat([0, 1], [len(negative), len(positive)])
    return Dataset(np.array([*negative, *positive], dtype=float), y, ["x₁", "x₂"], SIGNS)


def has_both_classes(data: Dataset) -> bool:
    return len(np.unique(data.y)) == 2


def board(start: Dataset, points: Dataset, aspect: float, title: str = "", **options: Any) -> Panel:
    """A plane for editable points. It fits those at the start, and so holds still under a drag.

    A call can bring points from farther out. Then it doubles until they fit.
    """
    reach = shapes.plane(start, aspect).y.high
    doublings = np.ceil(np.log2(np.abs(points.X / [aspect, 1]).max(initial=reach) / reach) - 1e-9)
    corner = np.array([[0, reach * 2**doublings / 1.05]])
    return shapes.plane(replace(start, X=corner), aspect, title, **options)


def solve(
    data: Dataset,
    impossible: str,
    advice: str = "",
    C: float = math.inf,
    kernel: Kernel | None = None,
) -> SVM | str:
    """The SVM for these points, or a sentence that says why there is none."""
    if not has_both_classes(data):
        return say(NEEDS_BOTH)
    try:
        return fit_svm(data.X, data.signs, C, kernel)
    except NotSeparableError:
        places = [{*map(tuple, data.X[data.y == k].tolist())} for k in (0, 1)]
        return f"{say(TWINS) if places[0] & places[1] else impossible} {advice}".strip()
    except NotConvergedError:
        return say(UNVERIFIED)
