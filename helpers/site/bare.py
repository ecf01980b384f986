"""The pages with nothing around them: each lab alone, for an iframe, and the deck."""

import json
import re
import shutil
from pathlib import Path

from helpers.course import PACKAGE
from helpers.locale import for_script, say
from helpers.site import words
from helpers.site.lessons import Lesson
from helpers.site.markup import fenced, raw, within
from helpers.site.pages import data, opening, prose, stored_outputs

DECK = PACKAGE / "server/jupyter/voila/templates/deck/static"
HEAD = "---\norphan: true\nnosearch: true\nbare: {}\n---"


def embeds(lessons: list[Lesson]) -> dict[str, str]:
    """A page for each lab. One that another lesson has shown takes its lesson's number as well."""
    pages: dict[str, str] = {}
    for lesson in lessons:
        cells = [cell for cell in lesson.code() if cell.kind != "own"]
        for lab in lesson.labs():
            name = "embed/" + re.sub(r"[^\w-]", "_", lab.anchor)
            name += f"-{lesson.path.stem.partition('_')[0]}" * (name in pages)
            lab.built["page"] = f"{name}.html"
            is_alone = not lab.built["reads"] or "prelude" in lab.built
            script = data([lab], hidden=[] if is_alone else cells[: cells.index(lab)])
            parts = [HEAD.format("embed"), f"# {lesson.title}", within(opening(lab)), script]
            pages[name] = "\n\n".join(parts)
    return pages


def deck(lesson: Lesson, source: Path) -> str:
    """The classroom, in the elements that Voilà gives it, so that one script serves both."""
    shutil.copytree(DECK, source / "static/deck")
    figures, slides = source / "extra/figures", []
    for cell in lesson.cells:
        if cell.kind == "text":
            # Sphinx would make a section of a heading, which would reach across the cells.
            text = re.sub(r"(?m)^(#{1,2}) +(.+)", _heading, prose(cell, figures))
            inside = within('<div class="jp-MarkdownCell jp-RenderedMarkdown">', text)
        elif cell.kind == "lab" or cell.stored.get("outputs"):
            shown = within(opening(cell), stored_outputs(cell, figures))
            inside = within('<div class="jp-OutputArea-child">', shown)
            inside = within('<div class="jp-CodeCell">', inside)
        else:
            continue
        slides.append(within("<div cell-index>", inside))
    head = f"""<link rel="stylesheet" href="_static/deck/deck.css">
<script>document.body.classList.add("jp-Notebook")</script>
<script>deckWords = {json.dumps(for_script("deck"))}</script>
<script type="module" src="_static/deck/deck.js"></script>"""
    body = within('<div id="rendered_cells"><div>', *slides, raw("</div>"))
    title = say(words.CLASSROOM)
    return "\n\n".join([HEAD.format("deck"), f"# {title}", raw(head), body, data(lesson.code())])


def _heading(found: re.Match[str]) -> str:
    text = found[2].replace(". ", r"\. ", 1)  # or "1. " would begin a list
    return fenced(f":heading-level: {len(found[1])}", f"{{rubric}} {text}")
