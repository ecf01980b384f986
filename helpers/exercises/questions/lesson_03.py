"""Lesson 03: softmax against SVM."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied
from helpers.losses import softmax

BASE_TEN = "You used the logarithm to base 10. Ours is the natural one, ln."


@varied
def softmax_by_hand(pick: Picker) -> Question:
    scores, label = pick([2, 0, 1], range(6)), 2
    pick.require(scores[label] > 0)
    p = softmax(scores)
    top, total, share = np.round([np.exp(scores[label]), np.exp(scores).sum(), p[label]], 3)
    return Question(
        prompt="The scores are $@scores$, and the last class is right. What is the softmax loss?",
        right=-np.log(p[label]),
        decimals=2,
        wrong={
            "no_log": (p[label], "That is the right class's probability. Now take −log of it."),
            "no_minus": (np.log(p[label]), "A loss is never negative. Mind the minus sign."),
            "base_ten": (-np.log10(p[label]), BASE_TEN),
            "no_exp": (-np.log(scores[label] / scores.sum()), "Take exp before you divide."),
            "top_class": (-np.log(p.max()), "You used the winning class. Use the right one."),
        },
        why="The right class has the probability @top / @total = @share.",
        hint="Exponentiate the three scores, and find the last one's share of their total.",
        values=locals(),
    )


close_race = Question(
    prompt=r"The scores are $(1,\ 0.5,\ 0.5)$, and the first class is right. Its score rises by "
    "0.1. Which loss falls more?",
    right="SVM",
    choices=["SVM", "softmax", "the same"],
    wrong={
        "svm_ignores_nudges": (
            "softmax",
            "A hinge is flat only once its margin is met. Are these margins met?",
        ),
        "same_rate": ("the same", "Work out both hinge terms, before and after."),
    },
    why="Both margins are violated, so two hinge terms fall, each by the whole 0.1.",
    hint="The right class leads each rival by only 0.5.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "The scores are (3, 0.5, 1), and the first class is right. Its score rises by 0.1. "
        "Which loss falls more?",
        "softmax",
        "Both margins are met, so the hinge is flat. The softmax loss always falls a little.",
        "Work out both hinge terms, before and after.",
    ),
    Case(
        "The scores are (1, 0.5, 0.5), and the first class is right. All three scores rise by 0.1. "
        "Which loss falls more?",
        "the same",
        "Both losses see only the differences between scores, so neither changes at all.",
        "Do any of the differences between the scores change?",
    ),
)

far_point = Question(
    prompt="A ▲ is correct, and outside the dashed lines, where its lead is more than 1. You "
    "drag it to another such place. Which boundary will move?",
    right="softmax",
    choices=["SVM", "softmax", "both", "neither"],
    wrong={
        "swapped": ("SVM", "What is the hinge loss of a point that leads by more than 1?"),
        "every_point_counts": ("both", "One of the losses is exactly zero all the way down."),
        "correct_points_are_free": ("neither", "One of the losses never reaches zero."),
    },
    why="The point always has some softmax loss, and never any hinge loss.",
    hint="A point can pull on a boundary only if it has a loss to lower.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "An SVM and a softmax classifier train on the same points. You move one point from far on "
        "its own side to far on the wrong side. Which boundary moves?",
        "both",
        "On the wrong side, the point has a loss under each, and so pulls on each.",
        "A point pulls on a boundary whenever it has a loss to lower.",
    )
)


@varied
def first_softmax_loss(pick: Picker) -> Question:
    K = pick(100, range(5, 200, 5))
    guess = 1 / K
    return Question(
        prompt="A classifier for @K classes starts from $W = 0$ and $b = 0$. What is its first "
        "softmax loss?",
        right=-np.log(guess),
        decimals=2,
        wrong={
            "hinge": (K - 1, "That is the first SVM loss."),
            "no_log": (guess, "That is each class's probability. Now take −log of it."),
            "base_ten": (-np.log10(guess), BASE_TEN),
            "no_minus": (np.log(guess), "A loss is never negative. Mind the minus sign."),
        },
        why="Every class has the probability 1/K, so the loss is log K.",
        hint="All the scores are equal. What probability does the right class get?",
        values=locals(),
    )


losses_in_other_units = Question(
    prompt="On the same data, classifier A has a mean softmax loss of 0.6, and classifier B has a "
    "mean SVM loss of 0.9. Which is more accurate?",
    right="cannot tell",
    choices=["A", "B", "cannot tell"],
    wrong={
        "lower_is_better": ("A", "The same scores get different numbers from the two losses."),
        "hinge_runs_higher": ("B", "Neither loss is always the larger, so no rule converts."),
    },
    why="The losses are in different units. Compare the accuracies on validation data.",
    hint="Could one and the same classifier have both of these losses?",
).or_else(
    Case(
        "On the same data, classifier A has a mean softmax loss of 0.6 and gets 80% right. "
        "Classifier B has a mean SVM loss of exactly 0. Which is more accurate?",
        "B",
        "An SVM loss of 0 means that every example leads by at least 1, so all are right.",
        "What must be true of every example, if the mean SVM loss is 0?",
    )
)
