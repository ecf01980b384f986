"""Lesson 14: in scikit-learn."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied


@varied
def scaled_by_hand(pick: Picker) -> Question:
    mean, deviation = pick(14, range(11, 30)), pick(4, [2, 4, 5, 10])
    low, high, new = mean - deviation, mean + deviation, pick(8, range(1, 40))
    everything = np.array([low, high, new])
    return Question(
        prompt="A `StandardScaler` is fitted on the values @low and @high. What does `transform` "
        "make of the new value @new?",
        right=(new - mean) / deviation,
        decimals=1,
        wrong={
            "fits_on_all": (
                (new - everything.mean()) / everything.std(),
                "You let the new value into the mean and the deviation.",
            ),
            "n_minus_one": (
                (new - mean) / deviation / 2**0.5,
                "You divided by N − 1. StandardScaler divides by N.",
            ),
            "no_deviation": (new - mean, "Divide by the standard deviation too."),
            "variance": (
                (new - mean) / deviation**2,
                "You divided by the variance. Take its root.",
            ),
        },
        why="The scaler has learned the mean @mean and the deviation @deviation.",
        hint="Both training values are exactly one standard deviation from their mean.",
        values=locals(),
    )


doubled_data = Question(
    prompt="You enter every point twice, and keep the same $C$. What is the soft margin's street "
    "like now?",
    right="narrower",
    choices=["wider", "narrower", "the same"],
    wrong={
        "no_new_points": ("the same", "There are no new places. But is C Σξ still the same?"),
        "more_is_wider": ("wider", "Each point now pays twice for its slack. Is slack cheaper?"),
    },
    why="Every slack is paid twice, which is the same as doubling C.",
    is_shown_by_lab=True,
).or_else(
    Case(
        r"You enter every point twice, and keep the same $\lambda$. What is the street like now?",
        "the same",
        "λ stands beside the mean loss, and copies do not change a mean.",
        "Our objective has the mean of the losses. What do the copies do to it?",
    )
)


@varied
def default_lambda(pick: Picker) -> Question:
    N, K = pick(250, [20, 25, 40, 50, 100, 125, 200, 250, 500]), pick(3, range(3, 10))
    return Question(
        prompt=r"You fit `LogisticRegression()` with its default $C = 1$, on @N examples of @K "
        r"classes. Which $\lambda$ is that?",
        right=1 / (2 * N),
        decimals=4,
        wrong={
            "no_penalty": (0, "There is a penalty, unless you turn it off."),
            "c_is_lambda": (1, "C is not λ. Solve the formula for λ."),
            "two_classes": (1 / N, "That is the formula for two classes."),
        },
        why="λ = 1 / (2CN), so the default penalty gets weaker as the data grows.",
        hint="Solve C = 1 / (2λN) for λ.",
        values=locals(),
    )


fit_on_which_rows = Question(
    prompt="You want to scale the test rows. On which rows do you call the scaler's `fit`?",
    right="the training rows",
    choices=["the training rows", "the test rows", "all the rows"],
    wrong={
        "own_scale": (
            "the test rows",
            "Then one value would mean two things. And for one new row?",
        ),
        "scaling_is_free": ("all the rows", "Then the test rows would help to build the model."),
    },
    why="The scaler is part of the model, so it learns from what the model learns from.",
).or_else(
    Case(
        "The scaler is fitted already. On which rows do you call its `transform`?",
        "all the rows",
        "Every row must be put on the one scale that the model knows.",
        "Which rows will the model see? Does transform learn anything from them?",
    )
)
