"""What a question is made of, and how it gets fresh numbers."""

import random
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import KW_ONLY, dataclass
from itertools import permutations
from string import Template
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.locale import say, say_count

Seed = int | str | None
MOST_DRAWS = 2000


class Case(NamedTuple):
    """Another situation for a question with choices."""

    prompt: str
    right: str
    why: str
    nudge: str  # what to say of any other choice


@dataclass(eq=False)
class Question:
    right: ArrayLike  # a number, a few numbers, or one of the choices
    wrong: Mapping[str, tuple[ArrayLike, str]]  # a misconception's name: its value, and what to say
    why: str  # shown once the answer is right
    decimals: int | None = None  # the places that the prose asks for; None asks for the exact value
    choices: Sequence[str] = ()
    hint: str = ""
    _: KW_ONLY
    prompt: str = ""  # in Markdown
    is_shown_by_lab: bool = False  # the lesson goes on to give the answer away
    values: Mapping[str, Any] | None = None  # for the places, such as @lam, in the texts
    make: Callable[["Picker"], "Question"] | None = None  # another like it

    def __post_init__(self) -> None:
        self._texts = self.prompt, self.why, self.hint, *(text for _, text in self.wrong.values())
        self._word(str)

    def _word(self, translate: Callable[[str], str] = say) -> Self:
        """Put its texts into the reader's language, and the values into their places."""
        if translate(self._texts[0]) == self._texts[0]:
            translate = str  # A lecturer's own question keeps even its "yes" and "no".
        self.labels = {choice: translate(choice) for choice in self.choices}
        self.prompt, self.why, self.hint, *texts = map(self._filled, map(translate, self._texts))
        pairs = zip(self.wrong.items(), texts, strict=True)
        self.wrong = {name: (value, text) for (name, (value, _)), text in pairs}
        return self

    def _filled(self, text: str) -> str:
        values, template = self.values or {}, _Text(text)
        shown = {it: _shown(values[it]) for it in template.get_identifiers() if it in values}
        return template.safe_substitute(shown) if shown else text

    @property
    def messages(self) -> list[str]:
        """All of its English, for the catalogue."""
        return [*self._texts, *self.choices]

    @property
    def varies(self) -> bool:
        return self.make is not None

    def fresh(self, seed: Seed) -> "Question":
        """This question with the seed's numbers, the same on every computer and in any language."""
        if seed is None or self.make is None:
            return copy(self)._word()
        pick = Picker(random.Random(f"{self.make.__name__} {list(self.choices)} {seed}"))
        for _ in range(MOST_DRAWS):
            try:
                with np.errstate(all="ignore"):
                    question = self.make(pick)
            except Unsuitable:
                continue
            if question.is_fair():
                return copy(question)._word()
        raise ValueError("No numbers were found that keep this question's answers apart.")

    def or_else(self, *cases: Case) -> "Question":
        """This question with choices, which a seed may put in one of these other situations."""

        def put(case: Case) -> Question:
            others = [choice for choice in self.choices if choice != case.right]
            wrong = {f"chose {choice}": (choice, case.nudge) for choice in others}
            return Question(
                case.right, wrong, case.why, None, self.choices, case.nudge, prompt=case.prompt
            )

        situations = [self, *map(put, cases)]
        return self._made_by(lambda pick: pick(self, situations))

    def _made_by(self, make: Callable[["Picker"], "Question"]) -> "Question":
        question = copy(self)
        question.make = make
        return question

    def is_fair(self) -> bool:
        """Can the answer be typed, and no two of the known answers be taken for each other?"""
        if self.choices:
            return True
        known = [np.ravel(it) * 1.0 for it in (self.right, *(it for it, _ in self.wrong.values()))]
        if not all(np.isfinite(it).all() for it in known):
            return False
        if self.decimals is None and not np.allclose(known[0], known[0].round(4), 0, 1e-7):
            return False
        places = 9 if self.decimals is None else self.decimals
        pairs = [(a, b) for a, b in permutations(known, 2) if a.size == b.size]
        gaps = [abs(typed - b).max() for a, b in pairs for typed in (a, a.round(places))]
        return min(gaps, default=np.inf) > self.tolerance

    @property
    def text(self) -> str:
        """The prompt, and what kind of answer is wanted, unless the prompt lists the choices."""
        is_said = self.choices and all(self.written(it) in self.prompt for it in self.choices)
        return self.prompt if is_said else f"{self.prompt}\n\n{self.wanted}"

    @property
    def wanted(self) -> str:
        return say("The answer is {form}.", form=self.form)

    @property
    def form(self) -> str:
        """The name of the kind of answer that is wanted, which can stand alone as a label."""
        if self.choices:
            return say("one of {choices}", choices=", ".join(map(self.written, self.choices)))
        size, is_one = np.size(self.right), not np.ndim(self.right)
        if self.decimals is None:
            return say("a number") if is_one else say("{size} numbers in brackets", size=size)
        if self.decimals == 0:
            if is_one:
                return say("a number, to the nearest whole number")
            return say("{size} numbers in brackets, to the nearest whole number", size=size)
        if is_one:
            return say_count(
                "a number, to {count} decimal place",
                "a number, to {count} decimal places",
                self.decimals,
            )
        return say_count(
            "{size} numbers in brackets, to {count} decimal place",
            "{size} numbers in brackets, to {count} decimal places",
            self.decimals,
            size=size,
        )

    @property
    def tolerance(self) -> float:
        """Half of the last place, and a little for the rounding of floats."""
        return 1e-6 if self.decimals is None else 0.5001 * 10.0**-self.decimals

    def written(self, value: ArrayLike) -> str:
        """`value` as a reader would type it."""
        if self.choices:
            return f'"{self.labels.get(str(value), value)!s}"'
        style = "z.10g" if self.decimals is None else f"z.{self.decimals}f"
        text = ", ".join(format(float(number), style) for number in np.ravel(value))
        return f"({text}{',' * (np.size(value) == 1)})" if np.ndim(value) else text


class Unsuitable(Exception):
    """These numbers will not do, so others are drawn."""


@dataclass
class Picker:
    """Gives a question its numbers: the lesson's own, or with a generator, fresh ones."""

    generator: random.Random | None = None

    def __call__(self, usual: Any, options: Any) -> Any:
        """`usual`, or one of the options. A list becomes an array, with a draw for each entry."""
        if isinstance(usual, list):
            return np.array([self(entry, options) for entry in usual])
        if self.generator is None:
            return usual
        # Of the generator's methods, only this one is the same in every version of Python.
        return options[int(self.generator.random() * len(options))]

    def require(self, condition: Any) -> None:
        if not condition:
            raise Unsuitable


def varied(make: Callable[[Picker], Question]) -> Question:
    """Turn a function that picks its numbers into the lesson's question, which can vary."""
    return make(Picker())._made_by(make)


def tenths(low: float, high: float) -> list[float]:
    return [k / 10 for k in range(round(10 * low), round(10 * high) + 1)]


class _Text(Template):
    delimiter = "@"  # since LaTeX has taken $ and the braces


def _shown(value: Any) -> str:
    if isinstance(value, str | list):
        return str(value)
    if np.ndim(value):
        return f"({', '.join(map(_shown, value))})"
    return f"{round(float(value), 9):z.10g}".replace("-", "−")
