"""Get numbers of the right shape out of the reader's function, or say why there are none."""

import numbers
from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.checker import pointing
from helpers.exercises.checker.printing import outputs
from helpers.exercises.checker.running import changed, run
from helpers.exercises.exercise import Answer, Case, Exercise, Function
from helpers.exercises.verdict import Fault
from helpers.locale import phrase, say


def trusted_answer(exercise: Exercise, function: Function, case: Case) -> Answer:
    """The answer of a solution or a known mistake, which needs no checking."""
    result = run(function, case)
    if result.error:
        raise result.error
    values = result.value if len(exercise.returns) > 1 else [result.value]
    return [np.asarray(value, dtype=float) for value in values]


class NoAnswer(Fault):
    """The function gave nothing that can be compared with the solution's answer to `case`."""

    def __init__(self, case: Case, *paragraphs: str) -> None:
        super().__init__(*paragraphs)
        self.case = case


def readers_answer(exercise: Exercise, function: Function, case: Case) -> Answer:
    """The reader's answer, shaped like the solution's. Anything else is a Fault."""
    result = run(function, case)
    if result.error is not None:
        explanation = pointing.exception(result.error)
        raise NoAnswer(case, say("Your function stopped with an error."), *explanation)
    expected = trusted_answer(exercise, exercise.solution, case)
    try:
        answer = as_arrays(exercise, result.value, expected)
        for name, got, wanted in zip(exercise.returns, answer, expected, strict=True):
            _require_shape(exercise, name, got, wanted)
    except Fault as fault:
        ending = pointing.return_line(function, case) if result.value is None else []
        raise NoAnswer(case, *fault.args, *ending) from None
    for name, before, after in zip(exercise.parameters, case, result.arguments, strict=True):
        if changed(before, after):
            raise _left_changed(exercise, function, case, name)
    return answer


def _left_changed(exercise: Exercise, function: Function, case: Case, name: str) -> Fault:
    if exercise.if_left_changed:
        opening = say(
            "Your function changes its argument {name} in place, and leaves it changed.", name=name
        )
        return Fault(f"{opening} {exercise.shown(exercise.if_left_changed)}")
    message = say(
        "Your function changes its argument {name} in place, which spoils it for the caller. "
        "Operators such as -= and assignment to an index write into the array that was passed, "
        "even under another name. Build a new array, or work on a copy.",
        name=name,
    )
    return Fault(message, *pointing.first_write(function, case))


def as_arrays(exercise: Exercise, value: Any, expected: Answer) -> Answer:
    """An array for each output, of whatever shape."""

    def fault(message: str, **values: int) -> Fault:
        return Fault(say(message, names=outputs(exercise, exercise.returns), **values))

    if value is None:
        raise fault(
            phrase(
                "Your function returns None, where it should return {names}. Is a return statement "
                "missing? Printing a value does not return it. It ends here:"
            )
        )
    values, shapes = [value], [array.shape for array in expected]
    if len(expected) > 1:
        is_stack = isinstance(value, np.ndarray) and value.ndim and {value.shape[1:]} == {*shapes}
        values = list(value) if isinstance(value, tuple | list) or is_stack else values
        if len(values) != len(expected):
            text = phrase("Your function should return {count} things, {names}, but returns {got}.")
            raise fault(text, count=len(expected), got=len(values))
    answer = list(map(partial(_as_array, exercise), exercise.returns, values))
    if shapes != [array.shape for array in answer] and shapes == [a.shape for a in answer[::-1]]:
        raise fault(phrase("Your results are in the wrong order. Return {names}, in that order."))
    # With one example, a lost or a spare axis shows nothing. The next case has two, and tells.
    return [
        got.reshape(wanted.shape) if got.size == wanted.size == 1 and wanted.ndim < 2 else got
        for got, wanted in zip(answer, expected, strict=True)
    ]


def _as_array(exercise: Exercise, name: str, value: Any) -> np.ndarray:
    if value is ... or value is None:
        text, got = (
            phrase("Your function gives {got} for {name}."),
            "None" if value is None else "`...`",
        )
        raise Fault(say(text, got=got, name=exercise.shown(name)))
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf" or all(isinstance(v, numbers.Real) for v in array.flat):
            return array.astype(float)  # a copy, in case the reader's next call reuses the array
    except Exception:  # ragged, or an object that refuses in its own way
        pass
    if isinstance(value, tuple):
        text = phrase("Your function returns a tuple of {count}, but should give only {name}.")
        raise Fault(say(text, count=len(value), name=exercise.shown(name)))
    text = phrase(
        "For {name}, your function gives something of type {kind} that is not a real number or a "
        "rectangular array of them."
    )
    raise Fault(say(text, kind=type(value).__name__, name=exercise.shown(name)))


def _require_shape(exercise: Exercise, name: str, got: np.ndarray, expected: np.ndarray) -> None:
    if got.shape == expected.shape:
        return
    text = phrase(
        "Wrong shape for {name}: expected an array of shape {wanted}, but got an array of shape "
        "{got}."
    )
    if got.ndim == 0:
        text = phrase(
            "Wrong shape for {name}: expected an array of shape {wanted}, but got a single number."
        )
    if expected.ndim == 0:
        text = phrase(
            "Wrong shape for {name}: expected a single number, but got an array of shape {got}. "
            "They still have to be combined into one."
        )
        advice = exercise.shown(exercise.how_to_combine)
    elif got.shape == expected.squeeze().shape:
        advice = say("It lacks an axis of length 1, which a sum keeps only with keepdims=True.")
    elif got.ndim == 0:
        advice = say("Is there a sum, a mean or a norm over everything, or a return inside a loop?")
    elif got.shape == expected.shape[::-1]:
        advice = say("It is transposed: its rows should be its columns.")
    elif got.squeeze().shape == expected.shape:
        advice = say("It has a spare axis of length 1, as keepdims=True or [:, None] leaves.")
    elif got.shape == (1,):
        advice = say("Does a return inside a loop end it after the first pass?")
    elif got.shape == 2 * expected.shape:
        advice = say(
            "A column combined with a vector makes a square table. Is there a spare [:, None]?"
        )
    else:
        advice = exercise.shown(exercise.if_wrong_shape) or say("Follow the shapes line by line.")
    opening = say(text, name=exercise.shown(name), wanted=expected.shape, got=got.shape)
    raise Fault(f"{opening} {advice}".strip())
