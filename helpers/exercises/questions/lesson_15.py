"""Lesson 15: from backpropagation to PyTorch."""

import numpy as np

from helpers.exercises.question import Picker, Question, varied


@varied
def unit_switched_off(pick: Picker) -> Question:
    w, x, b = pick(2, range(2, 7)), pick(-3, range(-6, 0)), pick(-1, range(-4, 2))
    return Question(
        prompt=r"Let $L = \max(0,\ wx + b) + w^2$, with $w = @w$, $x = @x$ and $b = @b$. What is "
        "the slope of $L$ in $w$?",
        right=2 * w,
        wrong={
            "no_gate": (2 * w + x, "Work out wx + b. Does the ReLU let a slope through?"),
            "one_route": (0, "The unit is off. But is that the only route from w to L?"),
            "used_once": (w, "In w × w, both factors are w, and each gets a slope."),
        },
        why="The unit is off, so only the two routes through w × w are left.",
        hint="Go forward first, and see whether the unit is on.",
        is_shown_by_lab=True,
        values=locals(),
    )


@varied
def broadcast_slope(pick: Picker) -> Question:
    first, second, third = G = pick([[1, 4], [2, -1], [3, 6]], range(-3, 7))
    return Question(
        prompt="In `C = A + b`, `A` has the shape (3, 2) and `b` has two entries. The slopes in "
        "the rows of `C` are $@first$, $@second$ and $@third$. What are the two slopes in `b`?",
        right=G.sum(axis=0),
        wrong={
            "mean": (G.mean(axis=0), "You took the mean. The routes add up."),
            "last_only": (third, "That is the last row's alone. b was used in all three."),
            "other_axis": (G.sum(axis=1), "A gradient has the shape of its array."),
        },
        why="Each entry of b was added to a whole column, so it gets that column's sum.",
        hint="In which entries of C was the first entry of b used?",
        values=locals(),
    )


@varied
def uncleared_gradient(pick: Picker) -> Question:
    slope, steps = pick(2, range(2, 9)), pick(4, [4, 5, 6])
    return Question(
        prompt="A weight's slope is @slope at every step, and the step size is 1. You never clear "
        "its `grad`. How far has the weight moved after @steps steps?",
        right=slope * steps * (steps + 1) / 2,
        wrong={
            "cleared": (slope * steps, "That is one step's grad, or the distance if you clear it."),
            "signed": (-slope * steps * (steps + 1) / 2, "Give the distance, without a sign."),
            "one_step": (slope, "That is only the first step."),
            "all_at_the_end": (slope * steps**2, "The early steps are shorter than the last."),
        },
        why="The steps are 1, 2, … @steps times the slope.",
        hint="Write down grad after each call of backward. Each is also that step's length.",
        values=locals(),
    )


@varied
def weight_decay_for(pick: Picker) -> Question:
    lam = pick(0.003, [0.0004, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.04, 0.05])
    return Question(
        prompt=r"You tuned our objective, and found $\lambda = @lam$. Which `weight_decay` gives "
        "the same steps in PyTorch's SGD?",
        right=2 * lam,
        decimals=4,
        wrong={
            "same_number": (lam, "That gives only half of our penalty's gradient."),
            "halved": (lam / 2, "The factor goes the other way."),
        },
        why="The gradient of λΣW² is 2λW, and PyTorch adds weight_decay × W.",
        hint="What is the gradient of our penalty?",
        values=locals(),
    )


@varied
def softmax_twice(pick: Picker) -> Question:
    K = pick(10, range(3, 21))
    rivals, p = K - 1, np.e / (np.e + K - 1)
    return Question(
        prompt="A model for @K classes ends in a softmax, and gives the right class the "
        "probability 1. You pass its output to `cross_entropy`. What is the loss?",
        right=-np.log(p),
        decimals=2,
        wrong={
            "once": (0, "That is the loss with one softmax. Now the 1 and the 0s are scores."),
            "no_log": (p, "That is the new probability. Take −log of it."),
            "guessing": (np.log(K), "That is for equal scores. The right one still leads by 1."),
        },
        why="The scores are one 1 and @rivals zeros, so p = e / (e + @rivals), even at best.",
        hint="Use the probabilities as scores, and work out lesson 03's loss.",
        values=locals(),
    )
