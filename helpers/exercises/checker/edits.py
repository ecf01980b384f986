"""The small changes that the repair tries on a function's tree, and the slip that each undoes."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations, permutations
from typing import Any

import numpy as np

from helpers.exercises.checker import bounds
from helpers.exercises.checker.interpreter import Program, Record
from helpers.exercises.checker.source import Definition
from helpers.locale import phrase

# Likeliest first: a wrong token is commoner than a missing piece, and is stronger evidence.
KINDS = {
    "sign": phrase("Look for a wrong sign there."),
    "comparison": phrase("Look at the condition there."),
    "brackets": phrase("Look at the brackets there: what is done first, and to what?"),
    "operator": phrase("Look for a wrong operator there."),
    "axis": phrase("Look for a wrong or missing axis there."),
    "function": phrase("Look for one function in place of another there."),
    "variable": phrase("Look for one variable in place of another there."),
    "index": phrase("Look for a wrong or missing index there."),
    "number": phrase("Look for a wrong number there."),
    "update": phrase("Should that line replace the old value, or build on it?"),
    "order": phrase("Look for two things that have changed places there."),
    "extra": phrase("Look for something on that line that should not be there."),
    "place": phrase(
        "Is that line in the right place? Look at its indentation, and at what it follows."
    ),
    "shape": phrase("Look for an array that is the wrong way round there: a row or a column?"),
    "target": phrase("Is the result of that line kept, and under the right name?"),
    "step": phrase("Look for a missing step there, such as a square, a root, a sum or a floor."),
    "factor": phrase("Look for a missing factor or divisor there."),
    "term": phrase("Look for a missing term there."),
    "formula": phrase("Compare that line with the formula, piece by piece."),
}
MODULES = {"np", "numpy", "math"}
FAMILIES = [
    {
        "sum",
        "mean",
        "max",
        "min",
        "prod",
        "cumsum",
        "argmax",
        "argmin",
        "std",
        "linalg.norm",
        "len",
    },
    {"exp", "log", "log10", "log2", "log1p", "sqrt", "square", "abs", "sign", "tanh"},
    {"maximum", "minimum", "logaddexp", "max", "min"},
    {"dot", "outer", "multiply"},
    {"zeros", "ones"},
    {"zeros_like", "ones_like", "copy"},
    {"any", "all"},
]
OPERATORS = [
    (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.MatMult),
    (ast.FloorDiv, ast.Div),
    (ast.BitXor, ast.Pow),
    (ast.BitAnd, ast.BitOr),
    (ast.And, ast.Or),
    (ast.Gt, ast.Lt, ast.Eq, ast.NotEq, ast.GtE, ast.LtE),
]
# For a value with at least so many axes. It goes in place of the _.
WRAPPERS = {
    ("sign", 0): "-_",
    ("step", 1): "np.float64(_); np.copy(_); np.sum(_); np.mean(_); np.min(_); np.linalg.norm(_)",
    ("step", 0): "_**2; np.sqrt(_); np.abs(_); np.exp(_); np.log(_); np.maximum(0, _); _ > 0",
    ("step", 2): "np.sum(_, axis=0); np.sum(_, axis=1); np.mean(_, axis=0)",
    ("shape", 1): "_[:, None]; np.ravel(_)",
    ("shape", 2): "_.T",
    ("factor", 0): "1 / _",
}
Piece = tuple[Any, Any, set[str]]  # an expression, its value, and the variables that it reads
Change = tuple[str, Any]  # its kind, and the new node


@dataclass(frozen=True, eq=False)
class Edit:
    kind: str
    definition: Definition
    statement: Any  # to blame
    holder: Any  # holder[key] is what gets replaced
    key: str | int
    new: Any
    is_borrowed: bool = False  # it brings in a piece of the solution

    @property
    def adds(self) -> bool:
        return self.holder[self.key] in getattr(self.new, "__dict__", {}).values()

    @contextmanager
    def applied(self) -> Iterator[None]:
        old, self.holder[self.key] = self.holder[self.key], self.new
        try:
            yield
        finally:
            self.holder[self.key] = old


def places(node: Any, statement: Any) -> Iterator[tuple[Any, Any, Any, Any]]:
    """Each node below: its parent, its statement, and the holder and key under which it stands."""
    for field, value in vars(node).items():
        holder = value if isinstance(value, list) else vars(node)
        for key in range(len(value)) if isinstance(value, list) else [field]:
            if isinstance(child := holder[key], ast.AST):
                own = child if isinstance(child, ast.stmt) else statement
                yield node, own, holder, key
                yield from places(child, own)


def edits(program: Program, record: Record, steps: dict[ast.AST, list[Any]]) -> Iterator[Edit]:
    """Every edit of code that ran. `steps` are the solution's expressions, with their values."""
    own = {node: its for node, its in record.values.items() if isinstance(node, ast.Subscript)}
    distinct = {
        ast.unparse(node): (node, its[0], names_in(node) - {"np", "len"})
        for node, its in (steps | own).items()
        if not isinstance(node, ast.Name | ast.Attribute)
    }
    pieces = list(distinct.values())
    for definition in program.definitions:
        given = {each.arg for each in definition.tree.args.args} | MODULES | bounds.NAMES
        for parent, statement, holder, key in places(definition.tree, definition.tree):
            node = holder[key]
            if node not in record.variables or key == "func" or _is_docstring(statement):
                continue
            if isinstance(node, ast.stmt):
                for kind, blamed, block in _blocks(holder, key):
                    field = "body" if holder is parent.body else "orelse"
                    yield Edit(kind, definition, blamed, vars(parent), field, block)
            changes = [*_altered(node)]
            if isinstance(node, ast.Assign | ast.Expr):
                targets = map(_parsed, record.variables[node])
                changes += [("target", _assignment(node, each, node.value)) for each in targets]
            if isinstance(parent, ast.stmt) and key in ("value", "test"):
                changes += _renamed(node, record.variables[node])
            if isinstance(node, ast.BinOp | ast.Compare) and not isinstance(parent, ast.BinOp):
                changes += [("brackets", new) for new in _bracketed(ast.unparse(node))]
            if isinstance(node, ast.expr):
                changes += _replaced(node, parent, record, pieces, given)
            for kind, new in changes:
                if kind in ("number", "variable", "term", "formula") and _is_index(parent, key):
                    kind = "axis" if isinstance(parent, ast.keyword) else "index"
                is_borrowed = any(part in steps for part in (new, *ast.iter_child_nodes(new)))
                yield Edit(kind, definition, statement, holder, key, new, is_borrowed)


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _is_docstring(statement: Any) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _is_index(parent: Any, key: str | int) -> bool:
    return key == "slice" or getattr(parent, "arg", "") == "axis"


