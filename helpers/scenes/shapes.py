"""The course's shapes, each defined once for the labs and for the lessons' figures."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import contourpy
import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import Array
from helpers.datasets import Dataset, as_images
from helpers.datasets.dataset import say_features
from helpers.locale import phrase, say
from helpers.scenes.colours import class_colour
from helpers.scenes.marks import Area, Dots, Image, Line, Mark
from helpers.scenes.scene import Axis, Panel

LIFT_PEN = np.full((1, 2), np.nan)
BOUNDARY, KERB = phrase("boundary"), phrase("kerb")


def plane(data: Dataset, aspect: float = 1.0, title: str = "", **options: Any) -> Panel:
    """Equal axes about the origin, so that right angles look right. `aspect` is width/height."""
    reach = max(4.0, 1.05 * np.abs(data.X / [aspect, 1]).max(initial=0))
    across, up = say_features(data.feature_names)
    x, y = Axis(-aspect * reach, aspect * reach, across), Axis(-reach, reach, up)
    return Panel(x, y, title, equal=True, **options)


def plane_around(data: Dataset, title: str = "", **options: Any) -> Panel:
    """Axes that just hold the data, each in its own units."""
    low, high = data.X.min(axis=0), data.X.max(axis=0)
    room = np.where(high > low, 0.08 * (high - low), 1)
    x, y = map(Axis, low - room, high + room, say_features(data.feature_names))
    return Panel(x, y, title, **options)


def points(X: Array, y: Array, size: ArrayLike | None = None, **options: Any) -> Dots:
    """Labelled points. A label of −1 looks like class 0."""
    size = (9 if len(X) <= 80 else 6) if size is None else size
    return Dots(*_xy(X), size=size, classes=np.maximum(y, 0).astype(int), **options)


def rings(X: Array, colour: str = "ink", size: float = 15, **options: Any) -> Dots:
    return Dots(*_xy(X), colour, shape="ring", size=size, **options)


def segments(starts: Array, ends: Array, colour: str, **options: Any) -> Line:
    """Join each start to its end."""
    path = np.stack([starts, ends, np.full(np.shape(starts), np.nan)], axis=1)
    return Line(*_xy(path), colour, **options)


def bar(
    x: float, height: float, width: float, colour: str, bottom: float = 0, **options: Any
) -> Area:
    xs, ys = x + width * np.array([-0.5, 0.5, 0.5, -0.5]), bottom + height * np.array([0, 0, 1, 1])
    return Area(xs, ys, colour, **{"opacity": 1, **options})


def arrow(start: Array, along: Array) -> Area:
    """For a panel with equal axes."""
    outline = np.array([0.02j, 0.72 + 0.02j, 0.72 + 0.1j, 1, 0.72 - 0.1j, 0.72 - 0.02j, -0.02j])
    corners = complex(*start) + complex(*along) * outline
    return Area(corners.real, corners.imag, opacity=1)


def level(panel: Panel, y: float, colour: str = "ink", **options: Any) -> Line:
    """A horizontal line across the panel."""
    return Line([panel.x.low, panel.x.high], [y, y], colour, **options)


def cursor(panel: Panel, x: float) -> Line:
    """A dotted upright line, for where a slider stands."""
    return Line([x, x], [panel.y.low, panel.y.high], dash=":", width=1)


def line(panel: Panel, w: Array, b: float, colour: str = "ink", **options: Any) -> Line:
    """The line w·x + b = 0, across the panel."""
    return Line(*_xy(_crossings(panel.corners, w, b)), colour, **options)


def regions(panel: Panel, W: Array, b: Array) -> list[Mark]:
    """The region in which each class has the highest score."""
    rivals = [[(W[k] - W[j], b[k] - b[j]) for j in range(len(W)) if j != k] for k in range(len(W))]
    parts = [_part_of(panel, half_planes) for half_planes in rivals]
    return [Area(*_xy(part), class_colour(k), edge="muted") for k, part in enumerate(parts)]


def sides(panel: Panel, w: Array, b: float, label: str = BOUNDARY) -> list[Mark]:
    """The line w·x + b = 0, between its two classes' regions."""
    return [
        *regions(panel, np.array([0 * w, w]), np.array([0, b])),
        line(panel, w, b, label=say(label)),
    ]


def street(panel: Panel, w: Array, b: float, kerb: str = KERB, label: str = BOUNDARY) -> list[Mark]:
    """Both sides of the line w·x + b = 0, and the kerbs at w·x + b = ±1."""
    between = Area(*_xy(_part_of(panel, [(w, b + 1), (-w, 1 - b)])), "paper", opacity=0.7)
    kerbs = [line(panel, w, b + side, dash="--", width=1.3, label=say(kerb)) for side in (-1, 1)]
    return [*sides(panel, w, b, label), between, *kerbs]


