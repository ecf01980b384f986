"""Lesson 15: step forward and back through a small computational graph."""

from typing import Any, NamedTuple

import numpy as np

from helpers.autodiff import Node
from helpers.labs.shell import Lab, Readout, Slider, Timeline, evenly, open_lab, short
from helpers.locale import phrase, say
from helpers.scenes import Axis, Line, Panel, Scene, Text, shapes

FORMULAS = {"p": "w × x", "z": "p + b", "h": "max(0, z)", "r": "w × w", "L": "h + r"}
PLACES = {"x": (0, 1), "w": (0, 2), "b": (0, 0), "p": (1, 1), "z": (2, 0), "h": (3, 0)}
PLACES |= {"r": (2, 2), "L": (3, 2)}
FORWARD = len(FORMULAS)  # steps; then one sets L's slope to 1, and as many go back
CONTROLS = [
    *(Slider(name, name, it, evenly(-4, 4, 0.5)) for name, it in {"w": 2, "x": 3, "b": -1}.items()),
    Timeline("step", "step", 2 * FORWARD + 1),
]
PRESETS: dict[str, dict[str, Any]] = {
    "Forward": {"step": FORWARD},
    "And back": {},
    "The unit is off": {"x": -3},
}


class Result(NamedTuple):
    values: dict[str, float]  # as far as they are known at this step
    slopes: dict[str, float]
    edges: list[tuple[str, str]]
    active: str  # the node that this step works on
    sentence: str


def compute(step: int, **given: float) -> Result:
    w, x, b = (Node(given[name]) for name in "wxb")
    p, r = w * x, w * w
    h = (z := p + b).relu()
    nodes = {"w": w, "x": x, "b": b, "p": p, "z": z, "h": h, "r": r, "L": h + r}
    names, order = {node: name for name, node in nodes.items()}, list(FORMULAS)
    edges = [(names[earlier], name) for name in order for earlier, _ in nodes[name].inputs]
    values = {name: float(nodes[name].value) + 0 for name in ["w", "x", "b", *order[:step]]}
    if step == 0:
        return Result(values, {}, edges, "", say("Only the inputs are known. Press +1."))
    if step <= FORWARD:
        name = order[step - 1]
        formula, value = FORMULAS[name], short(values[name])
        said = say(
            "Forward: {name} = {formula} = {value}.", name=name, formula=formula, value=value
        )
        return Result(values, {}, edges, name, said)

    slopes, name, said = {"L": 1.0}, "L", say("Back: the slope of L in itself is 1.")
    for name in order[::-1][: step - FORWARD - 1]:
        said = say("Back through {name} = {formula}.", name=name, formula=FORMULAS[name])
        for earlier, rule in nodes[name].inputs:
            passed = float(rule(np.array(slopes[name]))) + 0
            slopes[names[earlier]] = slopes.get(names[earlier], 0) + passed
            adds = phrase("It adds {amount} to the slope in {name}.")
            said += " " + say(adds, amount=short(passed), name=names[earlier])
    return Result(values, slopes, edges, name, said)


def draw(result: Result) -> Scene:
    values, slopes, edges, active, _ = result
    panel = Panel(Axis(-0.45, 3.45, ticks=[]), Axis(-0.45, 2.45, ticks=[]), bare=True)
    for earlier, later in edges:
        start, end = np.array(PLACES[earlier]), np.array(PLACES[later])
        gap = (end - start) / abs((end - start) / [0.42, 0.4]).max()  # from box to box
        colour, width = ("alert" if slopes else "ink", 2.6) if later == active else ("muted", 1.2)
        tip, back = complex(*end - gap), complex(*gap) / abs(complex(*gap)) * 0.07
        arrow = np.array(
            [complex(*start + gap), tip, tip - back * (1 + 0.6j), tip, tip - back * (1 - 0.6j)]
        )
        panel.add(Line(arrow.real, arrow.imag, colour, width=width))
    for name, (x, y) in PLACES.items():
        edge = "ink" if name == active else "faint"
        panel.add(shapes.bar(x, 0.8, 0.84, "class0", y - 0.4, opacity=0.1, edge=edge))
        title = f"{name} = {FORMULAS[name]}" if name in FORMULAS else name
        panel.add(Text(x, y, "muted", text=title, offset=(0, 1.2)))
        if name in values:
            panel.add(Text(x, y, text=short(values[name])))
        if name in slopes:
            slope = say("slope {value}", value=short(slopes[name]))
            panel.add(Text(x, y, "alert", text=slope, offset=(0, -1.2)))
    return Scene([panel])


def describe(result: Result) -> Readout:
    numbers = {"L": short(result.values["L"])} if "L" in result.values else {}
    if result.active == "p" and result.slopes:  # the last step, after which all are whole
        numbers |= {say("slope in {name}", name=k): short(result.slopes[k]) for k in "wxb"}
    return Readout(numbers, result.sentence)


def graph_lab(**settings: Any) -> Lab:
    """Settings: w, x, b, step."""
    alt = say("The graph of L = max(0, wx + b) + w², with each node's value and slope.")
    return open_lab("graph_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
