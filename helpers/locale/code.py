"""The words inside the course's own Python: its comments, docstrings and strings."""

import re
from collections.abc import Callable

from helpers.locale import say

# Enough for code that ruff has formatted, and the same on every version of Python.
WORDS = re.compile(
    r"""(?P<comment> \#\ .+ ) | (?P<doc> \"\"\"[\s\S]*?\"\"\" )
    | (?P<string> "(?: \\. | [^"\\\n] )*" ) | '(?: \\. | [^'\\\n] )*'""",
    re.VERBOSE,
)
EDGES = {"comment": ("# ", ""), "doc": ('"""', '"""'), "string": ('"', '"')}


def reword(source: str, translate: Callable[[str], str] = say, strings: bool = False) -> str:
    """The same code, with its comments and docstrings translated, and perhaps its `strings`."""

    def replace(found: re.Match[str]) -> str:
        if not found.lastgroup or (found.lastgroup == "string" and not strings):
            return found[0]
        opening, closing = EDGES[found.lastgroup]
        return opening + translate(found[0].removeprefix(opening).removesuffix(closing)) + closing

    return WORDS.sub(replace, source)
