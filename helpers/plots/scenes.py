"""Draw a scene with matplotlib, for a still in a notebook or for a slide."""

import base64
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.text import Annotation

from helpers.checks import Array
from helpers.plots.style import STYLE, WIDTH, key, settle
from helpers.scenes import Axis, Mark, Panel
from helpers.scenes.colours import LIGHT, class_colour, class_shape
from helpers.scenes.export import GRID, Data, style_of
from helpers.scenes.scene import widened

HEIGHT, LINE = 3.9, 0.24  # inches, of the picture and of a line of its caption
CORNERS = GRID * np.array([[0, 0], [1, 0], [1, 1], [0, 1]])


def figure_of(scene: Data, caption: Sequence[str]) -> Figure:
    """The exported scene, above some lines of text."""
    lines = [it.replace("\0", "") for line in caption for it in textwrap.wrap(widened(line), 108)]
    with mpl.rc_context(STYLE):
        heights = [1.1 if _is_picture(row[0]) else 2.8 for row in scene["rows"]]
        heights = [*(heights if len(heights) > 1 else [HEIGHT]), LINE * len(lines)]
        whole = Figure((WIDTH, sum(heights)), layout="constrained")
        *rows, below = whole.subfigures(len(heights), height_ratios=heights, squeeze=False).flat
        for figure, panels in zip(rows, scene["rows"], strict=True):
            shares = [panel["share"] for panel in panels]
            axes = figure.subplots(1, len(panels), width_ratios=shares, squeeze=False)[0]
            for ax, panel in zip(axes, panels, strict=True):
                _draw_panel(ax, panel)
        key(rows[-1], *(_entry(style) for style in scene["key"]))
        below.text(0.01, 0.95, "\n".join(lines), va="top", size=10.5, linespacing=1.4)
        settle(whole)
    return whole


def _is_picture(panel: Data) -> bool:
    return any(mark["kind"] == "image" for mark in panel["marks"])


def _draw_panel(ax: Axes, panel: Data) -> None:
    ax.set(xlim=(0, GRID), ylim=(0, GRID), xlabel=panel["x"]["label"], ylabel=panel["y"]["label"])
    is_picture = _is_picture(panel)
    ax.set_title(
        panel["title"], loc="center" if is_picture else "left", size=10 if is_picture else 12
    )
    for axis, spec in [(ax.xaxis, panel["x"]), (ax.yaxis, panel["y"])]:
        axis.set_ticks([place for place, _ in spec["ticks"]], [text for _, text in spec["ticks"]])
        if spec["grid"]:
            axis.grid(color=LIGHT["faint"], linewidth=0.6)
    ax.set_axisbelow(True)
    if panel["aspect"]:
        ax.set_box_aspect(1 / panel["aspect"])
    if panel["bare"]:
        ax.set_axis_off()
    for mark in panel["marks"]:
        if mark["kind"] == "image":
            pixels = np.frombuffer(base64.b64decode(mark["pixels"]), np.uint8)
            ax.imshow(pixels.reshape(*mark["size"], 4), extent=(0, GRID, 0, GRID), aspect="auto")
            continue
        for artist in artists(mark, CORNERS):
            ax.add_artist(artist).set_in_layout(False)


def add(ax: Axes, mark: Mark, **style: Any) -> None:
    """Draw one mark on a lesson's own Axes."""
    view = Panel(Axis(*ax.get_xlim()), Axis(*ax.get_ylim()))
    for artist in artists(style_of(mark) | vars(mark), view.corners):
        ax.add_artist(artist).set(**style)


def sample(mark: Mark) -> Artist:
    """The mark's entry in a legend."""
    return _entry(style_of(mark))


def artists(mark: Data, corners: Array) -> Iterator[Artist]:
    """What matplotlib needs to draw one mark, in a view with these corners."""
    places = np.column_stack([np.ravel(mark["x"]), np.ravel(mark["y"])]).astype(float)
    if not len(places):
        return
    colour = LIGHT[mark["colour"]]
    if mark["kind"] == "area":
        if mark.get("outside"):
            shade = (LIGHT[mark["outside"]], mark["opacity"])
            around = np.vstack([corners[::-1], [np.nan, np.nan], places])  # the rings are its holes
            yield PathPatch(_path(around), facecolor=shade, linewidth=0)
        edge = LIGHT.get(mark.get("edge", ""), "none")
        yield PathPatch(_path(places), fc=(colour, mark["opacity"]), ec=edge, lw=mark["width"])
    elif mark["kind"] == "line":
        yield Line2D(*places.T, lw=mark["width"], ls=mark["dash"], c=colour, solid_capstyle="butt")
    elif mark["kind"] == "text":
        align = {"start": "left", "middle": "center", "end": "right"}[mark["anchor"]]
        options: Data = {"color": colour, "ha": align, "va": "center", "zorder": 5}
        yield Annotation(
            mark["text"], places[0], mark["offset"], textcoords="offset fontsize", **options
        )
    else:
        labels = np.broadcast_to(-1 if mark["classes"] is None else mark["classes"], len(places))
        sizes = np.broadcast_to(mark["size"], len(places))
        for label, size in sorted({*zip(labels.tolist(), sizes.tolist(), strict=True)}):
            style = marker(mark["colour"], mark["shape"], size)
            if label >= 0:
                style = marker(class_colour(label), class_shape(label), size)
            yield Line2D(*places[(labels == label) & (sizes == size)].T, **style, clip_on=False)


def marker(role: str, shape: str, size: float) -> dict[str, Any]:
    style = {"linestyle": "", "color": LIGHT[role], "marker": shape, "ms": size, "zorder": 3}
    if shape in ("ring", "x"):
        return style | {
            "marker": shape.replace("ring", "o"),
            "mfc": "none",
            "mew": 1.3,
            "zorder": 4,
        }
    # Scaled so that the shapes look equally large.
    return style | {"ms": size * {"^": 1.2, "s": 0.92}.get(shape, 1), "mec": "white", "mew": 0.6}


def _path(places: Array) -> Path:
    rings = np.split(places, np.flatnonzero(np.isnan(places[:, 0])))
    rings = [ring[~np.isnan(ring[:, 0])] for ring in rings]
    closed = [Path([*ring, ring[0]], closed=True) for ring in rings if len(ring)]
    return Path.make_compound_path(*closed)


def _entry(style: Data) -> Artist:
    *_, artist = artists(style | {"x": 0, "y": 0, "classes": None, "size": 9}, CORNERS)
    artist.set_label(style["label"])
    return artist
