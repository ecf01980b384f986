"""An assignment's source and its tests. test_marks.py takes one through nbgrader itself."""

import linecache
import re
import sys
from types import ModuleType

import nbformat
import numpy as np
import pytest
from nbformat import v4

from helpers import course, exercises, geometry, losses
from helpers.classes import assignment
from helpers.exercises import catalogue, guidance, homework, load, solution
from helpers.exercises.grading import grade, require
from tests.support.homework import ACCURACY, right

LESSONS = [lesson for lesson in course.lessons() if lesson.stem != "classroom"]


@pytest.fixture(autouse=True)
def fresh_kernel(monkeypatch):
    monkeypatch.setattr(guidance, "solutions_shown", set())


def run_cell(source, namespace):
    """As IPython does, which remembers the text."""
    name = f"cell-{hash(source)}"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, "exec"), namespace)


def convert(folder, *cells):
    cells = [v4.new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(v4.new_notebook(cells=cells), folder / "a.ipynb")
    return assignment.convert(folder / "a.ipynb", "week1")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_a_worked_lesson_gives_the_same_assignment_as_a_fresh_one(lesson, tmp_path):
    fresh = assignment.convert(lesson, "week1")
    worked = nbformat.read(lesson, 4).cells
    for cell in worked:
        cell.source += "\n# SECRET" * (cell.cell_type == "code")
    notebook = convert(tmp_path, *worked).notebook()
    nbformat.validate(notebook)
    assert [cell.source for cell in notebook.cells] == [c.source for c in fresh.notebook().cells]
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "<details" not in text and "listing(" not in text
    assert len(re.findall(r"from helpers\.exercises import .*\banswer", text)) == 1
    for name in set(fresh.tasks) & set(catalogue.all_questions()):
        question = catalogue.find_question(name)
        assert not (question.varies and question.prompt in text)
        assert not (question.is_shown_by_lab and question.choices)


def test_nothing_that_the_lecturer_answered_comes_through(tmp_path):
    draft = convert(
        tmp_path,
        "import math\nvalue = SECRET",
        'answer("frog_loss", value)',
        "def mine(w, b, X, y): return SECRET",
        "# def margin(w, b, X, y): return SECRET",
        v4.new_raw_cell("SECRET"),
        v4.new_markdown_cell("Words. <!-- SECRET --> <details>SECRET"),
        'def margin(w, b, X, y):\n    """SECRET"""\ncheck("margin", mine)',
        'print(solution("margin"), SECRET)',
        v4.new_code_cell("for_students = 1", metadata={"tags": ["given"]}),
    )
    text = nbformat.writes(draft.notebook())
    assert "SECRET" not in text and text.count("def margin") == 1
    assert "import math" in text and "for_students" in text and "Words." in text
    assert draft.left_out == [1, 3, 4, 5, 8]


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("1", "no exercise"),
        ('answer("raised_bias", ...)', "no exercise"),
        ('check("nope", f)', "'nope'"),
        (v4.new_markdown_cell('<span class="rubric" id="a">Many points.</span>'), "needs one"),
    ],
)
def test_a_notebook_that_cannot_be_marked_is_refused(tmp_path, cell, said):
    with pytest.raises(ValueError, match=said):
        convert(tmp_path, cell)


@pytest.fixture
def student(tmp_path, monkeypatch):
    """Run a cell, in a kernel that has run an assignment's first, far from the lecturer's file."""
    (tmp_path / "accuracy.py").write_text(ACCURACY, encoding="utf-8")
    tasks = ['answer("frog_loss")', 'answer("shuffled_pixels")', 'check("accuracy", f)']
    setup = convert(tmp_path, *tasks, 'check("margin", f)').notebook().cells[1].source
    monkeypatch.setitem(sys.modules, "__main__", main := ModuleType("__main__"))
    monkeypatch.setattr(homework, "_open", homework.Homework())
    for name in ("answer", "check", "hint", "solution"):
        monkeypatch.setattr(exercises, name, getattr(exercises, name))
    run_cell(setup, vars(main))

    def run(*lines):
        run_cell("\n".join([*lines[:-1], f"said = str({lines[-1]})"]), vars(main))
        return main.said

    return run


def test_a_students_numbers_follow_from_their_id_however_it_is_typed(student):
    assert "type your student ID" in student('homework.ask("frog_loss")')
    asked = {student(f"homework.sign({id})", 'homework.ask("frog_loss")') for id in IDS}
    assert asked == {catalogue.find_question("frog_loss", "week1/20231234").text}


def test_trying_every_choice_tells_nothing(student):
    student('homework.sign("7")')
    for choice in catalogue.find_question("shuffled_pixels").choices:
        for seed in ("", ', seed="week1/7"'):
            call = f'answer("shuffled_pixels", "{choice}"{seed})'
            said = student("from helpers.exercises import answer", call)
            assert said == (
                f'☑ `shuffled_pixels` will be read as `"{choice}"`, and marked after you hand in.'
            )
    assert "not shown" in student('solution("shuffled_pixels")')
    assert "✓" in student(f'answer("frog_loss", {right("frog_loss", 3)}, seed=3)')


def test_a_student_sees_what_will_be_read(student):
    assert student('homework.sign("7")', "homework.ready()").count("no answer yet") == 4
    for typed in ['"12.9"', "12,9"]:
        assert "cannot be read" in student(f'answer("frog_loss", {typed})', "homework.ready()")
    student('answer("frog_loss", 12.94)', 'answer("frog_loss", ...)')
    student('def accuracy(scores, y):\n    """Words."""\n    ...', 'check("accuracy", accuracy)')
    assert "✓ margin" in student(HONEST.replace("margin", "mine"), 'check("margin", mine)')
    said = student("margin = 0.5", "homework.ready()")
    assert "`12.94`" in said and "☑ `margin`" in said and "○ `accuracy`" in said
    assert "☑ `accuracy`" in student("def accuracy(scores, y): return y", "homework.ready()")


def test_a_lecturers_exercise_has_its_hints_without_its_file(student):
    assert "Which class does each row predict?" in student('hint("accuracy")')
    assert "Hint 2 of 2" in student('hint("accuracy")')


IDS = ["20231234", '" 20231234 "', '"２０２３１２３４"']
HONEST = "def margin(w, b, X, y):\n    return np.min(y * (X @ w + b)) / np.linalg.norm(w)\n"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (f"exec({HONEST!r})", "made by exec"),
        (f'solution("margin")\n{HONEST}', "has run solution"),
        ('margin = load("margin").solution', "write it yourself"),
        ("def margin(w, b, X, y): return geometry.margin(w, b, X, y)", "write it yourself"),
    ],
)
def test_a_borrowed_answer_earns_nothing(source, reason):
    namespace = {"np": np, "solution": solution, "load": load, "geometry": geometry}
    run_cell(HONEST, namespace)
    assert grade("margin", namespace["margin"]).passed
    run_cell(source, namespace)
    verdict = grade("margin", namespace["margin"])
    assert not verdict.passed and reason in verdict.message


def test_a_question_is_held_to_the_same_rules():
    name, question = next(iter(catalogue.all_questions().items()))

    def with_our_function():
        losses.softmax(np.zeros((1, 2)))
        return question.right

    require(name, lambda: question.right)
    with pytest.raises(AssertionError, match="No marks"):
        require(name, with_our_function)
    solution(name)
    with pytest.raises(AssertionError, match="No marks"):
        require(name, lambda: question.right)


def test_an_interrupted_answer_fails_its_test():
    def endless(w, b, X, y):
        raise KeyboardInterrupt

    with pytest.raises(AssertionError, match="was stopped"):
        require("margin", endless)
