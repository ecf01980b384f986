"""The command's help, translated as click lays it out."""

from collections.abc import Iterable
from typing import Any

import click

from helpers.locale import ENGLISH, language, phrase, say

USAGE = phrase("Usage:")
FROM_CLICK = [phrase("Options"), phrase("Commands"), phrase("Show this message and exit.")]
FROM_CLICK += [phrase("Show the version and exit."), phrase("[required]")]


def paragraphs(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


class Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, f"{say(USAGE)} ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(say(heading))

    def write_text(self, text: str) -> None:
        width = self.width
        self.width = width if language() == ENGLISH else width * 3 // 5  # Hangul is twice as wide
        super().write_text("\n\n".join(map(say, paragraphs(text))))
        self.width = width

    def write_dl(self, rows: Iterable[tuple[str, str]], *args: Any, **kwargs: Any) -> None:
        said = [(name, "  ".join(map(say, text.split("  ")))) for name, text in rows]
        super().write_dl(said, *args, **kwargs)
