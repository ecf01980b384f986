"""`margins update`: the new text, with the reader's work in place."""

import json

import nbformat
import pytest
from nbformat import v4

from helpers import course, workspace
from helpers.cli import main
from helpers.workspace import NOTICE, Report, refresh
from helpers.workspace.editions import edition
from helpers.workspace.merge import BOTH_CHANGED, merge

LESSON = "01_losses.ipynb"
STUB = 'def f(W):\n    """Old."""\n    ...\n\ncheck("f", f)'
ANSWER = STUB.replace("...", "return W")
OLD = {"intro": "# Old", "ask": "# Write f", "f": STUB, "lab": "lab()", "end": "# End"}
NEW = {"intro": "# New", "q": 'answer("q", ...)', "ask": "# Write f now"} | {
    place: OLD[place] for place in ("f", "lab", "end")
}


def notebook(cells):
    made = [
        (v4.new_markdown_cell if source.startswith("#") else v4.new_code_cell)(source, id=place)
        for place, source in (cells.items() if isinstance(cells, dict) else cells)
    ]
    return json.dumps({"cells": made, "metadata": {}, "nbformat": 4, "nbformat_minor": 5}).encode()


@pytest.fixture(params=["kept", "dropped", "renewed"])
def merged(request):
    """The sources after a merge, and its remarks, whatever the reader's editor did to the ids."""

    def run(mine, new=NEW):
        saved = json.loads(notebook(mine))
        for number, cell in enumerate(saved["cells"]):
            if request.param == "dropped":
                del cell["id"]
            elif request.param == "renewed":
                cell["id"] = f"x{number}"
        content, remarks = merge(json.dumps(saved).encode(), edition(notebook(OLD)), notebook(new))
        result = json.loads(content)
        nbformat.validate(result)
        assert len({cell["id"] for cell in result["cells"]}) == len(result["cells"])
        assert merge(content, edition(notebook(new)), notebook(new)) == (content, [])
        return [cell["source"] for cell in result["cells"]], remarks

    return run


def with_after(cells, place, *extra):
    items = list(cells.items())
    at = list(cells).index(place) + 1
    return items[:at] + [(f"own{place}{n}", source) for n, source in enumerate(extra)] + items[at:]


def sources(cells):
    return list(dict(cells).values())


@pytest.mark.parametrize("stub", [STUB, STUB.replace("Old", "Better")])
def test_an_answer_takes_the_place_of_its_stub(merged, stub):
    assert merged(OLD | {"f": ANSWER}, NEW | {"f": stub}) == (sources(NEW | {"f": ANSWER}), [])


@pytest.mark.parametrize("stub", [STUB.replace("(W)", "(W, b)"), f"import math\n{STUB}"])
def test_an_answer_follows_a_stub_that_asks_for_something_else(merged, stub):
    new = NEW | {"f": stub}
    cells, [remark] = merged(OLD | {"f": ANSWER}, new)
    assert cells == sources(with_after(new, "f", BOTH_CHANGED, ANSWER))
    assert "def f(W)" in remark


def test_an_answer_follows_its_exercise_to_another_cell(merged):
    new = NEW | {"f": "print(1)", "later": STUB}
    assert merged(OLD | {"f": ANSWER}, new) == (sources(new | {"later": ANSWER}), [])


def test_an_answer_to_an_exercise_that_has_gone_stays(merged):
    new = {place: source for place, source in NEW.items() if place != "f"}
    cells, [remark] = merged(OLD | {"f": ANSWER}, new)
    assert cells == sources(with_after(new, "ask", ANSWER))
    assert "no longer" in remark
    assert merged(OLD, new) == (sources(new), [])


def test_the_readers_cells_keep_their_places_and_order(merged):
    mine = [("top", "top = 1"), *with_after(OLD, "f", "b = 1", "# a note", "a = b"), ("z", "z")]
    expected = ["top = 1", *sources(with_after(NEW, "f", "b = 1", "# a note", "a = b")), "z"]
    assert merged(mine) == (expected, [])


