"""Write inputs and results for the reader, in the same characters on every machine."""

import inspect
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from helpers.exercises.exercise import Case, Exercise
from helpers.exercises.verdict import code
from helpers.locale import say

MOST_ENTRIES = 40


def arguments(exercise: Exercise, case: Case) -> str:
    """The input as assignments, which the reader can paste into a cell."""
    pairs = zip(exercise.parameters, case, strict=True)
    return code("\n".join(_assignment(exercise, name, value) for name, value in pairs))


def failing_input(exercise: Exercise, case: Case) -> list[str]:
    pairs = zip(exercise.parameters, case, strict=True)
    shapes = ", ".join(f"{name} {v.shape}" for name, v in pairs if isinstance(v, np.ndarray))
    heading = say("The input, with shapes {shapes}:", shapes=shapes)
    return [heading if shapes else say("It fails on this input:"), arguments(exercise, case)]


def joined(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return say("{others} and {last}", others=", ".join(names[:-1]), last=names[-1])


def outputs(exercise: Exercise, names: Sequence[str]) -> str:
    return joined([exercise.shown(name) for name in names])


def comparison(expected: np.ndarray, got: np.ndarray) -> str:
    labels, rows = [say("expected"), say("got")], []
    for label, values in zip(labels, (expected, got), strict=True):
        label = label.ljust(max(map(len, labels)) + 2)
        # Under a wide letter goes a wide space: in a browser, two narrow ones are too much.
        blank = "".join("\u3000" if unicodedata.east_asian_width(c) == "W" else " " for c in label)
        rows.append(_numbers(label, values).replace("\n" + " " * len(label), "\n" + blank))
    return code("\n".join(rows))


def _assignment(exercise: Exercise, name: str, value: Any) -> str:
    if callable(value):
        about = exercise.shown(inspect.getdoc(value) or "") or say("a function")
        return f"# {name}: {about.splitlines()[0]}"
    if not isinstance(value, np.ndarray):
        return f"{name} = {_literal(value)}"
    if value.size > MOST_ENTRIES:
        return "# " + say("{name}: an array of shape {shape}", name=name, shape=value.shape)
    return _numbers(f"{name} = np.array(", value) + ")"


def _literal(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, np.ndarray):
        return f"np.array({value.tolist()})"
    return repr(value) if isinstance(value, str) else str(value)


def _numbers(label: str, values: np.ndarray) -> str:
    return label + np.array2string(
        values,
        separator=", ",
        prefix=label,
        formatter={"float_kind": _number, "int_kind": str},
        max_line_width=88,
        threshold=MOST_ENTRIES,
        edgeitems=2,
    )


def _number(value: Any) -> str:
    # Rounding hides the last bits, which differ between machines; adding 0.0 turns -0.0 into 0.0.
    return repr(float(f"{round(float(value), 6):.6g}") + 0.0)
