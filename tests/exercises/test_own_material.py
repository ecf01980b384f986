"""A lecturer's exercises and questions, in files beside the lessons, exactly as the docs show."""

import re
from pathlib import Path

import numpy as np
import pytest

from helpers import course
from helpers.exercises import answer, check, hint, solution

PAGE = (course.docs_folder() / "exercises.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
[EXERCISE] = [block for block in BLOCKS if "EXERCISE =" in block]
[QUESTIONS] = [
    block.replace('"first_probability"', '"mine"') for block in BLOCKS if "QUESTIONS =" in block
]
TRAP = "open('ran', 'w')\n"


def accuracy(scores, y):
    return np.mean(scores.argmax(axis=1) == y)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("accuracy.py").write_text(EXERCISE, encoding="utf-8")
    Path("week 1.py").write_text(QUESTIONS, encoding="utf-8")


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_the_documented_exercise_is_found(encoding, newline):
    Path("accuracy.py").write_text(EXERCISE, encoding=encoding, newline=newline)
    assert check("accuracy", accuracy).passed
    assert check("accuracy", lambda s, y: 1 - accuracy(s, y)).mistakes == ("error_rate",)
    assert "Which class" in hint("accuracy", 1).text
    assert "argmax" in solution("accuracy").text
    assert "accuracy" in check("acuracy", accuracy).message


def test_one_output_or_hint_needs_no_list():
    unlisted = re.sub(r'(returns|hints)=\[("[^"]*").*\]', r"\1=\2", EXERCISE)
    assert 'returns="' in unlisted and 'hints="' in unlisted
    Path("accuracy.py").write_text(unlisted, encoding="utf-8")
    assert check("accuracy", accuracy).passed
    assert "Which class" in hint("accuracy", 1).text


def test_the_documented_questions_are_found():
    assert answer("mine", 0.58).passed
    assert answer("mine", 0.5).mistakes == ("no_exp",)
    assert "Exponentiate" in hint("mine").text
    assert "0.58" in solution("mine").text


def test_an_edit_takes_effect_at_once():
    solution("accuracy")
    Path("accuracy.py").write_text(EXERCISE.replace("np.mean(", "np.sum("), encoding="utf-8")
    assert not check("accuracy", accuracy).passed
    assert "np.sum" in solution("accuracy").text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "EXERCISE = 3\nQUESTIONS = {}",
        "from helpers.exercises import check\nEXERCISE = 'margin'",
    ],
)
def test_a_students_script_is_never_run(text):
    Path("train.py").write_text(TRAP + text)
    Path("binary.py").write_bytes(b"\xff\x00")
    Path("folder.py").mkdir()
    assert check("train", accuracy).status == "unknown"
    assert answer("train", 1).status == "unknown question"
    assert not Path("ran").exists()


def test_no_file_stands_in_for_the_courses_own():
    Path("margin.py").write_text(TRAP + EXERCISE.replace("accuracy", "margin"), encoding="utf-8")
    assert "argmax" not in solution("margin").text
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("slip", "said"),
    [("oops\n", "line 1, cannot be run. NameError"), ("(\n", "cannot be run. SyntaxError")],
)
def test_a_broken_file_is_named_and_costs_only_its_own_material(slip, said):
    Path("accuracy.py").write_text(slip + EXERCISE, encoding="utf-8")
    Path("a.py").write_text(slip + QUESTIONS.replace("mine", "lost"), encoding="utf-8")
    assert re.search(f"accuracy.py,? {said}", check("accuracy", accuracy).message)
    assert re.search(f"a.py,? {said}", answer("lost", 1).message)
    with pytest.raises(ValueError, match="accuracy.py"):
        hint("accuracy")
    assert answer("mine", 0.58).passed
    assert hint("margin", 1)


def test_a_file_must_be_named_as_its_solution():
    Path("accuracy.py").rename("score.py")
    assert "solution is called score" in check("score", accuracy).message
