"""Axes that record the lessons' few matplotlib calls as a scene, for the website.

Any other call or option raises `Unrecorded`, so that no figure is ever drawn wrongly.
"""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import cycle
from types import SimpleNamespace
from typing import Any

import numpy as np
from IPython.display import display

from helpers.locale import say
from helpers.scenes import Area, Axis, Dots, Image, Line, Mark, Panel, Scene, Text, shapes
from helpers.scenes.colours import LIGHT, SHAPES
from helpers.scenes.export import export

SCENE = "application/vnd.margins.scene+json"
ROLES = {colour: role for role, colour in reversed(LIGHT.items())}
ROLES |= {f"C{k}": f"class{k % 7}" for k in range(10)} | {"grey": "muted", "gray": "muted"}
ROLES |= {"black": "ink", "k": "ink", "white": "paper", "red": "alert", "r": "alert"}
ROLES |= {"blue": "class0", "b": "class0", "orange": "class1", "green": "class2", "g": "class2"}
SHORT = {"c": "color", "lw": "linewidth", "ls": "linestyle", "ms": "markersize"}
SETTINGS = r"title|aspect|[xy](lim|label|ticks|scale)"
# These change how a figure looks, and nothing that it says.
LOOKS = {"alpha", "clip_on", "edgecolor", "fontsize", "hatch", "loc", "size", "va", "zorder"}
TRIMMINGS = {"grid", "legend", "locator_params", "set_figwidth", "tick_params", "tight_layout"}


class Unrecorded(ImportError):
    """Only matplotlib itself can do what `name` says."""


def ignore(*_: Any, **__: Any) -> None:
    pass


def _refuse(what: str) -> Any:
    raise Unrecorded(f"{what} needs matplotlib.", name=what)


def _only_looks(options: dict[str, Any]) -> None:
    for name in sorted(options.keys() - LOOKS):
        _refuse(f"{name}=")


def _role(colour: Any) -> str:
    return ROLES.get(str(colour)) or _refuse(f"color={colour!r:.20}")


def _spelled_out(style: dict[str, Any]) -> dict[str, Any]:
    return {SHORT.get(name, name): value for name, value in style.items()}


def _curve(x: Any, y: Any, **style: Any) -> list[Mark]:
    """A line, its markers, or both."""
    style = _spelled_out(style)
    colour, label = _role(style.pop("color", "C0")), style.pop("label", "")
    dash, width = style.pop("linestyle", "-"), style.pop("linewidth", 2.2)
    shape, size = style.pop("marker", ""), style.pop("markersize", 6)
    some = style.pop("markevery", 1)
    _only_looks(style)
    if dash not in ("", "-", "--", ":", "-.") or shape not in f"{SHAPES}x":
        _refuse(f"linestyle={dash!r}, marker={shape!r}")
    marks: list[Mark] = [Line(x, y, colour, width=width, dash=dash, label=label)] if dash else []
    if shape:
        some, label = slice(None, None, some) if isinstance(some, int) else some, label * (not dash)
        marks.append(Dots(x[some], y[some], colour, shape=shape, size=size + 1, label=label))
    return marks


def _format(text: str) -> dict[str, Any]:
    """What a string such as "k*" or "o--" says."""
    parts = {"linestyle": r"--|-\.|-|:", "color": r"C\d|[kbrg]", "marker": r"\A.\Z"}
    style = {}
    for name, pattern in parts.items():
        if found := re.search(pattern, text):
            style[name], text = found[0], text.replace(found[0], "", 1)
    if text:
        _refuse(repr(text))
    return {"linestyle": ""} | style if "marker" in style else style


class Recorder:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return ignore if name in TRIMMINGS else _refuse(name)


class Figure(Recorder):
    def __init__(self, count: int, height: float) -> None:
        self.axes, self.height = [Axes() for _ in range(count)], height