def _blocks(block: list[Any], i: int) -> Iterator[tuple[str, Any, list[Any]]]:
    """The block, with its statement `i` left out or moved, and the statement that was."""
    before, it, after = block[:i], block[i], block[i + 1 :]
    inner = getattr(it, "body", [])
    if not inner:
        yield "extra", it, [*before, *after] or [ast.copy_location(ast.Pass(), it)]
    if after:
        yield "place", after[0] if inner else it, [*before, after[0], it, *after[1:]]
    if isinstance(it, ast.For | ast.While | ast.If):
        if inner[1:]:
            yield "place", inner[-1], [*before, _with(it, body=inner[:-1]), inner[-1], *after]
            yield "place", inner[0], [*before, inner[0], _with(it, body=inner[1:]), *after]
        if after:
            yield "place", after[0], [*before, _with(it, body=[*inner, after[0]]), *after[1:]]
        if before:
            yield "place", before[-1], [*before[:-1], _with(it, body=[before[-1], *inner]), *after]


def _altered(node: Any) -> Iterator[Change]:
    """The node with another operator or function, or with its parts arranged otherwise."""
    for old in getattr(node, "ops", [getattr(node, "op", None)])[:1]:
        for new in [new for kinds in OPERATORS if type(old) in kinds for new in kinds]:
            if new is not type(old) and isinstance(node, ast.Compare):
                yield "comparison", _with(node, ops=[new(), *node.ops[1:]])
            elif new is not type(old) and not isinstance(node, ast.UnaryOp):
                is_sign = {new, type(old)} == {ast.Add, ast.Sub}
                yield "sign" if is_sign else "operator", _with(node, op=new())
    for field in ("elts", "args"):
        parts = getattr(node, field, []) if isinstance(node, ast.Call | ast.Tuple) else []
        for i, j in combinations(range(len(parts)), 2):
            swapped = [parts[{i: j, j: i}.get(k, k)] for k in range(len(parts))]
            yield "order", _with(node, **{field: swapped})
    match node:
        case ast.Assign([ast.Tuple() as target]):
            yield "order", _with(node, targets=[_with(target, elts=target.elts[::-1])])
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            for sign in (ast.Add(), ast.Sub()):
                yield "update", ast.copy_location(ast.AugAssign(target, sign, value), node)
            yield "target", ast.copy_location(ast.Expr(value), node)
        case ast.AugAssign(target, _, value):
            yield "update", _assignment(node, target, value)
        case ast.Expr(ast.BinOp(ast.Name() | ast.Subscript() as target) as value):
            yield "target", _assignment(node, target, value)
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value])):
            yield "operator", _assignment(node, target, value)
        case ast.BoolOp(ast.And(), [left, right]):
            yield "operator", ast.BinOp(left, ast.BitAnd(), right)
        case ast.List(entries):
            yield "term", _with(node, elts=[ast.Constant(0), *entries])
        case ast.Compare(left):
            yield "extra", left
        case ast.Break() | ast.Continue():
            other = ast.Continue() if isinstance(node, ast.Break) else ast.Break()
            yield "place", ast.copy_location(other, node)
        case ast.BinOp(left, _, right):
            yield "order", _with(node, left=right, right=left)
            yield from (("extra", left), ("extra", right))
            # Move the operation inside one of its operands: a - (b + c), or f(a) * b.
            for side, operand in (("left", left), ("right", right)):
                for inner, rebuilt in _operands(operand):
                    yield "brackets", rebuilt(_with(node, **{side: inner}))
        case ast.UnaryOp(_, operand):
            yield "sign", operand
        case ast.Attribute(value, "T") | ast.Subscript(value):
            yield "shape" if isinstance(node, ast.Attribute) else "index", value
        case ast.Call():
            yield from _other_calls(node)


