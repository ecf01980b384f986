"""Lesson 11: momentum and Adam."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied
from helpers.momentum import Adam, Momentum, steered
from helpers.search import gradient_descent
from helpers.valley import valley


@varied
def largest_step(pick: Picker) -> Question:
    flat, steep = pick(2, range(2, 6)), pick(50, [8, 10, 20, 25, 40, 50])
    return Question(
        prompt=r"Let $L = \tfrac{1}{2}(@flat w_1^2 + @steep w_2^2)$. Above which step size does "
        "gradient descent diverge?",
        right=2 / steep,
        decimals=2,
        wrong={
            "flat_direction": (2 / flat, "That is the limit for w₁. But w₂ must survive too."),
            "one_jump": (
                1 / steep,
                "That takes w₂ straight to 0. A longer step can still shrink it.",
            ),
            "condition_number": (steep / flat, "That is κ, which tells the time, not the step."),
        },
        why="There the steep direction's factor 1 − @{steep}η reaches −1.",
        hint="Each weight is multiplied by 1 − ηc. Which factor is the first to fall below −1?",
        values=locals(),
    )


@varied
def third_momentum_step(pick: Picker) -> Question:
    start, eta = pick(1, range(1, 6)), pick(0.1, [0.1, 0.2])
    beta = pick(0.5, [0.4, 0.5, 0.6, 0.8, 0.9])
    # ½w² is either weight of a round valley.
    walk = gradient_descent(steered(valley(1), Momentum(beta)), np.full(2, start), 3, eta)
    w1, w2, w3 = np.array(walk.path)[1:, 0]
    v2, v3 = (w1 - w2) / eta, (w2 - w3) / eta
    return Question(
        prompt=r"We minimise $L = \tfrac{1}{2} w^2$ by momentum, with $\eta = @eta$ and $\beta = "
        "@beta$. After two steps, $w = @w2$ and $v = @v2$, and that last step began at $w = "
        "@w1$. What is $w$ after step 3?",
        right=w3,
        decimals=3,
        wrong={
            "plain_descent": (w2 - eta * w2, "You stepped by the gradient alone. Step by v."),
            "old_velocity": (w2 - eta * v2, "You stepped by the old v. Update v first."),
            "no_fading": (w2 - eta * (v2 + w2), "You kept all of the old v. Multiply it by β."),
            "old_gradient": (
                w2 - eta * (beta * v2 + w1),
                "You used the last gradient again. Take the gradient where w is now.",
            ),
        },
        why="v = @beta × @v2 + @w2 = @v3, and w falls by @eta times that.",
        hint="The gradient of ½w² is w. Find the new v, and then the new w.",
        values=locals(),
    )


@varied
def momentum_without_noise(pick: Picker) -> Question:
    floor_beta = pick(0.8, [0.6, 0.75, 0.8, 0.875, 0.9, 0.92, 0.95, 0.96, 0.98, 0.99])
    return Question(
        prompt="Along the floor of a valley with no noise, the gradient is almost steady. With "
        r"$\beta = @floor_beta$ and the same $\eta$, momentum's steps there grow to how many "
        "times the length of descent's?",
        right=1 / (1 - floor_beta),
        wrong={
            "only_smooths_noise": (1, "v is a sum, not a mean. What if the gradients all agree?"),
            "two_terms": (1 + floor_beta, "That is the second step. v goes on growing."),
            "flipping": (1 / (1 + floor_beta), "That is across the valley, where the sign flips."),
            "one_over_beta": (1 / floor_beta, "The series adds up to 1 / (1 − β), not 1 / β."),
        },
        why="The gradients agree, so they add up to g / (1 − @floor_beta). That needs no noise.",
        hint="Descent steps by ηg, and momentum by ηv. How large does v get?",
        values=locals(),
    )


@varied
def first_adam_step(pick: Picker) -> Question:
    sizes = pick(100, [20, 50, 100, 200]), pick(0.01, [0.01, 0.02, 0.05])
    g, eta = pick([1, -1], [1, -1]) * sizes, pick(0.1, [0.05, 0.1, 0.2, 0.3, 0.5])
    first_step = -eta * Adam()(g)
    return Question(
        prompt="Two weights start at $(0, 0)$, where the gradient is $@g$. Where are they after "
        r"Adam's first step, with $\eta = @eta$?",
        right=first_step,
        decimals=2,
        wrong={
            "plain_descent": (-eta * g, "That is descent's step. Adam divides by the size of g."),
            "uphill": (-first_step, "The sizes are right, but this step goes uphill."),
            "no_root": (-eta / g, "You divided by the mean square. Divide by its root."),
            "no_correction": (
                first_step * (1 - Adam.beta1) / np.sqrt(1 - Adam.beta2),
                "You used m and s as they are. Correct both for their start at 0.",
            ),
            "one_size": (
                -eta * g / np.linalg.norm(g),
                "You divided by the length of the whole gradient. Each weight has its own divisor.",
            ),
        },
        why="Each weight moves by η against its gradient's sign, however large the gradient is.",
        hint="At t = 1, the corrected means are just g and g².",
        values=locals(),
    )


turned_valley = Question(
    prompt=r"We turn the valley by 45°, and the start with it. Its shape and its $\kappa$ stay "
    "the same. Which method then needs a different number of steps?",
    right="Adam",
    choices=["descent", "momentum", "Adam", "none"],
    wrong={
        "descent_sees_axes": (
            "descent",
            "The gradient turns with the valley, so its path does.",
        ),
        "momentum_sees_axes": ("momentum", "A sum of turned gradients is the turned sum."),
        "mends_any_valley": ("none", "One of the three treats each weight on its own."),
    },
    why="Adam scales each weight, and after the turn no single weight lies along the floor.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "We move a valley sideways, without turning it, and the start with it. There is no "
        "penalty. Which method then needs a different number of steps?",
        "none",
        "Every method sees only gradients, and those are the same at every step.",
        "What does each method look at: where the weights are, or the gradients there?",
    )
)
