"""Lesson 10: your own data. No question depends on the reader's table."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, tenths, varied


@varied
def count_the_features(pick: Picker) -> Question:
    measured, marks, wards = pick(2, range(3, 9)), pick(1, range(1, 3)), pick(4, range(3, 9))
    return Question(
        prompt="Besides its label, a table of patients has @measured columns of measurements, with "
        "many missing values in @marks of them. It also gives each patient's ward, which is one of "
        "@wards and is never missing. How many features does it become?",
        right=measured + wards + marks,
        wrong={
            "one_for_each_column": (measured + 1, "A category needs a feature for each value."),
            "numbered_category": (
                measured + 1 + marks,
                "You gave the ward one feature. That would put the wards in an order.",
            ),
            "no_mark": (
                measured + wards,
                "Missing values are filled. What records where they were?",
            ),
            "marks_everything": (
                2 * measured + wards + 1,
                "Only a column that has missing values needs a feature to mark them.",
            ),
        },
        why="There are @measured measurements, @wards wards, and @marks for “is missing”.",
        hint="Count the features of each column in turn.",
        values=locals(),
    )


spot_the_leak = Question(
    prompt="Before it makes a loan, a bank wants to predict whether it will be repaid. Its table "
    'of old loans has the customer\'s `"income"`, their number of `"past loans"`, and the number '
    'of `"reminders"` sent about this loan. Which column is a leak?',
    right="reminders",
    choices=["income", "reminders", "past loans"],
    wrong={
        "useful_is_leak": ("income", "It may predict well, but the bank knows it in time."),
        "history_is_leak": ("past loans", "Those were over before this loan began."),
    },
    why="Reminders are sent only after the loan is made, and mostly when it goes unpaid.",
).or_else(
    Case(
        "Before it makes a loan, a bank wants to predict whether it will be repaid. Its table has "
        "the income one year after the loan, the number of past loans, and the reminders sent "
        "about those past loans. Which column is a leak?",
        "income",
        "It is known only a year after the bank has to decide.",
        "Which column could nobody fill in at the moment of the prediction?",
    )
)


@varied
def gap_in_a_test_row(pick: Picker) -> Question:
    a, b, c = training = np.sort(pick([3.0, 3.5, 5.5], tenths(3, 6)))
    d, e = test = np.sort(pick([4.5, 5.0], tenths(3, 6)))
    return Question(
        prompt="Three training birds weigh @a, @b and @c kg. Two test birds weigh @d and @e kg, "
        "and a third was not weighed. Which mass do we fill in for it?",
        right=b,
        decimals=2,
        wrong={
            "mean": (training.mean(), "That is a mean. We fill missing values with a median."),
            "from_test": (test.mean(), "That comes from the test rows, which teach us nothing."),
            "from_all": (np.median([*training, *test]), "That lets the test rows into the median."),
            "zero": (0, "A mass of 0 would be a very strange bird. Use a typical one."),
        },
        why="It is the median of the training rows, just as it would be for a new bird.",
        values=locals(),
    )


@varied
def balanced_by_hand(pick: Picker) -> Question:
    healthy, ill = sizes = np.array([pick(90, range(60, 400, 10)), pick(10, [10, 20, 30])])
    of_healthy, of_ill = shares = np.array([pick(90, [80, 90, 100]), pick(40, range(10, 80, 10))])
    healthy_right, ill_right = right = sizes * shares // 100
    return Question(
        prompt="A model gets @healthy_right of @healthy healthy patients right, and @ill_right of "
        "@ill ill ones. What is its balanced accuracy in per cent?",
        right=shares.mean(),
        decimals=0,
        wrong={
            "plain_accuracy": (
                100 * right.sum() / sizes.sum(),
                "That is the plain accuracy, in which the large class counts for far more.",
            ),
            "rare_class_only": (of_ill, "That is the share for the ill. Both classes count."),
            "no_mean": (shares.sum(), "You added the two shares. Average them."),
            "as_a_fraction": (shares.mean() / 100, "That is a fraction. Give it in per cent."),
        },
        why="It is the mean of @of_healthy% and @of_ill%.",
        hint="Find the share that is right in each class.",
        values=locals(),
    )


@varied
def shuffled_labels(pick: Picker) -> Question:
    K, commonest = pick(4, [3, 4, 5, 6, 7, 9, 10, 20]), pick(70, range(55, 95, 5))
    return Question(
        prompt="Suppose that a table has @K classes, and that @commonest% of its rows are in the "
        "first. If you shuffle its labels, what balanced accuracy do you expect, in per cent?",
        right=100 / K,
        decimals=0,
        wrong={
            "commonest_class": (commonest, "That is the baseline for the plain accuracy."),
            "coin_toss": (50, "That is chance for two classes."),
            "always_wrong": (0, "Even a blind guess is sometimes right."),
        },
        why="Nothing is left to learn, so it is 1/K. A study that does well here has a leak.",
        hint="Try a model that always gives one answer. What share of each class is right?",
        values=locals(),
    )
