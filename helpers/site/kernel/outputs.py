"""Collect what a cell prints and displays, in a notebook's format."""

import io
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType
from typing import Any

MOST_LETTERS = 20_000  # of what one cell prints
MOST_OUTPUTS = 100
CELL = "cell "  # and its number: the name of a cell's code in a traceback
FORMS = {"_repr_html_": "text/html", "_repr_markdown_": "text/markdown"}


class Outputs(io.TextIOBase):
    """Stands in for stdout. It stops listening after a while, or a loop could fill the memory."""

    def __init__(self, on_print: Callable[[str], object]) -> None:
        self.shown: list[dict[str, Any]] = []
        self.values: list[Any] = []  # that were displayed
        self._on_print, self._room = on_print, MOST_LETTERS

    def write(self, text: str) -> int:
        if text and self._room > 0:
            kept = text if len(text) < self._room else f"{text[: self._room]}\n…\n"
            self._room -= len(text)
            if not self.shown or "text" not in self.shown[-1]:
                self.shown.append({"output_type": "stream", "name": "stdout", "text": ""})
            self.shown[-1]["text"] += kept
            self._on_print(kept)
        return len(text)

    def display(self, *values: Any, raw: bool = False, **_: Any) -> None:
        for value in values if len(self.shown) < MOST_OUTPUTS else []:
            data = value if raw else {"text/plain": repr(value)[:MOST_LETTERS]}
            for method, kind in FORMS.items():
                if hasattr(type(value), method) and (text := getattr(value, method)()):
                    data[kind] = text
            self.values.append(value)
            self.shown.append({"output_type": "display_data", "data": data, "metadata": {}})

    def fail(self, error: BaseException) -> None:
        """Of the traceback, only the reader's own lines are any help."""
        told = traceback.TracebackException.from_exception(error)
        told.stack[:] = [frame for frame in told.stack if frame.filename.startswith(CELL)]
        lines = "".join(told.format(chain=False)).splitlines()
        about = {"ename": type(error).__name__, "evalue": str(error)[:MOST_LETTERS]}
        shortened = [line[:2000] for line in lines[-40:]]
        self.shown.append({"output_type": "error", **about, "traceback": shortened})


def display(*values: Any, **options: Any) -> None:
    if isinstance(sys.stdout, Outputs):
        sys.stdout.display(*values, **options)


@dataclass
class Markdown:
    data: str

    def _repr_markdown_(self) -> str:
        return self.data


@dataclass
class HTML:
    data: str

    def _repr_html_(self) -> str:
        return self.data


def stand_in_for_ipython() -> None:
    """The lessons need only these three names of it."""
    module = ModuleType("IPython.display")
    vars(module).update(display=display, Markdown=Markdown, HTML=HTML)
    sys.modules.update({"IPython": ModuleType("IPython"), "IPython.display": module})
