"""Try the reader's function, as edited for the moment, against the solution."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import TypeGuard

import numpy as np

from helpers.exercises.checker import bounds
from helpers.exercises.checker.answers import as_arrays, trusted_answer
from helpers.exercises.checker.interpreter import Program
from helpers.exercises.checker.parts import close, fresh_cases, without_penalty
from helpers.exercises.checker.running import run
from helpers.exercises.checker.values import Steps
from helpers.exercises.exercise import Answer, Case, Exercise, Function

QUICK = 6000  # steps


@dataclass(frozen=True, eq=False)
class Test:
    case: Case
    expected: Answer
    steps: int  # that edited code may take on it

    def is_fitted_by(self, answer: Answer | None) -> TypeGuard[Answer]:
        return [each.shape for each in answer or ()] == [each.shape for each in self.expected]


@dataclass(frozen=True, eq=False)
class Goal:
    """To get one output right on all these tests."""

    output: int
    tests: list[Test]

    def is_passed(self, test: Test, answer: Answer | None) -> bool:
        return answer is not None and close(answer[self.output], test.expected[self.output])

    def is_met(self, answer: Callable[[Test], Answer | None]) -> bool:
        for test in self.tests:
            if not self.is_passed(test, answer(test)):
                if test.steps < QUICK:  # what one edit fails, the next will probably fail too
                    self.tests.insert(0, self.tests.pop(self.tests.index(test)))
                return False
        return True


class Trial:
    def __init__(self, exercise: Exercise, function: Function, cases: Sequence[Case]) -> None:
        """Raises Refused unless the unedited tree does just what the function does, and fails."""
        self.exercise, self.program = exercise, Program(function)
        groups = [[*cases, *fresh_cases(exercise)]]
        if exercise.penalty_apart:
            groups.insert(0, [without_penalty(exercise, case) for case in groups[0]])
        self.goals: list[Goal] = []
        for group in groups:
            tests = [test for case in group if (test := self._test(function, case))]
            tests.sort(key=lambda test: (test.steps, _oddness(test)))
            self.goals += [Goal(output, tests[:]) for output in range(len(exercise.returns))]
        self.special = [t for case in exercise.special_cases if (t := self._test(function, case))]
        self.whole = self.goals[-len(exercise.returns) :]
        answer = cache(self.answer)
        failed = [t for g in self.goals for t in g.tests if not g.is_passed(t, answer(t))]
        if not failed:
            raise bounds.Refused
        self.gives_answers = None not in map(answer, failed)
        self.watched = sorted(dict.fromkeys(failed), key=_oddness)[:2]  # to look inside
        solution = Program(exercise.solution)
        self.steps = cache(lambda test: Steps(solution, test.case))

    def _test(self, function: Function, case: Case) -> Test | None:
        expected = trusted_answer(self.exercise, self.exercise.solution, case)
        ours = run(partial(self.program.run, bounds.MOST_STEPS), case)
        if isinstance(ours.error, bounds.Refused) or not all(
            np.isfinite(a).all() for a in expected
        ):
            return None
        real = run(function, case)
        if repr(ours.value) != repr(real.value) or bool(ours.error) != bool(real.error):
            raise bounds.Refused  # the source is stale, or the answer is not the input's alone
        steps = QUICK * 4 if real.error else 4 * (bounds.MOST_STEPS - self.program.steps) + 500
        return Test(case, expected, min(steps, bounds.MOST_STEPS))

    def answer(self, test: Test) -> Answer | None:
        try:
            return as_arrays(self.exercise, self.program.run(test.steps, *test.case), test.expected)
        except Exception:
            return None

    def met(self, goals: list[Goal], answer: Callable[[Test], Answer | None]) -> list[Goal]:
        """An output that is wrong without the penalty is not tried with it."""
        failed: set[int] = set()
        met = []
        for goal in goals:
            if goal.output not in failed and goal.is_met(answer):
                met.append(goal)
            else:
                failed.add(goal.output)
        return met

    def special_failures(self) -> int:
        answers = {test: self.answer(test) for test in self.special}
        return sum(not it or not all(map(close, it, t.expected)) for t, it in answers.items())

    def unmet(self) -> list[Goal]:
        met = self.met(self.goals, cache(self.answer))
        return [goal for goal in self.goals if goal not in met]


def _oddness(test: Test) -> int:
    """A middling input tells most: in a tiny one much is alike by chance."""
    return abs(sum(each.size for each in test.case if isinstance(each, np.ndarray)) - 50)
