"""Where no edit is found, narrow a slip down to the lines between right values and a wrong one."""

import ast
import copy
import re
from typing import Any

import numpy as np

from helpers.exercises.checker.edits import Edit, names_in, places
from helpers.exercises.checker.repair import MOST_LINES
from helpers.exercises.checker.source import Definition
from helpers.exercises.checker.trial import Trial
from helpers.exercises.checker.values import is_numeric, mark

Line = tuple[Definition, Any]  # and one of its statements


def suspects(trial: Trial) -> list[Line]:
    """The fewest lines that lead to a value which, if it were the solution's, would mend all."""
    if not trial.gives_answers:  # the error has a line of its own
        return []
    main, found = trial.program.definitions[0], []
    record = trial.program.record(trial.watched[0].case)
    steps = trial.steps(trial.watched[0])
    doubtful = steps.doubtful_reads(record)

    def is_suspect(node: ast.AST, statement: ast.stmt) -> bool:
        """A step of the solution is right as far as it goes: what it lacks may belong later."""
        if isinstance(node, ast.Name):
            return node in doubtful
        is_step = mark(*record.values[node]) in steps.marks
        return isinstance(statement, ast.Return) or not (is_step or _is_start(statement))

    for _, statement, holder, key in places(main.tree, main.tree):
        values = record.values.get(node := holder[key], [])
        if len(values) == 1 and is_numeric(values[0]) and is_suspect(node, statement):
            lines = _leading_to(node, statement, trial.program.definitions, doubtful)
            if len(lines) > MOST_LINES:  # a slip in one of these would have been mended by an edit
                lines = [(home, line) for home, line in lines if not _is_routine(line)]
            graft = Edit("formula", main, statement, holder, key, ast.Constant(0))
            if 0 < len(lines) <= MOST_LINES and _is_mended(trial, graft, np.shape(values[0])):
                found.append(lines)
    return min(found, key=len, default=[])


def _is_start(statement: Any) -> bool:
    """A first value, such as np.inf or zeros, through which a graft could smuggle in the answer."""
    text = ast.unparse(statement) if isinstance(statement, ast.Assign) else ""
    return bool(re.fullmatch(r"\w+ = ([-\d.]+|\[\]|-?np\.inf|np\.(zeros|empty).*)", text))


def _is_routine(statement: Any) -> bool:
    is_plain_return = isinstance(statement, ast.Return) and isinstance(statement.value, ast.Name)
    return is_plain_return or isinstance(statement, ast.For) or _is_start(statement)


def _is_mended(trial: Trial, graft: Edit, shape: tuple[int, ...]) -> bool:
    """Whether some value of the solution's, grafted in, mends an output on each watched test."""
    before = {test: trial.answer(test) for test in trial.watched}
    has_shapes = all(test.is_fitted_by(answer) for test, answer in before.items())
    for step, [value, *_] in trial.steps(trial.watched[0]).values.items():
        goals = trial.goals if np.shape(value) == shape or not has_shapes else []
        for test in trial.watched if goals else ():
            graft.new.value = copy.copy(trial.steps(test).values.get(step, [None])[0])
            with graft.applied():
                after = trial.answer(test)
            goals = [g for g in goals if g.is_passed(test, after) > g.is_passed(test, before[test])]
        if goals:
            return True
    return False


def _leading_to(
    node: ast.AST, statement: Any, definitions: list[Definition], doubtful: set[ast.Name]
) -> list[Line]:
    """This statement, the earlier ones that write a doubtful variable which it reads, and so on."""
    main, *helpers = definitions
    earlier = [
        each
        for each in ast.walk(main.tree)
        if isinstance(each, ast.stmt) and each is not main.tree and each.lineno < statement.lineno
    ]
    lines, wanted = [(main, statement)], {n.id for n in doubtful.intersection(ast.walk(node))}
    for each in sorted(earlier, key=lambda each: -each.lineno):
        if wanted & _written(each):
            lines.insert(0, (main, each))
            read = getattr(each, "test", None) or getattr(each, "iter", each)
            wanted |= {name.id for name in doubtful.intersection(ast.walk(read))}
    for helper in helpers:
        if getattr(helper.tree, "name", "") in wanted:
            wanted |= names_in(helper.tree)
            lines[:0] = [(helper, s) for s in ast.walk(helper.tree) if isinstance(s, ast.stmt)][1:]
    return lines


def _written(statement: ast.stmt) -> set[str]:
    names = {getattr(statement, "name", "")}
    for node in ast.walk(statement):
        if isinstance(node, ast.Expr):  # such as an append
            names.add(re.split(r"\W", ast.unparse(node))[0])
        elif isinstance(getattr(node, "ctx", None), ast.Store):
            names.add(ast.unparse(node).partition("[")[0])
    return names
