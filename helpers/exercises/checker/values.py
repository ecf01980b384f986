"""Compare what the reader's function works out on its way with what the solution does."""

import ast
from typing import Any

import numpy as np

from helpers.exercises.checker.interpreter import Program, Record
from helpers.exercises.checker.printing import joined
from helpers.exercises.checker.running import outputs_in, run
from helpers.exercises.checker.watching import watch
from helpers.exercises.exercise import Case, Exercise, Function
from helpers.locale import phrase, say


def is_numeric(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic | int | float)


def mark(*values: Any) -> str:
    """The same for the same numbers in any order: a table, its transpose, or a loop's rows."""
    numbers = [np.ravel(value) for value in values if is_numeric(value)]
    return f"{sum(np.dot(each + 0.7, each) for each in numbers):.7g}"


def marks_of_outputs(returned: Any) -> set[str]:
    return set(map(mark, outputs_in(returned)))


class Steps:
    """What the solution works out on one case."""

    def __init__(self, solution: Program, case: Case) -> None:
        record = solution.record(case)
        self.values = {node: its for node, its in record.values.items() if is_numeric(its[0])}
        marks = {node: mark(*its) for node, its in self.values.items()}
        arrays = [each for its in self.values.values() for each in its if np.ndim(each) > 1]
        self.marks = {*marks.values(), *map(mark, [*arrays, *case])} - {"0"}
        reads = [node for node in marks if isinstance(node, ast.Name)]
        self.variables = {*map(marks.get, reads), *map(mark, case)} - {"0"}
        # What each variable holds in the end, without the arguments.
        self.results = {*{n.id: marks[n] for n in reads}.values()} - {"0", *map(mark, case)}
        # With a whole output for a piece, any line could be made to give the right answer.
        outputs = marks_of_outputs(solution.variables.get("return"))
        self.pieces = {node: self.values[node] for node in marks if marks[node] not in outputs}

    def doubtful_reads(self, record: Record) -> set[ast.Name]:
        """Where the reader's variables hold what none of the solution's does."""
        reads = {node: its for node, its in record.values.items() if isinstance(node, ast.Name)}
        return {node for node, its in reads.items() if mark(*its) not in self.variables}

    def sound_statements(self, record: Record) -> set[ast.AST]:
        return {
            node
            for node in record.values
            if isinstance(node, ast.Assign) and not isinstance(node.value, ast.Name)
            if mark(*record.values[node.value]) in self.results
        }


def compared(exercise: Exercise, function: Function, with_doubt: bool) -> list[str]:
    """Which of the arrays that the function ends with are right. This needs no source."""
    solution, agrees = Program(exercise.solution), dict[str, bool]()
    traces = [watch(function, case) for case in exercise.cases[-3:]]
    for case, trace in zip(exercise.cases[-3:], traces, strict=True):
        steps, frames = Steps(solution, case), trace.frames
        outputs = marks_of_outputs(run(function, case).value)
        for frame in list(frames.values())[:1] if steps.pieces else ():
            for name, value in frame.f_locals.items():
                is_array = isinstance(value, np.ndarray) and value.dtype.kind == "f"
                if is_array and name not in exercise.parameters and mark(value) not in outputs:
                    agrees[name] = agrees.get(name, True) and mark(value) in steps.marks
    right, others = ([name for name in agrees if agrees[name] == flag] for flag in (True, False))
    sentences = []
    if right:
        text = phrase("These arrays of yours agree with steps of the solution: {names}.")
        sentences.append(say(text, names=joined(right)))
    # A loop leaves only its last row in a variable, and that proves nothing.
    if others and with_doubt and len({trace.most_repeats for trace in traces}) == 1:
        text = phrase(
            "Your first array that agrees with no step of the solution is {name}. Start there, "
            "unless you are taking another route."
        )
        sentences.append(say(text, name=others[0]))
    return [" ".join(sentences)] if sentences else []