def _assignment(statement: ast.stmt, target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Assign([target], value), statement)


def _operands(node: Any) -> Iterator[tuple[Any, Any]]:
    """Each operand or argument, and a function that gives the node with another in its place."""
    for field in ("left", "right", "operand"):
        if hasattr(node, field):
            yield getattr(node, field), lambda new, field=field: _with(node, **{field: new})
    if isinstance(node, ast.Call):
        for i, each in enumerate(args := node.args):
            yield each, lambda new, i=i: _with(node, args=[*args[:i], new, *args[i + 1 :]])
        if isinstance(node.func, ast.Attribute) and not _is_module(node.func.value):
            yield node.func.value, lambda new: _with(node, func=_with(node.func, value=new))


def _is_module(node: ast.expr) -> bool:
    return ast.unparse(node).partition(".")[0] in MODULES


def _other_calls(call: ast.Call) -> Iterator[Change]:
    name = getattr(call.func, "attr", getattr(call.func, "id", "")).replace("norm", "linalg.norm")
    operands = [each for each, _ in _operands(call)]
    arguments = [*operands[len(call.args) :], *call.args]  # a method's owner comes first
    for other in sorted({other for names in FAMILIES if name in names for other in names} - {name}):
        function = _parsed(other if other == "len" else f"np.{other}")
        yield "function", _with(call, func=function, args=arguments)
    for operand, rebuilt in _operands(call):
        yield "extra", operand
        # Move the call inside its argument: f(a * b) to f(a) * b, or f(g(a)) to g(f(a)).
        for inner, around in _operands(operand):
            yield "brackets", around(rebuilt(inner))
    if call.args[1:] or (call.args and len(arguments) > 1):
        yield "extra", _with(call, args=call.args[:-1])
        yield "extra", _with(call, args=call.args[1:])
    if name in FAMILIES[0]:
        for text in ("axis=0", "axis=1", "axis=-1", "keepdims=True", "axis=1, keepdims=True"):
            added = _parsed(f"f({text})").keywords
            kept = [each for each in call.keywords if each.arg not in [a.arg for a in added]]
            yield "axis", _with(call, keywords=[*kept, *added])
    for keyword in call.keywords:
        rest = [each for each in call.keywords if each is not keyword]
        yield "axis" if keyword.arg == "axis" else "extra", _with(call, keywords=rest)


@cache
def _bracketed(chain: str) -> list[ast.expr]:
    """With a pair of brackets around any run of its operands."""
    words, found = chain.split(" "), []
    for i, j in combinations([k for k, word in enumerate(words) if re.search(r"\w", word)], 2):
        with suppress(SyntaxError):
            text = " ".join([*words[:i], "(", *words[i : j + 1], ")", *words[j + 1 :]])
            if ast.unparse(new := ast.parse(text, mode="eval").body) != chain:
                found.append(new)
    return found


def _renamed(node: ast.expr, variables: dict[str, Any]) -> Iterator[Change]:
    """One variable for another throughout the expression, or two for each other."""
    words = re.split(r"((?<![.\w])\w+)", ast.unparse(node))
    for old, new in permutations(variables, 2):
        if old in words and _sort(variables[old]) == _sort(variables[new]):
            swaps = [("variable", {old: new})] * (words.count(old) > 1)
            for kind, names in swaps + [("order", {old: new, new: old})] * (new in words):
                yield kind, ast.parse("".join(names.get(w, w) for w in words), mode="eval").body


