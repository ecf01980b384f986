"""The one shape that every data set in the course takes."""

import html
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from helpers import checks, locale
from helpers.checks import Array
from helpers.datasets import splits
from helpers.locale import OurNames, phrase, say, say_names

IS_MISSING = phrase("{column} is missing")  # the feature that marks a column's gaps


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """Features X (N, D) and labels y (N,) from 0 to K−1, with their names."""

    X: Array
    y: Array
    feature_names: list[str]
    class_names: list[str]
    name: str = "data"
    notes: tuple[str, ...] = ()  # what was done to the source, a sentence each
    columns: list[str] = field(default_factory=list)  # the table's column behind each feature
    unused: tuple[str, ...] = ()  # and its columns that gave none
    gaps: Array | None = None  # (N, D): true where X holds a filling, and no measurement
    groups: Array | None = None  # (N,): rows with the same number never part in a split

    def __post_init__(self) -> None:
        # After `replace(data, X=...)` with other rows or features, these describe nothing.
        if len(self.columns) != len(self.feature_names):
            object.__setattr__(self, "columns", self.feature_names)
        if self.gaps is not None and self.gaps.shape != np.shape(self.X):
            object.__setattr__(self, "gaps", None)
        if self.groups is not None and len(self.groups) != len(self.y):
            object.__setattr__(self, "groups", None)

    @property
    def signs(self) -> Array:
        """The labels of a two-class set as −1 and +1."""
        if len(self.class_names) != 2:
            raise ValueError(
                say(
                    "Labels ±1 need two classes, but the data has {names}. Choose two with "
                    "with_classes(first, second).",
                    names=say_names(self.class_names),
                )
            )
        return 2 * self.y - 1

    def with_features(self, *features: str | int) -> "Dataset":
        """Keep these features, each given by name or position. A category's name means all its."""
        wanted: list[str | int] = []
        for item in features:
            is_category = item in self.columns and item not in self.feature_names
            wanted += self._features_from(item) if is_category else [item]
        kept = _positions("features", wanted, self.feature_names)
        return replace(
            self,
            X=self.X[:, kept],
            feature_names=_picked(self.feature_names, kept),
            columns=[self.columns[d] for d in kept],
            unused=tuple(dict.fromkeys([*self.unused, *self.columns])),
            gaps=None if self.gaps is None else self.gaps[:, kept],
            notes=(),
        )

    def without_features(self, *features: str | int) -> "Dataset":
        """Drop these features, or all that came from a column of that name."""
        gone = {name for item in features for name in self._features_from(item)}
        for item in features:
            if item not in (*self.columns, *self.unused):
                gone.add(self.feature_names[_positions("features", [item], self.feature_names)[0]])
        if gone >= set(self.feature_names):
            raise ValueError(say("That would leave out every feature. Keep at least one."))
        return self.with_features(*(name for name in self.feature_names if name not in gone))

    def _features_from(self, column: str | int) -> list[str]:
        return [f for f, its in zip(self.feature_names, self.columns, strict=True) if its == column]

    def with_classes(self, *classes: str | int) -> "Dataset":
        """Keep these classes, each given by name or position, and number them in this order."""
        kept = _positions("classes", classes, self.class_names)
        new_label = np.full(len(self.class_names), -1)
        new_label[kept] = range(len(kept))
        part = self.with_rows(new_label[self.y] >= 0)
        return replace(part, y=new_label[part.y], class_names=_picked(self.class_names, kept))

    def with_rows(self, rows: Array) -> "Dataset":
        gaps, groups = (None if a is None else a[rows] for a in (self.gaps, self.groups))
        return replace(self, X=self.X[rows], y=self.y[rows], gaps=gaps, groups=groups, notes=())

    def split(self, fraction: float, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """Return (the rest, a random `fraction` of each class).

        Copies of a row stay together, and a class with one example stays in the rest.
        """
        if not 0 < checks.number("fraction", fraction) < 1:
            raise ValueError(
                say("fraction must lie between 0 and 1, but is {fraction}.", fraction=fraction)
            )
        groups = self._groups()
        return self._parts(splits.held_out(self.y, groups, fraction, seed), groups)

    def folds(self, k: int = 5, seed: int = 0) -> list[tuple["Dataset", "Dataset"]]:
        """k splits into (training, validation), which hold out each row once."""
        k, groups = checks.count("k", k, least=2), self._groups()
        return [self._parts(rows, groups) for rows in splits.folds(self.y, groups, k, seed)]

    def _groups(self) -> Array:
        copies = splits.copies(self.X, self.y, self.columns)
        if self.groups is None:
            return copies
        # One very common row, such as all zeros, can chain nearly all the groups into one.
        both = splits.joined(self.groups, copies)
        return (
            both if splits.are_enough(both) or not splits.are_enough(self.groups) else self.groups
        )

    def _parts(self, held_out: Array, groups: Array) -> tuple["Dataset", "Dataset"]:
        rest, part = map(replace(self, groups=groups).with_rows, (~held_out, held_out))
        return rest._filled(like=rest), part._filled(like=rest)

    def standardised(self, like: "Dataset | None" = None) -> "Dataset":
        """Shift and scale each feature so that in `like` (or here) it has mean 0 and spread 1.

        The gaps are filled from `like` too, and the features come in its order.
        """
        like = like or self
        part, reference = self._matched(like)._filled(like), like._filled(like).X
        # A constant feature's std can be rounding noise and not 0, so test the range.
        spread = np.where(np.ptp(reference, axis=0) > 0, reference.std(axis=0), 1)
        return replace(part, X=(part.X - reference.mean(axis=0)) / spread)

    def _filled(self, like: "Dataset") -> "Dataset":
        """Put in each gap the median of what was measured in `like`."""
        if self.gaps is None:
            return self
        X = self.X.copy()
        for d in np.flatnonzero(self.gaps.any(axis=0)):
            measured = like.X[:, d] if like.gaps is None else like.X[~like.gaps[:, d], d]
            X[self.gaps[:, d], d] = np.median(measured) if len(measured) else 0
        return replace(self, X=X)

    def _matched(self, like: "Dataset") -> "Dataset":
        """This data with the features of `like`. A category that it never shows is all 0."""
        if self.feature_names == like.feature_names:
            return self
        ours, theirs = ({*data.feature_names} & {*data.columns} for data in (self, like))
        if differences := ({*self.columns} ^ {*like.columns}) | (ours ^ theirs):
            raise ValueError(
                say(
                    "like must have the same features, but only one of the two has {names}. "
                    "Choose the same in both, with with_features.",
                    names=_listed(sorted(differences)),
                )
            )
        position = {name: d for d, name in enumerate(self.feature_names)}
        order = [position.get(name, -1) for name in like.feature_names]
        spare = [(0, 0), (0, 1)]  # a last column of zeros
        X = np.pad(self.X, spare)[:, order]
        gaps = None if self.gaps is None else np.pad(self.gaps, spare)[:, order]
        return replace(self, X=X, gaps=gaps, feature_names=like.feature_names, columns=like.columns)

    def _summary(self) -> list[str]:
        sizes = np.bincount(self.y, minlength=len(self.class_names))
        features, names = say_features(self.feature_names), say_names(self.class_names)
        classes = [f"{name} ({size:,})" for name, size in zip(names, sizes, strict=True)]
        [title] = say_names(OurNames([self.name])) if names != self.class_names else [self.name]
        return [
            say("{name}: {count:,} examples", name=title, count=len(self.y)),
            say("Features ({count:,}): {names}", count=len(features), names=_listed(features)),
            say("Classes ({count:,}): {names}", count=len(classes), names=_listed(classes)),
            *self.notes,
        ]

    def __repr__(self) -> str:
        return "\n".join(self._summary())

    def _repr_html_(self) -> str:
        title, *lines = (as_html(line) for line in self._summary())
        return f"<b>{title}</b><ul>{''.join(f'<li>{line}</li>' for line in lines)}</ul>"


def say_features(names: list[str]) -> list[str]:
    """The features as they are shown. Code uses the English."""
    end = IS_MISSING.format(column="")
    return [
        say(IS_MISSING, column=name.removesuffix(end)) if name.endswith(end) else name
        for name in say_names(names)
    ]


def as_html(text: str) -> str:
    """Show text as it is: no tags, and no maths, as MathJax pairs no $ across elements."""
    return html.escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def _picked(names: list[str], positions: list[int]) -> list[str]:
    picked = [names[k] for k in positions]
    return OurNames(picked) if isinstance(names, OurNames) else picked


def _listed(names: Sequence[str]) -> str:
    """All the names, since the reader chooses from them, unless there are pages of them."""
    return ", ".join(names if len(names) <= 200 else [*names[:20], "…", names[-1]])


def _positions(argument: str, wanted: Sequence[str | int], names: list[str]) -> list[int]:
    positions = []
    for item in wanted:
        if item in names:
            positions.append(names.index(str(item)))
        elif isinstance(item, int | np.integer) and 0 <= item < len(names):
            if str(item) in names and names[item] != str(item):
                raise ValueError(
                    say(
                        "In {argument}, {item} could be the name '{item}' or the position of "
                        "{name!r}. Give the name, in quotes.",
                        argument=argument,
                        item=item,
                        name=names[item],
                    )
                )
            positions.append(int(item))
        elif not str(item).isascii() and str(item) in (translated := _translated(names)):
            positions.append(translated[str(item)])  # a slip in English fetches no catalogue
        else:
            shown = [*dict.fromkeys([*say_features(names), *names])]
            raise ValueError(
                say(
                    "{argument} names {item!r}, but the data has: {names}.",
                    argument=argument,
                    item=item,
                    names=_listed(shown),
                )
            )
    if not positions or len(set(positions)) < len(positions):
        raise ValueError(
            say(
                "{argument} must name different {argument}, but is {wanted}.",
                argument=argument,
                wanted=list(wanted),
            )
        )
    return positions


def _translated(names: list[str]) -> dict[str, int]:
    """The position of each name as a figure may show it, in any language."""
    positions: dict[str, int] = {}
    for code in locale.LANGUAGES:
        with locale.speaking(code):
            positions |= {name: k for k, name in enumerate(say_features(names))}
    return positions
