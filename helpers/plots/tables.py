"""Matrices as pictures: grids of numbers, and rows of images."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.checks import Array
from helpers.datasets import as_images
from helpers.locale import say_names
from helpers.plots.canvas import Axes
from helpers.scenes import shapes
from helpers.scenes.colours import LIGHT
from helpers.scenes.scene import widened


def heatmap(
    ax: Axes, values: Array, rows: Sequence[object], columns: Sequence[object], digits: int = 0
) -> None:
    """A grid with each number written in its cell: darker is larger, and NaN is a cross."""
    ax.imshow(values, cmap="Blues", aspect="auto")
    dark = 0.4 * np.nanmin(values) + 0.6 * np.nanmax(values)
    for (i, j), value in np.ndenumerate(values):
        text = "×" if np.isnan(value) else f"{value:.{digits}f}"
        color = "white" if value > dark else LIGHT["ink"]
        ax.text(j, i, text, ha="center", va="center", color=color, size=min(10, 180 / len(columns)))
    ax.set_yticks(range(len(rows)), _names(rows))
    ax.set_xticks(range(len(columns)), _names(columns))
    slant: dict[str, Any] = (
        {"rotation": 35, "ha": "right"} if len(columns) <= 12 else {"rotation": 90}
    )
    if len(widened("".join(_names(columns)))) > 40:
        ax.set_xticks(range(len(columns)), _names(columns), **slant)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def _names(labels: Sequence[Any]) -> list[str]:
    names = (widened(str(label)) for label in say_names(labels))
    return [(name if len(name) <= 36 else name[:35] + "…").replace("\0", "") for name in names]


def gallery(axes: Sequence[Axes], names: Sequence[str]) -> None:
    """Turn Axes into captioned frames for pictures."""
    for ax, name in zip(axes, say_names(names), strict=True):
        ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
        ax.set_title(name, loc="center", size=10)
        ax.set_axis_off()


def pictures(axes: Sequence[Axes], X: Array) -> None:
    """Show each row of X, with values from 0 to 1, as the image that it came from."""
    for ax, image in zip(axes, as_images(X), strict=True):
        ax.imshow(image, cmap="gray_r", vmin=0, vmax=1, extent=(0, 1, 0, 1))


def templates(axes: Sequence[Axes], W: Array) -> None:
    """Show each row of W as an image: red counts for the class, and blue against it."""
    for ax, image in zip(axes, shapes.templates(W), strict=True):
        ax.imshow(image, extent=(0, 1, 0, 1))
