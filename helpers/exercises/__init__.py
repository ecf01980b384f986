"""Exercises (in `tasks`) and questions (in `questions`) that name the reader's mistake."""

from helpers.exercises.catalogue import load, names
from helpers.exercises.checking import check
from helpers.exercises.guidance import hint, solution
from helpers.exercises.marking import answer
from helpers.exercises.practice import practice

__all__ = ["answer", "check", "hint", "load", "names", "practice", "solution"]
