"""A scene as JSON can carry it, which is all that either renderer sees.

Places become whole numbers from 0 to GRID across a panel, so that a renderer needs no scales.
"""

import base64
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import Array
from helpers.locale import say_names
from helpers.scenes.colours import class_colour, class_shape
from helpers.scenes.marks import Area, Dots, Image, Line, Mark, Text
from helpers.scenes.scene import Axis, Panel, Scene

GRID = 4000
FAR = 30  # panels: a browser draws a longer line badly
LAYERS = [Image, Area, Line, Dots, Text]  # from the bottom up
Data = dict[str, Any]


def export(scene: Scene, secrets: bool = True) -> Data:
    with np.errstate(all="ignore"):
        rows = [[_panel(p, secrets) for p in row] for row in (scene.gallery, scene.panels) if row]
    names = say_names(scene.classes)
    classes = [
        style_of(Dots([], [], class_colour(k), shape=class_shape(k), label=name))
        for k, name in enumerate(names)
    ]
    panels = [*scene.gallery, *scene.panels]
    marks = [mark for panel in panels for mark in panel.marks if secrets or not mark.secret]
    others = {mark.label: style_of(mark) for mark in reversed(marks) if mark.label}
    return {
        "rows": rows,
        "classes": names,
        "key": [*classes, *[*others.values()][::-1]],
    }


def _panel(panel: Panel, secrets: bool) -> Data:
    shown = [mark for mark in panel.marks if secrets or not mark.secret]
    marks = sorted((m for mark in shown for m in _in_view(mark, panel)), key=_layer)
    aspect = abs((panel.x.high - panel.x.low) / (panel.y.high - panel.y.low))
    return {
        "title": panel.title,
        "share": panel.share,
        "aspect": aspect if panel.equal else None,
        "bare": panel.bare,
        "x": _axis(panel.x),
        "y": _axis(panel.y),
        "marks": [_mark(mark, panel) for mark in marks],
    }


def _layer(mark: Mark) -> float:
    return LAYERS.index(type(mark)) + (getattr(mark, "shape", "") in ("ring", "x")) / 2


def _axis(axis: Axis) -> Data:
    ticks = axis.labelled_ticks()
    places = _whole(GRID * axis.fraction(list(ticks)))
    return {
        "limits": [float(axis.low), float(axis.high)],
        "label": axis.label,
        "ticks": [[*tick] for tick in zip(places, ticks.values(), strict=True)],
        "grid": axis.grid,
    }


def _in_view(mark: Mark, panel: Panel) -> Iterator[Mark]:
    """The mark itself, but dots that are off the scale move to the edge, and say so."""
    if not isinstance(mark, Dots):
        yield mark
        return
    true = np.column_stack([np.ravel(mark.x), np.ravel(mark.y)]).astype(float)
    edge = true.clip(panel.corners.min(axis=0), panel.corners.max(axis=0))
    yield replace(mark, x=edge[:, 0], y=edge[:, 1])
    ways = np.where(abs(true - edge) > 1e-9 * abs(edge), np.sign(true - edge), 0).astype(int)
    off = np.flatnonzero(ways.any(axis=1) & (mark.shape != "ring"))
    places = np.column_stack([panel.x.fraction(edge[off, 0]), panel.y.fraction(edge[off, 1])])
    has_room = len(off) == 1 or (len(off) == 2 and np.ptp(places, axis=0).max() > 0.3)
    for row in off:
        text = ["↙↓↘", "← →", "↖↑↗"][ways[row, 1] + 1][ways[row, 0] + 1]
        if has_room and not ways[row].all():
            value = true[row, ways[row] != 0][0]
            text += f" {value:.3g}".replace("e+0", "e").replace("e+", "e").replace("-", "−")
        on_right = panel.x.fraction(edge[row, 0])[0] > 0.5
        offset = (-0.7 if on_right else 0.7, -0.3 if panel.y.fraction(edge[row, 1]) > 0.5 else 0.7)
        yield Text(*edge[row], text=text, offset=offset, anchor="end" if on_right else "start")


def _mark(mark: Mark, panel: Panel) -> Data:
    places = np.array([panel.x.fraction(mark.x), panel.y.fraction(mark.y)]).clip(-1e12, 1e12)
    if isinstance(mark, Line) and not mark.tips and (abs(places) > FAR).any():
        places = _cut_short(places)
    places = places.clip(-FAR, FAR)
    data = style_of(mark) | {"x": _whole(GRID * places[0]), "y": _whole(GRID * places[1])}
    if mark.tips:
        data["tips"] = {name: _rounded(values) for name, values in mark.tips.items()}
    if isinstance(mark, Dots):
        data["size"] = np.asarray(mark.size).round(1).tolist()
        data["classes"] = None if mark.classes is None else np.ravel(mark.classes).tolist()
    if isinstance(mark, Image):
        pixels = np.asarray(mark.pixels, np.uint8)
        data |= {
            "size": list(pixels.shape[:2]),
            "pixels": base64.b64encode(pixels.tobytes()).decode(),
        }
    return data


def _cut_short(places: Array) -> Array:
    """Each step of a line, cut to the part that lies in the panel or near it."""
    start, along = places[:, :-1], np.diff(places)
    along = np.where(along == 0, 1e-30, along)
    first, last = np.sort([(-1 - start) / along, (2 - start) / along], axis=0)
    first, last = first.max(axis=0).clip(min=0), last.min(axis=0).clip(max=1)
    steps = np.stack([start + first * along, start + last * along, np.nan * start], axis=-1)
    return steps[:, first < last].reshape(2, -1)


def style_of(mark: Mark) -> Data:
    bulky = {"x", "y", "tips", "size", "classes", "pixels", "secret"}
    plain = {name: value for name, value in vars(mark).items() if name not in bulky and value != ""}
    return {"kind": type(mark).__name__.lower(), **plain}


def _whole(values: Array) -> list[int | None]:
    if np.isnan(values).any():
        return [None if value != value else round(value) for value in values.tolist()]
    return values.round().astype(int).tolist()


def _rounded(values: ArrayLike) -> list[float | None]:
    """Three digits, unless all are whole. JSON has no word for NaN or infinity."""
    numbers = np.ravel(values)
    if numbers.dtype.kind in "iu":
        return numbers.tolist()
    numbers = np.where(abs(numbers) < 1e-15, 0, numbers).tolist()
    return [float(f"{v:.3g}") if math.isfinite(v) else None for v in numbers]
