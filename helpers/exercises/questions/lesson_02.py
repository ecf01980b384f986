"""Lesson 02: regularization."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, tenths, varied
from helpers.losses import hinge_terms
from helpers.regularizers import l1_penalty, l2_penalty


@varied
def shrunken_weights(pick: Picker) -> Question:
    cat, frog = pick([1.3, 2.0], tenths(0, 3))
    car, c = pick(4.9, tenths(4, 6)), pick(0.2, [0.1, 0.2, 0.3])
    cat_lead, frog_lead = c * (car - cat), c * (car - frog)
    pick.require(frog_lead < cat_lead < 1)
    shrunk = hinge_terms(c * np.array([[cat, car, frog]]), np.array([1]))
    return Question(
        prompt="A photograph of a car has the scores: cat @cat, car @car and frog @frog. "
        "Multiply $W$ and $b$ by $c = @c$. What is its SVM loss now?",
        right=shrunk.sum(),
        decimals=2,
        wrong={
            "scale_is_free": (0, "The prediction is the same. But is each lead still at least 1?"),
            "worst_only": (shrunk.max(), "That is the frog's term alone. The cat now pays too."),
            "counts_right_class": (shrunk.sum() + 1, "You counted j = y. Leave that term out."),
            "adds_the_leads": (2 - shrunk.sum(), "You added the leads. Each pays 1 − its lead."),
        },
        why="The leads shrink to @cat_lead and @frog_lead, and the margin stays at 1.",
        hint="Multiply both leads by c. How far does each fall short of 1?",
        values=locals(),
    )


penalty_accepts_loss = Question(
    prompt="With a penalty, can the objective be lowest at a $c$ where the data loss is *not* "
    "zero?",
    right="yes",
    choices=["yes", "no"],
    wrong={
        "only_breaks_ties": (
            "no",
            "The objective is a sum. What if a smaller c saves more penalty than it adds loss?",
        )
    },
    why="A large enough λ trades some data loss for smaller weights.",
    hint="Imagine that λ is huge. Which c does the penalty want?",
    is_shown_by_lab=True,
)

training_error_trend = Question(
    prompt=r"As $\lambda$ grows from almost nothing to very large, what does the training error "
    "do, on the whole?",
    right="rises",
    choices=["rises", "falls", "stays the same"],
    wrong={
        "penalty_helps_the_fit": ("falls", "The penalty never looks at the training points."),
        "penalty_only_rescales": (
            "stays the same",
            "The penalty changes the boundary's shape, and not only the size of W.",
        ),
    },
    why="The more we charge for weights, the less closely they can follow the training points.",
    hint="Without a penalty, fitting the training points is the only aim.",
    is_shown_by_lab=True,
).or_else(
    Case(
        r"As $\lambda$ shrinks from very large to almost nothing, what does the training error "
        "do, on the whole?",
        "falls",
        "The less we charge for weights, the more closely they can follow the training points.",
        "Without a penalty, fitting the training points is the only aim.",
    )
)

validation_error_trend = Question(
    prompt="And the validation error, apart from small ups and downs?",
    right="falls, then rises",
    choices=["only rises", "only falls", "falls, then rises"],
    wrong={
        "follows_training": (
            "only rises",
            "A boundary that fits noise does badly on new data.",
        ),
        "more_is_better": ("only falls", "What can a classifier do when W is almost zero?"),
    },
    why="A little penalty keeps the noise out. Too much keeps the pattern out as well.",
    hint="Think about the two ends: no penalty at all, and a huge one.",
    is_shown_by_lab=True,
)


@varied
def objective_by_hand(pick: Picker) -> Question:
    first, second = losses = pick([3, 1], range(7))
    top, bottom = W = pick([[1, -2], [0, 3]], range(-3, 4))
    b, lam = pick([4, -4], range(-5, 6)), pick(0.1, [0.1, 0.2, 0.5])
    data_loss, R = losses.mean(), l2_penalty(W)[0]
    penalty = lam * R
    return Question(
        prompt="Two examples have the SVM losses @first and @second. The rows of $W$ are $@top$ "
        r"and $@bottom$, and $b = @b$. With the L2 penalty and $\lambda = @lam$, what is the "
        "objective?",
        right=losses.mean() + penalty,
        decimals=1,
        wrong={
            "penalises_bias": (
                losses.mean() + penalty + lam * l2_penalty(b)[0],
                "You charged for the biases too. The penalty leaves them out.",
            ),
            "sum_not_mean": (losses.sum() + penalty, "The data loss is the mean, not the sum."),
            "half_penalty": (
                losses.mean() + penalty / 2,
                "You halved the penalty. It has no ½, and is not divided by N.",
            ),
            "l1": (losses.mean() + lam * l1_penalty(W)[0], "That uses L1. Square the weights."),
            "no_lambda": (losses.mean() + penalty / lam, "Multiply the penalty by λ."),
        },
        why="The data loss is @data_loss, and the penalty adds @lam × @R.",
        hint="Find the data loss and R(W) apart. One of the given arrays is not needed.",
        values=locals(),
    )
