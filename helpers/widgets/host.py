"""A lab as a Jupyter widget: requests come in from the browser, and states go out."""

import json
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import matplotlib as mpl
import traitlets
from matplotlib.figure import Figure
from matplotlib.text import Text
from threadpoolctl import ThreadpoolController

from helpers.locale import phrase, say
from helpers.plots.scenes import figure_of
from helpers.plots.style import HANGUL, boxes_for_missing_letters, still
from helpers.widgets import assets, stand_in
from helpers.widgets.lifetime import replace_earlier_runs

SLIDE_DPI = 240
STILL = phrase("This is a still picture. Run its cell to bring the lab to life.")
NO_ANSWER = phrase(
    "Python has not answered yet. If a cell is running, the lab will catch up when it ends. "
    "If the connection is lost or the server has stopped, restore it and run this cell again."
)
GONE = phrase("This lab's kernel has stopped or restarted. Run this cell again.")


def _as_text(state: dict[str, Any], _widget: object) -> str:
    """As one string it is smaller, and ipywidgets need not search it for binary parts."""
    return json.dumps(state, separators=(",", ":"), ensure_ascii=False, allow_nan=False)


class Mailbox(ipywidgets.Style):
    """Carries the lab's state to the page.

    An anywidget that takes over 2 s to start, as on a busy page, drops every later message.
    A style has no such limit, and is the one other model that a view is handed.
    """

    state = traitlets.Dict().tag(sync=True, to_json=_as_text)


class LabWidget(anywidget.AnyWidget):
    """Has all that its `Lab` has. Observe `settings` to follow the reader's moves."""

    _esm, _css = assets.script(), assets.style()
    outline = traitlets.Dict().tag(sync=True)
    style = traitlets.Instance(Mailbox).tag(sync=True, **ipywidgets.widget_serialization)
    settings = traitlets.Dict(read_only=True)
    _ipython_display_ = None  # ipywidgets 7 has one, which IPython would prefer to our bundle

    def __init__(self, make_lab: Callable[[], Any]) -> None:
        with _one_thread():
            lab = make_lab()  # bad settings fail here, before there is any widget to clean up
        outline = lab.outline() | {"no_answer": say(NO_ANSWER), "gone": say(GONE)}
        super().__init__(outline=outline, style=Mailbox(state=lab.state()))
        self._lab = lab
        self.set_trait("settings", lab.settings)
        self.on_msg(self._respond)
        replace_earlier_runs(self)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._lab, name)

    def set(self, **changes: Any) -> None:
        """Change some settings, as if their controls had been moved."""
        self._do(lambda: self._lab.set(**changes))

    def preset(self, name: str) -> None:
        """Jump to a named case."""
        self._do(lambda: self._lab.preset(name))

    def save(self, path: str | Path) -> None:
        """Save a slide, in the format that the file's ending names: .png, .svg or .pdf."""
        figure = self._figure(self._lab.settings_in_words)
        # An SVG's text stays editable, unless whoever opens it might have no font for it.
        has_hangul = any(HANGUL.search(text.get_text()) for text in figure.findobj(Text))
        fonts: Any = {"svg.fonttype": "path" if has_hangul else "none"}
        with mpl.rc_context(fonts), boxes_for_missing_letters():
            figure.savefig(path, dpi=SLIDE_DPI)

    def close(self) -> None:
        """Remove the lab from the page."""
        if getattr(self, "_lab", None):
            self._lab = None  # IPython's Out keeps this object for good, so leave it empty
            self.style.state = {}
            self.style.close()
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return repr(self._lab) if self._lab else say("This lab is closed.")

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """The live widget, a still picture for where widgets do not run, and text for nbval."""
        if not self._lab:
            return {"text/plain": repr(self)}
        self._do(self._lab.begin)
        live, live_metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        if os.environ.get("SERVER_SOFTWARE", "").startswith("voila"):
            return live, live_metadata  # nothing is saved there, and stills would slow the start
        data, metadata = still(self._figure(say(STILL)), self.style.state["alt"])
        if stand_in.is_needed():
            stand_in.show(data["text/html"])
            data, metadata = {}, {}
        return live | data | {"text/plain": repr(self)}, live_metadata | metadata

    def _respond(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        self._do(lambda: self._lab.respond(request))

    def _do(self, action: Callable[[], object]) -> None:
        try:
            with _one_thread():
                action()
        finally:
            self.style.state = self._lab.state()
            self.set_trait("settings", self._lab.settings)

    def _figure(self, last_line: str) -> Figure:
        state = self.style.state
        numbers = " · ".join(map(" ".join, state["numbers"]))
        return figure_of(state["scene"], [numbers, state["sentence"], state["note"], last_line])


def _one_thread() -> Any:
    """On matrices this small, BLAS's threads cost far more than they save."""
    return _thread_pools().limit(limits=1)


_thread_pools = cache(ThreadpoolController)
