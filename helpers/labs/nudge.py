"""Lesson 03: nudge a score, and watch both losses."""

from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.labs.shell import Lab, Readout, fixed, open_lab
from helpers.labs.shell.common import ANIMALS, score_sliders
from helpers.locale import phrase, say
from helpers.losses import Loss, softmax, softmax_loss, svm_loss
from helpers.scenes import Axis, Dots, Line, Panel, Scene, Text, shapes
from helpers.scenes.colours import class_colour

CONTROLS = score_sliders([3.2, 5.1, -1.7], reach=12)
PRESETS: dict[str, dict[str, Any]] = {
    "The cat": {},
    "Far ahead": {"cat": 10, "car": -2, "frog": 3},
    "Ahead by exactly 1": {"cat": 10, "car": 9, "frog": 9},
    "A close race": {"cat": 1, "car": 0.5, "frog": 0.5},
}
CURVES: list[Any] = [("SVM", svm_loss, "ink", "-"), ("softmax", softmax_loss, "second", "--")]


def compute(cat: float, car: float, frog: float) -> Array:
    return np.array([cat, car, frog], dtype=float)


def losses_at(cat_scores: Array, scores: Array, loss: Loss) -> Array:
    """The loss, were the cat's score each of these in turn."""
    rows = np.tile(scores, (len(cat_scores), 1))
    rows[:, 0] = cat_scores
    return loss(rows, np.zeros(len(rows), dtype=int))[0]


def draw(scores: Array) -> Scene:
    animals = Axis(-0.6, 2.6, say("the cat is right"), ticks=dict(enumerate(map(say, ANIMALS))))
    left = Panel(animals, Axis(0, 1.1, ticks=[0, 0.5, 1]), say("Softmax probabilities"))
    for k, p in enumerate(softmax(scores)):
        left.add(
            shapes.bar(k, p, 0.6, class_colour(k)), Text(k, p, text=f"{p:.3f}", offset=(0, 0.7))
        )

    right = Panel(
        Axis(-12, 12, say("the cat's score")), Axis(-0.25, 6), say("Both losses"), share=1.8
    )
    right.add(shapes.cursor(right, scores[0]))
    cat_scores = np.linspace(-12, 12, 241)
    curves = {say(name): losses_at(cat_scores, scores, loss) for name, loss, _, _ in CURVES}
    for (name, loss, colour, dash), curve in zip(CURVES, curves.values(), strict=True):
        tips = {say("the cat's score"): cat_scores, **curves} if name == "SVM" else {}
        right.add(
            Line(cat_scores, curve, colour, dash=dash, label=say(name), tips=tips, secret=True)
        )
        right.add(Dots(scores[0], losses_at(scores[:1], scores, loss), colour))
    return Scene([left, right])


def describe(scores: Array) -> Readout:
    nudged = scores[0] + np.array([0, 0.1])
    svm, soft = (losses_at(nudged, scores, loss).round(12) for loss in (svm_loss, softmax_loss))
    numbers = {say("SVM loss"): fixed(svm[0], 4), say("softmax loss"): fixed(soft[0], 4)}
    if svm[0] == 0:
        return Readout(
            numbers, say("Both margins are met. Raising the cat's score helps only softmax.")
        )
    sentence = phrase(
        "Raising the cat's score by 0.1 would lower the SVM loss by {svm:.3f} "
        "and the softmax loss by {softmax:.3f}."
    )
    return Readout(numbers, say(sentence, svm=svm[0] - svm[1], softmax=soft[0] - soft[1]))


def nudge_lab(**settings: Any) -> Lab:
    """Settings: cat, car, frog."""
    alt = say("Three softmax probabilities, beside both losses against the right class's score.")
    return open_lab("nudge_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
