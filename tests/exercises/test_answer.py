"""How `answer` reads a value, on three questions made for the purpose."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from helpers.exercises import answer, catalogue, hint, solution
from helpers.exercises.question import Question

QUESTIONS = {
    "eighth": Question(1 / 8, {"upside_down": (8, "Turn it over.")}, "One in 8.", 2, hint="Halve."),
    "column": Question((3, 1), {"flat": ((3,), "An axis is lost.")}, "It keeps its axis."),
    "trend": Question("goes up", {"sign": ("falls", "No.")}, "Yes.", choices=["goes up", "falls"]),
}


@pytest.fixture(autouse=True)
def these_questions(monkeypatch):
    monkeypatch.setattr(catalogue, "all_questions", lambda: QUESTIONS)


@pytest.mark.parametrize(
    "name, values",
    [
        ("eighth", [0.12, 0.13, Fraction(1, 8), Decimal("0.13"), np.float32(0.13), [0.125]]),
        ("column", [(3, 1), [3.0, 1.0], np.array([3, 1]), (np.int64(3), Fraction(1))]),
        ("trend", ["goes up", " Goes  UP ", "goesup"]),
    ],
)
def test_any_way_of_writing_the_right_answer_passes(name, values):
    for value in values:
        assert answer(name, value).passed, value
        assert QUESTIONS[name].why in answer(name, value).message


@pytest.mark.parametrize(
    "name, value, words",
    [
        ("eighth", 0.1, "close"),
        ("eighth", 0.131, "close"),
        ("eighth", 0.5, 'hint("eighth")'),
        ("eighth", "0.13", "without quotes"),
        ("eighth", (0, 13), "You gave 2 numbers. The answer is a number, to 2 decimal places."),
        ("eighth", float("nan"), "NaN"),
        ("column", (3.2, 1), "again"),
        ("column", (3,), "An axis is lost."),
        ("column", 4, "You gave 1 number. The answer is 2 numbers in brackets."),
        ("column", (3, True), "plain numbers"),
        ("trend", "rises", 'one of "goes up", "falls"'),
    ],
)
def test_a_wrong_answer_is_explained(name, value, words):
    verdict = answer(name, value)
    assert verdict.status == "wrong" and words in verdict.message


@pytest.mark.parametrize("name", QUESTIONS)
def test_nothing_raises(name):
    for value in [len, {}, {1}, [], [[1], [2, 3]], 1j, 10**5000, np.eye(3), b"1", "", True, np]:
        assert answer(name, value).status == "wrong"


@pytest.mark.parametrize("value", [..., None, (..., ...)])
def test_a_blank_is_not_attempted(value):
    assert {answer(name, value).status for name in QUESTIONS} == {"unattempted"}


@pytest.mark.parametrize(
    "name, words", [("eight", "eighth, column"), ("margin", "check("), ([0.13], "in quotes")]
)
def test_an_unknown_name_is_explained(name, words):
    assert not answer(name, 1).passed and words in answer(name, 1).message


def test_hint_and_solution_know_the_questions():
    assert "Halve." in repr(hint("eighth")) and "goes up" not in repr(hint("trend"))
    assert repr(solution("column")) == "`(3, 1)`. It keeps its axis."


def test_several_numbers_need_no_brackets():
    assert answer("column", 3, 1).passed
    assert answer("column", ..., ...).status == "unattempted"
    assert "You gave 3 numbers" in answer("column", 3, 1, 1).message


@pytest.mark.parametrize(
    "choices, typed, read",
    [
        (["falls, then rises", "falls"], "Falls then rises.", "falls, then rises"),
        (["one-hot", "dense"], "‘one hot’", "one-hot"),
        (["W", "w"], "w", "w"),
        (["no, more", "no more"], "No, more", "no, more"),
        (["no, more", "no more"], "no; more", None),
        (["1", "15"], "-1", None),
        (["1", "15"], "1.5", None),
        (["<", "equal"], ">", None),
    ],
)
def test_a_choice_is_read_loosely_unless_that_is_ambiguous(monkeypatch, choices, typed, read):
    for right in choices:
        monkeypatch.setitem(QUESTIONS, "pick", Question(right, {}, "Yes.", choices=choices))
        assert answer("pick", typed).passed == (right == read)
