"""docs/reference.md names what the lessons and the changelog use, with its real arguments."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import helpers
from helpers import course, scenes
from helpers.course import notebooks
from helpers.labs import shell
from helpers.labs.shell import controls

ROOT = Path(__file__).parents[2]
MODULES = [each.name for each in pkgutil.iter_modules(helpers.__path__) if not each.ispkg]
MODULES += ["datasets", "datasets.toy", "exercises", "labs", "labs.shell", "labs.shell.controls"]
MODULES += ["plots", "scenes", "scenes.shapes"]


def code_in(markdown):
    return "\n".join(code for _, code in re.findall(r"(?s)(`+)(.+?)\1", markdown))


def words(text):
    return set(re.findall(r"(?<![\w-])[A-Za-z]\w*", text))  # and no command's options


def ours():
    """The package's public functions and classes, each with its name."""
    for name in set(MODULES) - {"cli", "checks"}:
        module = importlib.import_module(f"helpers.{name}")
        for each in getattr(module, "__all__", vars(module)):
            value = getattr(module, each)
            if callable(value) and re.match(r"helpers\.(?!solvers)", value.__module__ or ""):
                yield each, value


def members(kind):
    return {*vars(kind), *inspect.get_annotations(kind)}


def parameters(function):
    return list(inspect.signature(function).parameters)


OURS = list(ours())
MEMBERS = {name for _, value in OURS if inspect.isclass(value) for name in members(value)}
REFERENCE = code_in((ROOT / "docs/reference.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", course.lessons(), ids=lambda path: path.stem)
def test_it_has_every_name_that_a_lesson_uses(path):
    cells = notebooks.read(path.read_bytes())["cells"]
    code = "\n".join(notebooks.code_of(cell) or code_in(cell["source"]) for cell in cells)
    imports = re.findall(r"from helpers([\w.]*) import (\([^)]*\)|[\w, *]*)", code)
    imported = words(" ".join(names for _, names in imports))
    attributes = set(re.findall(r"\.([A-Za-z]\w*)", code)) & (MEMBERS | dict(OURS).keys())
    assert imports
    assert (imported | attributes) - words(REFERENCE) == set()


def test_it_has_every_name_that_the_changelog_uses():
    used = words(code_in((ROOT / "CHANGELOG.md").read_text(encoding="utf-8")))
    used &= MEMBERS | dict(OURS).keys()
    assert "load_table" in used
    assert used - words(REFERENCE) == set()


def calls():
    """Each call on the page that is no method's, with the names of its arguments."""
    for name, inside in re.findall(r"(?m)^(\w+)\((.*)\)$", REFERENCE):
        yield name, re.findall(r"(?:^|, )\*?(\w+)", inside)


def test_the_arguments_that_it_gives_are_real_and_in_order():
    known = [(name, given) for name, given in calls() if name in dict(OURS)]
    assert len(known) > 50
    for name, given in known:
        real = [parameters(value) for each, value in OURS if each == name]
        is_open = name.endswith("_lab") and any("settings" in names for names in real)
        assert is_open or any([p for p in names if p in given] == given for names in real), name


def test_it_gives_every_argument_of_the_marks_and_the_controls():
    given = dict(calls())
    kinds = [value for _, value in OURS if value.__module__ == controls.__name__]
    kinds += [*(getattr(scenes, name) for name in scenes.__all__), shell.open_lab]
    for kind in kinds:
        is_derived = inspect.isclass(kind) and kind.__base__ is not object
        shared = given[kind.__base__.__name__] if is_derived else []
        assert {*shared, *given[kind.__name__]} == set(parameters(kind)), kind
