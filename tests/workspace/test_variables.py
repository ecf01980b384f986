"""After an update a lesson that ran still runs, or the update names the cells that may not."""

import json

import nbformat
import pytest
from nbformat import v4

from helpers.cli import main
from helpers.course import code
from helpers.workspace.editions import edition, released
from helpers.workspace.merge import merge
from tools.refresh_notebooks import execute


def notebook(cells):
    made = [v4.new_code_cell(source, id=place) for place, source in cells.items()]
    return json.dumps({"cells": made, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


def update(old, mine, new):
    """The merged code, and what the update says of variables."""
    content, remarks = merge(notebook(old | mine), edition(notebook(old)), notebook(new))
    nbformat.validate(result := json.loads(content))
    cells, said = result["cells"], [remark for remark in remarks if ": It " in remark]
    assert len({cell["id"] for cell in cells}) == len(cells)
    notes = " ".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    assert all(remark.partition(": It ")[2] in notes for remark in said)
    assert merge(content, edition(notebook(new)), notebook(new))[0] == content
    return "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code"), said


@pytest.mark.parametrize(
    ("old", "mine", "new", "result"),
    [
        # An import has gone, and its neighbours stay away.
        ({"a": "from math import e, tau\n1 / 0"}, {"z": "r = round(tau)"}, {"a": "pass"}, 6),
        # An import has moved down.
        (
            {"a": "import math"},
            {"z": "r = math.floor(2.5)"},
            {"a": "pass", "b": "import math"},
            2,
        ),
        # A definition has gone, with all that it rested on.
        (
            {"a": "n = 3", "b": "path = []\nfor k in range(n):\n    path.append(k)"},
            {"z": "r = path"},
            {"a": "pass", "b": "pass"},
            [0, 1, 2],
        ),
        # The old cell also sets a name that the new lesson needs, which keeps its new value.
        (
            {"a": "x, y = 1, 2"},
            {"z": "r = [x]"},
            {"a": "y = 5", "b": "r.append(y)"},
            [1, 5],
        ),
        # The reader's function looks a name up only when it is called.
        (
            {"f": "pass", "a": "k = 4", "b": "pass"},
            {"f": "def f(): return k", "z": "r = f()"},
            {"f": "pass", "b": "pass"},
            4,
        ),
        # The reader's version of a cell lacks what the new lesson has come to need from it.
        (
            {"a": "import math\nx = 1\ny = 2"},
            {"a": "x = 7"},
            {"a": "import math\nx = 1\ny = 2", "b": "r = math.prod([x, y])"},
            14,
        ),
        # Their edit still steers the lesson.
        ({"a": "x = 1", "b": "r = x"}, {"a": "x = 7"}, {"a": "x = 1", "b": "r = 2 * x"}, 14),
        # A loop's own variable, an argument and a built-in owe nothing to earlier cells.
        (
            {"a": "k = x = 1"},
            {"z": "for k in [2]:\n    y = k\n    r = max(y, (lambda x: x)(3))"},
            {"a": "k = x = 9"},
            3,
        ),
        (
            {"a": "from helpers.labs import *"},
            {"z": "r = sgd_lab.__name__"},
            {"a": "from helpers.labs import hinge_lab"},
            "sgd_lab",
        ),
        (
            {"a": "from helpers.labs import sgd_lab"},
            {"z": "r = sgd_lab.__name__"},
            {"a": "from helpers.labs import *"},
            "sgd_lab",
        ),
    ],
    ids=range(10),
)
def test_what_is_certain_is_brought_back_and_the_lesson_runs(old, mine, new, result):
    merged, said = update(old, mine, new)
    exec(merged, made := {})
    assert (made["r"], said) == (result, [])


@pytest.mark.parametrize(
    ("old", "mine", "new", "words"),
    [
        ({"a": "x = [1]"}, "x[0]", {"a": "x = 1"}, "uses `x`, which the lesson now defines diff"),
        ({"a": "pass"}, "x = 'mine'", {"a": "x = 1", "b": "x + 1"}, "sets `x`, so the lesson's"),
        # To bring the old cell back would spoil the new lesson's y.
        (
            {"a": "x, y = 1, 2"},
            "print(x)",
            {"first": "y = 5", "a": "pass", "b": "print(y)"},
            "will not run: it uses `x`, which the lesson no longer defines",
        ),
        (
            {"a": "pass"},
            "from helpers.losses import gone",
            {"a": "1"},
            "will not run: the course's package no longer has `helpers.losses.gone`",
        ),
    ],
)
def test_otherwise_the_cell_and_the_name_are_told(old, mine, new, words):
    _, [said] = update(old, {"z": mine}, new)
    assert said.startswith(repr(mine)) and words in said


@pytest.mark.parametrize("source", ["never_defined", "def broken(", "!rm it", "open('ran', 'w')"])
def test_a_cell_that_owes_the_lesson_nothing_is_left_in_peace(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert update({"a": "1"}, {"z": source}, {"a": "2"}) == (f"2\n{source}", [])
    assert not list(tmp_path.iterdir())


def test_code_that_is_too_deep_to_follow_is_merged_all_the_same():
    old, deep = {"a": "1"}, "+".join("1" * 900)
    mine = notebook(old | {"z": deep})
    content, [remark] = merge(mine, edition(notebook(old)), notebook({"a": "2"}))
    assert [cell["source"] for cell in json.loads(content)["cells"]] == ["2", deep]
    assert "too deeply" in remark


def use_every_variable(cells):
    """After each cell, one of the reader's that names all that the lesson has set so far."""
    known = set()
    for cell in cells:
        yield cell
        if cell.cell_type == "code":
            known |= code.names(*code.statements(cell.source))[1] - {"*", "_"}
            yield v4.new_code_cell(f"mine = [{', '.join(sorted(known))}]")


def edit_every_cell(cells):
    for cell in cells:
        cell.source += "\n# mine" * (cell.cell_type == "code")
        yield cell


def edit_the_pair(cells):
    [cell] = [cell for cell in cells if cell.source.startswith("pair = ")]
    cell.source = 'pair = ["bill_length_mm", "body_mass_g"]\n' + cell.source.partition("\n")[2]
    return cells


def cases():
    for name, known in released().items():
        for version in ["0.1.0", "0.2.0"][-len(known) :]:
            for work in (use_every_variable, edit_every_cell):
                is_quick = (version, name[:2], work) == ("0.1.0", "06", use_every_variable)
                yield pytest.param(version, name, work, marks=[] if is_quick else pytest.mark.slow)
    yield "0.1.0", "10_your_own_data.ipynb", edit_the_pair


@pytest.mark.parametrize(("version", "name", "work"), list(cases()))
def test_a_released_lesson_runs_unless_the_update_said_why_not(version, name, work, made_by):
    path = made_by(version) / name
    lesson = nbformat.read(path, 4)
    lesson.cells = list(work(lesson.cells))
    nbformat.write(lesson, path)
    main(["update", str(path.parent)])

    merged = nbformat.read(path, 4)
    for cell in merged.cells:
        cell.metadata.tags = ["raises-exception"]
    nbformat.write(merged, path)
    cells, spoilt = execute(path).cells, set()
    for cell, after in zip(cells, [*cells[1:], v4.new_markdown_cell()], strict=True):
        is_named = after.source.startswith("**The update may affect")
        errors = [out.evalue for out in cell.get("outputs", []) if out.output_type == "error"]
        if cell.cell_type == "code" and (is_named or code.inputs(cell.source) & spoilt):
            spoilt |= code.names(*code.statements(cell.source))[1]
        else:
            assert errors == [], cell.source
        if "It will not run" in after.source:
            assert errors, cell.source