def _replaced(
    node: Any, parent: Any, record: Record, pieces: list[Piece], given: set[str]
) -> Iterator[Change]:
    """Something else in the node's place, or around it. The values show what could fit."""
    value, variables = record.values.get(node, [None])[0], record.variables[node]
    terms = [(_parsed(name), its) for name, its in variables.items()]
    sort, shape = _sort(value)
    usable = [(piece, its) for piece, its, names in pieces if names <= variables.keys()]
    if isinstance(node, ast.Constant | ast.Slice):
        numbers = {0, 1, 2, -1, 0.5, *(its for n, its in usable if isinstance(n, ast.Constant))}
        yield from (("number", ast.Constant(n)) for n in [*sorted(numbers), None] if n != value)
        yield "number", _parsed("np.inf")
    if isinstance(node, ast.Slice):
        yield "index", ast.Slice()
    for term, its in terms:
        if isinstance(node, ast.Name) and callable(its) == callable(value):
            is_alike = _sort(its)[0] is sort and len(_sort(its)[1]) == len(shape)
            yield "variable" if is_alike else "formula", term
        elif isinstance(node, ast.Slice) or _sort(its)[1] == shape and _sort(its)[0]:
            yield "number" if isinstance(node, ast.Constant) else "formula", term
    # A piece must not stand in for the reader's earlier work, where the slip may really be.
    worked = {name for name in names_in(node) - given if _sort(variables.get(name))[0] is not int}
    for piece, its in usable:
        fits = isinstance(node, ast.Slice) or _sort(its) == (sort, shape)
        if fits and worked <= names_in(piece):
            yield "formula", piece
    if sort is None or getattr(parent, "attr", "") in ("shape", "size", "T"):
        return
    if sort is int:
        yield from (("term", _around(text, node)) for text in ("_ + 1", "_ - 1", "_[:, None]"))
    if shape:
        indices = [term for term, its in terms if _sort(its)[0] is int]
        yield from (("index", ast.Subscript(node, index)) for index in indices)
    for (kind, axes), texts in WRAPPERS.items():
        if len(shape) >= axes and not isinstance(node, ast.Constant):
            yield from ((kind, _around(text, node)) for text in texts.split("; "))
    if isinstance(node, ast.Constant) or getattr(parent, "slice", node) is not node:
        return
    # In a chain of products one place for a factor is as good as another, and so with sums.
    outer = type(getattr(parent, "op", None)) if isinstance(parent, ast.BinOp) else None
    for term, its in [*terms, *usable, (ast.Constant(1), 1.0), (ast.Constant(2), 2)]:
        if _fits(its, shape) and getattr(term, "value", None) != 0:
            if outer not in (ast.Mult, ast.Div, ast.MatMult):
                yield from (("factor", ast.BinOp(node, op, term)) for op in (ast.Mult(), ast.Div()))
            if outer not in (ast.Add, ast.Sub) and _sort(its)[0] is float:
                yield from (("term", ast.BinOp(node, op, term)) for op in (ast.Add(), ast.Sub()))
                yield "term", ast.BinOp(term, ast.Sub(), node)
            if not shape and _sort(its)[0] is int:
                yield "step", ast.BinOp(node, ast.Pow(), term)


def _sort(value: Any) -> tuple[type | None, tuple[int, ...]]:
    """Whether it holds whole numbers, other numbers or neither, and its shape."""
    if not isinstance(value, np.ndarray | np.generic | int | float):
        return None, ()
    return int if np.asarray(value).dtype.kind in "iu" else float, np.shape(value)


def _fits(term: Any, shape: tuple[int, ...]) -> bool:
    sort, its = _sort(term)
    pairs = zip(its[::-1], shape[::-1], strict=False)
    return sort is not None and len(its) <= len(shape) and all(a in (1, b) for a, b in pairs)


def _with(node: Any, **fields: Any) -> Any:
    """A copy with some fields changed. It shares the other nodes."""
    return type(node)(**vars(node) | fields)


@cache
def _parsed(text: str) -> Any:
    return ast.parse(text, mode="eval").body


def _around(text: str, node: ast.expr) -> ast.expr:
    def filled(part: Any) -> Any:
        if isinstance(part, list):
            return [*map(filled, part)]
        return node if getattr(part, "id", "") == "_" else part

    return _with(_parsed(text), **{k: filled(v) for k, v in ast.iter_fields(_parsed(text))})
