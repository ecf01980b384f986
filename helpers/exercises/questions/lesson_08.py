"""Lesson 08: kernels."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied
from helpers.kernels import rbf

cut_from_above = Question(
    prompt="One class forms a ring around the other. We raise each point onto a bowl, at the "
    "height $x_1^2 + x_2^2$, and cut between the classes with a plane. Seen from above, what is "
    "the boundary?",
    right="circle",
    choices=["line", "circle", "parabola"],
    wrong={
        "flat_stays_flat": ("line", "The plane is flat, but the surface that it cuts is not."),
        "from_the_side": ("parabola", "That is the bowl seen from the side. Look down on it."),
    },
    why="The points of one height x₁² + x₂² are all equally far from the centre.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "We raise each point to the height $x_1^2$, and cut with the plane on which the height "
        "equals $x_2$. Seen from above, what is the boundary?",
        "parabola",
        "The boundary is where x₂ = x₁².",
        "Write the plane's equation, and put the height's formula into it.",
    ),
    Case(
        "We raise each point to the height $3x_1 - x_2$, and cut between the classes with a plane. "
        "Seen from above, what is the boundary?",
        "line",
        "A linear function of linear features is linear, so this lift adds nothing.",
        "Write the plane's equation, and put the height's formula into it.",
    ),
)

bowl_for_xor = Question(
    prompt="If we lift XOR's four points to the height $x_1^2 + x_2^2$, can a plane separate them?",
    right="no",
    choices=["yes", "no"],
    wrong={
        "any_lift_works": ("yes", "Work out x₁² + x₂² for each of the four points above."),
    },
    why="All four corners rise to the same height, where they are XOR again.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "Class −1 is at (1, 1) and (−1, −1), and class +1 at (1, −1) and (−1, 1). If we lift the "
        "points to the height $(x_1 + x_2)^2$, can a plane separate them?",
        "yes",
        "One class rises to the height 4, and the other stays at 0.",
        "Work out the height of each of the four points.",
    )
)


@varied
def rbf_by_hand(pick: Picker) -> Question:
    x, z = pick([[1, 2], [3, 0]], range(5))
    gamma = pick(0.1, [0.05, 0.1, 0.2, 0.25])
    k, (across, up) = rbf(gamma)(x[None], z[None])[0, 0], (x - z) ** 2
    exponent = -gamma * (across + up)
    pick.require(k > 0.1)
    return Question(
        prompt=r"With $\gamma = @gamma$, what is the RBF kernel of $x = @x$ and $z = @z$?",
        right=k,
        decimals=2,
        wrong={
            "no_square": (
                np.exp(-gamma * np.linalg.norm(x - z)),
                "You used the distance. The kernel takes its square.",
            ),
            "no_minus": (1 / k, "You lost the minus sign. This kernel is never above 1."),
            "inner_product": (
                np.exp(-gamma * x @ z),
                "You used x·z. This kernel depends on the difference x − z.",
            ),
            "sum_then_square": (
                np.exp(-gamma * (x - z).sum() ** 2),
                "Square each difference before you add them.",
            ),
            "no_gamma": (k ** (1 / gamma), "That is too small. Did you multiply by γ?"),
        },
        why="‖x − z‖² = @across + @up, so k = exp(@exponent).",
        hint="Subtract the points, square each entry, and add.",
        values=locals(),
    )


noisy_labels_winner = Question(
    prompt="Which does clearly better on the held-out points?",
    right="soft",
    choices=["hard", "soft", "neither"],
    wrong={
        "training_error_counts": (
            "hard",
            "It must bend around every flipped label. What happens to new points near those?",
        ),
        "only_the_kernel_counts": ("neither", "The kernel is the same, but C limits its use."),
    },
    why="A flipped label says nothing about its neighbours, so it is better given up.",
    is_shown_by_lab=True,
)


@varied
def fewest_kernel_errors(pick: Picker) -> Question:
    (a, b), (c, d) = twins = pick([[3, 1], [2, 2]], range(1, 9))
    return Question(
        prompt="A table has 100 rows. Some have exactly the same features: @a of class $+1$ and "
        "@b of class $-1$. A second group also shares its features: @c of class $+1$ and @d of "
        "class $-1$. All the other rows differ. With any kernel that you like, what is the "
        "smallest number of training errors?",
        right=twins.min(axis=1).sum(),
        wrong={
            "always_zero": (0, "f is a function. Can it have two signs at one place?"),
            "all_twins": (twins.sum(), "f has some sign at each place, so some rows are right."),
            "one_for_each_place": (len(twins), "Count the rows that are wrong, not the places."),
            "larger_group": (twins.max(axis=1).sum(), "f can side with the larger group."),
        },
        why="At each place f sides with the commoner label, and gets the other rows wrong.",
        hint="Rows with the same features lie at one place, and get the same prediction.",
        values=locals(),
    )
