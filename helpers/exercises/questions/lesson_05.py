"""Lesson 05: gradient descent and SGD."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied

noisy_path_rests = Question(
    prompt="With batches of two examples and a constant step size, will the path come to rest at "
    "the lowest point?",
    right="no",
    choices=["yes", "no"],
    wrong={
        "batch_gradient_vanishes": (
            "yes",
            "At the lowest point the mean gradient is zero. Is that of two examples?",
        )
    },
    why="Each batch still pulls its own way, and a constant step size never calms that.",
    hint="Start at the lowest point, and take one step with two random examples.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "Every step uses all the data, on a softmax objective with a penalty. With a small, "
        "constant step size, will the weights come to rest at the lowest point?",
        "yes",
        "The exact gradient shrinks to zero there, so the steps shorten by themselves.",
        "What is the gradient on all the data, at the lowest point?",
    )
)

noisier_curve = Question(
    prompt="Which curve gets noisier when the batch size drops to 1?",
    right="both",
    choices=["one batch", "all data", "both"],
    wrong={
        "noise_only_in_measuring": (
            "one batch",
            "That one does. But the noisy gradient also moves the weights.",
        ),
        "noise_only_in_weights": (
            "all data",
            "That one does. But do single examples all have the same loss?",
        ),
    },
    why="Single examples differ in their losses, and their gradients also shake the weights.",
    hint="A batch is used to measure a loss, and also to take a step.",
    is_shown_by_lab=True,
)

strong_lambda = Question(
    prompt=r'Does a strong $\lambda$ make the final loss `"higher"` or `"lower"`?',
    right="higher",
    choices=["higher", "lower"],
    wrong={
        "penalty_lowers_the_loss": (
            "lower",
            "A penalty can help on new data. But this curve is the training objective.",
        )
    },
    why="A larger λ raises the objective at every W but zero, so its lowest value rises too.",
    hint="Hold W still, and raise λ. What happens to the objective?",
    is_shown_by_lab=True,
).or_else(
    Case(
        r"You divide $\lambda$ by ten, and train to the lowest point again. Is the objective there "
        "higher or lower than before?",
        "lower",
        "A smaller λ lowers the objective at every W but zero, so its lowest value falls too.",
        "Hold W still, and change λ. What happens to the objective?",
    )
)


@varied
def exploding_step(pick: Picker) -> Question:
    lam = pick(0.1, [0.001, 0.002, 0.004, 0.005, 0.01, 0.02, 0.025, 0.04, 0.05, 0.1, 0.125, 0.2])
    pull = 2 * lam  # a step multiplies W by 1 − η × pull
    return Question(
        prompt=r"With the L2 penalty and $\lambda = @lam$, above what step size does the loss "
        "grow without limit?",
        right=2 / pull,
        decimals=0,
        wrong={
            "one_jump": (
                1 / pull,
                "That takes W straight to 0. A longer step can still shrink it.",
            ),
            "no_two": (2 / lam, "The gradient of λW² has a factor of 2."),
            "no_lambda": (2 * lam / pull, "That is the limit for w². Here it is multiplied by λ."),
        },
        why="There the penalty's factor 1 − 2ηλ reaches −1.",
        hint="By what does the penalty's part of a step multiply W? When is that below −1?",
        is_shown_by_lab=True,
        values=locals(),
    )


@varied
def noise_for_the_work(pick: Picker) -> Question:
    old, gain = pick(25, [4, 8, 10, 16, 20, 25, 32, 50]), pick(4, [4, 5, 8, 10, 20])
    work = gain**2
    new = old * work
    return Question(
        prompt="You raise the batch size from @old to @new. How many times smaller is the noise "
        "of each step's gradient?",
        right=gain,
        wrong={
            "noise_falls_with_work": (work, "That is the variance. The noise is its square root."),
            "root_of_the_batch": (np.sqrt(new), "That compares with a batch of one example."),
            "upside_down": (1 / gain, "That is new noise ÷ old. Give old noise ÷ new."),
            "squared": (work**2, "You squared the ratio, where a root is needed."),
        },
        why="@work times the work buys only √@work times less noise, and still only one step.",
        hint="How many times larger is the batch? The noise falls as 1/√B.",
        values=locals(),
    )
