"""Run the syntax tree of a function that only computes, within bounds.

Edited code never reaches Python's own `exec`. It is walked here, one node at a time, so it can do
only what this file spells out, and call only what `bounds` allows. Anything else is Refused.
"""

import ast
import builtins
import copy
import inspect
import operator as op
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from types import FunctionType
from typing import Any

import numpy as np

from helpers.exercises.checker import bounds, source
from helpers.exercises.checker.bounds import Refused
from helpers.exercises.exercise import Case, Function

# fmt: off
OPERATORS: dict[type, Function] = {
    ast.Add: op.add, ast.Sub: op.sub, ast.Mult: op.mul, ast.Div: op.truediv, ast.Pow: op.pow,
    ast.MatMult: op.matmul, ast.FloorDiv: op.floordiv, ast.Mod: op.mod, ast.BitAnd: op.and_,
    ast.BitOr: op.or_, ast.BitXor: op.xor, ast.USub: op.neg, ast.UAdd: op.pos, ast.Not: op.not_,
    ast.Invert: op.invert, ast.Eq: op.eq, ast.NotEq: op.ne, ast.Lt: op.lt, ast.LtE: op.le,
    ast.Gt: op.gt, ast.GtE: op.ge, ast.Is: op.is_, ast.IsNot: op.is_not,
}
# fmt: on
IN_PLACE = {kind: getattr(op, f"i{f.__name__.strip('_')}", f) for kind, f in OPERATORS.items()}


class Scope(dict[str, Any]):
    """Variables. One that is not here is sought in the scope around, or by a function."""

    def __init__(self, outer: "Scope | Callable[[str], Any]") -> None:
        self.outer = outer

    def __missing__(self, name: str) -> Any:
        if isinstance(self.outer, Scope):
            return self.outer[name]
        return self.setdefault(name, self.outer(name))

    def variables(self) -> dict[str, Any]:
        return self.outer.variables() | self if isinstance(self.outer, Scope) else {}


@dataclass
class Record:
    """One run. For each node, the variables when it was first reached, and each of its values."""

    variables: dict[ast.AST, dict[str, Any]] = field(default_factory=dict)
    values: dict[ast.AST, list[Any]] = field(default_factory=dict)


