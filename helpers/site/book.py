"""Have Sphinx turn the pages into a book, with contents, search, and a light and a dark look."""

import io
import re
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.locale import translators
from sphinx.util.docutils import docutils_namespace

from helpers.scenes.colours import DARK, LIGHT
from helpers.site.editions import Edition


def bind(
    sources: dict[str, Path], edition: Edition, site: Path, title: str, files: list[str]
) -> list[str]:
    """Build the edition from its language's Markdown, and return the warnings."""
    source = sources[edition.language]
    files = [f"{edition.root and '../../_static/'}app/{name}" for name in files]
    others = {code: path for code, path in sources.items() if code != edition.language}
    settings = {
        "project": title,
        "language": edition.language,
        "html_context": {"others": others, "root": edition.root},
        "template_bridge": "helpers.site.theme.Templates",
        "html_title": escape(title),
        "extensions": ["myst_parser", "helpers.site.extension"],
        "templates_path": [str(Path(__file__).parent / "templates")],
        "exclude_patterns": ["extra", "static"],
        "myst_enable_extensions": ["amsmath", "dollarmath", "strikethrough"],
        "myst_dmath_double_inline": True,
        "myst_heading_anchors": 4,
        "myst_update_mathjax": False,
        "smartquotes_action": "q",
        "highlight_language": "text",
        "pygments_style": "a11y-light",
        "suppress_warnings": ["myst.header", "misc.highlighting_failure"],
        "html_theme": "furo",
        "html_theme_options": {
            "light_css_variables": _colours(LIGHT, "#005C91"),
            "dark_css_variables": _colours(DARK, "#6FB9F0"),
            "top_of_page_buttons": [],
        },
        "html_extra_path": [str(source / "extra")],
        "html_static_path": [str(source / "static")],
        "html_favicon": str(Path(__file__).parent / "web/icon.svg"),
        "html_css_files": [name for name in files if name.endswith(".css")],
        "html_js_files": [
            (name, {"type": "module"} if "/main-" in name else {})
            for name in files
            if name.endswith(".js")
        ],
        **dict.fromkeys(["html_copy_source", "html_show_copyright", "html_use_index"], False),
    }
    said = io.StringIO()
    translators.clear()  # or Sphinx would go on in the last book's language
    with docutils_namespace():
        Sphinx(
            source, None, site / edition.folder, source / ".trees", "html", settings, None, said
        ).build()
    lines = re.sub(r"\x1b\[[\d;]*m", "", said.getvalue()).splitlines()
    return [
        line.replace(f"{source}/", edition.folder).replace("WARNING: ", "")
        for line in lines
        if line
    ]


def _colours(roles: dict[str, str], link: str) -> dict[str, Any]:
    """The labs' own palette, for them and for the page around them."""
    return {f"m-{role}": colour for role, colour in roles.items()} | {
        "color-background-primary": roles["paper"],
        "color-foreground-primary": roles["ink"],
        **{f"color-brand-{use}": link for use in ("primary", "content", "visited")},
    }
