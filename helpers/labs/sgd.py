"""Lesson 05, the main lab: step size, λ and batch size against the loss and the regions."""

from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.datasets import Dataset, penguins, toy
from helpers.labs.shell import Lab, Pin, Readout, Switch, Timeline, fixed, open_lab
from helpers.labs.shell.common import batch_slider, lam_slider, step_size_slider
from helpers.labs.shell.own_data import Names, source
from helpers.labs.shell.own_loss import Findings, OwnLossError, examine, loss_choice, own_objective
from helpers.labs.shell.training import curve_so_far, loss_axis, lowest_objective, objectives
from helpers.labs.shell.verdicts import commentary, penalty_factor, why_stopped
from helpers.linear import Classifier
from helpers.locale import OurNames, say, say_names
from helpers.losses import LOSSES, Loss
from helpers.optimize import Run, batch_objective, descend, minibatches, schedule
from helpers.scenes import Axis, Line, Panel, Scene, shapes

STEPS, SEED = 200, 0
BILLS = penguins().with_features("bill length (mm)", "bill depth (mm)")
SCALED = ["bill length, standardised", "bill depth, standardised"]
DATA = {
    "streaks": toy.streaks(),
    "blobs": toy.blobs(),
    "moons": toy.moons(300),
    "penguins": replace(BILLS.standardised(), feature_names=OurNames(SCALED)),
    "penguins in mm": BILLS,
}
PRESETS: dict[str, dict[str, Any]] = {
    "Crawl": {"step_size": 0.003},
    "Converge": {},
    "Oscillate": {"step_size": 10},
    "Diverge": {"step_size": 12, "lam": 0.1},
    "One example a step": {"batch_size": 1},
    "Decay": {"batch_size": 1, "decay": True, "pinned": {"batch_size": 1}},
    "Strong λ": {"lam": 1, "step_size": 0.05},
}


class Training(NamedTuple):
    run: Run
    curve: Array  # the objective on all the data, at the start and after each step
    step_sizes: list[float]

    def axis(self, *others: "Training") -> Axis:
        curves = [self.run.losses, self.curve, *(other.curve for other in others)]
        return loss_axis(0, 100, *curves)


class Result(NamedTuple):
    data: Dataset
    training: Training
    pinned: Training | None
    step: int
    model: Classifier  # after that step
    batch: Array  # the points that the step used
    lowest: float | None
    losses: Array | None  # each point's, if the loss is one that we know
    sentence: str


def run_sgd(
    step_size: float, lam: float, batch_size: float, loss: Loss, data: Dataset, decay: bool
) -> Training:
    ours = loss in LOSSES.values()
    f = batch_objective(loss, lam) if ours else own_objective(loss, lam)
    size, step_sizes = int(min(batch_size, len(data.y))), schedule(step_size, STEPS, decay)
    run = descend(f, data.X, data.y, step_sizes, size, SEED)
    if ours:
        Ws, bs = map(np.array, zip(*run.history.values(), strict=True))
        curve = objectives(Ws, bs, data, loss, lam)
    else:  # the reader's function may well treat a stack of runs differently from one run
        with np.errstate(all="ignore"):
            curve = np.array([f(W, b, data.X, data.y)[0] for W, b in run.history.values()])
    return Training(run, curve, step_sizes)


def batches_of(data: Dataset, size: int) -> list[Array]:
    """The points that each step of a run uses."""
    return [X for X, _ in islice(minibatches(data.X, data.y, size, SEED), STEPS)]


class Trainer:
    """One lab's memory, so that scrubbing need not train again. A new lab starts afresh."""

    def __init__(self) -> None:
        self.run, self.examine = lru_cache(4)(run_sgd), lru_cache(8)(examine)
        self.lowest, self.batches = lru_cache(128)(lowest_objective), lru_cache(2)(batches_of)

    def compute(
        self, step: int, pinned: dict | None, **recipe: Any
    ) -> Result | tuple[Dataset, str]:
        data, loss, lam = recipe["data"], recipe["loss"], recipe["lam"]
        try:
            training, beside = self.run(**recipe), pinned and self.run(**pinned)
            found = Findings(loss) if loss in LOSSES.values() else self.examine(loss, data)
        except OwnLossError as error:
            return data, str(error)
        (run, curve, step_sizes), twin = training, found.twin
        step, lowest = min(step, len(run.losses)), twin and self.lowest(data, twin, lam)
        size = int(min(recipe["batch_size"], len(data.y)))
        batch = self.batches(data, size)[step - 1] if step else data.X[:0]
        model = Classifier(*run.history[step])
        has_stopped = run.diverged and step == len(run.losses)
        said = [
            why_stopped(curve) if has_stopped else commentary(curve, step, training.axis(), lowest)
        ]
        if step and twin and found.is_sound:
            said.append(penalty_factor(step_sizes[step - 1], lam))
        sentence = " ".join(filter(None, [*said, found.sentence]))
        with np.errstate(all="ignore"):
            losses = twin(model.scores(data.X).clip(-1e99, 1e99), data.y)[0] if twin else None
        return Result(data, training, beside or None, step, model, batch, lowest, losses, sentence)


