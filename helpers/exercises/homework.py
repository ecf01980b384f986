"""An assignment, in a student's kernel: their own numbers, and answers that wait to be marked.

Released assignments call `begin`, `sign`, `ask`, `ready` and `require`, so those must stay.
"""

import dis
import json
import sys
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import display

from helpers import exercises, locale
from helpers.exercises import catalogue, checking, grading, guidance, marking, showing
from helpers.exercises.checker.running import run
from helpers.exercises.checker.watching import watch
from helpers.exercises.exercise import Function
from helpers.exercises.guidance import Note
from helpers.exercises.question import Question, Seed
from helpers.exercises.verdict import Fault, Verdict
from helpers.locale import phrase, say

PRIVATE = "private"  # the folder, beside nbgrader's `source`, of a lecturer's own files
VERSIONS = 20  # of a lecturer's question, whose prompts travel without the code that makes them
REPORT = "application/x-margins"
UNSIGNED = phrase(
    "First type your student ID in the cell at the top that calls `sign`, and run it."
)
NOT_FOUND = phrase("No answer was found. Did its cell run without an error?")


@dataclass
class Homework:
    name: str = ""
    tasks: Sequence[str] = ()
    # What students may know of a lecturer's own: each version of a question, an exercise's hints.
    questions: Mapping[str, list[dict[str, Any]]] = field(default_factory=dict)
    hints: Mapping[str, Sequence[str]] = field(default_factory=dict)
    student: str = ""
    is_being_marked: bool = False
    answers: dict[str, Any] = field(default_factory=dict)
    checked: dict[str, tuple[Function, object]] = field(default_factory=dict)
    hints_shown: Counter[str] = field(default_factory=Counter)


_open = Homework()


def begin(name: str, tasks: Sequence[str], language: str = locale.ENGLISH, **more: Any) -> None:
    """From now on the lessons' calls treat these tasks as homework, however they are imported."""
    global _open
    if not _open.is_being_marked:
        locale.use(language)  # An assignment's own, in whichever folder it is opened.
        _open = replace(_open if _open.name == name else Homework(), name=name, tasks=tasks, **more)
    vars(exercises).update(answer=answer, check=check, hint=hint, solution=solution)


def sign(student: str | int) -> Note:
    _open.student = marking.plain_id(student)
    if not _open.student:
        return Note(say("Type your student ID between the quotes, and run this cell again."))
    return Note(
        say("The questions below have the numbers for the ID `{id}`. Is that yours?", id=student)
    )


def seed_of(assignment: str, student: str, task: str) -> str | int:
    seed = f"{assignment}/{marking.plain_id(student)}"
    is_ours = task in catalogue.all_questions()
    return seed if is_ours else zlib.crc32(f"{seed}/{task}".encode(errors="replace")) % VERSIONS


def ask(name: str) -> Note:
    question = _question(name)
    return Note(question.text if question and _open.student else say(UNSIGNED))


def answer(name: str, value: Any = ..., *more: Any, seed: Seed = None) -> Verdict | Note:
    """Keep the answer, and say whether it can be read, but not whether it is right."""
    if name not in _open.tasks or seed not in (None, _seed(name)):
        return marking.answer(name, value, *more, seed=seed)
    value = (value, *more) if more else value
    if not marking.is_blank(value):  # A spare copy of the empty cell undoes nothing.
        _open.answers[name] = value
    return Note(_receipt(name))


def check(name: str, function: Function) -> Verdict | Note:
    if name not in _open.tasks and not _open.is_being_marked:
        return checking.check(name, function)
    if not _is_empty(function):
        _open.checked[name] = function, _variable(name)
    if _open.is_being_marked or name in _open.hints:
        return Note(_receipt(name) if name in _open.hints else "")
    return showing.sooner_or_later(grading.grade(name, function))


def hint(name: str, number: int | None = None, *, seed: Seed = None) -> Note:
    if name not in _open.tasks or seed is not None:
        return guidance.hint(name, number, seed=seed)
    if question := _question(name):
        hints: Sequence[str] = [question.hint] if question.hint else []
    elif name in _open.hints:
        hints = _open.hints[name]
    else:
        hints = [*map(say, catalogue.load(name).hints)]
    if not hints:
        return Note(say("There is no hint for this."))
    _open.hints_shown[name] += number is None
    number = min(max(number or _open.hints_shown[name], 1), len(hints))
    return Note(guidance.numbered(hints, number))


