"""Watch the reader's function at work: whose code runs, and how often."""

import gc
import os
import re
import sys
import traceback
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from helpers.exercises.checker.running import run
from helpers.exercises.exercise import Case, Function

COURSE = f"{Path(__file__).parents[2]}{os.sep}"


@dataclass(eq=False)
class Trace:
    """What happened in one call."""

    frames: dict[CodeType, FrameType] = field(default_factory=dict)  # the reader's, latest of each
    lines: Counter[tuple[CodeType, int]] = field(default_factory=Counter)  # how often each ran
    borrowed: set[str] = field(default_factory=set)  # the course's functions that were called

    @property
    def most_repeats(self) -> int:
        return max(self.lines.values(), default=0)


def watch(function: Function, case: Case) -> Trace:
    trace = Trace()
    given = {getattr(argument, "__code__", None) for argument in case}

    def on_call(frame: FrameType, *_: Any) -> Any:
        if is_readers(frame):
            trace.frames[frame.f_code] = frame
            if _name(frame) == "<module>" and frame.f_back and is_readers(frame.f_back):
                trace.borrowed.add("exec")  # the text that it runs may be the solution's
            return on_line
        entry = _entry(frame) if _is_courses(frame) else None
        if entry and entry.f_code not in given and _name(entry) != "<module>":
            trace.borrowed.add(_name(entry))
        return None

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        if event == "line":
            trace.lines[frame.f_code, frame.f_lineno] += 1
        return on_line

    collecting = gc.isenabled()
    gc.disable()  # or the clean-up of some old lab would count as a call of the course's code
    try:
        run(function, case, tracer=on_call)
    finally:
        if collecting:
            gc.enable()
    return trace


def is_readers(frame: FrameType) -> bool:
    """Whether this code is neither the course's, nor Python's, nor an installed library's."""
    package = str(frame.f_globals.get("__name__")).partition(".")[0]
    installed = re.search("(site|dist)-packages", str(frame.f_globals.get("__file__")))
    return not (installed or package in sys.stdlib_module_names or _is_courses(frame))


def _is_courses(frame: FrameType) -> bool:
    return frame.f_code.co_filename.startswith(COURSE)


def _entry(frame: FrameType) -> FrameType | None:
    """The call, or the import, by which the reader entered the course's code to get here."""
    stack = (each for each, _ in traceback.walk_stack(frame))
    inside = takewhile(lambda each: each.f_code is not run.__code__, stack)
    entries = [each for each in inside if _is_courses(each) and not _checks_input(each)]
    return entries[-1] if entries else None


def _checks_input(frame: FrameType) -> bool:
    """Input checks and their messages stand around our functions, and do no mathematics."""
    private = _name(frame).startswith(("_", "<lambda>"))
    return private or frame.f_globals.get("__name__") in ("helpers.checks", "helpers.locale")


def _name(frame: FrameType) -> str:
    return frame.f_code.co_qualname.partition(".")[0]
