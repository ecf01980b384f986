"""Lesson 04: name the planted mistake from the pattern of errors over W."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.exercises import load
from helpers.gradcheck import GradientCheck, check_gradient
from helpers.labs.shell import Choice, Lab, Readout, fixed, open_lab
from helpers.labs.shell.common import lam_slider
from helpers.locale import OurNames, phrase, say, say_names
from helpers.losses import hinge_terms
from helpers.scenes import Area, Axis, Line, Panel, Scene, Text, shapes

EXERCISE = load("svm_objective")
MISTAKES = {mistake.name: mistake.function for mistake in EXERCISE.mistakes}
W = np.array([[0.3, -0.2, 0.1, 0.4], [-0.1, 0.3, 0.2, 0.3], [0.2, 0.1, -0.3, 0.5]])
X = np.array([[0.5, 0.8, -0.6, 0.4], [-0.7, 0.3, 0.9, -0.2], [0.6, -0.4, 0.2, 0.7]])
Y = np.array([0, 1, 1])


class Case(NamedTuple):
    cause: str
    clue: str
    function: Callable[..., Any]
    W: Array = W


def on_a_kink() -> Array:
    """W, moved so that the first example leads class 2 by exactly 1."""
    moved = W.copy()
    moved[2, 3] += ((W[0] - W[2]) @ X[0] - 1) / X[0, 3]
    return moved


CASES = {
    "A": Case(
        "a sum for the mean",
        phrase("With λ = 0 every entry is N times too large, and one example hides it."),
        MISTAKES["sum_in_gradient"],
    ),
    "B": Case(
        "no count of violations",
        phrase("With one example, only the right class's row is wrong."),
        MISTAKES["no_count"],
    ),
    "C": Case(
        "no penalty gradient",
        phrase("The errors grow with λ, and vanish at λ = 0."),
        MISTAKES["no_penalty_gradient"],
    ),
    "D": Case(
        "no bug, only a kink",
        phrase("Two rows disagree, but the formula gives the slope on one side of the kink."),
        EXERCISE.solution,
        on_a_kink(),
    ),
    "E": Case(
        "the wrong sign",
        phrase("With λ = 0 the points lie on the other diagonal."),
        MISTAKES["wrong_sign"],
    ),
}
GUESSES = ["not sure yet", *sorted(case.cause for case in CASES.values())]
CONTROLS = [
    Choice("case", "", "A", CASES),
    lam_slider(0.5, 1e-8, 1, sticky=True),
    Choice("examples", "examples", "all three", {"all three": 3, "only the first": 1}),
    Choice("guess", "your guess", GUESSES[0], {guess: guess for guess in GUESSES}),
]
PRESETS = {f"Case {name}": {"case": name} for name in CASES}


class Result(NamedTuple):
    case: Case
    guess: str
    check: GradientCheck
    lead: float  # the one nearest to 1, where the hinge has its kink


def compute(case: Case, lam: float, examples: int, guess: str) -> Result:
    x, y = X[:examples], Y[:examples]
    dW = case.function(case.W, x, y, lam)[1]

    def with_bug(W: Array) -> tuple[float, Array]:
        # Every bug is in the gradient, so the hundreds of nudges can use our quicker loss.
        return hinge_terms(x @ W.T, y).sum() / examples + lam * np.vdot(W, W), dW

    check, scores = check_gradient(with_bug, case.W), x @ case.W.T
    leads = scores[range(examples), y][:, None] - scores
    leads = leads[np.arange(len(W)) != y[:, None]]  # a class is not its own rival
    return Result(case, guess, check, leads[np.abs(leads - 1).argmin()])


def draw(result: Result) -> Scene:
    check, rows = result.check, say_names(OurNames(f"class {k}" for k in range(3)))
    across = Axis(-0.5, 3.5, ticks=dict(enumerate(["x₁", "x₂", "x₃", "x₄"])))
    down = Axis(2.5, -0.5, ticks=dict(enumerate(rows)))
    left = Panel(across, down, say("Relative error at each entry of W"), share=1.3)
    left.add(Area([], [], "alert", opacity=0.4, label=say("disagrees")))
    for (k, d), error in np.ndenumerate(check.errors):
        wrong = check.bugs[k, d] or check.kinks[k, d]
        colour, opacity = ("alert", 0.4) if wrong else ("muted", 0.14)
        left.add(shapes.bar(d, 0.96, 0.96, colour, bottom=k - 0.48, opacity=opacity))
        left.add(Text(d, k, text=f"{error:.2g}" if wrong else "✓"))

    axes = Axis(-3.2, 3.2, say("numerical")), Axis(-3.2, 3.2, say("analytic"))
    right = Panel(*axes, say("The two gradients"), equal=True)
    pairs = {say("numerical"): check.numerical.ravel(), say("analytic"): check.analytic.ravel()}
    right.add(Line([-3.2, 3.2], [-3.2, 3.2], "muted", width=1, label=say("equal")))
    right.add(shapes.points(np.transpose([*pairs.values()]), np.repeat(range(3), 4), tips=pairs))
    return Scene([left, right], rows)


def describe(result: Result) -> Readout:
    case, guess, check, lead = result
    wrong = (check.bugs | check.kinks).sum()
    numbers = {say("case"): next(name for name in CASES if CASES[name] is case)}
    numbers[say("entries that disagree")] = say("{count} of {total}", count=wrong, total=W.size)
    numbers[say("of all the leads, the nearest to 1 is")] = fixed(lead)
    if guess == case.cause:
        return Readout(numbers, say("Yes: {cause}.", cause=say(guess)) + " " + say(case.clue))
    advice = say(
        "Which errors depend on λ, and which on the examples? The first example's class is 0."
    )
    return Readout(numbers, advice if guess == GUESSES[0] else say("Not that one.") + " " + advice)


def bug_lab(**settings: Any) -> Lab:
    """Settings: case ("A" to "E"), lam, examples, guess."""
    alt = say(
        "A grid of relative errors over W, and the analytic gradient against the numerical one."
    )
    return open_lab("bug_lab", settings, CONTROLS, PRESETS, compute, draw, describe, alt)
