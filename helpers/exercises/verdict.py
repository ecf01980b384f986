"""What `check` and `answer` say, and how it looks in a notebook."""

import html
import json
import re
import textwrap
from dataclasses import dataclass, field

from helpers.locale import phrase, say

INDENT = "    "

# A mark, the words and a colour. The colour is only a tint, and the text keeps the theme's own,
# so that the verdict reads on light and on dark.
STYLES = {
    "right": ("✓", phrase("correct"), "0, 158, 115"),
    "wrong": ("✗", phrase("not right yet"), "213, 94, 0"),
    "unattempted": ("○", phrase("not attempted yet"), "128, 128, 128"),
    "unknown": ("?", phrase("no such exercise"), "128, 128, 128"),
    "unknown question": ("?", phrase("no such question"), "128, 128, 128"),
}


@dataclass(repr=False, unsafe_hash=True)
class Verdict:
    name: str
    status: str  # a key of STYLES
    paragraphs: tuple[str, ...]  # an indented one is code
    mistakes: tuple[str, ...] = ()  # the names of those recognised, or else the kinds of slip
    mended: str = ""  # the change that would mend it, which only the last hint shows
    was_shown: bool = field(default=False, init=False, compare=False)

    @property
    def passed(self) -> bool:
        return self.status == "right"

    @property
    def message(self) -> str:
        return "\n\n".join([self._title(), *self.paragraphs])

    def _title(self) -> str:
        mark, words, _ = STYLES[self.status]
        return f"{mark} {self.name}: {say(words)}."

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        self.was_shown = True  # printing and displaying both ask for this
        return self.message

    def _repr_html_(self) -> str:
        colour = STYLES[self.status][2]
        saved = html.escape(json.dumps([self.name, self.status, self.mistakes]))
        return (
            f'<div data-verdict="{saved}" '
            f'style="border-left: 4px solid rgb({colour}); padding: 0.6em 1em; '
            f'background-color: rgba({colour}, 0.1); max-width: 52em">'
            f"<b>{html.escape(self._title())}</b>{''.join(map(_as_html, self.paragraphs))}</div>"
        )


def saved_verdicts(page: str, text: str) -> list[Verdict]:
    """The verdicts in one saved output, from its HTML and its plain text.

    Notebooks outlive versions of the course, so the form of `data-verdict` must not change.
    """
    found = []
    for saved in re.findall(r'data-verdict="([^"]*)"', page):
        name, status, mistakes = json.loads(html.unescape(saved))
        found.append(Verdict(str(name), str(status), (), tuple(map(str, mistakes))))
    if found:
        return found
    # A verdict that was printed, or saved by version 0.1.0, has only its words.
    statuses = {mark: status for status, (mark, _, _) in STYLES.items()}
    _, *parts = re.split(r"^([✓✗○]) (\w+): .*\.$", text, flags=re.MULTILINE)
    verdicts = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    return [Verdict(name, statuses[mark], (words,)) for mark, name, words in verdicts]


class Fault(Exception):
    """Ends a check early. Its arguments are the verdict's paragraphs."""


def code(text: str) -> str:
    """A paragraph that is shown as code."""
    return textwrap.indent(text, INDENT)


def _as_html(paragraph: str) -> str:
    if paragraph.startswith(INDENT):
        style = "margin: 0.6em 0 0 1.5em; background-color: transparent; white-space: pre-wrap"
        return f'<pre style="{style}">{html.escape(textwrap.dedent(paragraph))}</pre>'
    return f'<p style="margin: 0.6em 0 0">{html.escape(paragraph)}</p>'
