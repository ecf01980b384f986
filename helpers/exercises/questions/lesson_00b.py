"""The primer: learning from examples."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied


@varied
def nearest_by_hand(pick: Picker) -> Question:
    a, b, c = X = pick([[4, 2], [-3, 3], [5, -4]], range(-5, 6))
    z = pick([1, 0], range(-3, 4))
    squared = ((X - z) ** 2).sum(axis=1)
    across, up = abs(X[squared.argmin()] - z)
    return Question(
        prompt="The examples are $@a$, $@b$ and $@c$, and the new point is $@z$. What is its "
        "squared distance from the nearest example?",
        right=squared.min(),
        wrong={
            "no_squares": (across + up, "You added the two differences. Square each one first."),
            "sum_then_square": ((across + up) ** 2, "Square each difference before you add them."),
            "farthest": (squared.max(), "That is the farthest example."),
        },
        why="The nearest example is @across away in one direction, and @up in the other.",
        hint="For each example, subtract the new point, square both entries, and add them.",
        values=locals(),
    )


one_neighbour_error = Question(
    prompt="We label 100 different points by tossing a coin, so that there is nothing to learn. "
    "What is the training error of one nearest neighbour?",
    right="0%",
    choices=["0%", "about 25%", "about 50%"],
    wrong={
        "nothing_to_learn": (
            "about 50%",
            "That is for new points. But these were in the training.",
        ),
        "half_learned": ("about 25%", "Which example is nearest to a training point?"),
    },
    why="Each training point is its own nearest neighbour, whatever its label is.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "We label 100 different points by tossing a coin, and use one nearest neighbour. What is "
        "its error on new points, whose labels are coin tosses too?",
        "about 50%",
        "A neighbour's coin says nothing about a new point's coin.",
        "Does a neighbour's label tell you anything about a new coin toss?",
    )
)


@varied
def best_slope(pick: Picker) -> Question:
    x1, x2 = x = np.array([pick(1, [1, 2]), pick(3, [3, 4, 5])])
    t1, t2 = t = pick([4, 5], range(1, 10))
    top, bottom = x @ t, x @ x
    return Question(
        prompt="One example has $x = @x1$ and $t = @t1$. Another has $x = @x2$ and $t = @t2$. "
        "Which $w$ gives the line $t = wx$ the lowest squared error?",
        right=top / bottom,
        decimals=2,
        wrong={
            "mean_of_slopes": ((t / x).mean(), "You averaged two slopes. A larger x counts more."),
            "ratio_of_sums": (t.sum() / x.sum(), "You divided Σt by Σx. Both sums need another x."),
            "upside_down": (bottom / top, "That is upside down."),
            "through_both": ((t2 - t1) / (x2 - x1), "That line needs a bias. Ours has none."),
        },
        why="Σxt = @top, and Σx² = @bottom.",
        hint="Find Σxt and Σx² first.",
        values=locals(),
    )


@varied
def perceptron_by_hand(pick: Picker) -> Question:
    w, x, b = pick([2, 1], range(-3, 4)), pick([1, 3], range(1, 5)), pick(1, range(-2, 3))
    f = w @ x + b
    pick.require(f > 0)
    return Question(
        prompt="A perceptron has $w = @w$ and $b = @b$. It meets the example $x = @x$, with the "
        "label $-1$. What are $w$ and $b$ afterwards?",
        right=(*(w - x), b - 1),
        wrong={
            "ignores_label": ((*(w + x), b + 1), "You added x. Multiply it by the label first."),
            "no_update": ((*w, b), "Work out y f(x). Is this example on its own side?"),
            "no_bias": ((*(w - x), b), "The bias changes too."),
        },
        why="f(x) = @f is positive, which is a mistake. So x is taken from w, and 1 from b.",
        hint="First find y f(x). If it is not positive, add y x to w, and y to b.",
        values=locals(),
    )


far_correct_point = Question(
    prompt="A line separates the two classes. You drag one ▲ far away from the ●s, so that it is "
    "even more clearly on its own side. Which method may now get a training point wrong?",
    right="least squares",
    choices=["neighbours", "least squares", "perceptron", "none"],
    wrong={
        "far_neighbour": ("neighbours", "Which example is nearest to a training point?"),
        "far_update": ("perceptron", "A line still separates them. When does the perceptron stop?"),
        "right_is_free": ("none", "One method wants f to be exactly 1 there. What if f is 5?"),
    },
    why="The squared error also charges for a score far above 1, so the far point pulls the line.",
    is_shown_by_lab=True,
)
