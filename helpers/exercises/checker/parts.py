"""Split what a function returns into parts that can be right or wrong on their own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.exercises.exercise import Answer, Case, Exercise
from helpers.locale import phrase, say

DATA_TERM, PENALTY_TERM = phrase("the data term of {name}"), phrase("the penalty term of {name}")


@dataclass(frozen=True, eq=False)
class Part:
    """One quantity, such as the penalty's share of the gradient, on every case."""

    output: str  # the returned value that it is a part of
    cases: list[Case]
    values: list[np.ndarray]
    term: str = ""  # which of the two it is, unless it is the whole output

    def shown(self, exercise: Exercise) -> str:
        name = exercise.shown(self.output)
        return say(self.term, name=name) if self.term else name

    @property
    def is_finite(self) -> bool:
        return all(np.isfinite(value).all() for value in self.values)

    def agrees_with(self, other: "Part") -> bool:
        return all(map(close, self.values, other.values))

    def first_difference(self, other: "Part") -> int:
        return list(map(close, self.values, other.values)).index(False)


def close(got: np.ndarray, expected: np.ndarray) -> bool:
    """Loose enough for float32, and far tighter than the effect of any real mistake."""
    if got.shape != expected.shape:
        return False
    return bool(((abs(got - expected) < 1e-5 + 1e-4 * abs(expected)) | (got == expected)).all())


def measure(exercise: Exercise, answer: Callable[[Case], Answer]) -> dict[str, Part]:
    """Every part of the function that gives `answer`, by name."""
    cases = list(exercise.cases)
    whole = [answer(case) for case in cases]
    if not exercise.penalty_apart:
        outputs = enumerate(exercise.returns)
        return {name: Part(name, cases, [a[i] for a in whole]) for i, name in outputs}

    unpenalised = [without_penalty(exercise, case) for case in cases]
    data = [answer(case) for case in unpenalised]
    parts = {}
    for i, name in enumerate(exercise.returns):
        added = [np.asarray(a[i] - b[i]) for a, b in zip(whole, data, strict=True)]
        parts[f"{name}, data"] = Part(name, unpenalised, [a[i] for a in data], DATA_TERM)
        parts[f"{name}, penalty"] = Part(name, cases, added, PENALTY_TERM)
    return parts


def without_penalty(exercise: Exercise, case: Case) -> Case:
    lam = exercise.parameters.index("lam")
    return (*case[:lam], 0.0, *case[lam + 1 :])


def fresh_cases(exercise: Exercise) -> list[Case]:
    """Random inputs like the cases. Numbers only shrink, so each keeps its sign and its range."""
    rng = np.random.default_rng(0)
    if exercise.draw:
        return [exercise.draw(rng) for _ in range(6)]
    return [tuple(shrunk(each, rng) for each in case) for case in exercise.cases[-6:]]


def shrunk(argument: Any, rng: np.random.Generator) -> Any:
    if isinstance(argument, float | np.ndarray) and np.asarray(argument).dtype == float:
        return argument * rng.uniform(0.2, 1, np.shape(argument) or None)
    return argument
