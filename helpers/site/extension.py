"""A Sphinx extension: maths that is typeset beforehand, bare pages, accessibility and languages."""

import json
import re
from html import unescape
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.search.en import SearchEnglish
from sphinx.util import logging

from helpers.locale import ENGLISH, LANGUAGES, say, speaking
from helpers.site import words
from helpers.site.packages import fetched, program, run

SHORT = 30  # letters of TeX. Such a formula is kept on one line.
TYPESET = """
const katex = require("katex");
const typeset = ([clauses, displayMode]) => clauses.map((tex) =>
  katex.renderToString(tex, { displayMode, throwOnError: false, strict: false })).join("");
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(typeset)));
"""


def typeset(_app: Sphinx, page: nodes.document, name: str) -> None:
    found: list[Any] = list(page.findall(lambda n: isinstance(n, nodes.math | nodes.math_block)))
    if not found:
        return
    formulas = [(_with_punctuation(node), isinstance(node, nodes.math_block)) for node in found]
    for node, (tex, is_block), html in zip(found, formulas, _katex(formulas), strict=True):
        if "katex-error" in html:
            logging.getLogger(__name__).warning(
                say("KaTeX cannot read {tex}", tex=tex), location=name
            )
        if is_block:
            html = f'<div class="equation" tabindex="0" translate="no">{html}</div>'
        else:
            kind = "unbroken" if len(node.astext()) <= SHORT else "formula"
            html = f'<span class="{kind}" translate="no">{html}</span>'
        node.parent.replace(node, nodes.raw("", html, format="html"))


def typeset_headings(_app: Sphinx, _name: str, _template: str, context: Any, _page: Any) -> None:
    """Sphinx makes a page's own contents from copies of its headings, whose maths is still TeX."""
    context["toc"] = re.sub(
        r"\\\((.+?)\\\)", lambda tex: _katex([(unescape(tex[1]), False)])[0], context.get("toc", "")
    )


def _katex(formulas: list[tuple[str, bool]]) -> list[str]:
    asked = [(clauses(tex) if is_block else [tex], is_block) for tex, is_block in formulas]
    return json.loads(run(program("node"), "-e", TYPESET, folder=fetched(), text=json.dumps(asked)))


def clauses(tex: str) -> list[str]:
    """An equation's parts between its wide spaces, which is where a phone should break it."""
    parts = re.split(r"\\q?quad\b", tex)
    pairs = [("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right")]
    stand_alone = all(part.count(a) == part.count(b) for part in parts for a, b in pairs)
    return parts if stand_alone else [tex]


def _with_punctuation(node: Any) -> str:
    """Its TeX takes in the comma or the particle that follows it, which must not begin a line."""
    after = node.next_node(descend=False, siblings=True)
    if not (isinstance(after, nodes.Text) and (marks := re.match(r"[.,;:?!)가-힣]+", after))):
        return node.astext()
    node.parent[node.parent.index(node) + 1] = nodes.Text(after[marks.end() :])
    return rf"{node.astext()}\text{{{marks[0]}}}"


def join_particles(_app: Sphinx, page: nodes.document, _name: str) -> None:
    """A browser would break the line between a closing bracket and its particle."""
    for paragraph in page.findall(nodes.paragraph):
        last = " "
        for text in list(paragraph.findall(nodes.Text)):
            joined = re.sub(r"(?<=[])”’%|>])(?=[가-힣])", "\N{WORD JOINER}", last + text)[1:]
            if joined != text and not isinstance(text.parent, nodes.literal | nodes.raw):
                text.parent.replace(text, nodes.Text(joined))
            last = (last + text)[-1]


def make_accessible(_app: Sphinx, _name: str, _template: str, context: Any, _page: Any) -> None:
    """The keyboard must reach whatever may scroll on a phone, and a heading needs a level."""
    contents = context.get("furo_navigation_tree", "")
    context["furo_navigation_tree"] = contents.replace('"heading"', '"heading" aria-level="2"')
    scrolling = r'<(pre(?=>)|div(?= class="table-wrapper))'
    context["body"] = re.sub(scrolling, r'<\1 tabindex="0"', context.get("body", ""))


def choose_template(_app: Sphinx, _name: str, _template: str, context: Any, _page: Any) -> Any:
    return "bare.html" if "bare" in (context.get("meta") or {}) else None


def offer_languages(app: Sphinx, name: str, _template: str, context: Any, _page: Any) -> None:
    """The switch leads to the same page, or to the front page of an edition that lacks it."""
    ours = app.config.language
    for code, source in context["others"].items():
        page = name if name == "search" or (source / f"{name}.md").exists() else "index"
        href = context["content_root"] + (context["root"] or f"{code}/") + quote(f"{page}.html")
        link = f'<a href="{href}" lang="{code}" hreflang="{code}">{LANGUAGES[code]}</a>'
        context["switch"] = f'<nav class="languages"><b>{LANGUAGES[ours]}</b>{link}</nav>'
    with speaking(ours):
        notice, title = f'<p class="notice">{say(words.UNTRANSLATED)}</p>', say(words.PERMALINK)
    context["body"] = context.get("body", "").replace(f'"{words.PERMALINK}"', f'"{title}"')
    if "untranslated" in (context.get("meta") or {}):
        context["body"] = f'{notice}<div lang="{ENGLISH}">{context["body"]}</div>'


class SearchKorean(SearchEnglish):
    """Parts SGD from its particle in "SGD는". web/search.js deals with the Korean words."""

    lang = "ko"
    _word_re = re.compile(r"[가-힣]+|[^\W가-힣]+")


def setup(app: Sphinx) -> None:
    app.add_search_language(SearchKorean)
    app.connect("doctree-resolved", typeset)
    app.connect("doctree-resolved", join_particles)
    app.connect("html-page-context", offer_languages)
    app.connect("html-page-context", typeset_headings)
    app.connect("html-page-context", choose_template)
    app.connect("html-page-context", make_accessible, priority=900)