class Surface:
    """A function of the plane, sampled a little past a panel's edges, for its contours."""

    def __init__(self, panel: Panel, f: Callable[[Array], Array], cells: int = 80) -> None:
        self.size = np.ptp(panel.corners, axis=0)
        low, high = panel.corners[0] - self.size / 50, panel.corners[2] + self.size / 50
        self.xs, self.ys = np.linspace(low, high, cells).T
        self.grid = np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)
        values = f(self.grid)  # one for each point, or else a score for each class
        self.values = values.reshape(cells, cells, *values.shape[1:])

    def contours(self, levels: Iterable[float], colour: str = "ink", **options: Any) -> Line:
        tracer = contourpy.contour_generator(self.xs, self.ys, self.values)
        paths: Any = [path for height in levels for path in tracer.lines(height)]
        return Line(*self._joined(paths), colour, **options)

    def regions(self) -> list[Mark]:
        """Where the function is negative and positive, or else where each score is highest."""
        if self.values.ndim == 2:
            inside = self._above_zero(self.values)
            return [Area(*inside, "class1", outside="class0", edge="ink", width=2)]
        best, second = np.moveaxis(-np.sort(-self.values)[..., :2], -1, 0)
        scores = np.moveaxis(self.values, -1, 0)
        leads = [score - np.where(score == best, second, best) for score in scores]
        return [
            Area(*self._above_zero(lead), class_colour(k), edge="muted")
            for k, lead in enumerate(leads)
        ]

    def _above_zero(self, values: Array) -> tuple[Array, Array]:
        polygons: Any = contourpy.contour_generator(self.xs, self.ys, values).filled(0, np.inf)
        pairs = zip(*polygons, strict=True)
        return self._joined([ring for xy, starts in pairs for ring in np.split(xy, starts[1:-1])])

    def _joined(self, paths: list[Array]) -> tuple[Array, Array]:
        parts = [part for path in paths for part in (self._thinned(path), LIFT_PEN)]
        return _xy(np.vstack(parts or [LIFT_PEN]))  # never empty, so that `outside` is drawn

    def _thinned(self, path: Array) -> Array:
        """Drop the corners whose loss nobody could see: a chord strays by turn × length / 8."""
        steps = np.diff(path / self.size, axis=0) @ [1, 1j]
        turns = abs(np.angle(steps[1:] * steps[:-1].conj()))
        bend = np.cumsum(np.sqrt(turns * (abs(steps[1:]) + abs(steps[:-1])) / 2)) // 0.06
        return path[[True, *(np.diff(bend, prepend=0) > 0) | (turns > 0.5), True]]


def picture(pixels: Array, title: str) -> Panel:
    """A small panel that holds one image, whose red, green, blue and opacity run from 0 to 1."""
    image = Image([0], [0], pixels=(255 * pixels).round())
    return Panel(Axis(0, 1, ticks=[]), Axis(0, 1, ticks=[]), title, equal=True, bare=True).add(
        image
    )


def templates(W: Array) -> Array:
    """Each row of W as such an image. If it is grey, red counts for the class and blue against."""
    scaled = as_images((W / (np.quantile(np.abs(W), 0.995) or 1)).clip(-1, 1))
    if scaled.ndim == 4:
        return np.pad(0.5 + scaled / 2, [(0, 0)] * 3 + [(0, 1)], constant_values=1)
    colours = np.where(scaled[..., None] > 0, [0.82, 0.16, 0.14], [0.13, 0.45, 0.78])
    return np.concatenate([colours, abs(scaled[..., None])], axis=-1)


def _xy(places: ArrayLike) -> tuple[Array, Array]:
    x, y = np.reshape(places, (-1, 2)).T
    return x, y


def _part_of(panel: Panel, half_planes: Sequence[tuple[Array, float]]) -> Array:
    """The corners of the part of the panel where w·x + b > 0 for every (w, b)."""
    corners = panel.corners
    for w, b in half_planes:
        corners = np.array([*corners[corners @ w + b > 0], *_crossings(corners, w, b)])
        if len(corners) < 3:
            return np.empty((0, 2))
        # The part is convex, so its corners fall into order by their angle about the middle.
        dx, dy = (corners - corners.mean(axis=0)).T
        corners = corners[np.argsort(np.arctan2(dy, dx))]
    return corners


def _crossings(corners: Array, w: Array, b: float) -> list[Array]:
    """Where the line w·x + b = 0 crosses the edges of a polygon."""
    f = (corners @ w + b).tolist()
    return [
        corners[i - 1] + (corners[i] - corners[i - 1]) * (f[i - 1] / (f[i - 1] - f[i]))
        for i in range(len(f))
        if (f[i - 1] > 0) != (f[i] > 0)
    ]
