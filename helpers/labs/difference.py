"""Lesson 04: the error of a finite difference against h."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.gradcheck import relative_error
from helpers.labs.shell import Choice, Lab, Readout, Slider, ladder, open_lab, short
from helpers.locale import phrase, say
from helpers.losses import Loss, softmax_loss, svm_loss
from helpers.scenes import Axis, Dots, Line, Panel, Scene, shapes

STEPS = ladder(1e-14, 1, rungs=(1, 2, 5))
SCORE = 0.999  # the right class's; against a rival at 0, the hinge's kink is 0.001 away
BEND = 0.0563  # softmax's |third derivative / slope| / 6 there: the centred error over h²
CONTROLS = [
    Slider("h", "h", 1.0, STEPS),
    Choice("loss", "loss", "softmax", {"softmax": softmax_loss, "SVM": svm_loss}),
    Choice("precision", "precision", "float64", {"float64": np.float64, "float32": np.float32}),
]
PRESETS: dict[str, dict[str, Any]] = {
    "Too large": {},
    "Just right": {"h": 1e-5},
    "Too small": {"h": 1e-14},
    "float32": {"h": 1e-5, "precision": "float32"},
    "Across a kink": {"h": 0.5, "loss": "SVM"},
}
CHORDS: list[Any] = [
    (phrase("centred difference"), [-1, 1], "second", "-"),
    (phrase("forward difference"), [0, 1], "first", "--"),
]


class Result(NamedTuple):
    h: float
    f: Callable[[Array], Array]
    errors: Array  # forward and centred, at h
    curves: Array  # the same at each of STEPS
    smooth: bool


def compute(h: float, loss: Loss, precision: type) -> Result:
    def evaluate(s: Array, dtype: type) -> tuple[Array, Array]:
        return loss(np.column_stack([s, 0 * s]).astype(dtype), np.zeros(len(s), dtype=int))

    def f(s: Array) -> Array:
        return evaluate(s, precision)[0].astype(float)

    steps, here = np.array([h, *STEPS]), np.array([SCORE])
    exact = evaluate(here, float)[1][0, 0]
    forward = (f(here + steps) - f(here)) / steps
    centred = (f(here + steps) - f(here - steps)) / (2 * steps)
    errors = relative_error(np.array([forward, centred]), exact).clip(min=1e-13)
    return Result(h, f, errors[:, 0], errors[:, 1:], smooth=loss is softmax_loss)


def draw(result: Result) -> Scene:
    scores = Axis(-0.3, 2.3, say("the right class's score"))
    left, s = (
        Panel(scores, Axis(-0.08, 1.05, say("loss")), say("Two chords")),
        np.linspace(-0.3, 2.3, 131),
    )
    left.add(Line(s, result.f(s)))
    log: dict[str, Any] = {"scale": "log", "ticks": [1e-12, 1e-8, 1e-4, 1], "grid": True}
    axes = Axis(5e-15, 2, "h", **log), Axis(3e-14, 10, **log)
    right = Panel(*axes, say("Relative error of the slope"), share=1.3)
    right.add(shapes.cursor(right, result.h))
    for (name, ends, colour, dash), k in zip(CHORDS, (1, 0), strict=True):
        s = SCORE + result.h * np.array(ends)
        left.add(Line(s, result.f(s), colour, dash=dash, label=say(name)))
        left.add(Dots(s, result.f(s), colour, size=7))
        tips = {"h": STEPS, say("forward"): result.curves[0], say("centred"): result.curves[1]}
        right.add(Line(STEPS, result.curves[k], colour, dash=dash, tips=tips, secret=True))
        right.add(Dots(result.h, result.errors[k], colour, size=10))
    return Scene([left, right])


def describe(result: Result) -> Readout:
    # Rounding errors differ between computers, so give the bound that each one meets.
    forward, centred = (f"≤ {short(10 ** np.ceil(np.log10(error)))}" for error in result.errors)
    if not result.smooth and result.h > 1.0001 * (1 - SCORE):
        sentence = say(
            "The chords cross a kink 0.001 away, so they mix the slopes of its two sides."
        )
    elif result.errors[1] < 1e-8:
        sentence = say("The centred difference is right to eight digits or more.")
    elif result.smooth and result.errors[1] < 2 * BEND * result.h**2:
        sentence = say("h is too large: the curve bends between the ends of a chord.")
    else:
        sentence = say("Rounding has taken over: the two losses agree in most of their digits.")
    return Readout({say("forward error"): forward, say("centred error"): centred}, sentence)


def difference_lab(**settings: Any) -> Lab:
    """Settings: h, loss ("softmax" or "SVM"), precision ("float64" or "float32")."""
    alt = say("A loss with two chords, beside each chord's error against h on logarithmic axes.")
    return open_lab("difference_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
