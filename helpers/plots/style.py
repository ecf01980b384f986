"""One look for every figure: the palette, the type, and how a figure reaches the page."""

import base64
import html
import io
import math
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from typing import Any

import matplotlib as mpl
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.lines import Line2D
from matplotlib.rcsetup import cycler
from matplotlib.text import Text
from matplotlib.ticker import NullLocator
from PIL import Image

from helpers.locale import HERE, language, say
from helpers.scenes.colours import LIGHT
from helpers.scenes.scene import tick_text, widened

INK, GREY, FONT = LIGHT["ink"], LIGHT["muted"], "DejaVu Sans"
HANGUL = re.compile("[ㄱ-ㆎ가-힣]")  # the letters of the font that comes with the course
WIDTH = 9  # inches, shown at 100 pixels an inch
STYLE: dict[Any, Any] = {
    "font.family": FONT,
    "font.size": 11,
    "text.color": INK,
    "text.parse_math": False,  # a $ in the reader's column name is just a $
    "figure.facecolor": "white",
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.07,
    "axes.facecolor": "white",
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.titlesize": 12,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[LIGHT[f"class{k}"] for k in range(7)]),
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 2.2,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "legend.columnspacing": 1.3,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.5,
    "legend.borderpad": 0.1,
}


def use_style() -> None:
    """Make the course's style matplotlib's default in this notebook."""
    mpl.rcParams.update(STYLE)
    if language() == "ko":
        mpl.rcParams["font.family"] = [FONT, _hangul_font()]


def panels(count: int = 1, height: float = 3.6) -> tuple[Figure, Any]:
    """A figure and its Axes, side by side. It is not pyplot's, so nothing keeps it alive."""
    figure = Figure((WIDTH if count > 1 else 0.7 * WIDTH, height), layout="constrained")
    return figure, figure.subplots(1, count)


def show(figure: Figure, alt: str) -> None:
    """Display a figure, with `alt` as its description for screen readers."""
    if not figure.legends and any(ax.get_legend_handles_labels()[0] for ax in figure.axes):
        key(figure)
    settle(figure)
    data, metadata = still(figure, alt)
    display({**data, "text/plain": say("Figure: {alt}", alt=alt)}, metadata=metadata, raw=True)


def settle(figure: Figure) -> None:
    """Lay the figure out for good, with fonts for all its letters."""
    ticks = [text for ax in figure.axes for text in ax.get_xticklabels() + ax.get_yticklabels()]
    for text in [*ticks, *figure.findobj(Text)]:  # a tick has no text until it is asked for
        others = {_font_with(letter) for letter in text.get_text() if not letter.isascii()}
        if others - {FONT}:
            # Ours first, since a font for some other letter may have Hangul too.
            ours = [_hangul_font()] if HANGUL.search(text.get_text()) else []
            text.set_fontfamily([FONT, *ours, *sorted(others - {FONT, *ours})])
    with boxes_for_missing_letters():
        for _ in range(2):  # with equal axes, one pass is not enough
            ConstrainedLayoutEngine().execute(figure)
            for ax in figure.axes:
                ax.apply_aspect()
    figure.set_layout_engine("none")


@cache
def _hangul_font() -> str:
    """Tell matplotlib of the course's own font, and give its name."""
    fontManager.addfont(HERE / "ko" / "hangul.otf")
    font = fontManager.ttflist[-1]
    fontManager.ttflist.append(replace(font, weight=700))  # or else bold text logs a warning
    return font.name


@cache
def _font_with(letter: str) -> str:
    """The name of a font on this computer that has the letter, and ours if none has."""
    if HANGUL.match(letter):
        return _hangul_font()
    plain = [font for font in fontManager.ttflist if (font.style, font.weight) == ("normal", 400)]
    plain.sort(key=lambda font: ("Sans" not in font.name, font.name))
    fonts = {FONT: findfont(FontProperties(family=FONT))} | {
        f.name: f.fname for f in plain if f.name != FONT
    }
    fonts.pop("Last Resort High-Efficiency", None)  # matplotlib's own boxes
    return next(
        (name for name, file in fonts.items() if get_font(file).get_char_index(ord(letter))), FONT
    )


@contextmanager
def boxes_for_missing_letters() -> Iterator[None]:
    """A box shows that a letter has no font. A warning for each, on each pass, adds nothing."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        yield


def still(figure: Figure, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The figure as a notebook output and its metadata, at twice the screen's density."""
    drawn, png, width = io.BytesIO(), io.BytesIO(), round(100 * figure.get_figwidth())
    with boxes_for_missing_letters():
        figure.savefig(drawn, format="tiff", dpi=200)
    # With a palette it is a third of the size, and so can be stored twice.
    Image.open(drawn).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE).save(png, "png")
    # JupyterLab gives a PNG no alt text, so it gets an <img>. Other programs prefer the PNG.
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    tag = f'<img alt="{html.escape(alt)}" width="{width}" src="{source}">'
    data = {"image/png": png.getvalue(), "text/html": tag}
    return data, {"image/png": {"width": width, "alt": alt}}


def key(figure: Figure | SubFigure, *entries: Artist) -> None:
    """One legend under the panels, where it can cover no data."""
    labelled = [line for ax in figure.get_axes() for line in ax.get_legend_handles_labels()[0]]
    unique = {str(handle.get_label()): handle for handle in [*labelled, *entries]}
    rows = math.ceil(
        sum(len(widened(label)) + 4 for label in unique) / (10 * figure.bbox.width / figure.dpi)
    )
    columns = math.ceil(len(unique) / rows) if unique else 1
    figure.legend(handles=unique.values(), loc="outside lower center", ncols=columns)


def entry(label: str, **style: Any) -> Line2D:
    """A legend entry for something that is drawn later."""
    return Line2D([], [], label=label, solid_capstyle="butt", **style)


def log_axis(ax: Axes, which: str, low: float, high: float) -> None:
    """Make the "x" or "y" axis logarithmic, with plain numbers at the ticks."""
    ax.set(**{f"{which}scale": "log", f"{which}lim": (low, high)})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(lambda value, _: tick_text(value, is_log=True))
    axis.set_minor_locator(NullLocator())
