"""Lesson 13: rare classes and thresholds."""

import numpy as np

from helpers.exercises.question import Case, Picker, Question, varied
from helpers.thresholds import auc


@varied
def precision_by_hand(pick: Picker) -> Question:
    TP, raised = pick(15, range(6, 20)), pick(20, [20, 25, 40, 50])
    frauds = pick(50, [20, 25, 40, 50])
    precision, recall = TP / raised, TP / frauds
    return Question(
        prompt="Of 1,000 payments, @frauds are fraud. A model raises @raised alarms, and @TP of "
        "them are fraud. What are its precision and its recall?",
        right=(precision, recall),
        decimals=2,
        wrong={
            "swapped": ((recall, precision), "You swapped them. Precision is about the alarms."),
            "mistakes": ((1 - precision, 1 - recall), "Those are the shares that are wrong."),
            "per_cent": ((100 * precision, 100 * recall), "Give them as shares, from 0 to 1."),
        },
        why="The precision is @TP / @raised, and the recall is @TP / @frauds.",
        hint="Both have the true positives on top. One divides by the alarms, one by the frauds.",
        values=locals(),
    )


@varied
def auc_by_hand(pick: Picker) -> Question:
    positives, negatives = pick([8, 4], range(1, 10)), pick([6, 4, 3, 1, 1], range(1, 8))
    leads = positives[:, None] - negatives
    in_order, tied = (leads > 0).sum(), (leads == 0).sum()
    area = auc([*positives, *negatives], [1] * 2 + [0] * 5)
    return Question(
        prompt="Two positives have the scores $@positives$, and five negatives have $@negatives$. "
        "What is the AUC?",
        right=area,
        decimals=2,
        wrong={
            "ties_lose": (in_order / 10, "A tied pair counts half."),
            "ties_win": ((in_order + tied) / 10, "A tied pair counts only half."),
            "wrong_way": (1 - area, "Count the pairs in which the positive is the higher."),
        },
        why="Of the 10 pairs, @in_order are in the right order, and the number of ties is @tied.",
        hint="Compare each positive with each negative.",
        values=locals(),
    )


rarer_positives = Question(
    prompt="Fraud becomes rare, 2% in place of 50%, but looks the same as before. We set the "
    "threshold for a recall of 90% each time. Which falls a lot?",
    right="the precision",
    choices=["the AUC", "the precision", "both", "neither"],
    wrong={
        "auc_sees_sizes": (
            "the AUC",
            "Take one fraud and one honest payment. Has anything changed?",
        ),
        "all_gets_harder": ("both", "One of the two compares a random pair, one of each class."),
        "same_model": ("neither", "There are now far more honest payments to raise false alarms."),
    },
    why="The same share of a far larger class raises false alarms, but a pair is as easy to order.",
    is_shown_by_lab=True,
).or_else(
    Case(
        "You add 5 to every score, and 5 to the threshold. Which falls a lot?",
        "neither",
        "The order is the same, and so is every decision.",
        "Does any example cross the threshold, or pass another example?",
    )
)


@varied
def true_alarms(pick: Picker) -> Question:
    ill, recall = pick(100, [100, 200, 500]), pick(90, [80, 90, 95])
    rate = pick(5, [2, 3, 4, 5, 10, 20])
    TP, FP = ill * recall / 100, (10_000 - ill) * rate / 100
    return Question(
        prompt="Of 10,000 people, @ill are ill. A test has a recall of @recall%, and a "
        "false-positive rate of @rate%. What is its precision, in per cent?",
        right=100 * TP / (TP + FP),
        decimals=0,
        wrong={
            "recall": (recall, "That is the share of the ill who are found, not of the alarms."),
            "share": (TP / (TP + FP), "Give it in per cent, and not as a share."),
            "no_base_rate": (100 - rate, "That is the share of the healthy who raise no alarm."),
            "false_alarms": (100 * FP / (TP + FP), "That is the share of alarms that are false."),
        },
        why="There are @TP true alarms, and @FP false ones.",
        hint="Count the true alarms among the ill, and the false alarms among the healthy.",
        values=locals(),
    )


@varied
def threshold_from_costs(pick: Picker) -> Question:
    alarm, c = pick(5, [2, 5, 10, 20]), pick(4, [1.5, 3, 4, 7, 9])
    miss = alarm * c
    return Question(
        prompt="A false alarm costs @alarm euros, and a miss costs @miss. Above what probability "
        "of fraud should we raise an alarm?",
        right=1 / (1 + c),
        decimals=2,
        wrong={
            "always_half": (0.5, "That is right only if both mistakes cost the same."),
            "wrong_way": (c / (1 + c), "A costly miss should make us quicker to raise an alarm."),
            "odds": (1 / c, "That is the threshold for the odds, p / (1 − p)."),
            "miss_as_c": (1 / (1 + miss), "c counts false alarms. Divide by the cost of one."),
            "score": (-np.log(c), "That is the threshold for the score f. Give the probability."),
        },
        why="A miss costs c = @c false alarms, and the threshold is 1 / (1 + c).",
        hint="First find c: how many false alarms cost as much as one miss?",
        values=locals(),
    )