@pytest.mark.parametrize("pair", [(ANSWER, STUB), (STUB, ANSWER), (ANSWER, ANSWER + " ;")])
def test_both_copies_of_a_cell_stay(merged, pair):
    cells, _ = merged(with_after(OLD | {"f": pair[0]}, "f", pair[1]))
    assert cells == sources(with_after(NEW | {"f": pair[0]}, "f", pair[1]))


def test_a_split_answer_stays_whole(merged):
    definition, call = ANSWER.split("\n\n")
    new = NEW | {"f": STUB.replace("Old", "Better")}
    cells, _ = merged(with_after(OLD | {"f": call}, "ask", definition), new)
    assert cells == sources(with_after(NEW | {"f": call}, "ask", definition))
    cells, _ = merged(with_after(OLD | {"f": definition}, "f", call), new)
    assert cells == sources(with_after(NEW | {"f": definition}, "f", call))


def test_edited_prose_stays_and_follows_new_prose(merged):
    cells, [remark] = merged(OLD | {"intro": "# Old, 메모", "end": "# My end"})
    assert cells == sources(
        with_after(NEW | {"end": "# My end"}, "intro", BOTH_CHANGED, "# Old, 메모")
    )
    assert "메모" in remark


def test_deleted_cells_come_back_since_the_new_text_may_need_them(merged):
    assert merged({"f": ANSWER}) == (sources(NEW | {"f": ANSWER}), [])


def test_the_readers_tags_attachments_and_kernel_stay():
    mine = json.loads(notebook(OLD))
    mine["cells"][0]["metadata"] = {"tags": ["exam"]}
    mine["cells"][-1]["attachments"] = {"a.png": {"image/png": "AAAA"}}
    mine["metadata"] = {"title": "Week 1", "kernelspec": {"name": "course", "display_name": "C"}}
    result = json.loads(merge(json.dumps(mine).encode(), edition(notebook(OLD)), notebook(NEW))[0])
    assert result["metadata"] == mine["metadata"]
    assert result["cells"][0].items() >= {"source": "# New", "metadata": {"tags": ["exam"]}}.items()
    assert result["cells"][-1] == mine["cells"][-1]


def cells_of(path):
    return nbformat.read(path, 4).cells


@pytest.mark.parametrize("command", [["update"], ["reset"]])
def test_an_old_text_that_is_saved_over_the_new_is_announced_again(released, command):
    in_the_open_tab = (released / LESSON).read_bytes()
    main([*command, str(released)])
    assert not (released / NOTICE).exists()
    (released / LESSON).write_bytes(in_the_open_tab)
    assert refresh(released).outdated == [LESSON]
    assert list(refresh(released, merging=True).merged) == [LESSON]


def test_the_next_release_keeps_the_answers_too(released, tmp_path, monkeypatch):
    refresh(released, merging=True)
    later = nbformat.read(course.lessons_folder() / LESSON, 4)
    added = next(c for c in later.cells if "answer(" in c.source and c.cell_type == "code").id
    mine = nbformat.read(released / LESSON, 4)
    for notebook, word in [(mine, "7"), (later, "None")]:
        [cell] = [cell for cell in notebook.cells if cell.id == added]
        cell.source = cell.source.replace("...", word)
    later.cells[0].source = mine.cells[0].source + "\n\nA third version."
    nbformat.write(mine, released / LESSON)
    (tmp_path / "notebooks").mkdir()
    nbformat.write(later, tmp_path / "notebooks" / LESSON)
    monkeypatch.setattr(course, "lessons_folder", lambda: tmp_path / "notebooks")

    assert workspace.outdated(released) == [LESSON]
    assert refresh(released, merging=True).merged == {LESSON: []}
    assert cells_of(released / LESSON) == [later.cells[0], *mine.cells[1:]]
    assert refresh(released) == Report()
