"""Lesson 10, with only the table and the label changed."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom
from sklearn.datasets import load_breast_cancer, make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score

from helpers.datasets import PENGUINS_CSV

LESSON = nbformat.read(Path(__file__).parents[2] / "notebooks/10_your_own_data.ipynb", 4)


def study(path, label, *changes):
    """The lesson's variables at its end. Each change is a piece of code and its replacement."""
    code = "\n".join(cell.source for cell in LESSON.cells if cell.cell_type == "code")
    changes = [
        ("path = PENGUINS_CSV", f"path = {str(path)!r}"),
        ('"species"', repr(label)),
        *changes,
    ]
    for old, new in changes[2 * (path == PENGUINS_CSV) :]:
        assert code.count(old) == 1
        code = code.replace(old, new)
    exec(code, names := {})
    return names


@pytest.fixture
def on(tmp_path):
    def on(frame, *changes):
        frame.to_csv(tmp_path / "table.csv", index=False)
        return study(tmp_path / "table.csv", "y", *changes)

    return on


def accuracy(names):
    return names["right"] / names["total"]


def test_categories_and_missing_values_do_as_well_as_in_scikit_learn(on):
    rng, N = np.random.default_rng(0), 900
    age, sex = rng.uniform(1, 70, N).round(), rng.choice(["male", "female"], N)
    y = rng.logistic(size=N) < 3 * (sex == "female") - age / 20
    tickets = [f"{'PC ' * (k % 4 == 0)}{k}" for k in rng.integers(10**5, size=N).tolist()]
    columns = {"Name": [f"No. {k}" for k in range(N)], "Sex": sex, "Ticket": tickets}
    frame = pd.DataFrame(columns | {"Age": np.where(rng.random(N) < 0.2, np.nan, age), "y": y})
    names = on(frame, ("leave_out = []", 'leave_out = ["Name"]'))
    training, test = names["training"], names["test"]
    oracle = LogisticRegression().fit(training.X, training.y).score(test.X, test.y)
    assert len(names["data"].y) == N and accuracy(names) > max(0.75, oracle - 0.03)


def test_repeated_noise_scores_as_chance(on, capsys):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 40))).add_prefix("x")
    names = on(pd.concat([frame.assign(y=np.arange(60) % 2)] * 5))
    assert names["lowest"] < 0.5 < names["highest"] and "does not show" in capsys.readouterr().out


def test_few_malignant_cases_are_missed(on):
    cancer = load_breast_cancer(as_frame=True).frame.rename(columns={"target": "y"})
    names = on(cancer)
    assert names["confusion"][0].sum() == 42 and names["confusion"][0, 1] <= 3


@pytest.mark.parametrize(
    "shape",
    [
        {"n_samples": 5000, "weights": [0.97], "n_features": 6, "class_sep": 0.6},
        {"n_samples": 2400, "n_classes": 12, "n_features": 8, "class_sep": 2.5},
    ],
    ids=["a rare class", "many classes"],
)
def test_it_does_as_well_as_the_better_of_two_pipelines(on, capsys, shape):
    X, y = make_classification(
        **shape, n_informative=6, n_redundant=0, n_clusters_per_class=1, random_state=0
    )
    names = on(pd.DataFrame(X).add_prefix("x").assign(y=y))
    training, test = names["training"], names["test"]
    oracles = [
        LogisticRegression(class_weight=weight, max_iter=1000).fit(training.X, training.y)
        for weight in (None, "balanced")
    ]
    ours, *theirs = (
        balanced_accuracy_score(test.y, model.predict(test.X))
        for model in [names["model"], *oracles]
    )
    printed = capsys.readouterr().out
    assert ours > max(theirs) - 0.02
    assert f"balanced accuracy is {ours:.1%}" in printed and "does not show" not in printed


def test_the_weights_listed_are_the_largest_however_small_they_are(on):
    rng, y = np.random.default_rng(0), np.arange(40) % 2
    X = rng.normal(size=(40, 1500)) + np.outer(y, rng.normal(0, 0.5, 1500))
    names = on(pd.DataFrame(X).add_prefix("x").assign(y=y))
    sizes = abs(names["model"].W[-1])
    assert sizes.max() < 0.05 and names["largest"] == np.argsort(-sizes)[:3].tolist()


def test_one_misspelt_label_does_not_take_over(on):
    birds = pd.read_csv(PENGUINS_CSV).rename(columns={"species": "y"})
    birds.loc[7, "y"] = "Adelei"
    names = on(birds)
    assert names["confusion"][:, 0].sum() == 0 and accuracy(names) > 0.97


def test_the_intervals_hold_the_truth_about_as_often_as_they_say():
    interval, rng = study(PENGUINS_CSV, "")["interval"], np.random.default_rng(0)
    for N in (20, 69, 600):
        low, high = np.transpose([interval(right, N) for right in range(N + 1)])
        for p in (0.5, 0.8, 0.95, 0.995):
            assert binom.pmf(range(N + 1), N, p) @ ((low <= p) & (p <= high)) > 0.93
        assert high[N // 2] - low[N // 2] < 2 / N**0.5
    for sizes, p in [([585, 15], [0.8, 0.7]), ([30, 14, 25], [0.99, 0.9, 0.99])]:
        draws = rng.binomial(sizes, p, (1000, len(p)))
        low, high = np.transpose([interval(right, np.array(sizes)) for right in draws])
        assert np.mean((low <= np.mean(p)) & (np.mean(p) <= high)) > 0.93


def test_it_needs_neither_pandas_nor_scipy():
    code = "\n".join(cell.source for cell in LESSON.cells if cell.cell_type == "code")
    gate = "import sys; sys.modules.update(dict.fromkeys(['pandas', 'scipy', 'sklearn']))\n"
    command = [sys.executable, "-X", "utf8", "-"]
    subprocess.run(command, input=(gate + code).encode(), check=True, capture_output=True)


def test_tiny_classes_and_a_single_feature_reach_the_report(on, capsys):
    y = np.repeat([0, 1, 2, 3], [40, 40, 2, 1])
    on(pd.DataFrame({"x": y + np.random.default_rng(0).normal(0, 0.2, 83), "y": y}))
    printed = capsys.readouterr().out
    assert re.search("2: . of 1 right, too few", printed) and "3: no test rows" in printed


def test_every_suggested_lab_opens_as_printed():
    names = study(PENGUINS_CSV, "species")
    prose = " ".join(cell.source for cell in LESSON.cells if cell.cell_type == "markdown")
    calls = re.findall(r"`(\w+_lab\(.*?\))`", prose)
    assert calls and all("bill_length_mm" in eval(call, names).call for call in calls)


@pytest.mark.slow
def test_the_exercises_answers():
    runs = [study(PENGUINS_CSV, "", ("split(0.2)", f"split(0.2, seed={s})")) for s in (1, 2, 3)]
    assert all(run["total"] - run["right"] <= 2 for run in runs)
    assert len({str(run["tied"]) for run in runs}) > 1
    assert all(its[0] > 99 * its[-1] for run in runs for its in run["tied"].values())
    shuffle = ("rest, raw_test =", "np.random.default_rng(0).shuffle(data.y)\nrest, raw_test =")
    assert max(study(PENGUINS_CSV, "", shuffle)["results"].values())[0] < 1 / 3 + 0.08
