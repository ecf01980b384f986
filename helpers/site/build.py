"""Build the site: the notebooks and the docs become Markdown, and Sphinx binds that."""

import shutil
import tempfile
from contextlib import chdir
from importlib.metadata import metadata
from pathlib import Path
from typing import Any

from helpers import course
from helpers.course.notebooks import write as stored
from helpers.exercises.catalogue import find_question
from helpers.locale import ENGLISH, language, say, speaking
from helpers.site import SiteError, words
from helpers.site.assets import write_assets, write_language
from helpers.site.bare import deck, embeds
from helpers.site.book import bind
from helpers.site.cover import cover, title_of, with_wheel
from helpers.site.editions import Edition, read_editions
from helpers.site.lessons import Lesson
from helpers.site.links import relink
from helpers.site.markup import raw
from helpers.site.pages import page
from helpers.site.rehearsal import rehearse
from helpers.site.wheel import write_wheel

RECORD = ".site-files"  # what the last build wrote, and so all that the next one may remove
UNTRANSLATED = "---\norphan: true\nnosearch: true\nuntranslated: true\n---"


def build(folder: Path, notebooks: Path | None = None, title: str | None = None) -> list[str]:
    """Write the site into `folder`, and return the warnings. A failure leaves it as it was."""
    _require_room(folder)
    folder, notebooks = folder.resolve(), (notebooks or course.lessons_folder()).resolve()
    if not notebooks.is_dir():
        raise SiteError(say("There is no folder {folder}.", folder=notebooks))
    editions = read_editions(notebooks)
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        app = site / "_static/app"
        shared, wheel = write_assets(app, editions), write_wheel(site)
        warnings = rehearse(editions)
        sources = {it.language: Path(scratch, it.language).resolve() for it in editions}
        books = []
        for it in editions:
            # From there, the checker finds a lecturer's own exercises.
            with chdir(it.lessons[0].path.parent), speaking(it.language):
                name = title or title_of(it.lessons, notebooks)
                _write_pages(sources[it.language], name, it, it.root + wheel)
                own = write_language(
                    app, sources[it.language], it, list(map(_contents, it.lessons))
                )
                books.append((it, name, [*shared, *own]))
        for it, name, files in books:
            warnings += bind(sources, it, site, name, files)
        (site / ".nojekyll").touch()  # or GitHub Pages would leave out _static
        _replace(folder, site)
    return warnings


def _contents(lesson: Lesson) -> dict[str, Any]:
    """The name of each task, and the id of its cell, by the key that its answer is stored under."""
    tasks: dict[str, Any] = {
        c.anchor: {"name": c.name, "id": c.id, "kind": c.kind} for c in lesson.tasks()
    }
    for task in tasks.values():
        task["varies"] = getattr(find_question(task["name"]), "varies", False)
    return {"name": lesson.path.stem, "title": lesson.title, "tasks": tasks}


def _write_pages(source: Path, title: str, edition: Edition, wheel: str) -> None:
    lessons, decks = edition.lessons, edition.decks
    # In the order of the README's list, which puts a student's pages first.
    listed = str(metadata("losses-and-margins").json["description"]).partition("## Docs")[2]
    paths = sorted(
        course.docs_folder().glob("*.md"), key=lambda path: listed.find(f"docs/{path.name}")
    )
    docs = {f"docs/{path.stem}": path for path in paths}
    names = {*docs, *(lesson.path.stem for lesson in [*lessons, *decks])}
    home, figures = lessons[0].path.parent, source / "extra/figures"

    def write(name: str, text: str, home: Path = home) -> None:
        path = source / f"{name}.md"
        path.parent.mkdir(exist_ok=True)
        path.write_text(relink(text, home, path, source, names), encoding="utf-8")

    (source / "extra/notebooks").mkdir(parents=True)
    for name, text in embeds(lessons).items():  # first, since it tells each lab its page
        write(name, text)
    write("review", f"{say(words.REVIEW)}\n\n" + raw('<div class="review"></div>'))
    english = []
    for name, path in docs.items():
        ours = course.in_language(path.parent, edition.language) / path.name
        text = (ours if ours.exists() else path).read_text(encoding="utf-8")
        text = with_wheel(text, wheel) if path.stem == "install" else text
        if not ours.exists():  # It is in the book all the same, so that the contents lead back.
            english.append(name)
            text, ours = f"{UNTRANSLATED}\n\n{text}", path
        write(name, text, ours.parent)
    if english:
        write("more", "\n".join([say(words.MORE_DOCS), *(f"- [](/{it}.md)" for it in english)]))
    contents = [name for name in docs if name not in english] + ["more"] * bool(english)
    write("index", cover(title, edition, contents, wheel))
    for lesson in lessons:
        write(lesson.path.stem, page(lesson, figures))
        (source / "extra/notebooks" / lesson.path.name).write_bytes(_published(lesson))
    for lesson in decks:
        write(lesson.path.stem, deck(lesson, source))


def _published(lesson: Lesson) -> bytes:
    """A translation has its English code and choices with it, by which loaded work is read."""
    english = {}
    for cell in lesson.code():
        labels = getattr(cell.name and find_question(cell.name), "labels", {})
        english[cell.id] = {"source": cell.english, "choices": {v: k for k, v in labels.items()}}
    return stored(lesson.notebook | ({} if language() == ENGLISH else {"english": english}))


def _require_room(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SiteError(say("{folder} is a file. Name a new or an empty folder.", folder=folder))
    others = [path for path in folder.glob("*") if path.name[0] != "." and path.name != "CNAME"]
    if others and not (folder / RECORD).exists():
        raise SiteError(
            say("{folder} holds other files. Name a new or an empty folder.", folder=folder)
        )


def _replace(folder: Path, site: Path) -> None:
    record = folder / RECORD
    for name in record.read_text(encoding="utf-8").splitlines() if record.exists() else []:
        if (old := (folder / name).resolve()).is_relative_to(folder.resolve()) and old.is_file():
            old.unlink()
    written = sorted(p.relative_to(site).as_posix() for p in site.rglob("*") if p.is_file())
    folder.mkdir(parents=True, exist_ok=True)
    record.write_text("\n".join(written), encoding="utf-8")
    shutil.copytree(site, folder, dirs_exist_ok=True)
