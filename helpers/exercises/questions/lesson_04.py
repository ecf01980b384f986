"""Lesson 04: gradient checking."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied
from helpers.losses import hinge_terms, svm_loss

smaller_h = Question(
    prompt="numpy normally stores a number as a *float64*, with about 16 digits. You lower $h$ "
    "from $10^{-5}$ to $10^{-14}$. How good is the estimate now?",
    right="worse",
    choices=["better", "the same", "worse"],
    wrong={
        "exact_arithmetic": (
            "better",
            "On paper, yes. But a computer keeps about 16 digits. In how many of them do "
            "f(w + h) and f(w − h) differ?",
        ),
        "error_levels_off": ("the same", "Any rounding in the difference is divided by h."),
    },
    why="The two values then differ only in their last digits, which are mostly rounding.",
    hint="Think of a calculator that keeps only 16 digits.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "You estimate the slope of a softmax loss by a centred difference, in float64, and lower "
        "$h$ from $10^{-1}$ to $10^{-4}$. How good is the estimate now?",
        "better",
        "The error from the curve's bend falls as h², and rounding is still far smaller.",
        "Which is the larger trouble at these sizes: the bend of the curve, or rounding?",
    )
)


@varied
def slopes_in_the_scores(pick: Picker) -> Question:
    row = pick([2, 1.5, -1, 3], np.arange(-3, 5, 0.5))
    pick.require(not np.isin(row[0] - row[1:], [0, 1]).any())  # no kinks
    label = pick(0, range(4))
    row = np.roll(row, label)
    scores, y, right_class = row[None], np.array([label]), np.eye(4)[label]
    slopes, terms = svm_loss(scores, y)[1][0], hinge_terms(scores, y)[0]
    one, other = np.argsort(-slopes, kind="stable")[:2]
    pick.require(slopes[label] == -2)
    return Question(
        prompt="The scores are $@row$, and class @label is right. What are the four slopes of the "
        "SVM loss?",
        right=slopes,
        wrong={
            "no_count": (np.sign(slopes), "The right score is in every violated term. Count them."),
            "only_winners_violate": (
                svm_loss(scores, y, delta=0)[1][0],
                "A rival can be behind the right class and still violate its margin.",
            ),
            "every_class_active": (1 - 4 * right_class, "One rival is safely behind: it is flat."),
            "wrong_sign": (-slopes, "That is the way downhill. A slope points uphill."),
            "terms_for_slopes": (
                terms - right_class * terms.sum(),
                "You used the terms' sizes. A hinge has one slope, however large the violation.",
            ),
            "no_right_class": (slopes.clip(min=0), "The right class's score has a slope too."),
        },
        why="Classes @one and @other violate their margins, and the right class is in both terms.",
        hint="First find the rivals that score more than the right class's score minus 1.",
        values=locals(),
    )


@varied
def row_of_the_gradient(pick: Picker) -> Question:
    x1, x2 = X = pick([[1, 2], [3, 0]], range(5))
    g1, g2 = slopes = pick([-2, 1], [-2, -1, 1])
    row, lam = pick([1, -1], range(-3, 4)), pick(1, [0.5, 1, 2])
    total, penalty_part = slopes @ X, 2 * lam * row
    data_part = total / len(X)
    return Question(
        prompt="In a batch of two, the examples $@x1$ and $@x2$ have the slopes $@g1$ and $@g2$ in "
        r"the score of class 0. Row 0 of $W$ is $@row$, and $\lambda = @lam$. What is row 0 of the "
        "objective's gradient?",
        right=data_part + penalty_part,
        decimals=1,
        wrong={
            "sum_not_mean": (len(X) * data_part + penalty_part, "Divide the data part by N."),
            "no_penalty": (data_part, "That is the data part. Add the penalty's slope."),
            "half_penalty": (
                data_part + penalty_part / 2,
                "Your penalty part is half its size. It is 2λW, and is not divided by N.",
            ),
            "wrong_sign": (-data_part - penalty_part, "That is the way downhill. Turn it round."),
        },
        why="The data part is @total / 2, and the penalty adds @penalty_part.",
        hint="Multiply each example by its slope, and take the mean. Then add 2λ times the row.",
        values=locals(),
    )


what_the_check_tested = Question(
    prompt=r"A friend trains with $\lambda = 10^{-9}$, checks the gradient with that same "
    r"$\lambda$, and it passes. What has been tested?",
    right="the data part",
    choices=["the data part", "the penalty part", "both"],
    wrong={
        "swapped": ("the penalty part", "How large is 2λW, beside the rest of the gradient?"),
        "passed_means_right": ("both", "One part is far too small for the check to notice."),
    },
    why="The penalty's part is too small to show. Check again with λ near 1.",
    hint="The check allows a relative error of 0.00001.",
).or_else(
    Case(
        r"A friend checks a gradient once, with $\lambda = 10^{9}$ and weights near 1, and it "
        "passes. What has been tested?",
        "the penalty part",
        "Beside 2λW, the data's part is too small to show. Check again with λ = 0.",
        "How large is each part of the gradient? The check allows a relative error of 0.00001.",
    ),
    Case(
        r"A friend checks a gradient with $\lambda = 0$, and again with $\lambda = 1$ and weights "
        "near 1. It passes twice. What has been tested?",
        "both",
        "The first check sees the data's part alone, and in the second the penalty is as large.",
        "In each check, which parts of the gradient are large enough to notice?",
    ),
)


@varied
def summed_gradient(pick: Picker) -> Question:
    N = pick(3, range(3, 40))
    return Question(
        prompt="Suppose that the gradient is summed over the examples where it should be averaged, "
        r"and $\lambda = 0$. What is an analytic entry divided by its numerical one? Give two "
        "numbers: for @N examples, and for only one.",
        right=(N, 1),
        wrong={
            "same_direction": ((1, 1), "The direction is right, but the check compares sizes too."),
            "always_too_large": ((N, N), "What is the mean of a single number?"),
        },
        why="A sum is N times the mean, so a check on one example cannot see this bug.",
        hint="The numerical gradient comes from the loss, which is still a mean.",
        is_shown_by_lab=True,
        values=locals(),
    )