class Axes(Recorder):
    def __init__(self) -> None:
        self._marks: list[Mark] = []
        self._settings: dict[str, Any] = {}
        self._colours: dict[str, Any] = defaultdict(lambda: cycle(f"C{k}" for k in range(7)))

    def __getattr__(self, name: str) -> Any:
        if re.fullmatch(f"set_({SETTINGS})", name):
            return partial(self._set, name.removeprefix("set_"))
        return super().__getattr__(name)

    def _set(self, name: str, value: Any, other: Any = None, **options: Any) -> None:
        is_odd_scale = name.endswith("scale") and value not in ("linear", "log")
        if is_odd_scale or not re.fullmatch(SETTINGS, name):
            _refuse(f"{name}=")
        if name.endswith("lim") and np.ndim(value) == 0:
            value = value, other
        elif name.endswith("ticks"):
            value = list(value) if other is None else dict(zip(value, map(str, other), strict=True))
            self._settings["slant"] = bool(options.pop("rotation", self._settings.get("slant")))
            options.pop("ha", None)
        _only_looks(options)
        self._settings[name] = value

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            self._set(name, value)

    def set_axis_off(self) -> None:
        self._settings["bare"] = True

    @property
    def spines(self) -> Any:
        return type("Spines", (), {"__getitem__": lambda *_: SimpleNamespace(set_visible=ignore)})()

    def get_xlim(self) -> tuple[float, float]:
        return self._limits("x")

    def get_ylim(self) -> tuple[float, float]:
        return self._limits("y")

    def plot(self, *data: Any, **style: Any) -> None:
        if isinstance(data[-1], str):
            data, style = data[:-1], _format(data[-1]) | _spelled_out(style)
        if len(data) > 2 or any(np.asarray(part).dtype.kind not in "biuf" for part in data):
            _refuse("plot")
        columns = [np.asarray(part, float).reshape(len(np.atleast_1d(part)), -1) for part in data]
        xs = columns[0] if len(data) == 2 else np.arange(len(columns[0]))[:, None]
        if len(xs) != len(columns[-1]):
            raise ValueError(f"x has {len(xs)} values, and y has {len(columns[-1])}.")
        for x, y in zip(*np.broadcast_arrays(xs.T, columns[-1].T), strict=True):
            self._marks += _curve(x, y, **self._coloured("plot", style))

    def scatter(self, x: Any, y: Any, s: Any = 36, **style: Any) -> None:
        size = _refuse("s=") if np.ndim(s) else s**0.5
        self.plot(x, y, "o", ms=size, **self._coloured("patch", style))

    def axhline(self, y: float = 0, **style: Any) -> None:
        self._marks += _curve(np.array([-np.inf, np.inf]), np.array([y, y]), **style)

    def axvline(self, x: float = 0, **style: Any) -> None:
        self._marks += _curve(np.array([x, x]), np.array([-np.inf, np.inf]), **style)

    def bar(self, x: Any, height: Any, width: float = 0.8, **style: Any) -> list[Area]:
        return self._bars("x", x, height, width, style)

    def barh(self, y: Any, width: Any, height: float = 0.8, **style: Any) -> list[Area]:
        return self._bars("y", y, width, height, style)

    def _bars(self, along: str, places: Any, lengths: Any, width: float, style: Any) -> list[Area]:
        if isinstance(list(places)[0], str):
            self._set(f"{along}ticks", range(len(places)), places)
            places = range(len(places))
        style = self._coloured("patch", style)
        colour, label = _role(style.pop("color")), style.pop("label", "")
        _only_looks(style)
        pairs = zip(places, lengths, strict=True)
        bars = [shapes.bar(place, length, width, colour, label=label) for place, length in pairs]
        self._marks += (bars := bars if along == "x" else [replace(b, x=b.y, y=b.x) for b in bars])
        return bars

    def bar_label(self, bars: list[Any], fmt: str = "%g") -> None:
        for bar in bars:
            if bar.y[0] != bar.y[1]:
                _refuse("bar_label")  # of bars that lie on their side
            text = fmt % bar.y[2] if "{" not in fmt else fmt.format(bar.y[2])
            self._marks.append(Text(bar.x.mean(), bar.y[2], text=text, offset=(0, 0.7)))

    def text(self, x: float, y: float, s: str, ha: str = "left", **style: Any) -> None:
        anchor: Any = {"left": "start", "center": "middle", "right": "end"}[ha]
        colour, lift = _role(style.pop("color", "k")), 0.35 * (style.get("va") != "center")
        _only_looks(style)
        self._marks.append(Text(x, y, colour, text=str(s), anchor=anchor, offset=(0, lift)))

    def annotate(self, text: str, xy: Any, **style: Any) -> None:
        self.text(xy[0], xy[1], text, **style)

    def imshow(self, values: Any, cmap: str = "", aspect: str = "equal", **options: Any) -> None:
        values, extent = np.asarray(values, float), options.pop("extent", None)
        low, high = options.pop("vmin", np.nanmin(values)), options.pop("vmax", np.nanmax(values))
        _only_looks(options)
        shares, (rows, columns) = ((values - low) / (high - low or 1)).clip(0, 1), values.shape[:2]
        if values.ndim == 2 and cmap == "Blues" and extent is None:
            for i, j in np.argwhere(shares > 0):
                opacity = round(float(shares[i, j]), 2)
                self._marks.append(shapes.bar(j, 1, 1, "class0", i - 0.5, opacity=opacity))
            self._settings["grid"] = rows, columns
        elif values.ndim == 3 or cmap in ("gray", "gray_r"):
            pixels = np.ones((rows, columns, 4))
            grey = np.repeat(abs((cmap == "gray_r") - shares)[..., None], 3, axis=-1)
            colours = values / (255 if high > 1.001 else 1) if values.ndim == 3 else grey
            pixels[..., : colours.shape[-1]] = colours.clip(0, 1)
            self._marks.append(Image([0], [0], pixels=(255 * pixels).round()))
        else:
            _refuse(f"imshow(cmap={cmap or None!r})")
        extent = extent or (-0.5, columns - 0.5, rows - 0.5, -0.5)
        self.set(xlim=extent[:2], ylim=extent[2:], aspect=aspect)

    def _coloured(self, kind: str, style: dict[str, Any]) -> dict[str, Any]:
        style = _spelled_out(style)
        return style if "color" in style else style | {"color": next(self._colours[kind])}

    def _limits(self, which: str) -> tuple[float, float]:
        """Those that were set, or else the data's with a twentieth to spare. Bars stand on zero."""
        is_log = self._settings.get(f"{which}scale") == "log"
        places = [np.ravel(getattr(m, which)) for m in self._marks if not isinstance(m, Text)]
        with np.errstate(all="ignore"):
            values = (np.log if is_log else np.array)(np.concatenate([[], *places]))
        values = values[np.isfinite(values)]
        low, high = (values.min(), values.max()) if len(values) else (0, 1)
        room = (high - low) / 20 or abs(high) / 20 or 0.05
        has_bars = any(isinstance(mark, Area) for mark in self._marks)
        ends = [
            0 if has_bars and end == 0 else end + way * room for end, way in [(low, -1), (high, 1)]
        ]
        places = [
            (np.exp if is_log else np.array)(ends),
            np.array([*self._settings.get(f"{which}ticks", [])]),
        ]
        found = np.sort(np.concatenate(places))[[0, -1]]
        given = self._settings.get(f"{which}lim", (None, None))
        low, high = (float(a if b is None else b) for a, b in zip(found, given, strict=True))
        return low, high

    def _axis(self, which: str) -> Axis:
        get = self._settings.get
        label, scale = get(f"{which}label", ""), get(f"{which}scale", "linear")
        return Axis(*self._limits(which), label, scale=scale, ticks=get(f"{which}ticks"))

    def _panel(self) -> Panel:
        get = self._settings.get
        panel = Panel(self._axis("x"), self._axis("y"), get("title", ""), bare=get("bare", False))
        panel.equal = get("aspect") == "equal"
        return panel.add(*(_clipped(mark, panel) for mark in self._marks))


