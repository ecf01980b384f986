"""Lesson 07: the soft margin."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied


@varied
def slack_by_hand(pick: Picker) -> Question:
    w1, w2 = w = np.array(pick((3, 4), [(3, 4), (4, 3), (6, 8), (8, 6)]))
    offset, point = pick(5, range(1, 10)), pick([1, 1], range(-2, 4))
    f = w @ point - offset
    pick.require(f > 0)
    slack = 1 + f
    return Question(
        prompt="Let $f(x) = @{w1}x_1 + @{w2}x_2 - @offset$. How much slack does a point of class "
        "$-1$ at $@point$ need?",
        right=slack,
        decimals=1,
        wrong={
            "ignores_label": (max(0, 1 - f), "You took f(x) for the confidence. Multiply by y."),
            "to_the_boundary": (f, "That only reaches the boundary. The kerb is further on."),
            "as_distance": (
                slack / np.linalg.norm(w),
                "That is the distance to the kerb. Slack is measured in score: leave ‖w‖ out.",
            ),
            "uses_distance": (
                1 + f / np.linalg.norm(w),
                "You divided f(x) by ‖w‖. The constraint is on y f(x) itself.",
            ),
        },
        why="The confidence is −@f, and it must be made up to 1.",
        hint="Find the confidence y f(x). How far is it below 1?",
        values=locals(),
    )


larger_c = Question(
    prompt='Does a larger $C$ mean `"more"` regularization, `"the same"`, or `"less"`?',
    right="less",
    choices=["more", "the same", "less"],
    wrong={
        "c_is_like_lambda": ("more", "λ multiplies the penalty. Which term does C multiply?"),
        "c_only_rescales": (
            "the same",
            "C multiplies only one of the two terms, so it shifts the balance between them.",
        ),
    },
    why="C is the price of slack, so a large C accepts large weights in order to fit the data.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "You divide a soft margin's $C$ by ten. How much regularization is there now?",
        "more",
        "Slack is cheaper, so the solver accepts more of it in return for smaller weights.",
        "λ multiplies the penalty. Which term does C multiply?",
    ),
    Case(
        "You enter every point twice, and halve $C$. How much regularization is there now?",
        "the same",
        "The sum of the slacks doubles and its price halves, so the objective is unchanged.",
        "Write the objective before and after. What happens to C Σξ?",
    ),
)


@varied
def c_from_lambda(pick: Picker) -> Question:
    N = pick(200, [20, 40, 50, 80, 100, 200, 250, 400, 500])
    lam = pick(0.001, [0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01])
    product = lam * N
    return Question(
        prompt=r"You trained on @N points with $\lambda = @lam$. Which $C$ gives the same line?",
        right=1 / (lam * N),
        decimals=1,
        wrong={
            "no_n": (1 / lam, "You left out N. C multiplies a sum, and λ stands beside a mean."),
            "upside_down": (lam * N, "That is upside down: a small λ is a large C."),
            "n_on_top": (N / lam, "N belongs under the line, with λ."),
            "extra_half": (
                1 / (2 * lam * N),
                "With two rows, the penalty is already ½‖w‖². No factor of 2 is left over.",
            ),
        },
        why="λN = @product, and C is one over that.",
        values=locals(),
    )


deeper_stray_point = Question(
    prompt="One stray ▲ lies on the side of the ●s. You drag it far to the left, deep among "
    "them. What is the street like now?",
    right="wider",
    choices=["wider", "narrower", "the same"],
    wrong={
        "alpha_follows_slack": (
            "narrower",
            "It cannot push harder: its α is at the cap. Does its term add to w, or oppose it?",
        ),
        "only_alpha_counts": ("the same", "Its α stays at C. But its term in w holds x too."),
    },
    why="Its α stays at C while its x moves against w. So w shrinks, and 1/‖w‖ grows.",
    hint="w points towards the ▲s. Which way does the stray point's x move?",
    is_shown_by_lab=True,
)


@varied
def bias_by_hand(pick: Picker) -> Question:
    # The kerbs are 4 apart, so w = 0.5. A point of each class lies past the boundary.
    left, shift = pick(1, range(-6, 9)), pick(2.5, [0.5, 1, 1.5, 2, 2.5])
    x0, x1, x2, x3, x4 = x = left + np.array([0, shift, shift + 1, 4, pick(7, range(5, 10))])
    y = np.array([-1, -1, 1, 1, 1])
    biases = y - 0.5 * x  # the b that would put each point on its kerb
    return Question(
        prompt="With one feature and $C = 0.3$, the solver finds these multipliers, which give "
        "$w = 0.5$. What is $b$?\n\n"
        "| $x$ | @x0 | @x1 | @x2 | @x3 | @x4 |\n| --- | --- | --- | --- | --- | --- |\n"
        "| $y$ | −1 | −1 | +1 | +1 | +1 |\n| $\\alpha$ | 0.05 | 0.3 | 0.3 | 0.05 | 0 |",
        right=biases[0],
        decimals=2,
        wrong={
            "capped_negative": (biases[1], "The point at @x1 has α = C. It is past its kerb."),
            "capped_positive": (biases[2], "The point at @x2 has α = C. It is past its kerb."),
            "outside": (biases[4], "The point at @x4 has α = 0. It need not be on a kerb."),
            "every_support_vector": (
                biases[:4].mean(),
                "You used every support vector. Those with α = C are past their kerbs.",
            ),
            "wrong_sign": (-biases[0], "The sign is wrong. Solve w x + b = y for b."),
            "ignores_label": (1 - 0.5 * x0, "On the kerb of class −1, f is not +1."),
        },
        why="Only the points at @x0 and @x3 have 0 < α < C, and both give this b.",
        hint="Which points must lie exactly on a kerb? What is f there?",
        values=locals(),
    )
