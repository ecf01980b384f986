"""What must hold for every question, including one added tomorrow."""

import ast
import importlib
import pkgutil
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers.exercises import answer, hint, names, practice, questions, solution
from helpers.exercises.question import Question
from helpers.exercises.verdict import saved_verdicts

NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9]*.ipynb"))
QUESTIONS = [
    (module.name.removeprefix("lesson_"), name, question)
    for module in pkgutil.iter_modules(questions.__path__)
    for name, question in vars(
        importlib.import_module(f"{questions.__name__}.{module.name}")
    ).items()
    if isinstance(question, Question)
]
SEEDS = [None, *range(30), "20231234 week 1"]
every_question = pytest.mark.parametrize(
    "lesson, name, question", QUESTIONS, ids=[f"{lesson}-{name}" for lesson, name, _ in QUESTIONS]
)


@pytest.fixture(scope="module")
def asked():
    """For each call of `answer`: its name, its lesson, the prose above it, and its cell."""
    calls = []
    for path in NOTEBOOKS:
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "markdown":
                prose = cell.source
            else:
                found = re.findall(r'answer\("(\w+)"', cell.source)
                calls += [(name, path.name.partition("_")[0], prose, cell.source) for name in found]
    return calls


def typed(question, value):
    return ast.literal_eval(question.written(value))


def test_no_name_is_used_twice_and_no_lesson_asks_an_unknown_one(asked):
    known = [name for _, name, _ in QUESTIONS]
    assert len({*known, *names()}) == len(known) + len(names())
    assert {name for name, *_ in asked} <= set(known)


@every_question
def test_the_right_value_passes_exact_or_rounded(lesson, name, question):
    for seed in SEEDS:
        fresh = question.fresh(seed)
        assert fresh.is_fair() and answer(name, fresh.right, seed=seed).passed
        assert answer(name, typed(fresh, fresh.right), seed=seed).passed
        assert fresh.written(fresh.right) in solution(name, seed=seed).text
        assert fresh.hint in hint(name, seed=seed).text


@every_question
def test_the_text_decides_the_answer_and_has_no_empty_place(lesson, name, question):
    answers = {}
    for fresh in map(question.fresh, SEEDS):
        assert answers.setdefault(fresh.prompt, str(fresh.right)) == str(fresh.right)
        texts = [fresh.prompt, fresh.why, fresh.hint, *(text for _, text in fresh.wrong.values())]
        assert re.search(r"\?(\s+(Give|\|).*)?$", fresh.prompt, re.S), "it must stand alone"
        assert not re.search(r"@[\w{]|\d\.\d{6}", " ".join(texts))
    assert len(set(answers.values())) >= (question.varies + 1 if question.choices else 4)


@every_question
def test_every_misconception_gets_its_own_diagnosis(lesson, name, question):
    for seed in SEEDS:
        fresh = question.fresh(seed)
        assert fresh.wrong
        for mistake, (value, message) in fresh.wrong.items():
            for given in value, typed(fresh, value):
                verdict = answer(name, given, seed=seed)
                assert verdict.mistakes == (mistake,) and message in verdict.message
        if fresh.choices:
            values = [fresh.right, *(value for value, _ in fresh.wrong.values())]
            assert sorted(values) == sorted(fresh.choices)


@every_question
def test_no_message_gives_the_answer_away(lesson, name, question):
    text = " ".join([question.hint, *(message for _, message in question.wrong.values())])
    text, right = text.replace("−", "-"), question.written(question.right)
    if question.choices or np.ndim(question.right):
        assert right not in text
    elif float(right) not in (0, 1, 2):  # these are in most formulas
        assert float(right) not in map(float, re.findall(r"-?\d+(?:\.\d+)?", text))


@every_question
def test_it_is_asked_once_in_its_lesson_with_its_precision_or_choices(
    asked, lesson, name, question
):
    [(where, prose, cell)] = [call[1:] for call in asked if call[0] == name]
    assert question.prompt and question.prompt in prose
    assert where == lesson and cell == f'answer("{name}", ...)'
    assert [choice for choice in question.choices if f'"{choice}"' not in prose] == []
    if question.decimals == 0:
        assert "nearest whole number" in prose
    elif question.decimals:
        word = ["one", "two", "three", "four"][question.decimals - 1]
        assert re.search(f"({word}|{question.decimals}) decimal place", prose)


def test_practice_shows_a_question_and_the_call_that_answers_it():
    shown = practice("c_from_lambda")
    assert shown.prompt in shown._repr_markdown_() == repr(practice("c_from_lambda", shown.seed))
    N, lam = map(float, re.findall(r"[\d.]*\d", shown.prompt))
    [call] = re.findall(r"answer\(.*\)", shown.text)
    assert eval(call.replace("...", repr(1 / lam / N))).passed
    assert len({practice("distance_by_hand").prompt for _ in range(10)}) > 1


@pytest.mark.parametrize("name", ["penalties", "nothing", None])
def test_practice_lists_what_it_can_give(name):
    with pytest.raises(ValueError, match="You can practise: shape_of_scores") as refusal:
        practice(name)
    assert ("an exercise in code" in str(refusal.value)) == (name == "penalties")


def test_practice_says_when_a_question_does_not_vary():
    with pytest.raises(ValueError, match="only the form in its lesson"):
        practice("svm_step_size")


def test_only_a_small_error_is_blamed_on_rounding():
    assert "close" in answer("scaled_by_hand", -1.4).message
    assert "close" not in answer("scaled_by_hand", -1.2).message


def test_practice_is_not_saved_as_the_lessons_question():
    verdict = answer("frog_loss", 0, seed=3)
    assert "frog_loss" not in [v.name for v in saved_verdicts(verdict._repr_html_(), "")]
    assert saved_verdicts("", verdict.message) == []


def test_a_seed_gives_the_same_numbers_everywhere_and_in_every_version():
    """Homework is marked by drawing its numbers again."""
    assert "cat 1.8, car 4.1 and frog −2.8." in practice("frog_loss", seed="20231234 week 1").prompt
    assert "$(−2, 0)$ from the line $4x_1 + 3x_2 - 1" in practice("distance_by_hand", seed=7).prompt
