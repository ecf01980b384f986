"""Judge the reader's function by what it does."""

import inspect
from dataclasses import replace
from functools import partial

import numpy as np

from helpers.exercises import guidance, showing
from helpers.exercises.catalogue import UnknownExerciseError, load
from helpers.exercises.checker import pointing, printing, rules
from helpers.exercises.checker.answers import NoAnswer, readers_answer, trusted_answer
from helpers.exercises.checker.diagnosis import diagnose
from helpers.exercises.checker.leftovers import name_leftovers
from helpers.exercises.checker.parts import close, measure
from helpers.exercises.checker.placing import place
from helpers.exercises.checker.running import is_placeholder, run
from helpers.exercises.checker.watching import watch
from helpers.exercises.exercise import Case, Exercise, Function
from helpers.exercises.verdict import Fault, Verdict, code
from helpers.locale import say


def check(name: str, function: Function) -> Verdict:
    """Test `function` as an answer to the exercise `name`. A wrong answer never raises."""
    verdict = examine(name, function)
    guidance.mends[verdict.name] = verdict.mended
    if verdict.mended:
        more = say(
            "If you cannot find the slip, the last hint for this exercise now shows the change."
        )
        verdict = replace(verdict, paragraphs=(*verdict.paragraphs, more))
    return showing.sooner_or_later(verdict)


def examine(name: str, function: Function) -> Verdict:
    try:
        exercise = load(name)
    except UnknownExerciseError as error:
        return Verdict("check", "unknown", (str(error),))
    try:
        _require_signature(exercise, function)
    except Fault as fault:
        return Verdict(name, "wrong", fault.args)

    traces = [watch(function, case) for case in [*exercise.cases, *exercise.special_cases]]
    with np.errstate(all="ignore"):  # a wrong answer may be large enough to overflow
        verdict = _judge(exercise, function)

    borrowed = rules.own_work(exercise, traces)
    if verdict.passed:
        amended = (
            borrowed,
            rules.no_loops(exercise, traces),
            rules.integers(exercise, function, verdict),
        )
        return next((each for each in amended if each is not None), verdict)
    if borrowed is not None:
        verdict = replace(verdict, paragraphs=(*borrowed.paragraphs, *verdict.paragraphs))
    elif is_placeholder(exercise, function):
        advice = say(
            'Put your code in place of the placeholder. If stuck, try hint("{name}").', name=name
        )
        verdict = Verdict(name, "unattempted", (advice,))
    verdict = name_leftovers(exercise, function, traces, verdict)
    if run(function, exercise.cases[0]).printed:
        more = say(
            "What your function prints is hidden during a check. Call it yourself to see that."
        )
        return replace(verdict, paragraphs=(*verdict.paragraphs, more))
    return verdict


def _require_signature(exercise: Exercise, function: Function) -> None:
    name = exercise.name
    if not callable(function):
        raise Fault(
            say(
                "check needs your function itself, but got something of type {kind}. Pass its "
                "name, with no brackets after it:",
                kind=type(function).__name__,
            ),
            code(f'check("{name}", {name})'),
        )
    try:
        inspect.signature(function).bind(*exercise.parameters)
    except ValueError:
        pass  # some built-in functions have no signature to read; calling them will tell
    except TypeError:
        raise Fault(
            say(
                "Your function does not take the arguments that this exercise passes. It should "
                "begin:"
            ),
            code(f"def {name}({', '.join(exercise.parameters)}):"),
        ) from None


def _judge(exercise: Exercise, function: Function) -> Verdict:
    try:
        got = measure(exercise, partial(readers_answer, exercise, function))
    except NoAnswer as fault:
        placed = place(exercise, function, exercise.cases)
        lines = placed.paragraphs
        if len(lines) == 3 and lines[1] in fault.args:
            lines = lines[2:]  # that line is quoted already
        paragraphs = (*fault.args, *lines, *printing.failing_input(exercise, fault.case))
        return Verdict(exercise.name, "wrong", paragraphs, placed.kinds, placed.mended)
    except Fault as fault:
        return Verdict(exercise.name, "wrong", fault.args)
    expected = measure(exercise, partial(trusted_answer, exercise, exercise.solution))
    if not all(got[name].agrees_with(expected[name]) for name in expected):
        return diagnose(exercise, function, got, expected)
    tried = list(exercise.cases)
    for mistake in filter(lambda each: each.exposed_by, exercise.mistakes):
        tried.append(case := mistake.exposed_by or ())
        if failure := _failure(exercise, function, case):
            placed = place(exercise, function, tried, is_named=True)
            lines = placed.paragraphs or pointing.first_float_error(function, case)
            opening = say("Ordinary inputs come out right.")
            paragraphs = (f"{opening} {exercise.shown(mistake.message)}", *lines, *failure)
            return Verdict(exercise.name, "wrong", paragraphs, (mistake.name,), placed.mended)
    praise = [say("It gives the right answer on every test input.")]
    if exercise.caveat and _failure(exercise, function, exercise.caveat[0]):
        praise.append(exercise.shown(exercise.caveat[1]))
    return Verdict(exercise.name, "right", tuple(praise))


def _failure(exercise: Exercise, function: Function, case: Case) -> list[str]:
    """How the function fails on one special input, if it does."""
    opening = [say("It fails on this input:"), printing.arguments(exercise, case)]
    try:
        answer = readers_answer(exercise, function, case)
    except Fault as fault:
        return [*opening, *fault.args]
    if exercise.also_right and exercise.also_right(case, answer):
        return []
    expected = trusted_answer(exercise, exercise.solution, case)
    for name, wanted, got in zip(exercise.returns, expected, answer, strict=True):
        if not close(got, wanted):
            heading = say("For {name}:", name=exercise.shown(name))
            return [*opening, heading, printing.comparison(wanted, got)]
    return []
