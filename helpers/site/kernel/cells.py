"""Run a page's cells in one namespace, which holds what the cells above have made."""

import ast
import builtins
import dis
import linecache
import pickle
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from functools import wraps
from itertools import count
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from helpers.course.code import IMPORTS, names, statements, tasks
from helpers.site.kernel import later
from helpers.site.kernel.outputs import CELL, Outputs, display

main = ModuleType("__main__")
_numbers = count(1)
_verdicts: list[Any] = []  # that the running cell was given


class Unmade(NamedTuple):
    """In place of a variable whose cell could not make it."""

    why: str  # "package", "figure" or "error"
    what: str  # the package or the call that the browser lacks


@dataclass
class Run:
    outputs: Outputs
    made: dict[str, Any] = field(default_factory=dict)  # the variables that it set
    reads: set[str] = field(default_factory=set)  # those that it takes from the cells above
    imported: set[str] = field(default_factory=set)
    altered: set[str] = field(default_factory=set)  # in place, as by `rng.shuffle(X)`
    trouble: Unmade | None = None
    needs: str = ""  # the unmade variable that kept it from running
    verdicts: list[Any] = field(default_factory=list)


def enter(variables: dict[str, Any]) -> None:
    """Make these the notebook's variables."""
    sys.modules["__main__"] = main
    vars(main).clear()
    vars(main).update({k: v for k, v in variables.items() if not isinstance(v, Unmade)})
    vars(main).update(__name__="__main__", __builtins__=builtins, display=display)


def run(source: str, above: dict[str, Any], outputs: Outputs, skip: bool = False) -> Run:
    """After any trouble only the imports still run, and all else that it would set is unmade."""
    done, name = (
        Run(outputs, trouble=Unmade("error", "") if skip else None),
        f"{CELL}{next(_numbers)}",
    )
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    enter(above)
    body: list[ast.stmt] = []
    with _watched(done):
        if tasks(source):
            _overhear_verdicts()
        body = statements(source) or ast.parse(source, name).body
        done.reads = _reads(compile(ast.Module(body, []), name, "exec"))
        done.reads -= {*vars(builtins), "display"} - above.keys()
    for variable in sorted(done.reads, reverse=True):
        if isinstance(above.get(variable), Unmade):
            done.trouble, done.needs = above[variable], variable
    _verdicts.clear()
    before, contents = dict(vars(main)), _contents(above)

    for statement in body:
        sets, is_import = names(statement)[1], isinstance(statement, IMPORTS)
        done.imported |= sets if is_import else set()
        if is_import or not done.trouble:
            with _watched(done):
                _execute(statement, name, statement is body[-1] and source.rstrip()[-1] != ";")
                done.made |= {k: vars(main)[k] for k in sets & vars(main).keys()}
                continue
        done.made |= dict.fromkeys(sets, done.trouble)

    outputs.display(*(v for v in _verdicts if not any(v is shown for shown in outputs.values)))
    done.verdicts = [*_verdicts]
    done.made = {k: v for k, v in vars(main).items() if v is not before.get(k, done)} | done.made
    done.altered = {k for k, content in _contents(above).items() if content != contents[k]}
    return done


def _execute(statement: ast.stmt, name: str, is_last: bool) -> None:
    if not isinstance(statement, ast.Expr):
        return exec(compile(ast.Module([statement], []), name, "exec"), vars(main))
    value = eval(compile(ast.Expression(statement.value), name, "eval"), vars(main))
    if (is_last and value is not None) or any(value is verdict for verdict in _verdicts):
        display(value)


@contextmanager
def _watched(done: Run) -> Iterator[None]:
    """What is printed here becomes the cell's output, and what goes wrong its trouble."""
    try:
        with redirect_stdout(done.outputs), redirect_stderr(done.outputs):
            yield
    except BaseException as error:
        if isinstance(error, FileNotFoundError):
            later.want(Path(str(error.filename)).name)
        lacking = str(error.name) if isinstance(error, ImportError) else ""
        if type(error).__name__ == "Unrecorded":
            trouble = Unmade("figure", lacking)
        elif isinstance(error, ModuleNotFoundError) and not lacking.startswith("helpers."):
            trouble = Unmade("package", lacking.partition(".")[0])
        else:
            trouble = Unmade("error", "")
            done.outputs.fail(error)
        done.trouble = done.trouble or trouble


def _reads(code: CodeType) -> set[str]:
    """The variables that it looks up before it sets them, or in a function and never sets."""
    reads, sets = set(), set()
    for step in dis.get_instructions(code):
        if step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in sets:
            reads.add(step.argval)
        elif step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            sets.add(step.argval)
    inner = (_reads(part) for part in code.co_consts if isinstance(part, CodeType))
    return reads | (set().union(*inner) - sets)


def _contents(variables: dict[str, Any]) -> dict[str, list[int]]:
    """Checksums, which tell whether a cell has changed a value in place."""
    found = {}
    for name, value in variables.items():
        arrays: list[Any] = []
        try:
            rest = pickle.dumps(value, protocol=5, buffer_callback=arrays.append)
        except Exception:  # a module, or the like
            continue
        found[name] = [zlib.adler32(part) for part in (rest, *(array.raw() for array in arrays))]
    return {name: found.get(name, []) for name in variables}


def _overhear_verdicts() -> None:
    """A verdict is shown and counted wherever its call stands in the cell."""
    from helpers import exercises  # here, so that no lab waits for the checker

    for name in ("check", "answer"):
        if not hasattr(plain := getattr(exercises, name), "is_overheard"):
            setattr(exercises, name, _overheard(plain))
        # It is there even if the reader has pasted over its import.
        overheard = getattr(exercises, name)
        if vars(main).get(name, overheard.__wrapped__) is overheard.__wrapped__:
            vars(main)[name] = overheard


def _overheard(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def overheard(*arguments: Any, **options: Any) -> Any:
        _verdicts.append(verdict := function(*arguments, **options))
        return verdict

    vars(overheard)["is_overheard"] = True
    return overheard
