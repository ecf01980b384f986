"""Another question like one in a lesson, as often as the reader likes."""

import secrets
from dataclasses import dataclass

from helpers.exercises.catalogue import all_questions, find_question, names
from helpers.exercises.guidance import Note
from helpers.exercises.question import Seed
from helpers.locale import say


@dataclass(frozen=True, repr=False)
class Practice(Note):
    prompt: str
    seed: Seed


def practice(name: str, seed: Seed = None) -> Practice:
    """The question `name` with fresh numbers. The same seed brings the same ones back."""
    seed = secrets.randbelow(10_000) if seed is None else seed
    usual = find_question(name)
    if usual is not None and not usual.varies:
        raise ValueError(say("The question {name!r} has only the form in its lesson.", name=name))
    if usual is None:
        known = ", ".join(name for name, question in all_questions().items() if question.varies)
        unknown = say("There is no question called {name!r}.", name=name)
        if name in names():
            unknown = say("That is an exercise in code, and only questions take fresh numbers.")
        raise ValueError(f"{unknown} " + say("You can practise: {names}.", names=known))
    question = usual.fresh(seed)
    call = f'```python\nanswer("{name}", ..., seed={seed!r})\n```'
    advice = say("Put it in place of the dots, in a new cell:")
    return Practice(f"{question.text} {advice}\n\n{call}", question.prompt, seed)
