"""What an exercise is made of."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from helpers.locale import say

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call
Answer = list[np.ndarray]  # what one call returned: an array for each output


@dataclass(frozen=True, eq=False)
class Mistake:
    """A wrong function, and what to tell a reader whose function behaves like it."""

    name: str
    function: Function
    message: str
    # Some mistakes, such as overflow, are right on every ordinary case and can go wrong in many
    # ways. They are recognised by any failure on this one input.
    exposed_by: Case | None = None


@dataclass(frozen=True, eq=False)
class Exercise:
    solution: Function
    returns: Sequence[str]  # a name for each output
    cases: Sequence[Case]  # smallest first
    mistakes: Sequence[Mistake] = ()
    hints: Sequence[str] = ()
    # Check the data term (at lam = 0) apart from the penalty (what lam adds).
    penalty_apart: bool = False
    # Accepts another answer than the solution's on a mistake's `exposed_by` input.
    also_right: Callable[[Case, Answer], bool] | None = None
    # Said when an argument is left changed, if changing it for a while is part of the task.
    if_left_changed: str = ""
    # Said of a wrong shape that has no plainer cause.
    if_wrong_shape: str = ""
    # An input that a right answer need not survive, and what to remark if it does not.
    caveat: tuple[Case, str] | None = None
    # Said when there are many numbers where one is wanted.
    how_to_combine: str = ""
    # The names of the course's functions that an answer may call, besides those it is passed.
    may_call: Sequence[str] = ()
    # The prompt asks for no loop.
    no_loops: bool = False
    # An answer that goes wrong on arrays of integers fails. Otherwise it only gets a remark.
    takes_integers: bool = False
    # Draws a random case. Needed only if the arguments are tied, so that none may change alone.
    draw: Callable[[np.random.Generator], Case] | None = None

    def __post_init__(self) -> None:
        for field in ("returns", "hints", "may_call"):
            if isinstance(texts := getattr(self, field), str):  # which would pass for its letters
                object.__setattr__(self, field, [texts])

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def special_cases(self) -> list[Case]:
        return [mistake.exposed_by for mistake in self.mistakes if mistake.exposed_by]

    def shown(self, text: str) -> str:
        """One of its texts, in the reader's language. A lecturer's stay as they were written."""
        return say(text) if self.solution.__module__.startswith("helpers.") else text


def variants(
    flawed: Function, messages: Mapping[str, str], exposed_by: Case | None = None
) -> list[Mistake]:
    """A mistake for each name in `messages`, which `flawed(name, *arguments)` commits."""
    return [
        Mistake(name, partial(flawed, name), message, exposed_by)
        for name, message in messages.items()
    ]
