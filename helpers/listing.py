"""Show a function's real source in a lesson, so that there is only one copy of it."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from IPython.display import Markdown, display

from helpers.locale import say
from helpers.locale.code import reword


def listing(*functions: Callable[..., Any], folded: bool = False) -> None:
    """Display the functions as fenced Markdown, without the decorator that checks their input.

    `folded` keeps them out of sight, for code that would give away the exercise above it.
    """
    sources = [re.sub(r"\A@checked\n", "", _source(f)) for f in functions]
    code = "\n\n".join(sources)
    text = f"```python\n{code}```"
    if folded:
        summary = say("Our code, once you have tried")
        text = f"<details><summary>{summary}</summary>\n\n{text}\n\n</details>"
    display(Markdown(text))


def _source(function: Callable[..., Any]) -> str:
    """Our comments are in the reader's language. Anyone else's stay as they were written."""
    source = inspect.getsource(function)
    return reword(source) if function.__module__.startswith("helpers.") else source
