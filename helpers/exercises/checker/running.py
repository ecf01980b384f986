"""Call the reader's function: on copies, in silence, and whatever it does."""

import contextlib
import copy
import io
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from helpers.exercises.exercise import Case, Exercise, Function


@dataclass(frozen=True, eq=False)
class Run:
    value: Any
    error: BaseException | None
    arguments: Case  # as the function left them
    printed: bool


@contextlib.contextmanager
def silence(on_float_error: Literal["ignore", "raise"] = "ignore") -> Iterator[io.StringIO]:
    with (
        contextlib.redirect_stdout(output := io.StringIO()),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(action="ignore"),
        np.errstate(all=on_float_error, under="ignore"),
    ):
        yield output


def run(
    function: Function,
    case: Case,
    *,
    read_only: bool = False,
    on_float_error: Literal["ignore", "raise"] = "ignore",
    tracer: Function | None = None,
) -> Run:
    """Call `function`. Two options turn a silent fault into an exception, which has a line."""
    arguments = copy.deepcopy(case)
    for argument in arguments:
        if read_only and isinstance(argument, np.ndarray):
            argument.flags.writeable = False
    value, error = None, None
    with silence(on_float_error) as output:
        debugger = sys.gettrace()
        try:
            sys.settrace(tracer or debugger)
            value = function(*arguments)
        except KeyboardInterrupt:
            raise  # the reader's way out of an endless loop
        except BaseException as caught:  # sys.exit() is no Exception
            error = caught
        finally:
            sys.settrace(debugger)
    return Run(value, error, arguments, printed=bool(output.getvalue()))


@dataclass(eq=False)
class _Blank:
    """Stands in for a number, and refuses every use as one."""

    among: tuple[int, ...] = ()  # the shape of its argument
    __eq__ = __bool__ = None  # type: ignore[assignment]


def is_placeholder(exercise: Exercise, function: Function) -> bool:
    declines = isinstance(run(function, exercise.cases[-1]).error, NotImplementedError)
    return declines or all(_does_nothing(exercise, function, case) for case in exercise.cases)


def _does_nothing(exercise: Exercise, function: Function, case: Case) -> bool:
    """It runs without numbers, and hands an argument back only whole and where its shape fits."""
    blanks = [
        np.full(a.shape, _Blank(a.shape)) if isinstance(a, np.ndarray) else _Blank() for a in case
    ]
    result = run(function, tuple(blanks))
    shapes = [np.shape(each) for each in outputs_in(run(exercise.solution, case).value)]
    return result.error is None and all(
        entry.among == output.shape and output.shape in shapes
        for output in outputs_in(result.value)
        for entry in getattr(output, "flat", ())
        if isinstance(entry, _Blank)
    )


def outputs_in(returned: Any) -> tuple[Any, ...]:
    return returned if isinstance(returned, tuple) else (returned,)


def changed(before: Any, after: Any) -> bool:
    """Whether an argument was left changed. Adding h and taking it off may leave rounding."""
    if isinstance(before, list):
        return len(before) != len(after) or any(map(changed, before, after))
    if isinstance(before, np.ndarray):
        return np.shape(after) != before.shape or not np.allclose(after, before, 1e-12, 1e-12)
    return False