def _clipped(mark: Mark, panel: Panel) -> Mark:
    """A line across the whole panel ends at its edges, and a dot beyond them is not drawn."""
    places = np.column_stack([np.ravel(mark.x), np.ravel(mark.y)]).astype(float)
    inside = places.clip(panel.corners.min(axis=0), panel.corners.max(axis=0))
    if isinstance(mark, Dots):
        places[(places != inside).any(axis=1)] = np.nan
    x, y = np.where(np.isinf(places), inside, places).T
    return replace(mark, x=x, y=y)


# The rest are what style.py and scenes.py do with matplotlib.


def panels(count: int = 1, height: float = 3.6) -> tuple[Figure, Any]:
    figure = Figure(count, height)
    return figure, np.array(figure.axes) if count > 1 else figure.axes[0]


def show(figure: Figure, alt: str) -> None:
    scene = export(Scene([ax._panel() for ax in figure.axes]))
    scene |= {"alt": alt, "height": figure.height}
    for ax, panel in zip(figure.axes, scene["rows"][0], strict=True):
        panel["x"]["slant"], panel["grid"] = ax._settings.get("slant"), ax._settings.get("grid")
    display({SCENE: scene, "text/plain": say("Figure: {alt}", alt=alt)}, raw=True)


def add(ax: Axes, mark: Mark, **style: Any) -> None:
    fields = {"color": "colour", "linewidth": "width", "linestyle": "dash", "label": "label"}
    style = _spelled_out(style)
    if "color" in style:
        style["color"] = _role(style["color"])
    changes = {fields[k]: style.pop(k) for k in list(style) if hasattr(mark, fields.get(k, ""))}
    _only_looks(style)
    ax._marks.append(replace(replace(mark, label=""), **changes))


def sample(mark: Mark) -> Mark:
    return mark


def entry(label: str, **style: Any) -> Mark:
    return _curve(np.empty(0), np.empty(0), label=label, **style)[0]


def key(figure: Figure, *entries: Mark) -> None:
    figure.axes[-1]._marks += entries


def log_axis(ax: Axes, which: str, low: float, high: float) -> None:
    ax.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
