"""A picture and a sentence, for a page that may be unable to draw a live lab.

A widget's browser half comes from the server's environment, which may not be the kernel's. If it
is missing, JupyterLab still prefers the widget to the picture beside it, and shows only an error.
So the picture goes in an output of its own, which the lab's style sheet hides if it ever loads.
"""

import os
import shutil
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import anywidget
import psutil
from IPython.display import display

from helpers.locale import phrase, say

ADVICE = phrase(
    "If running the cell brings no live lab, this Jupyter server lacks anywidget. Run "
    "<code>pip install anywidget=={version}</code> in the server's own environment, "
    "or ask its administrator to, and restart it. Or open the course with <code>margins</code>."
)


@cache
def is_needed() -> bool:
    """Whether a Jupyter server from some other environment started this kernel."""
    if "JPY_SESSION_NAME" in os.environ:
        with suppress(psutil.Error):
            server = psutil.Process(os.getppid())
            programs = (Path(server.cwd(), shutil.which(w) or w) for w in server.cmdline()[:2])
            return not any(Path(os.path.normpath(p)).is_relative_to(sys.prefix) for p in programs)
    return False


def show(picture: str) -> None:
    """Display this <img> with the advice."""
    advice = say(ADVICE, version=anywidget.__version__)
    html = f'<div class="margins-stand-in">{picture}<p>{advice}</p></div>'
    display({"text/html": html}, raw=True)
