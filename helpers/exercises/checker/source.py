"""Find the text of the reader's code, and quote its lines."""

import ast
import linecache
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FrameType, FunctionType
from typing import Any

from helpers.exercises.verdict import code
from helpers.locale import say


@dataclass(frozen=True, eq=False)
class Definition:
    tree: ast.FunctionDef | ast.Lambda
    lines: list[str]  # of the whole cell or file

    def quote(self, statement: Any) -> str:
        """A whole statement, or the head of one that has a block."""
        head = getattr(statement, "test", None) or getattr(statement, "iter", statement)
        text = "".join(self.lines[statement.lineno - 1 : head.end_lineno])
        return _quoted(statement.lineno, getattr(self.tree, "name", "<lambda>"), text)


def definition(function: FunctionType) -> Definition | None:
    """The source may have been edited since, so try it before you trust it."""
    running = function.__code__
    lines = _source(running, function.__globals__)
    with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        namesakes = (
            node
            for node in ast.walk(ast.parse("".join(lines)))
            if isinstance(node, ast.FunctionDef | ast.Lambda)
            and getattr(node, "name", "<lambda>") == running.co_name
        )
        return Definition(
            min(namesakes, key=lambda n: abs(n.lineno - running.co_firstlineno)), lines
        )
    return None


def quote(frame: FrameType, offset: int) -> str:
    """The line that an instruction came from."""
    running = frame.f_code
    lines, number = _source(running, frame.f_globals), _line_at(running, offset)
    with suppress(SyntaxError, StopIteration), warnings.catch_warnings(action="ignore"):
        number = next(_lines_now(running, offset, "".join(lines)))
    # A comprehension has a frame of its own before Python 3.12; name the function around it.
    where = re.sub(r"(\.<\w+>)+$", "", running.co_qualname).split(".")[-1]
    return _quoted(number, where, "".join(lines[number - 1 : number]))


def _quoted(number: int, where: str, text: str) -> str:
    place = say("line {number}, in {function}", number=number, function=where)
    return code(place + (f":  {text.strip()}" if text else ""))


def _source(running: CodeType, namespace: dict[str, Any]) -> list[str]:
    path = running.co_filename
    if path == "<string>":  # as some versions of %autoreload leave it
        path = namespace.get("__file__", path)
    linecache.checkcache(path)
    return linecache.getlines(path)


def _lines_now(running: CodeType, offset: int, text: str) -> Iterator[int]:
    """Where the instruction stands in the file as it is now. %autoreload leaves stale numbers."""
    tree = ast.parse(text)
    # A function that was not edited is not reloaded, although it may have moved.
    for twin in _twins(running, tree):
        yield _line_at(twin, offset)
    # An edited one is compiled alone, from a copy without its comments and line breaks.
    for definition in tree.body:
        copy = ast.parse(ast.unparse(definition))
        for twin in _twins(running, copy):
            for copied, original in zip(ast.walk(copy.body[0]), ast.walk(definition), strict=False):
                if getattr(copied, "lineno", None) == _line_at(twin, offset):
                    yield getattr(original, "lineno", 0)


def _twins(running: CodeType, tree: ast.Module) -> list[CodeType]:
    """The code in `tree` that is the same as `running` but for its place, nearest first."""
    codes = [compile(tree, "", "exec", dont_inherit=True)]
    for each in codes:
        codes += [inner for inner in each.co_consts if isinstance(inner, CodeType)]
    same = [c for c in codes if (c.co_name, c.co_code) == (running.co_name, running.co_code)]
    return sorted(same, key=lambda twin: abs(twin.co_firstlineno - running.co_firstlineno))


def _line_at(compiled: CodeType, offset: int) -> int:
    lines = (line for start, end, line in compiled.co_lines() if start <= offset < end)
    return next(lines, None) or compiled.co_firstlineno
