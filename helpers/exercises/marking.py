"""Judge the reader's answer to a question."""

import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from helpers.exercises import catalogue, own, showing
from helpers.exercises.question import Question, Seed
from helpers.exercises.verdict import Fault, Verdict
from helpers.locale import say, say_count, spellings

SYNONYMS = {"네": "yes", "아니오": "no"}  # as common as the 예 and 아니요 that are shown


def answer(name: str, value: Any = ..., *more: Any, seed: Seed = None) -> Verdict:
    """Judge `value` as the answer to the question `name`. A wrong answer never raises.

    With a `seed`, the question is the one that `practice` gave for it.
    """
    return showing.sooner_or_later(judge(name, (value, *more) if more else value, seed))


def judge(name: str, value: Any, seed: Seed = None) -> Verdict:
    try:
        question = catalogue.find_question(name, seed)
    except own.BrokenFileError as error:
        return Verdict("answer", "unknown question", (str(error),))
    if question is None:
        return Verdict("answer", "unknown question", (_no_such_question(name),))
    call = f'hint("{name}")' if seed is None else f'hint("{name}", seed={seed!r})'
    if seed is not None:
        name = f"{name}, seed {seed}"  # so that practice does not count as the lesson's question
    if is_blank(value):
        return Verdict(name, "unattempted", (say("Replace ... with {form}.", form=question.form),))
    try:
        given = read(value, question.choices)
    except Fault as fault:
        return Verdict(name, "wrong", (*fault.args, question.wanted))

    if agree(given, question.right, question.tolerance):
        return Verdict(name, "right", (question.why,))
    for mistake, (its_value, message) in question.wrong.items():
        if agree(given, its_value, question.tolerance):
            return Verdict(name, "wrong", (message,), (mistake,))
    if question.decimals and _is_rounded_early(given, question):
        advice = say("That is close. Round only at the end, and give {form}.", form=question.form)
    elif (count := np.size(given)) != np.size(question.right):
        gave = say_count("You gave {count} number.", "You gave {count} numbers.", count)
        advice = f"{gave} {question.wanted}"
    else:
        advice = say("Work through it again, one step at a time. If stuck, try {call}.", call=call)
    return Verdict(name, "wrong", (advice,))


def _is_rounded_early(given: Any, question: Question) -> bool:
    """It has one place too few, or is out by a twentieth or by a unit of the last place."""
    right, tolerance = np.ravel(question.right) * 1.0, question.tolerance
    near = np.clip(abs(right).max() / 20, 3 * tolerance, 10 * tolerance)
    shorter = right.round((question.decimals or 0) - 1)
    return agree(given, right, near) or agree(given, shorter, tolerance)


def _no_such_question(name: Any) -> str:
    if not isinstance(name, str):
        return say("The first argument must be the question's name, in quotes.")
    if name in catalogue.names():
        return say('That is an exercise in code. Use check("{name}", {name}).', name=name)
    unknown = say("There is no question called {name!r}.", name=name)
    known = say("The questions are: {names}.", names=", ".join(catalogue.all_questions()))
    return f"{unknown} {known}"


def plain_id(student: str | int) -> str:
    return unicodedata.normalize("NFKC", str(student)).strip().casefold()


def is_blank(value: Any) -> bool:
    parts = value if isinstance(value, tuple | list) else [value]
    return any(part is ... or part is None for part in parts)


def read(value: Any, choices: Sequence[str]) -> str | np.ndarray:
    """The choice or the numbers that `value` stands for, or else a Fault."""
    return _choice(choices, value) if choices else _numbers(value)


def _choice(choices: Sequence[str], value: Any) -> str:
    """The one choice that `value` is, read no more loosely than it takes to find one."""
    if isinstance(value, str):
        # A language at a time, so that a choice in English opens no catalogue.
        for labels in zip(*map(spellings, choices), strict=True):
            for plain in (str.strip, _unspaced, _unpunctuated):
                matches = [k for k, label in enumerate(labels) if plain(label) == plain(value)]
                if len(matches) == 1:
                    return choices[matches[0]]
        if (meant := SYNONYMS.get(_unpunctuated(value))) and meant in choices:
            return meant
    raise Fault(say("That is not one of the choices. Type one of them, with its quotes."))


def _unspaced(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _unpunctuated(text: str) -> str:
    """A mark just before a digit stays, since -1 is not 1 and 1.5 is not 15."""
    return _unspaced(
        "".join(
            letter
            for letter, following in pairwise(f"{text} ")
            if following.isdigit() or not unicodedata.category(letter).startswith("P")
        )
    )


def _numbers(value: Any) -> np.ndarray:
    if isinstance(value, str):
        raise Fault(say("That is text. Write numbers without quotes."))
    try:
        entries = np.array(value, dtype=object).ravel()
        if not all(isinstance(e, Real | Decimal) and not isinstance(e, bool) for e in entries):
            raise TypeError
        given = entries.astype(float)
    except Exception:  # any object may refuse in its own way
        kind = type(value).__name__
        raise Fault(say("This {kind} cannot be read as plain numbers.", kind=kind)) from None
    if not np.isfinite(given).all():
        raise Fault(say("NaN and infinity do not count as numbers here."))
    return given


def agree(given: str | np.ndarray, known: Any, tolerance: float) -> bool:
    if isinstance(given, str):
        return given == known
    known = np.ravel(known).astype(float)
    return given.size == known.size and bool(np.abs(given - known).max() <= tolerance)
