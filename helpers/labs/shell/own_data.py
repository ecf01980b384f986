"""Bring any data set into a lab that shows two features."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from helpers import checks
from helpers.datasets import Dataset
from helpers.labs.shell.controls import MOST_POINTS, Choice, Settings
from helpers.locale import phrase, say

Names = Sequence[str | int] | None
SAMPLE, FEWEST = 400, 20  # of a large set: about so many examples in all, and of each class
NOT_A_DATA_SET = phrase(
    "data must be a data set, as penguins() and load_table(...) give, but is {value!r:.60}."
)


@dataclass(frozen=True)
class Source:
    """The points that a lab shows: its own, or two standardised features of the reader's."""

    data: Dataset
    theirs: Dataset | None = None  # as the reader passed it
    choice: str = ""  # the code for the features and classes that were taken
    note: str = ""

    def presets(self, presets: Mapping[str, Settings]) -> Mapping[str, Settings]:
        """A preset's name is a promise about the lab's own data, so the reader's gets none."""
        return {} if self.theirs else presets

    def menu(self, named: Mapping[str, Dataset]) -> Choice:
        """The setting `data`, for a lab with several sets. It opens on this one."""
        if self.theirs:
            return Choice("data", "", "yours", {"yours": self.data})
        return Choice("data", "data", next(iter(named)), named)

    def options(self) -> dict[str, Any]:
        """What a Lab needs to say where its points came from."""
        if not self.theirs:
            return {}
        return {"given": lambda: f"data={name_of(self.theirs)}, {self.choice}", "note": self.note}


def source(
    usual: Dataset, data: Any, features: Names, classes: Names, most: int = 2, whole: bool = False
) -> Source:
    """`usual`, unless the reader brought data. A lab has room for `most` classes.

    It gets a sample of a large set, unless it asks for the `whole`.
    """
    if data is None and features is None and classes is None:
        return Source(usual)
    if not isinstance(data, Dataset):
        raise ValueError(say(NOT_A_DATA_SET, value=data))
    checks.training_set(data.X, data.y)
    features = data.feature_names if features is None else features
    if isinstance(features, str | int) or len(data.with_features(*features).feature_names) != 2:
        some = ", ".join(map(repr, data.feature_names[:8]))
        problem = phrase("features must name two of the data's features, such as: {some}.")
        raise ValueError(say(problem, some=some))
    classes = data.class_names[:most] if classes is None else classes
    if isinstance(classes, str | int) or not 2 <= len(classes) <= most:
        raise ValueError(say("classes must name at least 2 and at most {most} classes.", most=most))

    part = data.with_features(*features).with_classes(*classes)
    notes = [say("Both features are standardised.")]
    if len(classes) < len(data.class_names):
        note = phrase("These are {count} of {total} classes: choose with classes=.")
        notes.append(say(note, count=len(classes), total=len(data.class_names)))
    if len(part.y) > MOST_POINTS and not whole:
        part, total = sample(part, SAMPLE), len(part.y)
        note = phrase("This is a random {count} of {total:,} examples, with some of every class.")
        notes.append(say(note, count=len(part.y), total=total))
    choice = f"features={tuple(part.feature_names)}, classes={tuple(part.class_names)}"
    X = replace(part, X=part.X.astype(float)).standardised().X
    return Source(
        Dataset(X, part.y, part.feature_names, part.class_names), data, choice, " ".join(notes)
    )


def sample(data: Dataset, size: int) -> Dataset:
    order = np.random.default_rng(0).permutation(len(data.y))
    by_class = [order[data.y[order] == k] for k in range(len(data.class_names))]
    fewest = min(FEWEST, (MOST_POINTS - SAMPLE) // len(by_class))
    rows = [its[: max(fewest, round(size * len(its) / len(order)))] for its in by_class]
    return data.with_rows(np.sort(np.concatenate(rows)))


def name_of(value: object, otherwise: str = "<your data>") -> str:
    """The notebook's variable that holds `value`, or else something that plainly is no code."""
    variables = vars(sys.modules["__main__"]).items()
    return next((name for name, held in variables if held is value and name[0] != "_"), otherwise)
