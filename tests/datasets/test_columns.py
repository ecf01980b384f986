"""What becomes of each kind of column."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from helpers import locale
from helpers.datasets import PENGUINS_CSV, load_table
from helpers.scenes import shapes

RNG = np.random.default_rng(0)
BIRDS = pd.read_csv(PENGUINS_CSV)
MEASURED = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]


def beside_x(name, values, **options):
    """A table sorted by class, with one real measurement and this column."""
    n = len(values)
    frame = pd.DataFrame({"x": np.sin(range(n)), name: values, "kind": np.arange(n) * 2 // n})
    return load_table(frame, label="kind", **options)


def report(data):
    return "\n".join(data.notes)


def pasted(data, sentence):
    """The advice in the note that holds `sentence`, as keyword arguments."""
    (note,) = (note for note in data.notes if sentence in note)
    return eval(f"dict({re.search(r'[a-z]+=.*[]}]', note)[0]})")


def test_categories_and_gaps_are_prepared_as_scikit_learn_prepares_them():
    frame = BIRDS.drop(columns=["sex", "year"]).assign(row=range(344))
    frame.loc[::9, "body_mass_g"] = np.nan
    data = load_table(frame, label="species", numbers=["row"])
    parts = data.split(0.3)
    training, test = (frame.iloc[part.with_features("row").X[:, 0].astype(int)] for part in parts)
    oracle = make_pipeline(
        make_column_transformer(
            (SimpleImputer(strategy="median"), MEASURED), (OneHotEncoder(), ["island"])
        ),
        StandardScaler(),
    ).fit(training)
    ours = parts[1].standardised(like=parts[0]).with_features(*MEASURED, "island")
    assert pytest.approx(oracle.transform(test)) == ours.X
    assert data.feature_names == [
        *(*MEASURED, "row", "island = Biscoe", "island = Dream", "island = Torgersen"),
        "body_mass_g is missing",
    ]
    assert np.array_equal(data.X[:, -1], frame.body_mass_g.isna())


def test_no_held_out_value_reaches_a_filling():
    data = beside_x("v", [*RNG.exponential(size=36), *[None] * 4])
    for training, validation in [data.split(0.5), *data.folds(4)]:
        median = np.median(training.X[~training.gaps[:, 1], 1])
        assert all((part.X[part.gaps] == median).all() for part in (training, validation))
    first, second = data.with_rows(np.arange(20)), data.with_rows(np.arange(20, 40))
    expected = (np.median(first.X[:, 1]) - first.X[:, 1].mean()) / first.X[:, 1].std()
    assert second.standardised(like=first).X[-1, 1] == pytest.approx(expected)


def test_a_second_file_gets_the_features_of_the_first():
    rows = BIRDS.index[BIRDS.sex.notna() & (BIRDS.island != "Dream")]
    first, second = (load_table(frame, label="species") for frame in (BIRDS, BIRDS.loc[rows]))
    assert len(second.feature_names) < len(first.feature_names)
    assert pytest.approx(first.standardised().X[rows]) == second.standardised(like=first).X


def test_leaving_out_a_column_takes_all_that_came_from_it_and_loses_no_row():
    data = load_table(BIRDS.assign(Name=[f"bird {k}" for k in range(344)]), label="species")
    less = data.without_features("sex", "island", "year", "Name").without_features("sex")
    assert less.feature_names == MEASURED and len(less.y) == 344
    assert "island = Dream" not in data.without_features("island = Dream").feature_names


@pytest.mark.parametrize(
    ("name", "values", "reason"),
    [
        ("v", range(40), "it follows the rows"),
        ("v", np.sort(RNG.choice(900, 40, replace=False)), "it follows the rows"),
        ("accession", np.sort(RNG.integers(10**5, 10**6, 59)[[0, *range(59)]]), "it follows"),
        ("PatientID", [7, 7, 31, 31], "an ID"),
        ("patient", [f"P{k // 3}" for k in range(60)], "an ID"),
        ("Sample code number", [1017, 930, 1555, 20], "an ID"),
        ("번호", [9, 4, 70, 2], "an ID"),
        ("v", ["2024-01-05", "2024-02-11"] * 2, "dates"),
        ("v", ["05.01.2024", "11.02.2024"] * 2, "dates"),
        ("v", ["2024년 2월 1일", "2024년 2월 11일"] * 2, "dates"),
        ("v", ["Feb 1, 2024", "3 March 2024"] * 2, "dates"),
        ("v", [20240105, 20240211] * 2, "dates"),
        ("v", [3] * 4, "the same value"),
        ("v", [None] * 4, "empty"),
        ("ticket", [f"{'PC ' * (k % 4 == 0)}{k * 37 % 101}" for k in range(60)], "codes"),
        ("v", [f"remark {k}" for k in range(900)], "codes or free text"),
        ("v", [5] * 6 + [8] * 6, "a copy of the label"),
        ("v", ["no"] * 99 + ["yes"] * 100 + [None], "a copy of the label"),
    ],
)
def test_columns_that_are_left_out(name, values, reason):
    data = beside_x(name, values)
    assert data.feature_names == ["x"] and len(data.y) == len(values)
    assert f"Left out “{name}”: {reason}" in report(data)
    if "overrules" in report(data):
        assert name in beside_x(name, values, **pasted(data, "overrules")).columns


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("age", RNG.integers(18, 80, 40)),
        ("age", [*RNG.integers(18, 90, 60), 99]),
        ("price", np.sort(RNG.integers(10**5, 10**6, 40))),
        ("v", RNG.choice([199, 299, 399, 499, 599, 999], 60)),
        ("v", RNG.choice([-1, 0, 1, 2], 60)),
        ("v", RNG.lognormal(size=200).round(2) * RNG.integers(0, 2, 200)),
        ("year", np.repeat([2007, 2008, 2009], 10)),
        ("house_value", RNG.integers(150_000, 900_000, 200)),
        ("platelets", RNG.integers(150_000, 900_000, 200)),
        ("northing", RNG.permutation(200) + 500_000),
        ("weight_g", np.sort(RNG.integers(2000, 6000, 60))),
        ("v", np.tile(np.sort(RNG.integers(2000, 6000, 30)), 2)),
        ("exam", [*RNG.integers(40, 80, 57), 99, 99, 99]),
        ("temperature", [*RNG.integers(8, 30, 57), -1, -1, -1]),
        ("student", [0, 1, 1] * 10),
        ("number of rooms", [3, 1, 7, 4]),
        ("lipid", [190, 145, 230, 201]),
        ("body mass index", [22, 31, 27, 19]),
        ("ID (mm)", [1.5, 2.25, 1.75, 3.5]),
    ],
)
def test_measurements_stay_as_they_are(name, values):
    assert beside_x(name, values).with_features(name).X[:, 0].tolist() == list(values)


@pytest.mark.parametrize(
    ("values", "features"),
    [
        (["Red", "red ", "blue", "Red"], ["v = Red", "v = blue"]),
        (["None", "some", "?"], ["v = None", "v = some", "v is missing"]),
        (["0", "1", "2", "3+"], ["v = 0", "v = 1", "v = 2", "v = 3+"]),
        (["1반", "2반", "3반"], ["v = 1반", "v = 2반", "v = 3반"]),
        (["7시간", "8시간", "9시간"], ["v"]),
        (["AA", "Aa", "aa"], ["v = AA", "v = Aa", "v = aa"]),
        (["x", None, None], ["v = x", "v is missing"]),
        ([True, False, False], ["v"]),
    ],
)
def test_categories(values, features):
    assert beside_x("v", values * 8).feature_names == ["x", *features]


@pytest.mark.parametrize(
    ("numbers", "words"),
    [(range(1, 6), ["모름"]), (range(20, 60), ["no", "what", "why", "unsure"])],
)
def test_words_among_numbers_come_with_the_advice_that_makes_them_gaps(numbers, words):
    values = [*numbers, *words * 3] * 2
    advice = pasted(beside_x("v", values, missing={"x": [0]}), "Not read as numbers")
    assert advice == {"missing": {"x": [0], "v": words}}
    assert beside_x("v", values, **advice).feature_names == ["x", "v", "v is missing"]


@pytest.mark.parametrize("values", [["0", "1", "2", "3 or more"], ["S", "M", "L", "2XL"]])
def test_words_that_are_values_get_no_such_advice(values):
    assert "missing=" not in report(beside_x("v", values * 8))


def test_the_mark_of_a_gap_is_shown_in_korean_and_typed_in_either_language():
    with locale.speaking("ko"):
        data = load_table(PENGUINS_CSV, label="species")
        assert "sex = male, sex 결측 여부\n" in repr(data)
        pair = data.with_features("year", "sex is missing")
        assert shapes.plane_around(pair).y.label == "sex 결측 여부"
    assert data.with_features("sex 결측 여부").feature_names == ["sex is missing"]


def test_the_reader_overrules_the_kind_of_a_column():
    assert beside_x("v", [1, 2, 2] * 4, categories=["v"]).feature_names == ["x", "v = 1", "v = 2"]
    assert "v" in beside_x("v", ["0", "1", "3+"] * 8, numbers="v").feature_names
    assert "v = NA" in beside_x("v", ["EU", "NA", "AS"] * 8, missing={"v": []}).feature_names
    assert beside_x("id", range(8), features=["id", "x"]).feature_names == ["id", "x"]


@pytest.mark.parametrize("stand_ins", [[99999], [-99], [-999], [9999, -99], [9999.9], [-77777]])
@pytest.mark.parametrize("column", MEASURED)
def test_a_stand_in_is_a_gap(column, stand_ins):
    spoiled, empty = BIRDS.copy(), BIRDS.copy()
    spoiled.loc[::12, column], empty.loc[::12, column] = np.resize(stand_ins, 29), np.nan
    data = load_table(spoiled, label="species")
    assert np.array_equal(data.X, load_table(empty, label="species").X)
    as_real = load_table(spoiled, label="species", **pasted(data, "no value"))
    assert as_real.with_features(column).X[0, 0] == stand_ins[0]


def test_the_advice_on_a_stand_in_keeps_what_was_said_before():
    values = [*RNG.normal(40, 5, 60).round(1), -999]
    for before in [{"x": [0]}, [0]]:
        data = beside_x("v", values, **pasted(beside_x("v", values, missing=before), "no value"))
        assert np.argwhere(data.gaps).tolist() == [[0, 0]]


def test_zero_can_be_a_gap_in_some_columns_and_never_deletes_a_class_unasked():
    rows = np.column_stack([RNG.integers(0, 4, (40, 2)), np.arange(40) % 3])
    by_column, everywhere = (load_table(rows, label=-1, missing=m) for m in ({1: [0]}, [0]))
    assert by_column.class_names == everywhere.class_names == ["0", "1", "2"]
    assert np.array_equal(by_column.gaps[:, :2], (rows[:, :2] == 0) & [False, True])
    assert np.array_equal(everywhere.gaps[:, :2], rows[:, :2] == 0)
    assert load_table(rows, label=-1, missing={-1: [0]}).class_names == ["1", "2"]


def test_copies_are_reported_and_a_group_stays_whole():
    frame = pd.DataFrame({"x": RNG.normal(size=60), "kind": RNG.integers(2, size=60)})
    repeated = pd.concat([frame.assign(z=RNG.normal(size=60))] * 5)
    assert "copy an earlier one: 240" in report(load_table(repeated, label="kind"))
    frame["ward"] = np.arange(60) // 4
    data = load_table(frame, label="kind", group="ward")
    ward = dict(zip(frame.x, frame.ward, strict=True))
    assert data.feature_names == ["x"]
    for parts in [data.split(0.3), *data.folds()]:
        first, second = ({ward[x] for x in part.X[:, 0]} for part in parts)
        assert len(first) + len(second) == 15


def test_one_hot_features_cannot_fill_the_memory():
    with pytest.raises(ValueError, match="too large.*once “v” is one-hot"):
        beside_x("v", range(10_000), categories=["v"])


@pytest.mark.parametrize("name", ["v", "hour", "weight_g"])
def test_a_column_in_order_stays_unless_the_classes_are_in_order_too(name):
    frame = pd.DataFrame({"x": np.sin(range(60)), name: range(1, 61), "kind": [0, 1, 1] * 20})
    assert load_table(frame, label="kind").feature_names == ["x", name]


def test_a_first_column_with_no_name_holds_the_names_of_the_rows():
    frame = pd.DataFrame({"": RNG.permutation(60), "x": np.sin(range(60)), "kind": [0, 1] * 30})
    assert load_table(frame, label="kind").feature_names == ["x"]
    assert load_table(frame.to_numpy(), label=-1).feature_names == ["column 0", "column 1"]


def patients(rows_each, **columns):
    """Sixty patients with random labels, whose rows are nearly alike."""
    rng, who = np.random.default_rng(0), np.repeat(range(60), rows_each)
    X = rng.normal(size=(60, 6))[who] + rng.normal(0, 0.05, (len(who), 6))
    frame = pd.DataFrame(X).add_prefix("x").assign(kind=rng.integers(2, size=60)[who])
    return frame.assign(**{name: list(map(of, who)) for name, of in columns.items()})


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"patient_id": int}, {}),
        ({"Patient": "P{}".format}, {}),
        ({"이름": "환자 {}".format}, {}),
        ({"hospital_id": lambda k: k % 3, "patient_id": int}, {}),
        ({"patient_id": int}, {"features": [f"x{d}" for d in range(6)]}),
    ],
)
def test_an_id_that_repeats_is_the_group(columns, options):
    data = load_table(patients(5, **columns), label="kind", **options)
    scores = [SVC(C=100).fit(a.X, a.y).score(b.X, b.y) for a, b in data.folds()]
    assert len({*data.groups}) == 60 and np.mean(scores) < 0.7
    assert "keeps the rows of each" in report(data)
    assert load_table(patients(5, **columns), label="kind", group=[]).groups is None


def test_an_id_with_too_few_values_to_split_by_is_the_group_only_if_asked():
    frame = patients(2, site_id=lambda k: k % 3)
    assert (data := load_table(frame, label="kind")).groups is None
    assert 'group="site_id"' in report(data)
    assert len({*load_table(frame, label="kind", group="site_id").groups}) == 3


def test_copies_under_another_id_stay_with_both_their_groups():
    once = patients(5, patient=int)
    twice = pd.concat([once, once.assign(patient=once.patient + 100)])
    patient = dict(zip(once.x0, once.patient, strict=True))
    data = load_table(twice, label="kind", group="patient")
    for parts in [data.split(0.3), *data.folds()]:
        first, second = ({patient[x] for x in part.X[:, 0]} for part in parts)
        assert not first & second
