"""Lesson 12: a network learns three spiral arms."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from helpers import checks
from helpers.checks import Array, unchecked
from helpers.datasets import toy
from helpers.labs.shell import Lab, Readout, Slider, Timeline, fixed, open_lab
from helpers.labs.shell.common import batch_slider, lam_slider, step_size_slider
from helpers.labs.shell.training import curve_so_far, loss_axis
from helpers.locale import phrase, say
from helpers.losses import softmax_loss
from helpers.momentum import Momentum
from helpers.network import Network, NetworkRun, network_objective, random_network, train_network
from helpers.scenes import Axis, Line, Panel, Scene, shapes

STEPS, EVERY = 300, 5  # the loss on all the data costs more than a step, so it is sampled
DATA, UNSEEN = toy.spirals(), toy.spirals(seed=1)
MOST_UNITS = 100  # so that a run keeps every step


def few_enough(name: str, value: Any) -> int:
    if checks.count(name, value) > MOST_UNITS:
        problem = phrase("{name} must be at most {most} in this lab, but is {value}.")
        raise ValueError(say(problem, name=name, most=MOST_UNITS, value=value))
    return int(value)


CONTROLS = [
    Slider("units", "hidden units", 16, [*range(1, 25), 28, 32], check=few_enough),
    step_size_slider(0.3, 0.003, 10),
    lam_slider(1e-4, 1e-5, 1),
    batch_slider(64, powers=9),
    Slider("seed", "seed", 0, list(range(10)), check=partial(checks.count, least=0)),
    Timeline("step", "step", STEPS, lambda result: last_step(result.run)),
]
PRESETS: dict[str, dict[str, Any]] = {
    "Sixteen units": {},
    "One unit": {"units": 1},
    "Three units": {"units": 3, "batch_size": "all", "seed": 2},
    "Another seed": {"units": 3, "batch_size": "all", "seed": 1},
    "Strong λ": {"lam": 0.1},
    "Steps too long": {"step_size": 2},
}


class Result(NamedTuple):
    run: NetworkRun
    network: Network  # at the timeline's step
    curve: dict[int, float]  # the objective on all the data, up to that step
    shrunk: Array  # for each unit: are its weights all but zero?
    dead: Array  # or else, is it off for every point?
    axis: Axis  # for the whole run's losses


def last_step(run: NetworkRun) -> int:
    """The step that blows a run up leaves weights too large to draw."""
    return max(0, len(run.losses) - run.diverged)


def full_loss(network: Network, lam: float) -> float:
    return unchecked(network_objective)(network, DATA.X, DATA.y, unchecked(softmax_loss), lam)[0]


@lru_cache(maxsize=2)  # scrubbing need not train again
def learn(
    units: int, step_size: float, lam: float, batch_size: float, seed: int
) -> tuple[NetworkRun, dict[int, float]]:
    run = train_network(
        random_network(2, units, 3, seed),
        DATA.X,
        DATA.y,
        lam=lam,
        step_size=step_size,
        batch_size=int(min(batch_size, len(DATA.y))),
        steps=STEPS,
        decay=True,
        rule=Momentum(),
    )
    return run, {t: full_loss(run.history[t], lam) for t in range(0, last_step(run) + 1, EVERY)}


def compute(step: int, **recipe: Any) -> Result:
    run, sampled = learn(**recipe)
    step = min(step, last_step(run))
    network = run.history[step]
    curve = {t: loss for t, loss in sampled.items() if t < step}
    curve[step] = full_loss(network, recipe["lam"])
    shrunk = np.linalg.norm(network.W1, axis=1) < 0.01
    dead = ~shrunk & ~network.hidden(DATA.X).any(axis=0)
    axis = loss_axis(0, 10, run.losses, [*sampled.values(), curve[step]])
    return Result(run, network, curve, shrunk, dead, axis)


def draw(result: Result) -> Scene:
    run, network, curve, shrunk, dead, axis = result
    steps, losses = np.array(list(curve)), np.array(list(curve.values()))
    curves = Panel(Axis(-4, STEPS + 4, say("step")), axis, say("Loss, with the penalty"))
    on_batch = run.losses[: steps[-1]]
    curves.add(Line(np.arange(len(on_batch)), on_batch, "faint", width=1, label=say("one batch")))
    curves.add(*curve_so_far(steps, losses, label=say("all data")))

    plane = shapes.plane(DATA, title=say("Decision regions"))
    plane.add(*shapes.Surface(plane, network.scores).regions())
    styles: list[tuple[Array, dict[str, Any]]] = [
        (~shrunk & ~dead, {"colour": "muted", "width": 0.6, "label": say("a unit's line")}),
        (dead, {"colour": "alert", "width": 1, "dash": "--", "label": say("a dead unit's")}),
    ]
    for chosen, style in styles:
        plane.add(Line([], [], **style))  # keeps its place in the legend
        units = zip(network.W1[chosen], network.b1[chosen], strict=True)
        plane.add(*(shapes.line(plane, w, b, **style) for w, b in units))
    tips = {
        say("loss"): softmax_loss(network.scores(DATA.X), DATA.y)[0],
        say("units on"): (network.hidden(DATA.X) > 0).sum(axis=1),
    }
    return Scene([curves, plane.add(shapes.points(DATA.X, DATA.y, tips=tips))], DATA.class_names)


def describe(result: Result) -> Readout:
    run, network, curve, shrunk, dead, _ = result
    step, units = max(curve), len(dead)
    numbers = {say("step"): f"{step}", say("loss"): fixed(curve[step], 3)}
    for name, data in [(say("training accuracy"), DATA), (say("on new points"), UNSEEN)]:
        numbers[name] = f"{network.accuracy(data.X, data.y):.0%}"
    if run.diverged and step == last_step(run):
        return Readout(
            numbers, say("Diverging: the next step blew the loss up, so training stopped.")
        )
    if step == 0:
        return Readout(numbers, say("The start is random, with every line through the origin."))
    right = (network.scores(DATA.X).argmax(axis=1) == DATA.y).sum()
    tally = phrase("The network gets {count} of the {total} training points right.")
    said = [say(tally, count=right, total=len(DATA.y))]
    idle = [
        (shrunk, phrase("Units that have shrunk to almost nothing: {count} of {total}.")),
        (dead, phrase("Dead units, which are off for every point: {count} of {total}.")),
    ]
    said += [say(text, count=which.sum(), total=units) for which, text in idle if which.any()]
    return Readout(numbers, " ".join(said))


def network_lab(**settings: Any) -> Lab:
    """Settings: units, step_size, lam, batch_size, seed, step. It uses momentum and decay."""
    alt = say(
        "A network's loss at each step, beside its regions and its units' lines over spirals."
    )
    return open_lab("network_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
