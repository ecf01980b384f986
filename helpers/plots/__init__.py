"""Functions that draw on the Axes that they are given, in one style."""

from helpers.plots.boundaries import (
    class_key,
    draw,
    line,
    plane,
    plane_around,
    points,
    regions,
    rings,
    street,
    view,
)
from helpers.plots.canvas import entry, key, log_axis, panels, show, use_style
from helpers.plots.tables import gallery, heatmap, pictures, templates

__all__ = [
    "class_key",
    "draw",
    "entry",
    "gallery",
    "heatmap",
    "key",
    "line",
    "log_axis",
    "panels",
    "pictures",
    "plane",
    "plane_around",
    "points",
    "regions",
    "rings",
    "show",
    "street",
    "templates",
    "use_style",
    "view",
]
