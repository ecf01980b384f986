"""What is asked of an answer besides the right numbers. A rule that is kept gives None."""

import numpy as np

from helpers.exercises.checker import pointing, printing
from helpers.exercises.checker.answers import readers_answer
from helpers.exercises.checker.parts import close
from helpers.exercises.checker.running import run
from helpers.exercises.checker.watching import Trace
from helpers.exercises.exercise import Case, Exercise, Function
from helpers.exercises.verdict import Fault, Verdict
from helpers.locale import say


def own_work(exercise: Exercise, traces: list[Trace]) -> Verdict | None:
    names = {name for trace in traces for name in trace.borrowed} - set(exercise.may_call)
    if not names:
        return None
    message = say(
        "Not yet: write it yourself. Your function leaves work to {names}, which you did not "
        "write. You may use numpy, and any function of your own.",
        names=", ".join(sorted(names)),
    )
    return Verdict(exercise.name, "wrong", (message,), ("borrowed",))


def no_loops(exercise: Exercise, traces: list[Trace]) -> Verdict | None:
    """A loop over the data runs some line more often on the largest case than on any other."""
    *others, largest = [trace.most_repeats for trace in traces[: len(exercise.cases)]]
    if not exercise.no_loops or largest <= max(others, default=largest):
        return None
    message = say(
        "Right numbers, but it still loops: the larger the input, the more often Python runs "
        "some of your lines. A comprehension, or a helper with a loop in it, is a loop too. Let "
        'numpy work on whole arrays at once. If stuck, try hint("{name}").',
        name=exercise.name,
    )
    return Verdict(exercise.name, "wrong", (message,), ("still_loops",))


def integers(exercise: Exercise, function: Function, passed: Verdict) -> Verdict | None:
    """Arrays of integers must not change the answer silently. Mostly that is only a remark."""
    case = _spoiled_by_integers(exercise, function)
    if case is None:
        return None
    message = say(
        "On an array of integers it gives other numbers than on the same values as floats. A "
        "copy, or an array from np.zeros_like, keeps the type (dtype) of the original, and an "
        "array of integers cuts whatever you put into it to a whole number. Work in floats."
    )
    # A function that works in the caller's own array has no say in its type.
    if not exercise.takes_integers or pointing.first_write(function, case):
        remark = " ".join([say("Take care."), message])
        return Verdict(exercise.name, "right", (*passed.paragraphs, remark))
    paragraphs = (
        " ".join([say("Ordinary inputs come out right."), message]),
        say("It fails on this input:"),
        printing.arguments(exercise, case),
    )
    return Verdict(exercise.name, "wrong", paragraphs, ("keeps_dtype",))


def _spoiled_by_integers(exercise: Exercise, function: Function) -> Case | None:
    for case in exercise.cases:
        whole = _rounded_up(case, int)
        try:
            wanted = readers_answer(exercise, function, _rounded_up(case, float))
        except Fault:
            continue  # rounding can make an input meaningless, such as w = 0
        try:
            is_meaningful = all(np.isfinite(each).all() for each in wanted)
            if is_meaningful and not all(
                map(close, readers_answer(exercise, function, whole), wanted)
            ):
                return whole
        except Fault:
            if run(function, whole).error is None:  # an error would not be silent
                return whole
    return None


def _rounded_up(case: Case, dtype: type) -> Case:
    return tuple(
        np.ceil(a).astype(dtype) if isinstance(a, np.ndarray) and a.dtype == float else a
        for a in case
    )
