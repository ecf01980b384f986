"""Lesson 09: real images."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied


@varied
def matching_first_loss(pick: Picker) -> Question:
    K = pick(20, range(3, 41))
    hinge, soft = K - 1, np.log(K)
    return Question(
        prompt="A friend checks the losses at $W = 0$ on other data, and the SVM loss is @hinge, "
        "as it should be. What must the softmax loss be?",
        right=soft,
        decimals=2,
        wrong={
            "counts_right_class": (np.log(hinge), "The SVM loss counts only the wrong classes."),
            "still_ten_classes": (np.log(10), "That is for ten classes. How many are there here?"),
            "base_ten": (np.log10(K), "Our logs are natural, not to base 10."),
            "no_log": (1 / K, "That is the probability. The loss is minus its log."),
            "no_minus": (-soft, "A loss is never negative: it is minus the log."),
        },
        why="With equal scores, the two losses are K − 1 and log K. So K is @K.",
        hint="All scores are 0. What does each wrong class cost? So how many classes are there?",
        values=locals(),
    )


strong_lambda_templates = Question(
    prompt=r"With a strong $\lambda$, will the templates look clearer or noisier? And will the "
    "accuracy be better or worse?",
    right="clearer, worse",
    choices=["clearer, better", "clearer, worse", "noisier, better", "noisier, worse"],
    wrong={
        "clear_is_accurate": (
            "clearer, better",
            "A template may look like a shirt. Does that help to tell a shirt from a coat?",
        ),
        "penalty_frees_weights": (
            "noisier, better",
            "Speckle is many weights that each fit a few images. A penalty charges for those.",
        ),
        "inaccurate_is_noisy": (
            "noisier, worse",
            "It does underfit. But is a model that underfits too detailed, or too simple?",
        ),
    },
    why="Small weights stay near each class's average image, which is smooth but too simple.",
    is_shown_by_lab=True,
)


@varied
def two_standard_errors(pick: Picker) -> Question:
    percent, n = pick(80, [50, 60, 70, 75, 80, 90]), pick(400, [100, 400, 625, 900, 1600, 2500])
    a = percent / 100
    variance = a * (1 - a)
    error = np.sqrt(variance / n)
    rounded = round(error, 4)
    return Question(
        prompt="A friend gets @percent% right on @n test images. How large are two standard "
        "errors, in percentage points?",
        right=100 * 2 * error,
        decimals=2,
        wrong={
            "one_error": (100 * error, "That is one standard error. Double it."),
            "as_a_fraction": (2 * error, "That is a fraction. Give it in percentage points."),
            "no_root": (100 * 2 * variance / n, "You left out the square root."),
            "no_n": (100 * 2 * np.sqrt(variance), "You did not divide by the number of images."),
        },
        why="One standard error is the root of @variance / @n, which is @rounded.",
        hint="Use a = @a in the formula, and multiply by 100 at the end.",
        values=locals(),
    )


svm_step_size = Question(
    prompt="What is the best step size with `svm_loss`, compared with softmax's?",
    right="smaller",
    choices=["larger", "the same", "smaller"],
    wrong={
        "large_loss_large_step": ("larger", "A step is η times the slope. Whose is steeper?"),
        "one_step_fits_all": (
            "the same",
            "Compare the two losses' slopes at the right class's score, when W = 0.",
        ),
    },
    why="At first the hinge's slope at the right class is K − 1 = 9, and softmax's is under 1.",
    is_shown_by_lab=True,
)

shuffled_pixels = Question(
    prompt="Shuffle the 784 columns of all the data in one fixed way, so that no person could "
    "recognise an image, and train again. What is the accuracy now?",
    right="the same",
    choices=["higher", "the same", "lower"],
    wrong={
        "sees_shapes": (
            "lower",
            "You need the pixels in order. Does a sum? The model is trained on the new order.",
        ),
        "shuffling_regularizes": ("higher", "One fixed shuffle adds no noise, and no data."),
    },
    why="The weights get shuffled in the same way, so each score is one sum in another order.",
).or_else(
    Case(
        "You train a linear classifier on images. Then you shuffle the columns of the test images "
        "alone, in one fixed way. What is the test accuracy now?",
        "lower",
        "Each weight now meets another pixel than the one that it was trained on.",
        "Does each weight still multiply the same pixel as in training?",
    )
)