class Program:
    """A function, and the helpers that it turns out to call, as trees that may be edited."""

    def __init__(self, function: Function) -> None:
        self.definitions: list[source.Definition] = []
        self._record: Record | None = None
        self.steps = 0  # that this run has left
        self.variables: dict[str, Any] = {}  # as the latest call left them
        self._made: dict[Function, Function] = {}
        self._function = function
        self._rules = {getattr(ast, n[1:]): getattr(self, n) for n in dir(self) if n[1].isupper()}

    def run(self, steps: int, *case: Any) -> Any:
        self.steps = steps
        copies = (a.copy() if isinstance(a, np.ndarray) else copy.deepcopy(a) for a in case)
        return self._interpreted(self._function)(*copies)

    def record(self, case: Case) -> Record:
        """What a run does, as far as it gets."""
        record = self._record = Record()
        with suppress(Exception):
            self.run(bounds.MOST_STEPS, *case)
        self._record = None
        return record

    def _interpreted(self, function: Function) -> Function:
        if function not in self._made:
            real = inspect.unwrap(function)
            if not isinstance(real, FunctionType) or not (found := source.definition(real)):
                raise Refused
            self.definitions.append(found)
            outside = Scope(partial(self._outside, real))
            defaults = [bounds.constant(value) for value in real.__defaults__ or ()]
            self._made[function] = partial(self._enter, found.tree, outside, defaults)
        return self._made[function]

    def _outside(self, function: FunctionType, name: str) -> Any:
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        for names in (function.__globals__, vars(builtins), {"np": np}):
            if name in cells or name in names:
                value = cells[name].cell_contents if name in cells else names[name]
                if isinstance(value, FunctionType) and not bounds.only_computes(value):
                    return self._interpreted(value)
                return bounds.constant(value)
        raise NameError(name)

    def _enter(
        self, tree: Any, outer: Scope, defaults: list[Any], /, *given: Any, **named: Any
    ) -> Any:
        names = [parameter.arg for parameter in tree.args.args]
        scope = Scope(outer)
        scope.update(zip(names[::-1], defaults[::-1], strict=False))
        scope.update(zip(names, given, strict=False), **named)
        if len(given) > len(names) or len(scope) != len(names):
            raise TypeError("These are not the function's arguments.")
        if isinstance(tree, ast.Lambda):
            return self.value(tree.body, scope)
        self._block(tree.body, scope)
        self.variables = scope
        return scope.get("return")

    def value(self, node: ast.AST, scope: Scope) -> Any:
        self.steps -= 1
        if self.steps < 0 or not (rule := self._rules.get(type(node))):
            raise Refused
        if self._record is None:
            return rule(node, scope)
        if node not in self._record.variables:
            self._record.variables[node] = scope.variables()
        value = rule(node, scope)
        kept = value.copy() if isinstance(value, np.ndarray | list) else value
        self._record.values.setdefault(node, []).append(kept)
        return value

    # Expressions. Each rule has the name of its node.

    def _Constant(self, node: ast.Constant, scope: Scope) -> Any:
        return bounds.small(node.value)

    def _Name(self, node: ast.Name, scope: Scope) -> Any:
        return scope[node.id]

    def _Attribute(self, node: ast.Attribute, scope: Scope) -> Any:
        return bounds.attribute(self.value(node.value, scope), node.attr)

    def _Subscript(self, node: ast.Subscript, scope: Scope) -> Any:
        return bounds.small(self.value(node.value, scope)[self.value(node.slice, scope)])

    def _Slice(self, node: ast.Slice, scope: Scope) -> slice:
        return slice(
            *(end and self.value(end, scope) for end in (node.lower, node.upper, node.step))
        )

    def _List(self, node: ast.List | ast.Tuple, scope: Scope) -> list[Any]:
        return bounds.small([self.value(each, scope) for each in node.elts])

    def _Tuple(self, node: ast.Tuple, scope: Scope) -> tuple[Any, ...]:
        return tuple(self._List(node, scope))

    def _UnaryOp(self, node: ast.UnaryOp, scope: Scope) -> Any:
        return OPERATORS[type(node.op)](self.value(node.operand, scope))

    def _BinOp(self, node: ast.BinOp, scope: Scope) -> Any:
        left, right = self.value(node.left, scope), self.value(node.right, scope)
        return bounds.small(OPERATORS[type(node.op)](left, right))

    def _Compare(self, node: ast.Compare, scope: Scope) -> Any:
        left, *others = [self.value(each, scope) for each in (node.left, *node.comparators)]
        result = True
        for kind, right in zip(node.ops, others, strict=True):
            result, left = result and OPERATORS[type(kind)](left, right), right
        return bounds.small(result)

    def _BoolOp(self, node: ast.BoolOp, scope: Scope) -> Any:
        for each in node.values[:-1]:
            if bool(value := self.value(each, scope)) == isinstance(node.op, ast.Or):
                return value
        return self.value(node.values[-1], scope)

    def _IfExp(self, node: ast.IfExp, scope: Scope) -> Any:
        return self.value(node.body if self.value(node.test, scope) else node.orelse, scope)

    def _Call(self, node: ast.Call, scope: Scope) -> Any:
        function = self.value(node.func, scope)
        if function is print:
            return None
        named = {str(each.arg): self.value(each.value, scope) for each in node.keywords}
        return bounds.call(function, [self.value(each, scope) for each in node.args], named)

    def _Lambda(self, node: ast.Lambda | ast.FunctionDef, scope: Scope) -> Function:
        return partial(self._enter, node, scope, [self.value(d, scope) for d in node.args.defaults])

    def _GeneratorExp(self, node: Any, scope: Scope) -> Iterator[Any]:
        inner = Scope(scope)
        return iter(
            bounds.small([self.value(node.elt, inner) for _ in self._turns(node.generators, inner)])
        )

    def _ListComp(self, node: ast.ListComp, scope: Scope) -> list[Any]:
        return list(self._GeneratorExp(node, scope))

    def _turns(self, loops: list[ast.comprehension], scope: Scope) -> Iterator[None]:
        for item in self.value(loops[0].iter, scope):
            self._store(loops[0].target, item, scope)
            if all(self.value(test, scope) for test in loops[0].ifs):
                yield from self._turns(loops[1:], scope) if loops[1:] else [None]

    # Statements. A rule gives the return, break or continue that ends its block, if there is one.

    def _block(self, body: list[ast.stmt], scope: Scope) -> ast.stmt | None:
        for statement in body:
            if jump := self.value(statement, scope):
                return jump
        return None

    def _store(self, target: ast.expr, value: Any, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            scope[target.id] = value
        elif isinstance(target, ast.Subscript):
            whole = self.value(target.value, scope)
            whole[self.value(target.slice, scope)] = value
            bounds.small(whole)
        elif isinstance(target, ast.Tuple | ast.List):
            for each, item in zip(target.elts, value, strict=True):
                self._store(each, item, scope)
        else:
            raise Refused

    def _Assign(self, node: ast.Assign, scope: Scope) -> None:
        value = self.value(node.value, scope)
        for target in node.targets:
            self._store(target, value, scope)

    def _AugAssign(self, node: ast.AugAssign, scope: Scope) -> None:
        old, change = self.value(node.target, scope), self.value(node.value, scope)
        self._store(node.target, bounds.small(IN_PLACE[type(node.op)](old, change)), scope)

    def _Expr(self, node: ast.Expr, scope: Scope) -> None:
        if not isinstance(node.value, ast.Constant):  # a docstring
            self.value(node.value, scope)

    def _Import(self, node: ast.Import, scope: Scope) -> None:
        scope.update({each.asname or each.name: bounds.module(each.name) for each in node.names})

    def _FunctionDef(self, node: ast.FunctionDef, scope: Scope) -> None:
        scope[node.name] = self._Lambda(node, scope)

    def _Return(self, node: ast.Return, scope: Scope) -> ast.stmt:
        scope["return"] = node.value and self.value(node.value, scope)
        return node

    def _Break(self, node: ast.stmt, scope: Scope) -> ast.stmt:
        return node

    def _Pass(self, node: ast.stmt, scope: Scope) -> None:
        return None

    _Continue, _Assert = _Break, _Pass

    def _If(self, node: ast.If, scope: Scope) -> ast.stmt | None:
        return self._block(node.body if self.value(node.test, scope) else node.orelse, scope)

    def _For(self, node: ast.For | ast.While, scope: Scope) -> ast.stmt | None:
        turns: Iterator[Any] = iter(lambda: bool(self.value(node.test, scope)), False)  # type: ignore[union-attr]
        if isinstance(node, ast.For):
            turns = self._turns([ast.comprehension(node.target, node.iter, [], 0)], scope)
        for _ in turns:
            if isinstance(jump := self._block(node.body, scope), ast.Return | ast.Break):
                return jump if isinstance(jump, ast.Return) else None
        return self._block(node.orelse, scope)

    _While = _For
