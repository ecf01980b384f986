"""Lesson 01: three scores, and the hinge terms that they pay."""

from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.labs.shell import Choice, Lab, Readout, Slider, Switch, evenly, fixed, open_lab
from helpers.labs.shell.common import ANIMALS, score_sliders
from helpers.locale import phrase, say
from helpers.losses import hinge_terms
from helpers.scenes import Axis, Line, Panel, Scene, Text, shapes
from helpers.scenes.colours import class_colour

CONTROLS = [
    *score_sliders([3.2, 5.1, -1.7], reach=6),
    Choice("right", "right class", "cat", {name: k for k, name in enumerate(ANIMALS)}),
    Slider("delta", "margin Δ", 1.0, evenly(0, 3, 0.1)),
    Switch("squared", "square each term", False),
]
PRESETS: dict[str, dict[str, Any]] = {
    "The cat": {},
    "The car": {"cat": 1.3, "car": 4.9, "frog": 2.0, "right": "car"},
    "The frog": {"cat": 2.2, "car": 2.5, "frog": -3.1, "right": "frog"},
    "Right, but only just": {"cat": 3.2, "car": 2.8},
    "All scores zero": {"cat": 0, "car": 0, "frog": 0},
}


class Result(NamedTuple):
    scores: Array
    right: int
    delta: float
    power: int
    terms: Array  # before squaring


def compute(cat: float, car: float, frog: float, right: int, delta: float, squared: bool) -> Result:
    scores = np.array([cat, car, frog], dtype=float)
    terms = hinge_terms(scores[None], np.array([right]), delta)[0].round(9)
    return Result(scores, right, delta, 2 if squared else 1, terms)


def draw(result: Result) -> Scene:
    scores, y, delta, power, terms = result
    animals = Axis(-0.6, 2.6, ticks=dict(enumerate(map(say, ANIMALS))))
    left = Panel(animals, Axis(-9, 7.5, say("score"), ticks=[-6, -3, 0, 3, 6]), say("The scores"))
    left.add(*(shapes.bar(k, score, 0.5, class_colour(k)) for k, score in enumerate(scores)))
    left.add(shapes.level(left, 0, "muted", width=0.8))
    limit = say("the right class's score − Δ")
    left.add(shapes.level(left, scores[y] - delta, dash="--", width=1.4, label=limit))
    left.add(Text(y, max(scores[y], 0), text=say("right class"), offset=(0, 0.7)))

    rivals = np.delete(range(3), y)
    tops = np.column_stack([rivals + 0.33, scores[rivals]])
    bottoms = tops - np.outer(terms[rivals], [0, 1])
    left.add(shapes.segments(bottoms, tops, "alert", width=6, label=say("hinge term")))

    paid = np.column_stack([scores[y] - scores[rivals], terms[rivals] ** power])
    leads = Axis(-8, 8, say("the right class's lead over it")).holding(paid[:, 0])
    top = Axis(0, 10).holding(paid[:, 1]).high
    right = Panel(
        leads, Axis(-top / 20, top, say("loss")), say("What each wrong class pays"), share=1.15
    )
    lead = np.union1d(np.linspace(leads.low, leads.high, 100), [delta])
    right.add(Line(lead, np.maximum(0, delta - lead) ** power))
    right.add(shapes.segments(paid * [1, 0], paid, "alert", width=6))
    right.add(
        shapes.points(paid, rivals, 12, tips={say("lead"): paid[:, 0], say("pays"): paid[:, 1]})
    )
    return Scene([left, right], list(map(say, ANIMALS)))


def describe(result: Result) -> Readout:
    scores, y, _, power, terms = result
    names = [say("{name} pays", name=say(animal)) for animal in ANIMALS]
    numbers = {names[k]: fixed(terms[k] ** power) for k in range(3) if k != y}
    numbers[say("loss")] = fixed((terms**power).sum())
    best_rival = np.delete(scores, y).max()
    if not terms.any():
        sentence = phrase(
            "The right class, {name}, leads every other by at least Δ, so the loss is zero."
        )
    elif scores[y] > best_rival:
        sentence = phrase("The right class, {name}, wins, but not by Δ, so there is still a loss.")
    elif scores[y] == best_rival:
        sentence = phrase("The right class, {name}, only ties for first place.")
    else:
        sentence = phrase("The right class, {name}, is beaten.")
    return Readout(numbers, say(sentence, name=say(ANIMALS[y])))


def hinge_lab(**settings: Any) -> Lab:
    """Settings: cat, car, frog, right, delta, squared."""
    alt = say("Three scores as bars, and the two wrong classes as points on the hinge.")
    return open_lab("hinge_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
