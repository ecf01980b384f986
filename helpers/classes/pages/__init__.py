"""Pages that need no network and run no script. A student's text is never markup."""

import html
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import mistune
from markupsafe import Markup

from helpers.locale import language, say


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str, display: str = "inline") -> str:
        from latex2mathml.converter import convert

        try:
            return convert(text, display=display)
        except Exception:  # Each fault in a formula has an exception of its own.
            return f"<code>{html.escape(text)}</code>"

    def block_math(self, text: str) -> str:
        return self.inline_math(text, "block")


@cache
def markdown(text: str) -> Markup:
    """Its formulas become MathML, which browsers draw by themselves."""
    return Markup(mistune.create_markdown(renderer=_Renderer(), plugins=["math", "table"])(text))


_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "."), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.filters["markdown"] = markdown


def write(path: Path, template: str, **values: Any) -> None:
    page = _templates.get_template(f"{template}.html").render(values, say=say, language=language())
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8", errors="replace")
