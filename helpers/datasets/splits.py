"""Share out rows so that every part gets some of each class, and no row's copy is in another."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np

from helpers.checks import Array
from helpers.locale import say


def copies(X: Array, y: Array, columns: Sequence[str]) -> Array:
    """For each row, the index of its first copy. `columns` says where each feature came from.

    With a few yes-or-no features, different examples must often look alike, and a new one will
    look like an old one too. Such rows are no copies, and each keeps its own index. So does every
    row if the copies are too few to flatter a result.
    """
    too_few = len(y) / 50
    # Copies agree in any mix of their features, so this glance clears most tables.
    mix = np.sort(sum(x * np.sqrt(d + 2) for d, x in enumerate(X.T[:20])))
    if np.count_nonzero(mix[1:] == mix[:-1]) <= too_few:
        return np.arange(len(y))
    first = _first_alike(X, y)
    repeats = len(y) - len(np.unique(first))
    if repeats > too_few:
        rng, shuffled, names = np.random.default_rng(0), X.copy(), np.array(columns)
        for column in dict.fromkeys(columns):
            shuffled[:, names == column] = rng.permutation(X[:, names == column])
        if repeats > 2 * (len(y) - len(np.unique(_first_alike(shuffled, y)))):
            return first
    return np.arange(len(y))


def _first_alike(X: Array, y: Array) -> Array:
    seen: dict[int, int] = {}
    rows = zip(map(np.ndarray.tobytes, X), y.tolist(), strict=True)
    return np.array([seen.setdefault(hash(row), k) for k, row in enumerate(rows)])


def joined(first: Array, second: Array) -> Array:
    """Groups in which rows are together if they are so in either of these, or through others."""
    groups = np.arange(len(first))  # each row points to an earlier one of its group, or to itself
    while True:
        before = groups.copy()
        for codes in (first, second):
            _, starts, own = np.unique(codes, return_index=True, return_inverse=True)
            ours, theirs = groups.copy(), groups[starts[own]]
            np.minimum.at(groups, np.maximum(ours, theirs), np.minimum(ours, theirs))
            while (groups != groups[groups]).any():
                groups = groups[groups]
        if (groups == before).all():
            return groups


def are_enough(groups: Array) -> bool:
    """Can these groups fill a test part and five folds?"""
    sizes = np.unique(groups, return_counts=True)[1]
    return bool(len(sizes) > 6 and sizes.max() <= len(groups) / 2)


def held_out(y: Array, groups: Array, fraction: float, seed: int) -> Array:
    """Mark about `fraction` of each class's rows: at least one group, and never all."""
    chosen = []
    for sizes in _shuffled_by_class(y, groups, seed):
        room, left = round(fraction * sum(sizes.values())), dict(sizes)
        for group, size in sizes.items():
            if size <= room and len(left) > 1:
                room -= left.pop(group)
        smallest = min(left, key=left.__getitem__)
        if len(left) > 1 and (len(left) == len(sizes) or left[smallest] < 2 * room):
            del left[smallest]
        chosen += [group for group in sizes if group not in left]
    return _rows_of(chosen, y, groups)


def folds(y: Array, groups: Array, k: int, seed: int) -> list[Array]:
    """Deal out each class's groups, largest first, to the hand with fewest rows. Mark each hand."""
    hands: list[list[int]] = [[] for _ in range(k)]
    turns = [(0, 0, hand) for hand in range(k)]  # its rows of this class, and of all classes
    for sizes in _shuffled_by_class(y, groups, seed):
        turns = sorted((0, total, hand) for _, total, hand in turns)
        for group in sorted(sizes, key=sizes.__getitem__, reverse=True):
            own, total, hand = turns[0]
            hands[hand].append(group)
            heapq.heapreplace(turns, (own + sizes[group], total + sizes[group], hand))
    return [_rows_of(hand, y, groups) for hand in hands]


def _shuffled_by_class(y: Array, groups: Array, seed: int) -> Iterator[dict[int, int]]:
    """Each class's groups, with their sizes. One with several classes counts for the rarest."""
    by_rarity = np.argsort(np.bincount(y)[y], kind="stable")
    _, firsts, counts = np.unique(groups[by_rarity], return_index=True, return_counts=True)
    sizes = np.zeros(len(y), int)
    sizes[by_rarity[firsts]] = counts
    order = np.random.default_rng(seed).permutation(len(y))
    order = order[sizes[order] > 0]
    for label in np.unique(y[order]):
        rows = order[y[order] == label]
        yield dict(zip(groups[rows].tolist(), sizes[rows].tolist(), strict=True))


def _rows_of(chosen: list[int], y: Array, groups: Array) -> Array:
    """The rows of the chosen groups, less those that would leave a class nothing to learn from."""
    rows = np.isin(groups, chosen)
    rows &= ~np.isin(groups, groups[~np.isin(y, y[~rows])])
    if not rows.any():
        raise ValueError(
            say(
                "There are too few different examples, or groups of them, to hold any out: every "
                "class needs its own for training. Collect more rows."
            )
        )
    return rows
