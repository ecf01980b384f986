from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from sklearn.preprocessing import StandardScaler

from helpers.datasets import Dataset, penguins, splits


def test_choosing_features_and_classes_keeps_rows_together():
    birds = penguins()
    pair = birds.with_classes("Gentoo", 0).with_features(3, "bill depth (mm)")
    assert pair.class_names == ["Gentoo", "Adelie"]
    assert (pair.X[pair.signs == -1] == birds.X[birds.y == 2][:, [3, 1]]).all()
    with pytest.raises(ValueError, match="features names 'wing'.*bill length"):
        birds.with_features("wing")
    with pytest.raises(ValueError, match="need two classes"):
        _ = birds.signs


def test_leaving_out_a_misspelt_feature_is_an_error():
    assert penguins().without_features("body mass (g)", 0).X.shape == (342, 2)
    with pytest.raises(ValueError, match="features names 'Year'"):
        penguins().without_features("Year")


def test_a_number_that_could_be_a_name_or_a_position_is_refused():
    wines = Dataset(np.eye(3), np.arange(3), ["a", "b", "c"], ["1", "2", "3"])
    assert wines.with_classes("1", "2").X.tolist() == [[1, 0, 0], [0, 1, 0]]
    with pytest.raises(ValueError, match="could be the name '1' or the position of '2'"):
        wines.with_classes(1, 2)


def test_a_split_shares_out_every_class_and_loses_no_row():
    data = Dataset(np.arange(102)[:, None], np.repeat([0, 1], [100, 2]), ["row"], ["a", "b"])
    rest, part = data.split(0.2)
    assert np.bincount(part.y).tolist() == [20, 1]
    assert sorted([*rest.X[:, 0], *part.X[:, 0]]) == list(range(102))
    assert [np.bincount(half.y).tolist() for half in part.split(0.5)] == [[10, 1], [10]]
    with pytest.raises(ValueError, match="too few different examples"):
        data.with_rows([0, 101]).split(0.5)


def test_folds_hold_out_each_row_once_and_share_out_each_class():
    y = np.repeat([0, 1, 2], [50, 7, 1])
    folds = Dataset(np.arange(58.0)[:, None], y, ["row"], ["a", "b", "c"]).folds(5)
    assert sorted(np.concatenate([part.X[:, 0] for _, part in folds])) == list(range(57))
    for training, validation in folds:
        assert sorted([*training.X[:, 0], *validation.X[:, 0]]) == list(range(58))
        assert np.bincount(validation.y).tolist() in ([10, 1], [10, 2]) and 2 in training.y


def test_copies_stay_together_but_rows_that_are_alike_by_chance_do_not():
    rng = np.random.default_rng(0)
    X, y = np.tile(rng.normal(size=(60, 3)), (5, 1)), np.arange(300) % 2
    data = Dataset(X, y, ["a", "b", "c"], ["no", "yes"])
    for rest, part in [data.split(0.2), *data.folds(), data.split(0.2)[0].split(0.25)]:
        assert len(part.y) == 60 and not {*rest.X[:, 0]} & {*part.X[:, 0]}
    rest, part = replace(data, X=1.0 * (rng.random((300, 3)) < 0.5)).split(0.2)
    assert len(part.y) == 60 and {*map(tuple, part.X)} <= {*map(tuple, rest.X)}


def test_standardising_matches_features_by_name_or_refuses():
    birds = penguins()
    assert np.array_equal(
        birds.with_features(3, 1, 0, 2).standardised(birds).X, birds.standardised().X
    )
    fewer = birds.with_features(0, 1, 2)
    for data, like in [(fewer, birds), (birds, fewer)]:
        with pytest.raises(ValueError, match="only one of the two has body mass"):
            data.standardised(like=like)


def test_standardising_uses_the_training_part():
    training, held_out = penguins().split(0.3)
    expected = StandardScaler().fit(training.X).transform(held_out.X)
    assert pytest.approx(expected) == held_out.standardised(like=training).X


def test_a_constant_feature_becomes_zero():
    data = Dataset(np.full((7, 1), 0.1), np.arange(7) % 2, ["same"], ["a", "b"])
    assert abs(data.standardised().X).max() < 1e-15


def test_names_stay_text():
    page = Dataset(np.eye(2), np.arange(2), ["<b>x</b>", "$y$"], ["a", "b"])._repr_html_()
    assert "&lt;b&gt;x" in page and "$y$" not in page


@pytest.mark.parametrize("seed", range(10))
def test_parts_are_measured_in_rows_however_large_a_group_is(seed):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(1000, 3)), rng.integers(2, size=1000)
    X[:300], y[:300] = X[0], 0
    data = Dataset(X, y, ["a", "b", "c"], ["no", "yes"])
    assert len(data.split(0.2, seed)[1].y) == pytest.approx(200, abs=1)
    sizes = sorted(len(part.y) for _, part in data.folds(5, seed))
    assert sum(sizes) == 1000 and sizes[3] - sizes[0] <= 2


def test_joined_groups_are_the_connected_components():
    rng = np.random.default_rng(0)
    for most in [20, 150, 300, 900]:
        first, second = rng.integers(most, size=(2, 300))
        _, expected = connected_components((first == first[:, None]) | (second == second[:, None]))
        groups = splits.joined(first, second)
        assert np.array_equal(groups == groups[:, None], expected == expected[:, None])


def test_a_row_that_every_group_has_does_not_make_them_one():
    X, groups = np.random.default_rng(0).normal(size=(200, 3)), np.arange(200) // 5
    X[::5] = 0
    data = Dataset(X, np.arange(200) % 2, ["a", "b", "c"], ["no", "yes"], groups=groups)
    rest, part = data.split(0.2)
    assert len(part.y) == 40 and not {*rest.groups} & {*part.groups}


def test_the_report_names_every_feature():
    names = [f"feature {d}" for d in range(120)]
    assert ", ".join(names) in repr(Dataset(np.eye(120), np.arange(120) % 2, names, ["a", "b"]))
