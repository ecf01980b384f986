"""The committed form of the notebooks. nbval runs them; this checks that it has all to compare."""

import inspect
import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from helpers import exercises, labs
from helpers.workspace import lessons
from tools.refresh_notebooks import METADATA

ROOT = Path(__file__).parents[2]
PATHS = sorted((ROOT / "notebooks").glob("*.ipynb"))
NOT_BUTTONS = {"Delete", "Page Down", "Page Up", "Shift + Enter", "Tab"}
NOT_BUTTONS |= {"L1 penalty", "L2 penalty", "MAP"}  # which the glossary has in other words
KOREAN = sorted((ROOT / "notebooks/ko").glob("*.ipynb"))
in_both_languages = pytest.mark.parametrize(
    "path", PATHS + KOREAN, ids=lambda path: f"{path.parent.name}/{path.stem}"
)
every_notebook = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def code_cells(path):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def test_margins_hands_out_every_notebook_and_still_every_released_one():
    assert sorted(path.name for path in lessons()) == [path.name for path in PATHS]
    assert [path.name for path in KOREAN] == [path.name for path in PATHS]
    released = {path.stem for path in ROOT.glob("tests/lessons/released/*/*.txt")}
    assert released and released <= {path.stem for path in PATHS}


@in_both_languages
def test_no_notebook_is_tied_to_the_python_that_ran_it(path):
    assert nbformat.read(path, 4).metadata == METADATA


@in_both_languages
def test_every_cell_was_run_in_order_and_none_is_exempt(path):
    nbformat.validate(nbformat.read(path, 4))
    cells = code_cells(path)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert not cell.metadata and "nbval" not in cell.source.lower()
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"


@in_both_languages
def test_pictures_are_stored_with_alt_text_and_without_live_widgets_or_paths(path):
    text = path.read_text(encoding="utf-8")
    assert "vnd.jupyter.widget" not in text and "widgets" not in nbformat.read(path, 4).metadata
    assert ROOT.as_posix() + "/" not in text and " at 0x" not in text
    assert "Skipped: this cell" not in text, "Refresh it with its optional package installed."
    for cell in code_cells(path):
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert bool(pictures) == bool(re.search(r"_lab\(|plots\.show\(", cell.source))
        assert all(picture.metadata["image/png"]["alt"] for picture in pictures)


def test_every_lab_and_exercise_is_in_a_lesson_and_every_stub_is_unattempted():
    cells = [cell for path in PATHS[1:-1] for cell in code_cells(path)]
    source = "\n".join(cell.source for cell in cells)
    assert set(re.findall(r"(\w+_lab)\(", source)) == set(labs.__all__)
    assert sorted(re.findall(r'check\("(\w+)"', source)) == sorted(exercises.names())
    for cell in cells:
        if 'check("' in cell.source:
            assert "not attempted yet" in cell.outputs[0].data["text/plain"]


@every_notebook
def test_no_equation_spans_the_lines_of_a_quote(path):
    """JupyterLab would typeset each line's > as well."""
    for cell in nbformat.read(path, 4).cells:
        assert not any("\n>" in equation for equation in cell.source.split("$$")[1::2]), cell.id


def text_of(*patterns):
    return " ".join(p.read_text(encoding="utf-8") for each in patterns for p in ROOT.glob(each))


@every_notebook
def test_a_name_in_bold_is_a_button_of_this_lessons_labs_or_else_a_term(path):
    code = " ".join(cell.source for cell in code_cells(path))
    used = [inspect.getmodule(getattr(labs, name)) for name in re.findall(r"(\w+_lab)\(", code)]
    buttons = " ".join(map(inspect.getsource, used))
    buttons += text_of("helpers/labs/shell/*.py", "helpers/widgets/view/*.js")
    terms = text_of("docs/glossary.md").lower()
    prose = " ".join(cell.source for cell in nbformat.read(path, 4).cells)
    bold = re.findall(r"(?s)\*\*(.+?)\*\*", prose)
    names = {name for name in bold if re.fullmatch(r'[A-Zγ][^$"▸.:?]+', name)} - NOT_BUTTONS
    unknown = {name for name in names if f'"{name}"' not in buttons}
    assert {name for name in unknown if f"| {name.lower()}" not in terms} == set()


@pytest.mark.parametrize(
    "path", [*PATHS, *ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda path: path.name
)
def test_local_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http)([\w./%-]+\.\w+)(?:#[\w-]*)?\)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / unquote(target)).exists()] == []
