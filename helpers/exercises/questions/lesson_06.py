"""Lesson 06: margin geometry."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied


@varied
def distance_by_hand(pick: Picker) -> Question:
    w1, w2 = w = np.array(pick((12, 5), [(4, 3), (8, 6), (12, 5), (15, 8), (12, 9)]))
    offset, x = pick(3, range(1, 10)), pick([-3, 0], range(-5, 6))
    b, length = -offset, np.linalg.norm(w)
    f = w @ x + b
    r = f / length
    return Question(
        prompt="What is the signed distance $r$ of the point $@x$ from the line "
        "$@{w1}x_1 + @{w2}x_2 - @offset = 0$?",
        right=r,
        decimals=2,
        wrong={
            "score": (f, "That is f(x). It becomes a distance when you divide by the length of w."),
            "no_sign": (-r, "The size is right. But is x on the side that w points to?"),
            "vertical_gap": (f / w[1], "That is the vertical gap. Measure at right angles."),
            "minus_under_root": (
                f / np.sqrt(w[0] ** 2 - w[1] ** 2),
                "You subtracted under the root. The length of w is Pythagoras, with a plus.",
            ),
            "no_root": (f / (w @ w), "You divided by w·w. The length of w is its square root."),
            "sum_of_weights": (f / w.sum(), "You divided by w₁ + w₂, which is not w's length."),
            "no_bias": ((f - b) / np.linalg.norm(w), "You left b out of f(x)."),
        },
        why="f(x) = @f and ‖w‖ = @length. The sign says whether w points towards the point's side.",
        hint="Find f(x) and ‖w‖ first.",
        values=locals(),
    )


rescaled_line = Question(
    prompt="You multiply a line's $w$ and $b$ by 100. Which changes, of the smallest confidence "
    "and the margin?",
    right="confidence",
    choices=["confidence", "margin", "both", "neither"],
    wrong={
        "margin_grows": ("margin", "A margin is a distance. Has the line moved?"),
        "confidence_is_distance": ("both", "f(x) grows, but so does the ‖w‖ that divides it."),
        "nothing_changes": ("neither", "The line stays where it is. Does the value of f(x)?"),
    },
    why="f(x) and ‖w‖ both grow 100 times, so their ratio stays as it was.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "A line separates two classes, with the widest margin. You keep $w$, and change $b$ a "
        "little. Which changes, of the smallest confidence and the margin?",
        "both",
        "The line slides towards one class, whose nearest point loses both score and distance.",
        "Does the line move? The margin is the smallest confidence divided by ‖w‖.",
    ),
    Case(
        "You add a point far from a line, on its own class's side. Which changes, of the smallest "
        "confidence and the margin?",
        "neither",
        "Each of the two is set by the worst point, which is still the same one.",
        "Which point decides each of the two?",
    ),
)

removed_point = Question(
    prompt="You remove one point, and the street gets wider. Which could it have been?",
    right="a support vector",
    choices=["a support vector", "any point", "no point"],
    wrong={
        "every_point_counts": (
            "any point",
            "A point far from the street is not in its way. What would its removal free?",
        ),
        "street_is_fixed": ("no point", "Something stops the street from growing. What?"),
    },
    why="Only the support vectors are in the street's way.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "You remove one point, and the widest street gets narrower. Which could it have been?",
        "no point",
        "The old street is still empty, so the widest one cannot be narrower.",
        "Is the old street still allowed, once a point has gone?",
    )
)


@varied
def fewest_support_vectors(pick: Picker) -> Question:
    D = pick(2, range(3, 20))
    if D > 2:
        return Question(
            prompt="There are @D features, and no ties. The boundary's unknowns are $w$ and $b$. "
            "What is the largest number of support vectors that the street can have?",
            right=D + 1,
            wrong={
                "the_fewest": (2, "That is the fewest that it can have."),
                "no_bias": (D, "The bias is an unknown too."),
            },
            why="Each support vector gives one equation, and there are @D + 1 unknowns.",
            hint="In the plane, a street has two support vectors or three. Why those numbers?",
            values=locals(),
        )
    return Question(
        prompt="What is the smallest number of support vectors that a street in the plane "
        "can have?",
        right=2,
        wrong={
            "one_for_each_unknown": (
                3,
                "There are three unknowns, but the constraints are inequalities, not equations.",
            ),
            "one_kerb": (1, "With one kerb free, the street could grow on that side."),
            "two_for_each_kerb": (4, "The kerbs are parallel, so they need not each be pinned."),
        },
        why="One of each class can hold the street, at right angles to the segment between them.",
        hint="Think of the smallest data set that has a street at all.",
        is_shown_by_lab=True,
    )


sigmoid_errors = Question(
    prompt="Keep the SVM's $f$, but predict $+1$ whenever the sigmoid of $f(x)$ is above $1/2$. "
    "On new points, how many errors does that make, compared with the sign of $f$?",
    right="the same",
    choices=["fewer", "the same", "more"],
    wrong={
        "less_bayes_risk": (
            "fewer",
            "A probability tells you more, but does any prediction change? Where is it 1/2?",
        ),
        "squashing_loses": ("more", "The sigmoid squashes f, but keeps its order."),
    },
    why="The sigmoid passes 1/2 just where f passes 0, so every prediction stays as it was.",
    is_shown_by_lab=True,
)
