"""Say what is wrong with an answer that has the right shape and the wrong numbers."""

from functools import cache, partial
from itertools import product

import numpy as np

from helpers.exercises.checker import dependence, pointing, printing, values
from helpers.exercises.checker.answers import trusted_answer
from helpers.exercises.checker.parts import PENALTY_TERM, Part, close, measure
from helpers.exercises.checker.placing import place
from helpers.exercises.checker.printing import joined
from helpers.exercises.exercise import Exercise, Function, Mistake
from helpers.exercises.verdict import Verdict
from helpers.locale import phrase, say

Parts = dict[str, Part]


def diagnose(exercise: Exercise, function: Function, got: Parts, expected: Parts) -> Verdict:
    known = _known(exercise)
    wrong = {name: got[name] for name in expected if not got[name].agrees_with(expected[name])}
    # An output of zeros has no terms to blame, unless a known mistake gives just that.
    blank = [
        output
        for output in exercise.returns
        if _is_zero(output, got) and not _is_zero(output, expected)
        if not any(_is_zero(output, its) for its in known.values())
    ]
    written = {name: part for name, part in wrong.items() if part.output not in blank}
    found = _recognise(known, written, expected)
    unexplained = [name for name in written if not any(name in parts for parts in found.values())]
    firsts = {name: got[name].first_difference(expected[name]) for name in wrong}
    # A NaN is often only a consequence.
    shown = min(unexplained or written or wrong, key=lambda n: (not got[n].is_finite, firsts[n]))
    first = firsts[shown]
    placed = place(exercise, function, exercise.cases, is_named=not unexplained)

    def named(parts: list[str]) -> str:
        """An output stands for its terms, if they are all here."""
        partly = {got[name].output for name in got if name not in parts}
        keys = dict.fromkeys(n if got[n].output in partly else got[n].output for n in parts)
        return joined([got[k].shown(exercise) if k in got else exercise.shown(k) for k in keys])

    paragraphs = []
    for mistake, parts in found.items():
        where = [] if len(parts) == len(expected) else [say("In {names}:", names=named(parts))]
        paragraphs.append(" ".join([*where, exercise.shown(mistake.message)]))
    if unexplained:
        paragraphs.append(say("Something is wrong in {names}.", names=named(unexplained)))
        outputs = [got[name].output for name in unexplained if got[name].is_finite]
        clues = dependence.ignored(exercise, function, outputs)
        clues += [_pattern(exercise, got[name], expected[name]) for name in unexplained]
        paragraphs[-1] = " ".join([paragraphs[-1], *filter(None, dict.fromkeys(clues))])
    if blank:
        text = phrase("Your function gives only 0 for {names}, whatever the input.")
        paragraphs.append(say(text, names=printing.outputs(exercise, blank)))
    if not placed.mended and not got[shown].is_finite:
        paragraphs += pointing.first_float_error(function, got[shown].cases[first])
    paragraphs += placed.paragraphs
    if unexplained and not placed.mended:
        paragraphs += values.compared(exercise, function, with_doubt=not placed.paragraphs)
    if right := [name for name in expected if name not in wrong]:
        paragraphs.append(say("Already right: {names}.", names=named(right)))
    heading = phrase("For {name}:")
    if got[shown].term == PENALTY_TERM:
        heading = phrase("For {name} ({output} at this lam, minus {output} at lam = 0):")
    paragraphs += [
        say("The smallest test input on which it fails:"),
        printing.arguments(exercise, expected[shown].cases[first]),
        say(heading, name=got[shown].shown(exercise), output=exercise.shown(got[shown].output)),
        printing.comparison(expected[shown].values[first], got[shown].values[first]),
    ]
    names = tuple(mistake.name for mistake in found) or placed.kinds
    return Verdict(exercise.name, "wrong", tuple(paragraphs), names, placed.mended)


@cache
def _known(exercise: Exercise) -> dict[Mistake, Parts]:
    return {
        mistake: measure(exercise, partial(trusted_answer, exercise, mistake.function))
        for mistake in exercise.mistakes
        if mistake.exposed_by is None
    }


def _is_zero(output: str, parts: Parts) -> bool:
    return not any(v.any() for part in parts.values() if part.output == output for v in part.values)


def _recognise(
    known: dict[Mistake, Parts], wrong: Parts, expected: Parts
) -> dict[Mistake, list[str]]:
    """Known mistakes, each with the wrong parts that it reproduces on every case."""
    candidates = []
    for mistake, its in known.items():
        explained = [name for name in wrong if wrong[name].agrees_with(its[name])]
        spoiled = sum(not its[name].agrees_with(expected[name]) for name in expected)
        candidates.append((mistake, explained, spoiled))
    # Prefer the mistake that explains most, and then the one that predicts least besides.
    candidates.sort(key=lambda candidate: (-len(candidate[1]), candidate[2]))

    found, left = {}, set(wrong)
    for mistake, explained, _ in candidates:
        if explained and left.issuperset(explained):
            found[mistake] = explained
            left -= set(explained)
    return found


def _pattern(exercise: Exercise, got: Part, expected: Part) -> str:
    """How the numbers differ, if they differ in the same way on every case."""
    yours = np.concatenate([value.ravel() for value in got.values])
    wanted = np.concatenate([value.ravel() for value in expected.values])
    largest = np.abs(wanted).argmax()
    factor, offset = yours[largest] / wanted[largest], yours[largest] - wanted[largest]
    name = got.shown(exercise)
    if np.isnan(yours).any():
        return say("You get NaN for {name}.", name=exercise.shown(got.output))
    if not got.is_finite:
        return say("You get infinity for {name}.", name=exercise.shown(got.output))
    if not yours.any():
        return say("You always get 0 for {name}.", name=name)
    if close(yours, -wanted):
        return say("You get the right size for {name}, but the wrong sign.", name=name)
    if close(yours, factor * wanted):
        return say(
            "For {name} you always get {by:.4g} times what you should.", name=name, by=factor
        )
    if close(yours, wanted + offset):
        return say("For {name} you are always out by {by:+.4g}.", name=name, by=offset)
    for i, parameter in enumerate(exercise.parameters):
        arrays = [case[i] for case in got.cases]
        for axis, power in product(range(min(getattr(a, "ndim", 0) for a in arrays)), (1, -1)):
            scaled = (
                v * a.shape[axis] ** power for v, a in zip(expected.values, arrays, strict=True)
            )
            if all(map(close, got.values, scaled)):
                size = f"{parameter}.shape[{axis}]" if axis else f"len({parameter})"
                times = phrase("For {name} you get what you should, multiplied by {size}.")
                over = phrase("For {name} you get what you should, divided by {size}.")
                return say(times if power > 0 else over, name=name, size=size)
    return ""
