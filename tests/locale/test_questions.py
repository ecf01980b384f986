"""The questions in Korean: the same numbers and answers, and choices in either language."""

import re
import unicodedata

import numpy as np
import pytest

from helpers import locale
from helpers.exercises import (
    answer,
    catalogue,
    guidance,
    hint,
    homework,
    marking,
    practice,
    solution,
)
from helpers.exercises.question import Question
from helpers.exercises.verdict import saved_verdicts
from tests.support.korean import english_in, has_hangul
from tools.translation.messages import SEEDS

QUESTIONS = catalogue.all_questions()
every_question = pytest.mark.parametrize("name", QUESTIONS)
FEW = [None, 0, 1, 2, 3, "week 1/20231234"]


@pytest.fixture(autouse=True)
def no_solution_stays_shown(monkeypatch):
    monkeypatch.setattr(guidance, "solutions_shown", set())


def in_both(name, seed):
    for language in ("en", "ko"):
        with locale.speaking(language):
            question = catalogue.find_question(name, seed)
        yield question


def texts(question):
    return [question.prompt, question.why, question.hint, *(t for _, t in question.wrong.values())]


def numbers(text):
    """Korean writes "zero" as 0, and the catalogues' own test counts those."""
    return sorted(it for it in re.findall(r"−?\d+(?:\.\d+)?", text) if it != "0")


@every_question
@pytest.mark.parametrize("count", [100, pytest.param(600, marks=pytest.mark.slow)])
def test_the_seeds_that_gather_its_texts_meet_them_all(name, count):
    def gathered(seeds):
        return {text for seed in seeds for text in QUESTIONS[name].fresh(seed).messages}

    assert gathered(range(1000, 1000 + count)) <= gathered([None, *SEEDS])


@every_question
def test_the_korean_is_the_same_question(name):
    for seed in FEW:
        english, korean = in_both(name, seed)
        assert np.array_equal(english.right, korean.right) and english.choices == korean.choices
        for ours, theirs in zip(texts(english), texts(korean), strict=True):
            assert numbers(ours) == numbers(theirs)
            assert not ours or has_hangul(theirs)
            assert not english_in(theirs) and not re.search(r"@[\w{]", theirs)


@every_question
def test_all_that_is_said_about_it_is_korean(name, korean):
    question = QUESTIONS[name]
    said = [hint(name), solution(name), *([practice(name, 1)] if question.varies else [])]
    said += [answer(name, value) for value in (..., "?", 987.6, (1,) * 7, {}, np.nan)]
    said += [answer(name, value) for value, _ in question.wrong.values()]
    assert [words for it in said for words in english_in(repr(it))] == []


@pytest.mark.parametrize("language", locale.LANGUAGES)
@pytest.mark.parametrize("name", [name for name in QUESTIONS if QUESTIONS[name].choices])
def test_each_choice_is_accepted_in_either_language(name, language):
    for seed in FEW:
        _, korean = in_both(name, seed)
        assert len(set(korean.labels.values())) == len(korean.choices)
        for choice, label in korean.labels.items():
            loose = f" {label.replace(' ', '').replace(',', '').lower()}."
            with locale.speaking(language):
                for typed in (choice, label, loose, unicodedata.normalize("NFD", label)):
                    assert marking.read(typed, korean.choices) == choice
                assert answer(name, label, seed=seed).passed == (choice == korean.right)


def test_a_prompt_quotes_the_choices_as_they_are_shown():
    for name in QUESTIONS:
        english, korean = in_both(name, None)
        quoted = [korean.labels[it] for it in re.findall(r'`"(.+?)"`', english.prompt)]
        assert quoted == re.findall(r'`"(.+?)"`', korean.prompt)


def test_a_choice_in_english_opens_no_other_catalogue(monkeypatch):
    catalogues = {"en": locale._catalogue("en")}
    monkeypatch.setattr(locale, "_catalogue", catalogues.__getitem__)
    assert answer("validation_error_trend", "Falls then rises").passed


def test_choices_are_shown_in_korean(korean, monkeypatch):
    assert '"예", "아니요" 중 하나' in answer("noisy_path_rests").message
    assert solution("noisy_path_rests").text.startswith('`"아니요"`')
    monkeypatch.setattr(homework, "_open", homework.Homework("week", ["noisy_path_rests"]))
    for typed in ("no", "아니요"):
        assert '`"아니요"`' in homework.answer("noisy_path_rests", typed).text


def test_a_lecturers_question_keeps_its_words(korean):
    wrong = {"inverse": ("no", "That is upside down.")}
    question = Question("yes", wrong, "So.", choices=["yes", "no"], prompt="Is it?").fresh(None)
    assert question.wrong == wrong and '"yes", "no"' in question.text


def test_an_exercises_hints_and_solution_are_korean(korean):
    for name in catalogue.course_names():
        for number in range(len(catalogue.load(name).hints)):
            assert not english_in(hint(name, number + 1).text)
    assert has_hangul(solution("svm_loss_loops").text)


@pytest.mark.parametrize("value", [..., (3, 5), (5, 3)])
def test_a_korean_verdict_reads_back(value, korean):
    verdict = answer("shape_of_scores", value)
    page, text = verdict._repr_html_(), repr(verdict)
    assert has_hangul(text.splitlines()[0])
    with locale.speaking("en"):
        [whole], [printed] = saved_verdicts(page, text), saved_verdicts("", text)
    assert (whole.name, whole.status) == (printed.name, printed.status)
    assert (whole.name, whole.status) == ("shape_of_scores", verdict.status)
    assert whole.mistakes == verdict.mistakes


def test_practice_has_the_same_name_in_korean(korean):
    assert answer("shape_of_scores", seed=7).name == "shape_of_scores, seed 7"


def test_yes_and_no_may_be_written_as_most_koreans_write_them():
    assert answer("noisy_path_rests", "아니오").passed
    assert answer("noisy_path_rests", "네").mistakes == ("batch_gradient_vanishes",)
    assert answer("strong_lambda", "네").mistakes == ()
