"""Find and change the links from a lesson or a page of the docs to other files."""

import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote

from helpers.course import PACKAGE

LINK = re.compile(
    r"""(?P<fence>`+).*?(?P=fence)  # Code comes first, so that a link inside it is passed over.
    | (?P<mark>!?) \[ (?P<words> (?: [^\[\]] | \[[^\[\]]*\] )* ) \]
      \( (?P<path> [^():\#\s/] [^():\#\s]* ) (?P<rest> [\#\ ] [^()]* )? \)  # a heading, or a title
    """,
    re.DOTALL | re.VERBOSE,
)


def rewrite(text: str, move: Callable[[str], str | None]) -> str:
    """Give each link the path that `move` returns for its own. For None, only its words stay."""

    def moved(link: re.Match[str]) -> str:
        if not link["path"]:
            return link[0]
        words, path = rewrite(link["words"], move), move(unquote(link["path"]))
        return f"{link['mark']}[{words}]({quote(path)}{link['rest'] or ''})" if path else words

    return LINK.sub(moved, text)


def paths(text: str) -> list[str]:
    found: list[str] = []
    rewrite(text, found.append)
    return found


def file(path: str, home: Path) -> Path:
    """What a link in the folder `home` leads to. Once installed, the docs are inside `helpers`."""
    inside = path.removeprefix("../helpers/")
    return home / path if inside == path else PACKAGE / inside
