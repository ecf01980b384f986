"""A lesson as a page of Markdown, with the data that brings it to life."""

import ast
import json
import re
from html import escape
from pathlib import Path
from typing import Any

from helpers.course.code import IMPORTS, calls, statements
from helpers.exercises import load, solution
from helpers.exercises.catalogue import find_question
from helpers.exercises.guidance import numbered
from helpers.locale import say
from helpers.site import outputs, words
from helpers.site.kernel.questions import posed
from helpers.site.lessons import Cell, Lesson
from helpers.site.markup import fenced, raw, within

NOTEBOOK_ONLY = r'(?s)<span class="notebook-only">.*?</span>'  # such as "press Shift + Enter"
SPACE = r"\*[^*\n]+\*"  # such as "*Your answer.*", under a rubric


def page(lesson: Lesson, figures: Path) -> str:
    parts = ["", *(_cell(cell, figures) for cell in lesson.cells)]
    for k, cell in enumerate(lesson.cells):
        if 'class="rubric"' in parts[k] and re.fullmatch(SPACE, cell.source):
            names = f'data-written="{escape(cell.id)}" aria-label="{say(words.YOUR_ANSWER)}"'
            hint = escape(cell.source.strip("*"))
            parts[k + 1] = raw(f'<textarea {names} placeholder="{hint}"></textarea>')
    notice = f'<p class="notice">{say(words.NO_SCRIPT)}</p>'
    bar = f'<div class="bar"></div><noscript>{notice}</noscript>'
    text = re.sub(r"\A# .+", "", "\n\n".join(parts[1:]))
    return "\n\n".join([f"# {lesson.title}", raw(bar), text, data(lesson.code(), lesson.path.stem)])


def data(cells: list[Cell], name: str = "", hidden: list[Cell] | None = None) -> str:
    """The cells, after those that are only run. Only a page with a `name` keeps any work."""
    entries = [_entry(cell, False) for cell in hidden or []] + [
        _entry(cell, True) for cell in cells
    ]
    text = json.dumps({"name": name, "cells": entries}, separators=(",", ":"), ensure_ascii=False)
    text = text.replace("<", r"\u003c").replace("](", r"]\u0028")  # no text is a tag or a link
    return raw(f'<script type="application/json" id="lesson-data">{text}</script>')


def _entry(cell: Cell, is_shown: bool) -> dict[str, Any]:
    entry: dict[str, Any] = {
        part: getattr(cell, part) for part in ("id", "kind", "name", "anchor", "source")
    }
    entry["built"] = built = {
        k: v for k, v in cell.built.items() if k not in ("outputs", "verdicts", "mend")
    }
    if not is_shown:
        built.pop("lab", None)
    elif "skipped" not in built:
        datas = [output.get("data", {}) for output in cell.built.get("outputs", [])]
        built["scenes"] = [each[outputs.SCENE] for each in datas if outputs.SCENE in each]
    if cell.english not in ("", cell.source):
        entry["english"] = cell.english
    if cell.kind == "question":
        entry["form"] = posed(cell.name)["form"]
    return entry | (cell.stored if cell.kind == "own" else {})


def prose(cell: Cell, figures: Path) -> str:
    text = re.sub(NOTEBOOK_ONLY, "", cell.source)
    for name, stored in cell.stored.get("attachments", {}).items():
        for kind in stored.keys() & outputs.PICTURES.keys():
            saved = outputs.save_picture(kind, stored[kind], figures)
            text = text.replace(f"attachment:{name}", f"/extra/figures/{saved}")
    return text


def opening(cell: Cell) -> str:
    """The tag that opens a cell. Its script finds it by the cell's id."""
    is_form = cell.kind in ("exercise", "question", "own")
    classes = f"task {cell.kind}" if is_form else "lab" * (cell.kind == "lab")
    names = f'data-cell="{escape(cell.id)}"' + f' id="{escape(cell.anchor)}"' * bool(cell.anchor)
    return f'<{"form" if is_form else "div"} class="cell {classes}" {names}>'


def stored_outputs(cell: Cell, figures: Path) -> str:
    """Those of the notebook. If it was saved without any, those of the rehearsal."""
    ours = (
        cell.built.get("outputs", []) if cell.kind == "code" and "skipped" not in cell.built else []
    )
    shown = [outputs.shown(output, figures) for output in cell.stored.get("outputs") or ours]
    return within('<div class="stored">', *shown)


def _cell(cell: Cell, figures: Path) -> str:
    if cell.kind == "text":
        return prose(cell, figures)
    if cell.kind == "question":
        return within(opening(cell), raw(posed(cell.name)["box"]), _advice(cell))
    code = within('<div class="code"><div class="entry">', fenced(cell.source), raw("</div>"))
    # Code with nothing to read is folded: imports, or the one call for a lab or a listing.
    rest = [each for each in statements(cell.source) if not isinstance(each, IMPORTS)]
    is_a_call = len(rest) <= 1 and all(isinstance(each, ast.Expr) for each in rest)
    if is_a_call and (cell.kind == "lab" or calls(cell.source) == ["listing"]):
        code = within(f'<details class="setup"><summary>{say(words.CODE)}</summary>', code)
    elif is_a_call and set(calls(cell.source)) <= {"use_style"} and not cell.stored.get("outputs"):
        code = within(f'<details class="setup"><summary>{say(words.IMPORTS)}</summary>', code)
    helps = _advice(cell) if cell.kind == "exercise" else ""
    return within(opening(cell), code, stored_outputs(cell, figures), helps)


def _advice(cell: Cell) -> str:
    """A task's hints and solution, which need no Python."""
    if find_question(cell.name):
        hints = [posed(cell.name)["hint"]]
    else:
        exercise = load(cell.name)
        texts = [*map(exercise.shown, exercise.hints)]
        hints = [numbered(texts, k + 1) for k in range(len(texts))]
    helps = [("hint", text) for text in hints] + [("solution", solution(cell.name).text)]
    folded = (within(f'<div class="advice" data-shows="{k}" hidden>', text) for k, text in helps)
    return within('<div class="helps" aria-live="polite">', *folded)
