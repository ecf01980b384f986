"""Points in the plane and the boundaries between them, on a lesson's own Axes."""

from collections.abc import Iterable
from typing import Any

from helpers.checks import Array
from helpers.datasets import Dataset
from helpers.locale import say_names
from helpers.plots.canvas import Axes, add, sample
from helpers.scenes import Axis, Dots, Mark, Panel, shapes
from helpers.scenes.colours import class_colour, class_shape


def plane(ax: Axes, data: Dataset, aspect: float = 1.0, title: str = "") -> None:
    """Equal axes about the origin, so that right angles look right. `aspect` is width/height."""
    _frame(ax, shapes.plane(data, aspect, title))
    ax.set_aspect("equal")


def plane_around(ax: Axes, data: Dataset, title: str = "") -> None:
    """Axes that just hold the data, each in its own units."""
    _frame(ax, shapes.plane_around(data, title))


def class_key(data: Dataset) -> list[Any]:
    """Legend entries for the first ten classes."""
    names = enumerate(say_names(data.class_names)[:10])
    return [
        sample(Dots([], [], class_colour(k), shape=class_shape(k), label=name)) for k, name in names
    ]


def points(ax: Axes, X: Array, y: Array, size: float | None = None) -> None:
    """Draw labelled points. A label of −1 looks like class 0."""
    draw(ax, [shapes.points(X, y, size)], clip_on=True)


def rings(ax: Axes, X: Array, **style: Any) -> None:
    """Circle some points."""
    draw(ax, [shapes.rings(X)], **style)


def regions(ax: Axes, W: Array, b: Array) -> None:
    """Shade the region in which each class has the highest score."""
    draw(ax, shapes.regions(view(ax), W, b))


def line(ax: Axes, w: Array, b: float, **style: Any) -> None:
    """Draw the line w·x + b = 0 across the view."""
    draw(ax, [shapes.line(view(ax), w, b)], **style)


def street(ax: Axes, w: Array, b: float) -> None:
    """Draw both sides, the line w·x + b = 0, and the kerbs at w·x + b = ±1."""
    draw(ax, shapes.street(view(ax), w, b))


def view(ax: Axes) -> Panel:
    """These Axes as a panel, for the functions in `helpers.scenes.shapes`."""
    return Panel(Axis(*ax.get_xlim()), Axis(*ax.get_ylim()))


def draw(ax: Axes, marks: Iterable[Mark], **style: Any) -> None:
    """Add a scene's marks to these Axes. `style` is matplotlib's."""
    for mark in marks:
        add(ax, mark, **style)


def _frame(ax: Axes, panel: Panel) -> None:
    x, y = panel.x, panel.y
    ax.set(xlim=(x.low, x.high), ylim=(y.low, y.high), title=panel.title)
    ax.set(xlabel=x.label, ylabel=y.label)
    ax.locator_params(nbins=5, steps=[1, 2, 5, 10])
