"""Find the exercises and the questions by their files: the course's, then a lecturer's own."""

import importlib
import pkgutil
from functools import cache

from helpers.exercises import own, questions, tasks
from helpers.exercises.exercise import Exercise
from helpers.exercises.question import Question, Seed
from helpers.locale import say


class UnknownExerciseError(ValueError):
    """The message lists the names that exist."""


def course_names() -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(tasks.__path__))


def names() -> list[str]:
    """The name of every exercise, in alphabetical order."""
    return sorted({*course_names(), *own.exercise_files()})


def load(name: str) -> Exercise:
    """The exercise called `name`, with its `.solution` and its `.mistakes`."""
    if not isinstance(name, str):
        problem = say("The first argument must be the exercise's name, in quotes.")
    elif name in course_names():
        return importlib.import_module(f"{tasks.__name__}.{name}").EXERCISE
    elif path := own.exercise_files().get(name):
        try:
            return own.exercise(path)
        except own.BrokenFileError as error:
            raise UnknownExerciseError(str(error)) from None
    elif name in all_questions():
        raise UnknownExerciseError(say('That is a question. Use answer("{name}", ...).', name=name))
    else:
        problem = say("There is no exercise called {name!r}.", name=name)
    known = say("The exercises are: {names}.", names=", ".join(names()))
    raise UnknownExerciseError(f"{problem} {known}")


@cache
def all_questions() -> dict[str, Question]:
    """Each of the course's questions by its name, in the order of the lessons."""
    found: dict[str, Question] = {}
    for module in pkgutil.iter_modules(questions.__path__):
        variables = vars(importlib.import_module(f"{questions.__name__}.{module.name}"))
        found |= {name: it for name, it in variables.items() if isinstance(it, Question)}
    return found


def find_question(name: object, seed: Seed = None) -> Question | None:
    """A file that should hold the question, and cannot be loaded, raises a BrokenFileError."""
    if not isinstance(name, str) or name in course_names():
        return None
    if question := all_questions().get(name):
        return question.fresh(seed)
    path = None if name in names() else own.question_file(name)
    return own.questions(path)[name].fresh(seed) if path else None
