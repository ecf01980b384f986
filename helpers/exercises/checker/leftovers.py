"""Find the notebook's variables that a wrong answer reads in place of its arguments."""

import inspect
import numbers
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from helpers.exercises.checker import pointing
from helpers.exercises.checker.running import run
from helpers.exercises.checker.watching import Trace
from helpers.exercises.exercise import Exercise, Function
from helpers.exercises.verdict import Verdict
from helpers.locale import say


@dataclass(frozen=True)
class Leftover:
    name: str
    line: list[str]  # where it is read
    may_be_constant: bool


def name_leftovers(
    exercise: Exercise, function: Function, traces: list[Trace], verdict: Verdict
) -> Verdict:
    """The verdict on a failed answer, mended if a variable of the notebook explains it."""
    found = list(_leftovers(exercise, function, traces))
    if certain := [each for each in found if not each.may_be_constant]:
        advice = say(
            "Such a variable keeps the value that some cell gave it, whatever your function is "
            "called with. Use only the arguments, and what you work out from them inside the "
            "function. Check the spelling of each name, too."
        )
        return Verdict(exercise.name, "wrong", (*_named(certain), advice), ("leftover_variable",))
    if found and not verdict.mistakes:
        doubt = say(
            "That is fine for a constant. If it should depend on the input, mend that first."
        )
        paragraphs = (*_named(found), doubt, *verdict.paragraphs)
        return replace(verdict, status="wrong", paragraphs=paragraphs)
    return verdict


def _named(leftovers: list[Leftover]) -> Iterator[str]:
    for each in leftovers:
        yield say("Your function reads {name}, a variable that was set outside it:", name=each.name)
        yield from each.line


def _leftovers(exercise: Exercise, function: Function, traces: list[Trace]) -> Iterator[Leftover]:
    given = dict(zip(exercise.parameters, exercise.cases[0], strict=True))
    mentioned = {
        (name, id(frame.f_globals)): frame.f_globals
        for trace in traces
        for code, frame in trace.frames.items()
        for name in code.co_names
        if name in frame.f_globals
    }
    for (name, _), namespace in mentioned.items():
        value = namespace[name]
        if callable(value) and not callable(given.get(name)):
            continue  # the reader's helper, unless it stands in for a function that is passed in
        if inspect.ismodule(value) or isinstance(value, str | bool | None):
            continue
        may_be_constant = isinstance(value, numbers.Real) and name not in {*given, "N", "K", "D"}
        if may_be_constant and (value == 1 or abs(value) <= 1e-6):
            continue  # the hinge's margin, or a guard such as eps
        if error := _error_without(name, namespace, exercise, function):
            yield Leftover(name, pointing.raising_line(error), may_be_constant)


def _error_without(
    name: str, namespace: dict[str, Any], exercise: Exercise, function: Function
) -> NameError | None:
    """Hide a variable for a moment, to see whether it is read: `X.T` mentions T, too."""
    value = namespace.pop(name)
    try:
        errors = (run(function, case).error for case in exercise.cases)
        return next((e for e in errors if isinstance(e, NameError) and e.name == name), None)
    finally:
        namespace[name] = value
