"""Lesson 11: gradient descent, momentum and Adam go down one valley."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from helpers import checks
from helpers.checks import Array
from helpers.labs.shell import Lab, Readout, Slider, Timeline, evenly, ladder, open_lab, rough
from helpers.labs.shell.common import step_size_slider
from helpers.labs.shell.controls import Control, Settings
from helpers.locale import phrase, say
from helpers.momentum import Adam, Momentum, steered
from helpers.scenes import Axis, Dots, Line, Panel, Scene, shapes
from helpers.scenes.scene import tick_text
from helpers.search import Walk, gradient_descent
from helpers.valley import ARRIVED, steps_to_arrive, turn, valley

STEPS = 400
AXES = Axis(-5, 5, "w₁"), Axis(-3.5, 3.5, "w₂")
STYLES: dict[str, dict[str, Any]] = {
    phrase("descent"): {"colour": "class0", "dash": "-", "width": 2.8},  # it lies under the others
    phrase("momentum"): {"colour": "class1", "dash": "--", "width": 1.4},
    "Adam": {"colour": "class2", "dash": "-.", "width": 1.8},
}


@dataclass
class Start(Control):
    """One point to drag. The view sends it as a list of one labelled point."""

    def accept(self, value: Any) -> tuple[float, ...]:
        w = checks.array(self.name, value)
        w = w[0, :2] if w.shape == (1, 3) else w
        if w.shape != (2,) or (abs(w) > [axis.high for axis in AXES]).any():
            problem = phrase("{name} must be a pair (w₁, w₂) on the map, but is {value!r}.")
            raise ValueError(say(problem, name=self.name, value=value))
        return tuple(w.tolist())

    def outline(self) -> dict[str, Any]:
        return {"kind": "points", "most": 1}

    def state(self, settings: Settings, result: Any) -> dict[str, Any]:
        return {"rows": [[*settings[self.name], 6]]}  # class 6 has the colour of ink


CONTROLS = [
    step_size_slider(1, 0.01, 5),
    Slider("beta", "momentum's β", 0.8, evenly(0, 0.99, 0.01)),
    Slider("adam_step_size", "Adam's step size", 0.1, ladder(0.003, 3)),
    Slider("kappa", "narrowness κ", 100, ladder(1, 1000)),
    Slider("angle", "angle", 0, evenly(0, 90, 5), lambda degrees: f"{degrees:g}°"),
    Timeline("step", "step", STEPS),
    Start("start", "", (-4, 1)),
]
PRESETS: dict[str, dict[str, Any]] = {
    "A narrow valley": {},
    "Turned by 45°": {"angle": 45, "start": (turn(45) @ (-4, 1)).round(2)},
    "Adam crawls": {"adam_step_size": 0.005},
    "A round bowl": {"kappa": 1},
    "Too much momentum": {"beta": 0.99},
    "Long steps": {"step_size": 2.5},
}


class Result(NamedTuple):
    walks: dict[str, Walk]  # each as far as the timeline has come
    arrivals: dict[str, int]  # of those that are at the bottom by then, and will stay there
    step: int
    contours: Array
    highest: float  # loss of the whole runs, so that the axis holds still during Play
    limits: dict[str, float]  # the step size at which a method turns unstable, if it is reached


def compute(
    step_size: float,
    beta: float,
    adam_step_size: float,
    kappa: float,
    angle: float,
    step: int,
    start: tuple[float, float],
) -> Result:
    methods = [(None, step_size), (Momentum(beta), step_size), (Adam(), adam_step_size)]
    f, walks, arrivals, highest = valley(kappa, angle), {}, {}, 1.0
    for name, (rule, eta) in zip(STYLES, methods, strict=True):
        with np.errstate(all="ignore"):
            walk = gradient_descent(steered(f, rule), np.array(start), STEPS, eta)
        walks[name] = Walk(walk.path[: step + 1], walk.losses[: step + 1])
        highest = max(highest, *filter(np.isfinite, walk.losses))
        if (arrival := steps_to_arrive(walk)) <= step:
            arrivals[name] = int(arrival)
    limits = {"descent": 2, "momentum": round(2 * (1 + beta), 9)}
    reached = {name: limit for name, limit in limits.items() if step_size >= limit}
    return Result(walks, arrivals, step, ellipses(kappa, angle), highest, reached)


def ellipses(kappa: float, angle: float) -> Array:
    """Exact contours: a grid would miss the floor of a narrow valley."""
    around = np.append(np.linspace(0, 2 * np.pi, 49), np.nan)
    outline = turn(angle) @ [np.sqrt(kappa) * np.cos(around), np.sin(around)]
    return np.hstack([width * outline for width in (0.1, 0.25, 0.5, 1, 1.7, 2.6, 3.7, 5)])


def visible(path: list[Array]) -> Array:
    """The path without steps too small to see."""
    travelled = np.hypot(*np.diff(path, axis=0).T).cumsum()
    kept = np.append(True, np.diff(travelled // 0.05, prepend=0) > 0)
    kept[-1] = True
    return np.array(path)[kept]


def loss_axis(first: float, highest: float) -> Axis:
    """A loss can fall for ever, so the lowest tick stands for all that lies below it."""
    floor = 10.0 ** np.floor(np.log10(ARRIVED * first or 1) - 2)
    axis = Axis(floor / 2, 100, scale="log").holding(highest)
    ticks = {value: text for value, text in axis.labelled_ticks().items() if value > 50 * floor}
    return replace(axis, ticks={floor: f"≤{tick_text(floor, is_log=True)}"} | ticks)


def draw(result: Result) -> Scene:
    left = Panel(*AXES, say("Contours of the loss"), share=1.35, equal=True)
    left.add(Line(result.contours[0], result.contours[1], "faint", width=1.2))
    start, first = result.walks["Adam"].path[0], result.walks["Adam"].losses[0]
    right = Panel(Axis(-5, STEPS + 5, say("step")), loss_axis(first, result.highest), say("Loss"))
    # A panel tells the values of one mark. Adam's curve is never cut short, so it tells them all.
    steps = np.array(
        [t for t in range(result.step + 1) if t < 20 or t % 4 == 0 or t == result.step]
    )
    curves = {k: np.take(w.losses, steps[steps < len(w.losses)]) for k, w in result.walks.items()}
    for name, walk in result.walks.items():
        (w1, w2), style = visible(walk.path).T, STYLES[name]
        left.add(Line(w1, w2, label=say(name), **style))
        left.add(Dots(walk.W[0], walk.W[1], style["colour"], size=8))
        tips = (
            {say("step"): steps} | {say(k): curve for k, curve in curves.items()}
            if name == "Adam"
            else {}
        )
        heights = curves[name].clip(min=2 * right.y.low)
        right.add(Line(steps[: len(heights)], heights, tips=tips, **style))
    place: dict[str, Any] = {"w₁": start[:1], "w₂": start[1:], say("loss"): [first]}
    left.add(
        Dots(0, 0, shape="*", size=11, label=say("lowest point")),
        Dots(
            start[:1],
            start[1:],
            shape="X",
            label=say("start (drag it)"),
            size=13,
            tips=place,
            editable=True,
        ),
    )
    right.add(shapes.level(right, ARRIVED * first, dash=":", width=1.3, label=say("arrived")))
    return Scene([left, right])


def describe(result: Result) -> Readout:
    numbers = {say("step"): f"{result.step}"}
    for name, walk in result.walks.items():
        fate = say("diverged") if walk.diverged else say("has not arrived")
        if name in result.arrivals:
            fate = say("arrived at {step}", step=result.arrivals[name])
        numbers[say(name)] = fate
    if result.walks["Adam"].losses[0] == 0:
        return Readout(numbers, say("The start is the lowest point already. Drag it away."))
    if result.step == 0:
        return Readout(numbers, say("This is the start. Press play, or +1."))
    said = [why_late(name, result) for name in result.walks if name not in result.arrivals]
    if result.arrivals:
        best = min(result.arrivals.values())
        winners = ", ".join(say(name) for name, steps in result.arrivals.items() if steps == best)
        first = say(
            "First to arrive at the bottom: {names}, at step {step}.", names=winners, step=best
        )
        said.insert(0, first)
    return Readout(numbers, " ".join(said))


def why_late(name: str, result: Result) -> str:
    losses, who = result.walks[name].losses, say(name).capitalize()
    if losses[-1] < losses[0]:
        share = rough(100 * losses[-1] / losses[0])
        return say("{method} is at {share}% of its first loss.", method=who, share=share)
    if name in result.limits:
        limit = result.limits[name]
        return say(
            "{method} is stable only with a step size below {limit:g}.", method=who, limit=limit
        )
    return say("{method} is no lower than where it began.", method=who)


def momentum_lab(**settings: Any) -> Lab:
    """Settings: step_size, beta, adam_step_size, kappa, angle, step, start."""
    alt = say("The paths of descent, momentum and Adam down a valley, beside their loss curves.")
    return open_lab("momentum_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
