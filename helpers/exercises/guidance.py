"""Hints, one at a time, and the solution on request."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass

from helpers.exercises.catalogue import find_question, load
from helpers.exercises.question import Seed
from helpers.locale import say
from helpers.locale.code import reword

_hints_shown: dict[str, int] = {}
mends: dict[str, str] = {}  # what would mend each exercise, as it was last checked
solutions_shown: set[str] = set()  # These earn no marks in an assignment.


@dataclass(frozen=True, repr=False)
class Note:
    """Markdown that displays itself."""

    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.text


def hint(name: str, number: int | None = None, *, seed: Seed = None) -> Note:
    """The next hint for an exercise or a question, or the one with this number, from 1."""
    if question := find_question(name, seed):
        usual = say("Read the text above the question again, and try a small case.")
        call = f'solution("{name}")' if seed is None else f'solution("{name}", seed={seed!r})'
        last = say("`{call}` shows the answer.", call=call)
        return Note(say("**Hint.**") + f" {question.hint or usual}\n\n{last}")
    exercise = load(name)
    hints = [*map(exercise.shown, exercise.hints)]
    last = say('`solution("{name}")` shows one way to write it.', name=name)
    if mends.get(name):
        hints.append(mending(mends[name]))
    if not hints:
        return Note(say("There is no hint for this.") + f" {last}")
    if number is None:
        number = _hints_shown[name] = min(_hints_shown.get(name, 0) + 1, len(hints))
    if number not in range(1, len(hints) + 1):
        raise ValueError(
            say("number must be from 1 to {most}, but is {it!r}.", most=len(hints), it=number)
        )
    text = numbered(hints, number)
    if number == len(hints):
        text += "\n\n" + say("That is the last hint.") + f" {last}"
    return Note(text)


def numbered(hints: Sequence[str], number: int) -> str:
    heading = say("**Hint {number} of {count}.**", number=number, count=len(hints))
    return f"{heading} {hints[int(number) - 1]}"


def mending(change: str) -> str:
    advice = say("Take out each line marked −, and put in each line marked +. Why does that help?")
    return f"{advice}\n\n```diff\n{change}\n```"


def solution(name: str, *, seed: Seed = None) -> Note:
    """The source of the function that `check` compares yours with, or a question's answer."""
    solutions_shown.add(str(name))
    if question := find_question(name, seed):
        return Note(f"`{question.written(question.right)}`. {question.why}")
    return Note(f"```python\n{reword(inspect.getsource(load(name).solution))}```")
