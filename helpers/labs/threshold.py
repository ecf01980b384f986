"""Lesson 13: move a threshold along the scores, and everything that it decides follows."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from helpers import checks
from helpers.checks import Array
from helpers.converge import fit
from helpers.datasets import Dataset, toy
from helpers.labs.shell import Handle, Lab, Readout, Slider, evenly, fixed, ladder, open_lab
from helpers.labs.shell.own_data import Names, sample, source
from helpers.locale import phrase, say, say_names
from helpers.losses import softmax_loss
from helpers.scenes import Area, Axis, Dots, Line, Panel, Scene, Text, shapes
from helpers.thresholds import auc, precision_recall_curve, roc_curve

REACH = 15  # the end bars hold all the scores beyond
BINS = np.linspace(-REACH, REACH, 61)
PRESETS: dict[str, dict[str, Any]] = {
    "Equal classes": {},
    "A rare class": {"percent": 2},
    "Never raise an alarm": {"percent": 2, "threshold": REACH},
    "Find nine in ten": {"percent": 2, "threshold": -4.5},
    "Misses are costly": {"percent": 2, "cost": 20, "threshold": -3},
}


class Study(NamedTuple):
    """A softmax classifier that trained on half of the data, and its scores on the other half."""

    held_out: Dataset
    shown: Dataset
    w: Array
    b: float
    f: Array


class Result(NamedTuple):
    study: Study
    threshold: float
    cost: float
    counts: Array  # the confusion matrix


@lru_cache(maxsize=16)
def study(data: Dataset | float) -> Study:
    data = data if isinstance(data, Dataset) else toy.rare(4000, share=data / 100)
    training, held_out = data.split(0.5)
    if len(set(held_out.y)) < 2:
        raise ValueError(say("Each class needs at least two different examples, to hold one out."))
    model = fit(training.X, training.y, loss=softmax_loss, lam=1e-5)
    w, b = model.W[1] - model.W[0], model.b[1] - model.b[0]
    return Study(held_out, sample(held_out, 200), w, b, held_out.X @ w + b)


def compute(threshold: float, cost: float, percent: Dataset | float, **_handle: None) -> Result:
    it = study(percent)
    counts = np.bincount(2 * it.held_out.y + (it.f >= threshold), minlength=4).reshape(2, 2)
    return Result(it, threshold, cost, counts)


def histograms(result: Result) -> Panel:
    f, y = result.study.f.clip(-REACH, REACH), result.study.held_out.y
    heights = [np.histogram(f[y == label], BINS)[0] / 10 for label in (0, 1)]
    top = Axis(0, 50).holding(*heights).high  # in tens, so that a single example has some height
    counts = Axis(0, top, say("examples"), scale="symlog", ticks={0.1: "1", 1: "10", 10: "100"})
    panel = Panel(Axis(-REACH, REACH, say("score f")), counts, say("Scores"), share=1.6)
    for label, its in enumerate(heights):
        outline = BINS.repeat(2), np.pad(its.repeat(2), 1)
        panel.add(Area(*outline, f"class{label}", opacity=0.45, edge=f"class{label}"))
    implied = [-np.log(result.cost)] * 2, [0, top]
    return panel.add(
        Line(
            *implied,
            "muted",
            dash=":",
            label=say("the threshold that the costs imply"),
            secret=True,
        ),
        Line([result.threshold] * 2, [0, top], width=1.6),
        Dots([result.threshold], [top], shape="X", size=13, label=say("drag it"), editable=True),
    )


def matrix(counts: Array) -> Panel:
    panel = Panel(Axis(-0.5, 1.5, ticks=[]), Axis(1.5, -0.5, ticks=[]), say("Decisions"), bare=True)
    for (really, called), name in np.ndenumerate([["TN", "FP"], ["FN", "TP"]]):
        colour = "muted" if really == called else "alert"
        panel.add(shapes.bar(called, 0.94, 0.94, colour, bottom=really - 0.47, opacity=0.2))
        panel.add(Text(called, really, text=name, offset=(0, 0.6), colour="muted"))
        panel.add(Text(called, really, text=f"{counts[really, called]}", offset=(0, -0.6)))
    return panel


def draw(result: Result) -> Scene:
    (held_out, shown, w, b, f), ((TN, FP), (FN, TP)) = result.study, result.counts
    plane = shapes.plane_around(shown, say("A sample"))
    plane.add(*shapes.sides(plane, w, b - result.threshold, label=""))
    plane.add(shapes.points(shown.X, shown.y, 5))
    unit = partial(Axis, -0.03, 1.03, ticks=[0, 1])
    roc = Panel(unit(say("false-positive rate")), unit(say("recall")), "ROC")
    trade = Panel(unit(say("recall")), unit(say("precision")), say("Precision"))
    precision, recall = precision_recall_curve(f, held_out.y)
    for panel, (x, y) in [(roc, roc_curve(f, held_out.y)), (trade, (recall, precision))]:
        has_moved = np.diff(np.round([x, y], 2), prepend=-1).any(axis=0)  # enough to be seen
        panel.add(Line(x[has_moved], y[has_moved], "first"))
    roc.add(Dots(FP / (FP + TN), TP / (TP + FN), label=say("this threshold")))
    if TP + FP:
        trade.add(Dots(TP / (TP + FN), TP / (TP + FP)))
    return Scene(
        [matrix(result.counts), roc, trade], shown.class_names, [histograms(result), plane]
    )


def describe(result: Result) -> Readout:
    (held_out, *_, f), ((TN, FP), (FN, TP)) = result.study, result.counts
    numbers = {
        say("accuracy"): f"{(TP + TN) / len(f):.1%}",
        say("precision"): f"{TP / (TP + FP):.0%}" if TP + FP else say("undefined"),
        say("recall"): f"{TP / (TP + FN):.0%}",
        "AUC": fixed(auc(f, held_out.y)),
        say("total cost"): fixed(FP + result.cost * FN, 0),
    }
    name = say_names(held_out.class_names)[1]
    sentence = phrase("It finds {found} of the {total} in “{name}”. False alarms: {false}.")
    return Readout(numbers, say(sentence, found=TP, total=TP + FN, name=name, false=FP))


def threshold_lab(
    *, data: Dataset | None = None, features: Names = None, classes: Names = None, **settings: Any
) -> Lab:
    """Settings: threshold, cost, percent. Positives: the second of `classes`, or the rarest."""
    if isinstance(data, Dataset) and classes is None and len(data.class_names) > 1:
        sizes = np.bincount(data.y, minlength=len(data.class_names))
        classes = [data.class_names[k] for k in np.argsort(-sizes, kind="stable")[[0, -1]]]
    points = source(toy.rare(2, share=0.5), data, features, classes, whole=True)
    shares = [1, 2, 3, 5, 10, 20, 30, 40, 50]
    controls = [
        Slider("threshold", "threshold", 0, evenly(-REACH, REACH, 0.1)),
        Slider("cost", "cost of a miss", 1, ladder(1, 100), check=checks.positive),
        *[Slider("percent", "positives", 50, shares, "{:g}%".format)] * (not points.theirs),
        Handle("handle", "", None, "threshold"),
    ]
    computed = partial(compute, percent=points.data) if points.theirs else compute
    alt = say(
        "Both classes' scores and a threshold, with its boundary, confusion matrix and curves."
    )
    parts = controls, points.presets(PRESETS), computed, draw, describe, alt
    return open_lab("threshold_lab", settings, *parts, **points.options())
