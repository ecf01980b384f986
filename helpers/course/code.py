"""Read a cell's code, without running it. The website's kernel uses this too."""

import ast
import copy
import re
import threading
import warnings
from collections.abc import Iterator
from typing import Any

IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
COMPOUND = (ast.For, ast.While, ast.With, ast.If, ast.Try, ast.ExceptHandler)
SCOPES = (ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

# A pattern, because an answer that is not yet valid Python still belongs to its task.
TASK = re.compile(r"""^[^#\n]*?\b(check|answer)\(\s*(?:name\s*=\s*)?["'](\w+)["']""", re.MULTILINE)
# IPython's additions to Python, and what stands in for each.
MAGICS = {
    r"^([ \t]*)%time +": r"\1",
    r"^([ \t]*\w+ *= *)[%!].*": r"\1None",
    r"^([ \t]*)([%!?].*|[\w.]+\?+ *)$": r"\1pass",
}
# Marking reads cells on several threads, and Python 3.11's parser fails if two are in it at once.
_PARSING = threading.Lock()


def tasks(source: str) -> dict[str, str]:
    """The name of each exercise and question in it, with `check` or `answer` as its value."""
    return {name: function for function, name in TASK.findall(source)}


def statements(source: str) -> list[ast.stmt]:
    """A cell's statements, with one for each imported name. A broken cell has none."""
    plain = source
    for magic, stand_in in MAGICS.items():
        plain = re.sub(magic, stand_in, plain, flags=re.MULTILINE)
    for text in (source, plain):
        try:
            with _PARSING, warnings.catch_warnings(action="ignore"):
                body = ast.parse(text).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        return [part for each in body if not isinstance(each, ast.Pass) for part in _apart(each)]
    return []


def calls(source: str) -> list[str]:
    """The names of the functions that a cell calls."""
    nodes = (node for statement in statements(source) for node in ast.walk(statement))
    return [ast.unparse(n.func).rpartition(".")[2] for n in nodes if isinstance(n, ast.Call)]


def inputs(source: str) -> set[str]:
    """The variables that a cell takes from earlier ones."""
    return _in_order(statements(source))[0]


def names(*nodes: ast.AST) -> tuple[set[str], set[str]]:
    """The variables that this code reads, and those that it sets."""
    read: set[str] = set()
    written: set[str] = set()
    for node in nodes:
        is_compound = isinstance(node, COMPOUND)
        reads, writes = _compound(node) if is_compound else names(*ast.iter_child_nodes(node))
        if isinstance(node, ast.Name):
            (reads if isinstance(node.ctx, ast.Load) else writes).add(node.id)
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            reads.add(node.target.id)
        elif isinstance(node, ast.alias):
            writes.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.arg):
            writes.add(node.arg)
        elif isinstance(node, ast.ExceptHandler):
            reads -= {node.name}
        elif isinstance(node, SCOPES + DEFINITIONS):
            reads -= writes - _from_outside(node)
            writes = {node.name} if isinstance(node, DEFINITIONS) else set()
        read, written = read | reads, written | writes
    return read, written


def _in_order(block: list[ast.stmt]) -> tuple[set[str], set[str]]:
    """As `names`, but what one statement sets, the next need not get from outside."""
    wanted, made, in_functions = set[str](), set[str](), set[str]()
    for statement in block:
        reads, writes = names(statement)
        (in_functions if isinstance(statement, DEFINITIONS) else wanted).update(reads - made)
        made |= writes
    return wanted | (in_functions - made), made


def _compound(node: Any) -> tuple[set[str], set[str]]:
    """In `for ax in axes: ax.grid()`, only `axes` comes from outside."""
    heading = [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.stmt)]
    read, written = names(*heading)
    given = set(written) if isinstance(node, ast.For | ast.With) else set()
    for part in ("body", "orelse", "finalbody"):
        reads, writes = _in_order(getattr(node, part, []))
        read, written = read | (reads - given), written | writes
    return read, written


def _from_outside(node: Any) -> set[str]:
    """In `lambda k=k: ...` and `[k for k in k]`, the last `k` comes from outside."""
    if hasattr(node, "generators"):
        return names(node.generators[0].iter)[0]
    return names(node.args)[0] if hasattr(node, "args") else set()


def _apart(statement: ast.stmt) -> Iterator[ast.stmt]:
    if not isinstance(statement, IMPORTS):
        yield statement
        return
    for alias in statement.names:
        part = copy.copy(statement)
        part.names = [alias]
        yield part
