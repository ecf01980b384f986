"""Lesson 02: multiply a zero-loss W by c, and watch both terms of the objective."""

from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.datasets import toy
from helpers.labs.shell import Lab, Readout, Slider, evenly, fixed, open_lab
from helpers.labs.shell.common import lam_slider
from helpers.locale import phrase, say
from helpers.losses import svm_loss
from helpers.regularizers import l2_penalty
from helpers.scenes import Axis, Dots, Line, Panel, Scene, shapes

DATA = toy.blobs(24, classes=2, noise=0.6, seed=1)
DIRECTION = np.array([0.8, 0.6])
# Scaled so that the nearest point leads by exactly 1.
W = np.outer([-0.5, 0.5], DIRECTION) / min(DATA.signs * (DATA.X @ DIRECTION))
SCALES = np.array(evenly(0, 3, 0.05))
DATA_LOSS = np.array([svm_loss(DATA.X @ (c * W).T, DATA.y)[0].mean() for c in SCALES])

CONTROLS = [Slider("c", "scale c", 1.0, SCALES.tolist()), lam_slider(0, 0.001, 3)]
PRESETS: dict[str, dict[str, Any]] = {
    "W": {},
    "2W": {"c": 2},
    "W / 4": {"c": 0.25},
    "A small λ": {"lam": 0.01, "c": 2},
    "A large λ": {"lam": 1, "c": 1},
}


class Result(NamedTuple):
    c: float
    lam: float
    losses: Array
    penalty: float
    penalties: Array  # at each of SCALES


def compute(c: float, lam: float) -> Result:
    losses = svm_loss(DATA.X @ (c * W).T, DATA.y)[0].round(9)
    penalty = lam * l2_penalty(W)[0]
    return Result(c, lam, losses, penalty * c**2, penalty * SCALES**2)


def draw(result: Result) -> Scene:
    c, _, losses, penalty, penalties = result
    left, w = shapes.plane(DATA, 1.2, say("The classifier cW")), c * (W[1] - W[0])
    left.add(*shapes.street(left, w, 0, kerb=phrase("a lead of 1"), label=""))
    left.add(
        shapes.points(
            DATA.X, DATA.y, tips={say("lead"): DATA.signs * (DATA.X @ w), say("loss"): losses}
        )
    )
    left.add(shapes.rings(DATA.X[losses > 0], "alert", label=say("has a loss")))

    right = Panel(
        Axis(0, 3, say("scale c")), Axis(-0.04, 1.3), say("The objective's two terms"), share=1.2
    )
    sums = DATA_LOSS + penalties
    tips = {"c": SCALES, say("data loss"): DATA_LOSS, "λR(cW)": penalties, say("sum"): sums}
    right.add(
        Line(SCALES, DATA_LOSS, "first", width=5, label=say("data loss"), secret=True),
        Line(SCALES, penalties, "second", dash="-.", label="λR(cW)", secret=True),
        Line(SCALES, sums, width=1.5, label=say("their sum"), tips=tips, secret=True),
        shapes.cursor(right, c),
        Dots(c, losses.mean() + penalty),
    )
    return Scene([left, right], DATA.class_names)


def describe(result: Result) -> Readout:
    data_loss = result.losses.mean()
    numbers = {say("data loss"): fixed(data_loss, 3), "λR(cW)": fixed(result.penalty, 3)}
    numbers[say("sum")] = fixed(data_loss + result.penalty, 3)
    if result.c == 0:
        return Readout(
            numbers, say("Every score is 0: there is no boundary, and every point pays 1.")
        )
    if result.lam > 0:
        best = SCALES[np.argmin(DATA_LOSS + result.penalties)]
        return Readout(
            numbers, say("With this λ the sum has a lowest point, near c = {c:g}.", c=best)
        )
    if data_loss == 0:
        return Readout(numbers, say("Zero loss, as at every c ≥ 1: nothing chooses between them."))
    return Readout(
        numbers, say("The boundary is the same, but the ringed points no longer lead by 1.")
    )


def scale_lab(**settings: Any) -> Lab:
    """Settings: c, lam."""
    alt = say("A fixed boundary with its margins, beside the data loss and the penalty against c.")
    return open_lab("scale_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
