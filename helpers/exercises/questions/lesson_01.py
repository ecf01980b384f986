"""Lesson 01: losses."""

import numpy as np

from helpers.checks import Array
from helpers.exercises.question import Case, Picker, Question, tenths, varied
from helpers.losses import hinge_terms

COUNTED_RIGHT_CLASS = "You counted j = y. The right class is not its own rival."
NO_MARGIN = "You left out the margin. Each term has a + 1."


def terms(scores: list[float], label: int, delta: float = 1) -> Array:
    return hinge_terms(np.array([scores]), np.array([label]), delta)[0]


@varied
def shape_of_weights(pick: Picker) -> Question:
    side, K = pick(32, [8, 10, 12, 16, 20, 30, 40, 50, 64]), pick(10, range(4, 27))
    D = side * side * 3
    return Question(
        prompt="A colour photograph has @side × @side pixels, each with a red, a green and a blue "
        "value. There are @K classes. What is the shape of $W$?",
        right=(K, D),
        wrong={
            "transposed": ((D, K), "In this course a class is a row of W."),
            "grey": ((K, side * side), "Each pixel has three numbers, and each needs a weight."),
            "with_bias": ((K, D + 1), "We keep the biases apart from W."),
        },
        why="Each class has a row, with one weight for each of the @side × @side × 3 features.",
        hint="How many numbers make up one photograph? Each class needs a weight for each.",
        values=locals(),
    )


@varied
def frog_loss(pick: Picker) -> Question:
    cat, car = pick([2.2, 2.5], tenths(0.5, 5))
    frog = pick(-3.1, tenths(-4, -0.1))
    cat_pays, car_pays, _ = terms([cat, car, frog], 2)
    loss = cat_pays + car_pays
    return Question(
        prompt="A photograph of a frog has the scores: cat @cat, car @car and frog @frog. "
        "What is its SVM loss?",
        right=loss,
        decimals=1,
        wrong={
            "counts_right_class": (loss + 1, COUNTED_RIGHT_CLASS),
            "no_margin": (loss - 2, NO_MARGIN),
            "worst_only": (car_pays, "That is the car's term alone. Add the cat's."),
            "one_term": (cat_pays, "That is the cat's term alone. Add the car's."),
            "scores_swapped": (0, "The frog is far behind, so it must pay. Take s_j − s_y."),
        },
        why="The cat class pays @cat − (@frog) + 1 = @cat_pays, and the car class @car_pays.",
        hint="The right score is @frog. Subtracting a negative number adds to each term.",
        is_shown_by_lab=True,
        values=locals(),
    )


@varied
def rival_close_behind(pick: Picker) -> Question:
    cat, car = pick(3.2, tenths(1, 4)), pick(5.1, tenths(4.1, 6))
    lead = pick(0.7, tenths(0.1, 0.9))
    frog = cat - lead
    _, car_pays, frog_pays = terms([cat, car, frog], 0)
    loss = car_pays + frog_pays
    return Question(
        prompt="A photograph of a cat has the scores: cat @cat, car @car and frog @frog, which is "
        "still below the cat. What is its SVM loss?",
        right=loss,
        decimals=1,
        wrong={
            "only_winners_pay": (
                car_pays,
                "The cat still beats the frog. But does it lead by the whole margin?",
            ),
            "counts_right_class": (loss + 1, COUNTED_RIGHT_CLASS),
            "one_term": (frog_pays, "That is the frog's term alone. The car still pays."),
            "no_margin": (car - cat, NO_MARGIN),
        },
        why="The cat leads the frog by only @lead, which adds @frog_pays to the car's @car_pays.",
        hint="Work out one term for each rival, and then add them.",
        is_shown_by_lab=True,
        values=locals(),
    )


raised_bias = Question(
    prompt='When you raise the ■ bias, what will the boundaries of the ■ region do: `"slide"`, '
    '`"turn"` or `"stay"`?',
    right="slide",
    choices=["slide", "turn", "stay"],
    wrong={
        "bias_turns": ("turn", "A bias adds the same amount everywhere. It favours no side."),
        "bias_does_nothing": (
            "stay",
            "That would be so if all three biases rose together. Who now wins on a border?",
        ),
    },
    why="The class gains the same amount everywhere, so its region grows on every side.",
    hint="On a border two scores are equal. Add a little to one of them.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "In a linear classifier, you add 1 to the bias of every class. What do the boundaries do?",
        "stay",
        "Every score rises by the same amount, so the same class wins everywhere.",
        "On a border two scores are equal. Are they still?",
    ),
    Case(
        "The score of class 1 is $x_1 + x_2$, and that of class 0 is 0. You double the weight on "
        "$x_1$. What does the boundary do?",
        "turn",
        "It goes from x₂ = −x₁ to x₂ = −2x₁, and both pass through the origin.",
        "Write down the line on which the two scores are equal, before and after.",
    ),
)


@varied
def first_svm_loss(pick: Picker) -> Question:
    K, N = pick(26, range(4, 60)), pick(100, range(100, 1000, 100))
    return Question(
        prompt="You start to train a classifier for @K classes, on @N examples, with $W = 0$ and "
        "$b = 0$. If your code is right, what mean SVM loss does it print first?",
        right=K - 1,
        wrong={
            "one_term": (1, "That is one term. How many terms are there?"),
            "counts_right_class": (K, COUNTED_RIGHT_CLASS),
            "ties_are_free": (0, "A tie is no lead, so it costs the whole margin."),
            "sum_not_mean": (N * (K - 1), "That is the sum. We take the mean."),
        },
        why="Every example pays 1 for each wrong class, so the mean is K − 1 too.",
        hint="Every score is 0. What does one wrong class pay?",
        values=locals(),
    )
