"""Search for a small edit of the reader's own code that makes it right, or for two."""

import ast
import heapq
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from helpers.exercises.checker.edits import KINDS, Edit, edits
from helpers.exercises.checker.trial import Goal, Test, Trial
from helpers.exercises.checker.values import mark

# Of processor time. They decide how much help a wrong answer gets, and never whether it is wrong.
USUAL_SECONDS, MOST_SECONDS = 0.7, 2.0
MOST_LINES = 3
ORDER = {kind: position for position, kind in enumerate(KINDS)}
ADDITIONS = list(KINDS)[ORDER["step"] :]  # most of the edits are of these kinds
Lead = tuple[tuple[float, ...], Edit]  # how near an edit came


@dataclass(frozen=True)
class Slip:
    mends: list[Edit]  # each on a different line, and any one will do; the likeliest first
    gained: list[Goal]
    special_failures: int = 0  # a whole mend may still overflow, say, and another may not

    @property
    def worth(self) -> tuple[int, int]:
        return len(self.gained), -self.special_failures


def slips(trial: Trial) -> list[Slip]:
    """One slip, or two. Their edits together may still leave a goal unmet."""
    start, unmet = time.process_time(), trial.unmet()
    soon = start + USUAL_SECONDS
    first, leads = _search(trial, unmet, soon, start + MOST_SECONDS)
    if first.gained == unmet:
        return [first]
    if not trial.gives_answers:  # any edit that gets past the error would seem to mend something
        return []
    soon = max(soon, time.process_time() + USUAL_SECONDS / 5)
    # An edit that only comes closer counts for nothing unless a second one finishes the job.
    for position, edit in enumerate(first.mends[:1] or _nearest(trial, leads)):
        if time.process_time() < soon:
            with edit.applied():
                second, _ = _search(trial, left := trial.unmet(), soon, soon, position == 0)
            if second.gained == left or (first.mends and second.mends):
                return [first if first.mends else Slip([edit], []), second]
    return [first] if first.mends else []


def _search(
    trial: Trial, unmet: list[Goal], soon: float, at_last: float, thorough: bool = True
) -> tuple[Slip, list[Lead]]:
    """The edits that gain most goals and lose none. And how near the others came."""
    watched, probe = trial.watched[0], unmet[0].tests[0]
    record, steps = trial.program.record(watched.case), trial.steps(watched)
    met, sound = [goal for goal in trial.goals if goal not in unmet], steps.sound_statements(record)
    matters, nearness = _relevance(trial, met), _nearness(trial, probe)
    best, leads = Slip([], []), []

    def rank(edit: Edit) -> tuple[bool, bool, int]:
        """What only adds to the code comes after what changes it."""
        position = max(ORDER[edit.kind], ORDER["shape"] * edit.adds)
        return edit.is_borrowed, edit.statement in sound, position

    def is_worth_trying(edit: Edit) -> bool:
        if best.worth == (len(unmet), 0) and not is_worth_naming_too(edit):
            return False
        return edit.kind not in ADDITIONS or (thorough and matters(edit))

    def is_worth_naming_too(edit: Edit) -> bool:
        """It is on another line, and about as likely."""
        first, lines = best.mends[0], [mend.statement for mend in best.mends]
        is_weaker = edit.statement in sound and rank(edit)[2] > rank(first)[2]
        if best.gained == unmet and (is_weaker or edit.is_borrowed > first.is_borrowed):
            return False
        return len(lines) < MOST_LINES and edit.statement not in lines

    candidates = edits(trial.program, record, steps.pieces)
    for edit in sorted(candidates, key=rank):
        if time.process_time() > (soon if best.mends else at_last):
            break
        if is_worth_trying(edit):
            with edit.applied():
                answer = cache(trial.answer)
                # A whole new formula is no lead: it may only go round the wrong line.
                if not best.mends and edit.kind != "formula" and probe.is_fitted_by(answer(probe)):
                    leads.append((nearness(answer(probe)), edit))
                gained = trial.met(unmet, answer)
                slip = Slip([edit], gained, trial.special_failures() if gained == unmet else 0)
                is_better = slip.worth > best.worth
                is_alike = gained and (gained, slip.worth) == (best.gained, best.worth)
                is_as_good = is_alike and is_worth_naming_too(edit)
                if (is_better or is_as_good) and trial.met(met, answer) == met:
                    best = slip if is_better else replace(best, mends=[*best.mends, edit])
    return best, leads


def _relevance(trial: Trial, met: list[Goal]) -> Callable[[Edit], bool]:
    """Nothing is missing from a value if scaling it would spoil an output that is right."""
    test, known = trial.watched[0], dict[ast.AST, bool]()

    def matters(edit: Edit) -> bool:
        if met and (node := edit.holder[edit.key]) not in known:
            with replace(edit, new=ast.BinOp(node, ast.Mult(), ast.Constant(1.3))).applied():
                answer = trial.answer(test)
            goals = [goal for goal in met if test in goal.tests]
            known[node] = not answer or all(goal.is_passed(test, answer) for goal in goals)
        return known.get(edit.holder[edit.key], True)

    return matters


def _nearness(trial: Trial, test: Test) -> Callable[..., tuple[float, ...]]:
    """Scores the latest run: the solution's values that it newly reaches, and then its error."""
    values = trial.program.record(test.case).values.values()
    missing = trial.steps(test).marks - {mark(*each) for each in values}
    expected = np.concatenate(test.expected, axis=None)

    def nearness(answer: list[np.ndarray] | None) -> tuple[float, ...]:
        if not test.is_fitted_by(answer):
            return (-1,)
        if not np.isfinite(got := np.concatenate(answer, axis=None)).all():
            return (-1,)
        reached = missing.intersection(map(mark, [*trial.program.variables.values(), *answer]))
        errors = abs(got - expected)
        return len(reached), int(np.sum(errors < 1e-6)), -errors.sum()

    return nearness


def _nearest(trial: Trial, leads: list[Lead]) -> list[Edit]:
    """On a small input many edits come near by chance, so try the best again on a larger one."""
    nearness = _nearness(trial, test := trial.watched[0])

    def again(edit: Edit) -> tuple[float, ...]:
        with edit.applied():
            return nearness(trial.answer(test))

    best = [edit for _, edit in heapq.nlargest(60, leads, key=lambda lead: lead[0])]
    distinct = {again(edit): edit for edit in reversed(best)}
    return [distinct[score] for score in heapq.nlargest(8, distinct)]
