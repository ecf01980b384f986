"""Gather every English message that a reader can see, each into the first catalogue to use it."""

import inspect
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from babel.messages.extract import extract_from_file

from helpers import cli, course, datasets, exercises, labs, locale
from helpers.course import PACKAGE, notebooks
from helpers.datasets import images, toy
from helpers.exercises.catalogue import all_questions, course_names
from helpers.labs.sgd import DATA
from helpers.locale.code import reword
from helpers.locale.help_pages import paragraphs
from tools.translation import lessons

KEYWORDS = {"say": None, "phrase": None, "say_count": (1, 2)}
READERS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
READERS[".j2"] = READERS[".html"]
SCRIPTS = {"view": "view", "web": "web", "static": "deck"}  # by their folders
# A message goes to the catalogue of its top folder. These files and folders have their own.
APART = {"cli.py": "command", "checking.py": "checker", "checker": "checker", "tasks": "tasks"}
SEEDS = range(60)  # enough to meet each of a question's situations


class Message(NamedTuple):
    catalogue: str
    text: str | tuple[str, ...]  # the singular and the plural
    place: str = ""
    context: str | None = None


class Notes(list[str]):
    """Stands in for a translator, and only notes what it is given."""

    def __call__(self, text: str) -> str:
        self.append(text)
        return text


@cache
def in_package() -> list[Message]:
    with locale.speaking(locale.ENGLISH):
        found = [*_in_labs(), *_marked(), *_in_questions(), *_in_tasks(), *_in_data(), *_in_help()]
    return [each for each in found if each.context or lessons.has_words(str(each.text))]


@cache
def in_lessons() -> list[Message]:
    prose = Notes()
    lessons.markdown((course.docs_folder() / "glossary.md").read_text("utf-8"), prose)
    found = [Message("lessons/glossary", text) for text in prose]
    for path in course.lessons():
        name, prose, code = f"lessons/{path.stem}", Notes(), Notes()
        lessons.lesson(path.read_bytes(), prose, code)
        found += [Message(name, text) for text in prose]
        found += [Message(name, text, context=path.stem) for text in code]
    return found


def _marked() -> Iterator[Message]:
    """Whatever the source gives to `say`, `say_count` or `phrase`."""
    for path in sorted(PACKAGE.rglob("*.*"), key=lambda path: path.parts):
        *folders, _ = parts = path.relative_to(PACKAGE).parts
        if path.suffix in READERS:
            catalogue = [*(APART[part] for part in parts if part in APART), *folders, "package"][0]
            for _, text, *_ in extract_from_file(READERS[path.suffix], path, KEYWORDS):
                yield Message(catalogue, text, "/".join(parts))


def _in_labs() -> Iterator[Message]:
    """The names of controls, options and presets, which are translated as they are shown."""
    few = datasets.load_images("fashion-small")[1].split(0.1)[1]
    for name in labs.__all__:
        lab = labs.image_lab(few, few) if name == "image_lab" else getattr(labs, name)()
        shown = [control for control in lab.controls.values() if control.label]
        texts = [*lab.presets, *(control.label for control in shown)]
        texts += [option for control in shown for option in getattr(control, "options", ())]
        yield from (Message("labs", text, name) for text in texts)


def _in_questions() -> Iterator[Message]:
    for name, usual in all_questions().items():
        for question in map(usual.fresh, [None, *SEEDS]):
            yield from (Message("questions", text, name) for text in question.messages)


def _in_tasks() -> Iterator[Message]:
    """The exercises, and the comments in the code that a solution or a listing shows."""
    for name in course_names():
        it = exercises.load(name)
        texts = [*it.returns, *it.hints, *(mistake.message for mistake in it.mistakes)]
        texts += [it.if_left_changed, it.if_wrong_shape, it.how_to_combine]
        texts += [it.caveat[1]] if it.caveat else []
        texts += _comments(inspect.getsource(it.solution))
        yield from (Message("tasks", text, name) for text in texts)
    for path in course.lessons():
        for cell in notebooks.read(path.read_bytes())["cells"]:
            shown = "".join(
                o.get("data", {}).get("text/markdown", "") for o in cell.get("outputs", [])
            )
            for source in re.findall(r"```python\n(.*?)```", shown, re.DOTALL):
                yield from (Message("listings", text, path.stem) for text in _comments(source))


def _comments(source: str) -> list[str]:
    reword(source, found := Notes())
    return found


def _in_data() -> Iterator[Message]:
    sets = [datasets.penguins(), toy.blobs(classes=10), DATA["penguins"], toy.noisy_labels()]
    sets += [toy.streaks(), toy.rings(), toy.moons(), toy.spirals(), toy.rare()]
    names = [name for it in sets for name in (it.name, *it.class_names, *it.feature_names)]
    names += [*images.CLOTHES, *images.THINGS]
    names += [f"{it}, {part} set" for it in images.TITLES.values() for part in ("training", "test")]
    return (Message("datasets", name, "", locale.DATA) for name in names if lessons.has_words(name))


def _in_help() -> Iterator[Message]:
    for command in [cli.margins, *cli.margins.commands.values()]:
        for part in [command, *command.params]:
            texts = paragraphs(inspect.cleandoc(getattr(part, "help", "") or ""))
            yield from (Message("command", text, "cli.py") for text in texts)
