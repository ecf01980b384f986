"""The front page: what the course is, a lab to play with, and a card for each lesson."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from helpers import course
from helpers.locale import ENGLISH, language, say, speaking
from helpers.site import words
from helpers.site.editions import Edition
from helpers.site.lessons import Lesson
from helpers.site.markup import fenced, raw, within
from helpers.site.outputs import SCENE
from helpers.site.pages import data, opening


def title_of(lessons: list[Lesson], folder: Path) -> str:
    """The heading of index.md; the course's, over its own lessons; or else the folder's name."""
    heading, _ = _own_opening(lessons)
    return heading or (say(words.TITLE) if _are_ours(lessons) else folder.name)


def _own_opening(lessons: list[Lesson]) -> tuple[str, str]:
    path = lessons[0].path.with_name("index.md")
    text = path.read_text("utf-8-sig", "replace") if path.is_file() else ""
    heading = re.match(r"\s*# +(.+)", text)
    return (heading[1].strip(), text[heading.end() :]) if heading else ("", text)


def _are_ours(lessons: list[Lesson]) -> bool:
    return {it.path.name for it in lessons} <= {path.name for path in course.lessons()}


def cover(title: str, edition: Edition, docs: list[str], wheel: str) -> str:
    lessons, licences = edition.lessons, f"{edition.root}_static/app/licences.txt"
    names = [lesson.path.stem for lesson in lessons]
    links = f'<a class="begin" href="{quote(names[0])}.html">{say(words.BEGIN)}</a>'
    links += f' <a href="classroom.html">{say(words.SLIDES)}</a>' * bool(edition.decks)
    paths = _paths(lessons[0])
    cards = [_card(it, paths.get(it.path.name, "")) for it in lessons if it.path.stem != "project"]
    lab = [cell for lesson in lessons for cell in lesson.labs() if not cell.built["reads"]][:1]
    return "\n\n".join(
        [
            "---\nhide-toc: true\n---",
            "# " + re.sub(r"([^\w\s])(?<=[!-~])", r"\\\1", title),
            _own_opening(lessons)[1] or say(words.OPENING) * _are_ours(lessons),
            raw(f'<p class="ways">{links}</p>'),
            *(within(opening(cell)) for cell in lab),
            say(words.PATHS) * any(say(words.CORE) in it for it in paths.values()),
            within('<div class="cards">', *cards),
            say(words.KEEPING),
            raw('<div class="bar"></div>'),
            _installing(wheel),
            raw(f'<p class="aside"><a href="{licences}">{say(words.LICENCES)}</a></p>'),
            data(lab),
            fenced(
                "\n".join([":hidden:", f":caption: {say(words.LESSONS)}", "", *names, "review"]),
                "{toctree}",
            ),
            fenced(
                "\n".join([":hidden:", f":caption: {say(words.LOOK_UP)}", "", *docs]), "{toctree}"
            ),
        ]
    )


def with_wheel(page: str, wheel: str) -> str:
    """The docs' page on installing, which on the site begins with the download."""
    heading, _, rest = page.partition("\n")
    with speaking(ENGLISH):
        offer = _installing(f"../{wheel}").partition("\n")[2]
    return f"{heading}\n{offer}\n{rest}"


def _installing(address: str) -> str:
    wheel, option = Path(address).name, f" --language {language()}" * (language() != ENGLISH)
    link, command = f'<a href="{address}" download>{wheel}</a>', f"uvx --from {wheel} margins"
    return say(words.INSTALLING, link=link) + "\n\n" + fenced(command + option, "")


def _paths(first: Lesson) -> dict[str, str]:
    """What the first lesson's table says of each other: is it in the core, and what it needs."""
    text = "\n".join(cell.source for cell in first.cells if cell.kind == "text")
    rows = re.findall(r"^\| (\*\*)?\[.+?\]\((\w+\.ipynb)\).*\| ([\d, ]+) \|$", text, re.MULTILINE)
    return {
        name: f" · {say(words.CORE)}" * bool(bold) + f" · {say(words.NEEDS, lessons=needs)}"
        for bold, name, needs in rows
    }


def _card(lesson: Lesson, path: str) -> str:
    number, title = lesson.title.split(" · ", 1)
    link = f'<a href="{quote(lesson.path.stem)}.html"><b>{escape(title)}</b></a>'
    picture = f'<div class="sketch" data-panels="{escape(_sketch(lesson))}"></div>'
    return within(
        '<div class="card">',
        raw(f"{picture}<span>{number}<small>{path}</small></span>{link}"),
        lesson.question,
    )


def _sketch(lesson: Lesson) -> str:
    """A panel of the lesson's first lab or else of its first figure, or a few of their images."""
    labs = (cell.built["lab"]["ahead"]['{"reset":true}'] for cell in lesson.labs())
    shown = (it.get("data", {}) for cell in lesson.code() for it in cell.built.get("outputs", []))
    scenes = [json.loads(lab["state"])["scene"] for lab in labs] + [it.get(SCENE) for it in shown]
    row: list[Any] = next((scene["rows"][0] for scene in scenes if scene), [])
    row = sorted(row, key=lambda panel: all(mark["kind"] != "area" for mark in panel["marks"]))
    panels = [dict(panel) for panel in row[: 3 if row and row[0]["bare"] else 1]]
    for panel in panels:
        marks = [
            {k: v for k, v in m.items() if k != "tips"}
            for m in panel["marks"]
            if m["kind"] != "text"
        ]
        panel.update(bare=True, title="", marks=marks)
    return json.dumps(panels, separators=(",", ":"))
