"""Lesson 00: the numpy warm-up."""

import numpy as np

from helpers.exercises.question import Picker, Question, varied

T0 = [[3, 5, 1], [2, 8, 4], [7, 0, 6]]
rows = np.arange(3)


@varied
def shape_of_scores(pick: Picker) -> Question:
    N, D, K = pick([5, 4, 3], range(2, 10))
    return Question(
        prompt="`X` holds @N examples with @D features each, so its shape is (@N, @D). "
        "`W` has the shape (@K, @D). What is the shape of `X @ W.T`?",
        right=(N, K),
        wrong={
            "transposed": ((K, N), "That is the shape of W @ X.T. The rows come from the left."),
            "keeps_features": ((N, D), "That is the shape of X. The product sums over features."),
            "keeps_the_middle": ((D, D), "The two sizes that meet are the ones that disappear."),
        },
        why="There is a row for each example, and a column for each class.",
        hint="Write the shapes of X and W.T side by side. Which two sizes meet in the middle?",
        values=locals(),
    )


@varied
def sum_along_an_axis(pick: Picker) -> Question:
    T = pick(T0, range(10))
    return Question(
        prompt="Let `T = np.array(@T)`. What is `T.sum(axis=1)`?",
        right=T.sum(axis=1),
        wrong={
            "other_axis": (T.sum(axis=0), "You added down the columns. That is axis=0."),
            "no_axis": (T.sum(), "That is T.sum(), with no axis."),
        },
        why="axis=1 adds along each row, and so leaves one number for each example.",
        hint="The axis that you name disappears. Axis 1 counts the columns.",
        values={"T": T.tolist()},
    )


@varied
def subtract_a_column(pick: Picker) -> Question:
    T, v = pick(T0, range(10)), pick([1, 2, 3], range(1, 6))
    return Question(
        prompt="Let `T = np.array(@T)` and `v = np.array(@v)`. "
        "What is the first row of `T - v[:, None]`?",
        right=(T - v[:, None])[0],
        wrong={
            "as_a_row": ((T - v)[0], "That is T - v, where v is a row. [:, None] stands it up."),
            "first_column": ((T - v[:, None])[:, 0], "That is the first column of the result."),
        },
        why="A column gives each row one number, which is taken from all of that row's entries.",
        hint="Write v as a column beside T. Which of its numbers is beside the first row?",
        values={"T": T.tolist(), "v": v.tolist()},
    )


@varied
def one_from_each_row(pick: Picker) -> Question:
    T, y = pick(T0, range(10)), pick([2, 0, 1], range(3))
    return Question(
        prompt="Let `T = np.array(@T)` and `y = np.array(@y)`. What is `T[np.arange(3), y]`?",
        right=T[rows, y],
        wrong={
            "swapped": (T[y, rows], "You used y for the rows. The first list gives the rows."),
            "first_row_only": (T[0, y], "Those all come from row 0. Take one from each row."),
            "counts_from_one": (T[rows, y - 1], "Columns are counted from 0, not from 1."),
        },
        why="They are T[0, @y0], T[1, @y1] and T[2, @y2]: each example's right score.",
        hint="Pair the two lists, entry by entry. Each pair is a row and a column.",
        values={"T": T.tolist(), "y": y.tolist(), "y0": y[0], "y1": y[1], "y2": y[2]},
    )
