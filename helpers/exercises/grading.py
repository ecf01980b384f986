"""What earns marks: `check` or `answer`, with stricter rules on borrowing."""

import contextlib
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import CodeType

from IPython.display import display

from helpers.exercises import catalogue, guidance
from helpers.exercises.checker.running import silence
from helpers.exercises.checker.watching import Trace, watch
from helpers.exercises.checking import examine
from helpers.exercises.exercise import Function
from helpers.exercises.marking import judge
from helpers.exercises.verdict import Verdict
from helpers.locale import say


class NoMarks(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """IPython's own is long, and so slow that nbgrader may give up on an interrupted cell."""
        return [str(self)]


def require(name: str, function: Function, files: Mapping[str, str] | None = None) -> None:
    """The test in an assignment of format 1. `files` are the lecturer's own."""
    with stoppable(name), only_beside(files or {}):
        if catalogue.find_question(name):
            with silence():  # nbgrader gives no marks to a cell that warns
                verdict = judge(name, function())
            if verdict.passed and (reason := objection(name, [watch(function, ())])):
                verdict = borrowed(name, reason)
        else:
            verdict = grade(name, function)
    settle(verdict)


def settle(verdict: Verdict) -> None:
    """Show the verdict, and raise unless it earns the marks, as nbgrader expects of a test."""
    display(verdict)
    if not verdict.passed:
        raise NoMarks(say("No marks for {name}.", name=verdict.name))


def grade(name: str, function: Function) -> Verdict:
    verdict = examine(name, function)
    if not verdict.passed:
        return verdict
    exercise = catalogue.load(name)
    traces = [watch(function, case) for case in exercise.cases]
    reason = objection(name, traces, exercise.may_call)
    return borrowed(name, reason) if reason else verdict


def objection(name: str, traces: list[Trace], allowed: Sequence[str] = ()) -> str:
    """Why an answer that ran like this is not the student's own work, if it is not."""
    if calls := {each for trace in traces for each in trace.borrowed} - set(allowed):
        return say("Marks are for your own work, and it calls {name}.", name=min(calls))
    for code in (code for trace in traces for code in trace.frames):
        if _is_generated(code) and code.co_name not in allowed:
            return say(
                "Marks are for your own work, and {name} was made by exec.", name=code.co_name
            )
    if name in guidance.solutions_shown:
        return say(
            'Marks are for your own work, and this notebook has run solution("{name}").', name=name
        )
    return ""


def borrowed(name: str, reason: str) -> Verdict:
    return Verdict(name, "wrong", (reason,), ("borrowed",))


@contextlib.contextmanager
def stoppable(name: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        reason = say("No marks for {name}: it was stopped. Does a loop never end?", name=name)
        raise NoMarks(reason) from None


@contextlib.contextmanager
def only_beside(files: Mapping[str, str]) -> Iterator[None]:
    """Work in a folder of just these files, so that none of the student's stands in for one."""
    if not files:
        yield
        return
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        yield


def _is_generated(code: CodeType) -> bool:
    """Dataclasses and named tuples generate their methods too, which is fair."""
    return code.co_filename == "<string>" and not code.co_name.startswith(("__", "<"))
