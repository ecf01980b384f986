"""Say where a wrong answer goes wrong, as far as the evidence goes."""

import ast
import difflib
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from helpers.exercises.checker import narrowing, repair
from helpers.exercises.checker.bounds import Refused
from helpers.exercises.checker.edits import KINDS
from helpers.exercises.checker.parts import DATA_TERM
from helpers.exercises.checker.printing import joined
from helpers.exercises.checker.running import is_placeholder, silence
from helpers.exercises.checker.trial import Trial
from helpers.exercises.exercise import Case, Exercise, Function
from helpers.locale import phrase, say

# Each for one line, and for several of which any would do.
OPENINGS = {
    "all": (
        phrase("A small change to this line would mend it:"),
        phrase("A small change to any one of these lines would mend it:"),
    ),
    "part": (
        phrase("A small change to this line would mend {part}:"),
        phrase("A small change to any one of these lines would mend {part}:"),
    ),
    "half": (phrase("It takes two small changes together. One is to this line:"),),
    "next": (
        phrase("Then this line needs a change too:"),
        phrase("Then one of these lines needs a change too:"),
    ),
}


@dataclass(frozen=True)
class Placed:
    paragraphs: list[str] = field(default_factory=list)
    kinds: tuple[str, ...] = ()  # of the slips that an edit undoes
    mended: str = ""


def place(
    exercise: Exercise, function: Function, cases: Sequence[Case], is_named: bool = False
) -> Placed:
    """`is_named` says that a listed mistake already explains what kind of slip it is."""
    if is_placeholder(exercise, function):
        return Placed()
    with silence(), suppress(Refused):
        trial = Trial(exercise, function, cases)
        if slips := repair.slips(trial):
            found = [slip.mends[0].kind for slip in slips] if slips[0].gained else ["double"]
            kinds = tuple(f"slip_{kind}" for kind in dict.fromkeys(found))
            return Placed(_told(trial, slips, is_named), kinds, _mended(trial, slips))
        if lines := [definition.quote(line) for definition, line in narrowing.suspects(trial)]:
            if len(lines) == 1:
                return Placed([say("The numbers first go wrong on this line:"), *lines])
            return Placed(
                [say("The numbers first go wrong on one or more of these lines:"), *lines]
            )
    return Placed()


def _told(trial: Trial, slips: list[repair.Slip], is_named: bool) -> list[str]:
    first, last = slips[0], slips[-1]
    if slips[1:] and first.mends[0].statement is last.mends[0].statement:
        line = first.mends[0].definition.quote(first.mends[0].statement)
        return [say("This line needs a change:"), line]
    part = [
        name if trial.whole[i] in first.gained else say(DATA_TERM, name=name)
        for i, name in enumerate(map(trial.exercise.shown, trial.exercise.returns))
        if i in {goal.output for goal in first.gained}
    ]
    how_much = "all" if first.gained == trial.unmet() else "part" if part else "half"
    paragraphs = []
    for slip, key in zip(slips, (how_much, "next"), strict=False):
        paragraphs.append(say(OPENINGS[key][len(slip.mends) > 1], part=joined(part)))
        for mend in slip.mends:
            paragraphs.append(mend.definition.quote(mend.statement))
            paragraphs += [] if is_named else [say(KINDS[mend.kind])]
    return paragraphs


def _mended(trial: Trial, slips: list[repair.Slip]) -> str:
    """The lines that the likeliest edits take out and put in."""

    def lines() -> list[str]:
        return "\n".join(ast.unparse(each.tree) for each in trial.program.definitions).splitlines()

    before = lines()
    with ExitStack() as stack:
        for slip in slips:
            stack.enter_context(slip.mends[0].applied())
        changes = list(difflib.unified_diff(before, lines(), n=0))[2:]
    return "\n".join(line for line in changes if not line.startswith("@@"))
