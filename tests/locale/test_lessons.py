"""The committed Korean notebooks are the generated ones, and compute what the English ones do."""

import ast
import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt

from helpers import course
from helpers.course import links, notebooks
from tools.translation import edition
from tools.translation.lessons import FORMULA

pytestmark = pytest.mark.parametrize("original", course.lessons(), ids=lambda path: path.stem)


def cells_of(original, language="ko"):
    path = course.in_language(original.parent, language) / original.name
    return notebooks.read(path.read_bytes())["cells"]


def shown(cell):
    outputs = cell.get("outputs", [])
    return "\n".join(it.get("text") or it["data"]["text/plain"] for it in outputs)


def without_words(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):  # Korean may put the values in another order.
            places = (part for part in node.values if isinstance(part, ast.FormattedValue))
            node.values = sorted(places, key=ast.dump)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    return ast.dump(tree)


def test_it_is_what_the_english_and_the_catalogues_make(original):
    made = [(cell["id"], cell["source"]) for cell in edition.lesson(original)["cells"]]
    stored = [(cell["id"], cell["source"]) for cell in cells_of(original)]
    assert stored == made, "Run `python -m tools.refresh_notebooks` on it."


def test_it_has_the_same_cells_code_and_results(original):
    for english, korean in zip(cells_of(original, "en"), cells_of(original), strict=True):
        assert (english["id"], english["cell_type"]) == (korean["id"], korean["cell_type"])
        if english["cell_type"] == "code":
            assert without_words(korean["source"]) == without_words(english["source"])
            assert notebooks.tasks(korean) == notebooks.tasks(english)
            numbers = [Counter(re.findall(r"\d+(?:\.\d+)?", shown(it))) for it in (english, korean)]
            if "zero" in shown(english):
                numbers[0]["0"] = numbers[1]["0"]
            assert numbers[1] == numbers[0], english["id"]


def test_its_prose_renders_and_its_links_lead_somewhere(original):
    for cell in cells_of(original):
        if cell["cell_type"] == "markdown":
            page = MarkdownIt().enable("table").render(FORMULA.sub("$x$", cell["source"]))
            assert "*" not in re.sub(r"(?s)<code.*?</code>", "", page), cell["id"]
            home = original.parent / "ko"
            assert [
                path for path in links.paths(cell["source"]) if not (home / path).exists()
            ] == []
