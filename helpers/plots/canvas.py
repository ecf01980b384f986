"""What the figures are drawn on: matplotlib, or in a Python without it, Axes that record."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING or find_spec("matplotlib"):
    from matplotlib.axes import Axes

    from helpers.plots.scenes import add, sample
    from helpers.plots.style import entry, key, log_axis, panels, show, use_style
else:
    from helpers.plots.recording import Axes, add, entry, key, log_axis, panels, sample, show
    from helpers.plots.recording import ignore as use_style

__all__ = ["Axes", "add", "entry", "key", "log_axis", "panels", "sample", "show", "use_style"]
