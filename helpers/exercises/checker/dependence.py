"""Find the arguments that an output should depend on, and does not."""

from contextlib import suppress
from typing import Any

import numpy as np

from helpers.exercises.checker.answers import readers_answer, trusted_answer
from helpers.exercises.checker.parts import close, shrunk
from helpers.exercises.checker.printing import joined, outputs
from helpers.exercises.exercise import Case, Exercise, Function
from helpers.exercises.verdict import Fault
from helpers.locale import phrase, say


def ignored(exercise: Exercise, function: Function, wrong: list[str]) -> list[str]:
    """A sentence for each set of arguments that some of the `wrong` outputs ignore."""
    arguments: dict[str, list[str]] = {}
    for i, parameter in enumerate(exercise.parameters):
        with suppress(Fault, ArithmeticError, ValueError, IndexError):  # an input may be invalid
            for output in _ignoring(exercise, function, i) & set(wrong):
                arguments.setdefault(output, []).append(parameter)
    alike: dict[tuple[str, ...], list[str]] = {}
    for output in filter(arguments.get, exercise.returns):
        alike.setdefault(tuple(arguments[output]), []).append(output)
    text = phrase("Changing {arguments} made no difference to {names}, but it should.")
    return [
        say(text, arguments=joined(names), names=outputs(exercise, these))
        for names, these in alike.items()
    ]


def _ignoring(exercise: Exercise, function: Function, i: int) -> set[str]:
    """The outputs that argument `i` moves in the solution, and never moves in the function."""
    should, does = set(), set()
    for case in exercise.cases:
        pair = [case, (*case[:i], _other(exercise, case, i), *case[i + 1 :])]
        ours = [trusted_answer(exercise, exercise.solution, each) for each in pair]
        theirs = [readers_answer(exercise, function, each) for each in pair]
        for k, output in enumerate(exercise.returns):
            should |= {output} if not close(ours[0][k], ours[1][k]) else set()
            does |= {output} if not np.array_equal(theirs[0][k], theirs[1][k]) else set()
        if len(does) == len(exercise.returns):
            break
    return should - does


def _other(exercise: Exercise, case: Case, i: int) -> Any:
    """Another value for an argument, of the same kind and shape."""
    value = case[i]
    if callable(value):
        return next((other[i] for other in exercise.cases if other[i] is not value), value)
    if isinstance(value, int):
        return value + 1
    if isinstance(value, float):
        return -3 * value  # far enough to change a decision that it enters
    if isinstance(value, np.ndarray) and value.ndim:
        value = np.roll(value, 1)
    return shrunk(value, np.random.default_rng(0))