def solution(name: str, *, seed: Seed = None) -> Note:
    # Outside an assignment, as in a lesson that was handed in, the call did show the solution.
    if name in _open.tasks and (_open.student or not _open.is_being_marked):
        call = f'hint("{name}")'
        return Note(say("This task is marked, so its solution is not shown. Try `{it}`.", it=call))
    return guidance.solution(name, seed=seed)


def ready() -> Note:
    """What marking will find."""
    if _open.is_being_marked:
        return Note("")
    who = say("These are the answers of the ID `{id}`.", id=_open.student)
    who = who if _open.student else say(UNSIGNED)
    return Note("\n".join([who, "", *(f"- {_receipt(name)}" for name in _open.tasks)]))


def require(name: str) -> None:
    """The test that `nbgrader autograde` runs, in the folder autograded/STUDENT/ASSIGNMENT."""
    folder = Path("../../..", PRIVATE, _open.name)
    files = {path.name: path.read_text(encoding="utf-8-sig") for path in folder.glob("*.py")}
    with grading.stoppable(name), grading.only_beside(files):
        if _question(name):
            verdict = marking.judge(name, _open.answers.get(name), _seed(name))
        else:
            verdict = _verdict(name)
    grading.settle(replace(verdict, name=name))


def report_exercise(name: str, files: Mapping[str, str]) -> None:
    """For `margins mark`, as is the next."""
    with grading.only_beside(files):
        _report(_verdict(name))


def report_question(name: str, choices: Sequence[str]) -> None:
    """Only the answer, which is judged where the student's code cannot reach."""
    value, traces = _open.answers.get(name), []
    if callable(function := _variable(f"answer_{name}")):  # as format 1 asks
        done = run(function, ())
        if done.error and not isinstance(done.error, NotImplementedError):
            return _report(Verdict(name, "wrong", (repr(done.error),)))
        if not marking.is_blank(done.value):
            value, traces = done.value, [watch(function, ())]
    if marking.is_blank(value):
        return _report(Verdict(name, "unattempted", (say(NOT_FOUND),)))
    if reason := grading.objection(name, traces):
        return _report(grading.borrowed(name, reason))
    try:
        given = np.asarray(marking.read(value, choices)).tolist()
    except Fault as fault:
        return _report(Verdict(name, "wrong", fault.args))
    _report(Verdict(name, "unattempted", ()), given)


def _report(verdict: Verdict, given: object = None) -> None:
    display({REPORT: json.dumps([verdict.status, verdict.paragraphs, given])}, raw=True)


def _verdict(name: str) -> Verdict:
    if function := _function(name):
        return grading.grade(name, function)
    return Verdict(name, "unattempted", (say(NOT_FOUND),))


def _receipt(name: str) -> str:
    question = _question(name)
    if not (name in _open.answers if question else _function(name)):
        return say("○ `{name}` has no answer yet.", name=name)
    if not question:
        return say("☑ `{name}` will be read, and tested after you hand in.", name=name)
    try:
        given = marking.read(_open.answers[name], question.choices)
        if np.size(given) != np.size(question.right):
            raise Fault(say("That is not as many numbers as the question asks for."))
    except Fault as fault:
        return say("⚠ `{name}` cannot be read.", name=name) + f" {fault.args[0]} {question.wanted}"
    exactly = question if question.choices else replace(question, decimals=None)
    written = exactly.written(np.reshape(given, np.shape(question.right)))
    return say(
        "☑ `{name}` will be read as `{answer}`, and marked after you hand in.",
        name=name,
        answer=written,
    )


def _seed(name: str) -> str | int:
    return seed_of(_open.name, _open.student, name)


def _question(name: str) -> Question | None:
    if versions := _open.questions.get(name):
        return Question(wrong={}, why="", **versions[int(_seed(name)) % len(versions)])
    question = catalogue.all_questions().get(name)
    return question.fresh(_seed(name)) if question else None


def _function(name: str) -> Function | None:
    """The one that was last checked, unless one of this name has been written since."""
    checked, then = _open.checked.get(name, (None, None))
    now = _variable(name)
    is_written = getattr(now, "__module__", None) == "__main__" and not _is_empty(now)
    return now if is_written and now is not then else checked


def _variable(name: str) -> Any:
    return vars(sys.modules["__main__"]).get(name)


def _is_empty(function: Any) -> bool:
    """Whether it is still a docstring and dots. A lecturer's exercise has no cases to try here."""
    code = getattr(function, "__code__", None)
    if code is None or any(isinstance(constant, int | float) for constant in code.co_consts):
        return False
    steps = {step.opname for step in dis.get_instructions(code)}
    return steps <= {"NOP", *(step.opname for step in dis.get_instructions(lambda: None))}