def draw(result: Result | tuple[Dataset, str]) -> Scene:
    data = result[0]
    regions = shapes.plane_around(data, say("Decision regions"))
    if not isinstance(result, Result):
        return Scene([regions.add(shapes.points(data.X, data.y))], data.class_names)
    _, (run, curve, *_), pinned, step, model, batch, lowest, losses, _ = result
    steps = np.arange(step + 1)
    y = result.training.axis(pinned or result.training)
    curves = Panel(Axis(-3, STEPS + 3, say("step")), y, say("Loss, with the penalty"), share=1.1)
    curves.add(Line(steps[:-1], run.losses[:step], "faint", width=1, label=say("one batch")))
    if pinned:
        style: dict[str, Any] = {"width": 1.8, "dash": "--", "label": say("pinned")}
        curves.add(Line(np.arange(len(pinned.curve)), pinned.curve, "second", **style))
    if lowest is not None:
        curves.add(shapes.level(curves, lowest, "first", dash=":", width=1.6, label=say("lowest")))
    curves.add(*curve_so_far(steps, curve[: step + 1], label=say("all data")))
    tips = {} if losses is None else {say("loss"): losses}
    regions.add(
        *shapes.regions(regions, model.W, model.b), shapes.points(data.X, data.y, tips=tips)
    )
    regions.add(shapes.rings(batch[: len(batch) % len(data.y)], size=9, label=say("in the batch")))
    return Scene([curves, regions], data.class_names)


def describe(result: Result | tuple[Dataset, str]) -> Readout:
    if not isinstance(result, Result):
        return Readout({}, result[1])
    data, training, pinned, step, model, batch, _, _, sentence = result
    numbers = {say("step"): f"{step}", say("examples seen"): f"{step * len(batch):,}"}
    numbers[say("loss")] = fixed(training.curve[step], 3)
    if pinned:
        numbers[say("pinned loss")] = fixed(pinned.curve[min(step, len(pinned.curve) - 1)], 3)
    numbers[say("training accuracy")] = f"{model.accuracy(data.X, data.y):.0%}"
    missed = sorted({*data.y.tolist()} - {*model.predict(data.X).tolist()})
    if missed and step == STEPS:  # a rare class can hide behind a high accuracy
        sentence += " " + say(
            "No point is called “{name}”.", name=say_names(data.class_names)[missed[0]]
        )
    return Readout(numbers, sentence)


def last_step(result: Result | tuple[Dataset, str]) -> int:
    return len(result.training.run.losses) if isinstance(result, Result) else 0


def sgd_lab(
    *,
    loss: Any = "SVM",
    data: Any = "streaks",
    features: Names = None,
    classes: Names = None,
    **settings: Any,
) -> Lab:
    """Settings: step_size, lam, batch_size, decay, step, pinned.

    `loss` is "SVM", "softmax", "squared SVM" or your own function. `data` is a name from the
    menu, or any data set together with two of its `features`.
    """
    if isinstance(data, str):
        settings["data"], data = data, None
    points, pinned = source(DATA["streaks"], data, features, classes, 10), settings.get("pinned")
    recipe = [
        step_size_slider(0.3, 1e-4, 100),
        lam_slider(0.001, 1e-5, 10),
        batch_slider(32, powers=9),
        loss_choice(loss, pinned.get("loss") if isinstance(pinned, dict) else None),
        points.menu(DATA),
        Switch("decay", "decay the step size", False),
    ]
    timeline = Timeline("step", "step", STEPS, last_step)
    controls = [*recipe, timeline, Pin("pinned", "Pin this run", None, recipe)]
    alt = say("The loss at each step of SGD, beside the decision regions over the training points.")
    parts = controls, points.presets(PRESETS), Trainer().compute, draw, describe, alt
    return open_lab("sgd_lab", settings, *parts, **points.options())
