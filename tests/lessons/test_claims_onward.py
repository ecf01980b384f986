"""What the primer, lessons 13 to 15 and their labs show, by independent calculations."""

import re
from functools import cache

import numpy as np
import pytest
from matplotlib.path import Path
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from helpers import labs
from helpers.converge import fit
from helpers.datasets import Dataset, toy
from helpers.exercises import load
from helpers.labs.classics import vote
from helpers.losses import softmax_loss
from tests.labs.sampling import AWKWARD, numbers_in, wander
from tests.labs.test_sentences import separable
from tests.lessons.test_folded import Reader, cells


@cache
def after(*ids):
    names = {}
    for id in ids:
        exec(cells(id.partition("-")[0])[id], names)
    return names


def test_primer_one_neighbour_memorises_and_the_held_out_error_has_a_middle():
    training, held_out = (line.get_ydata() for line in after("00b-01", "00b-choose-k")["ax"].lines)
    assert training[0] == 0 and held_out.min() + 3 < min(held_out[0], held_out[-1])


@pytest.mark.parametrize("triangle", range(6, 12))
def test_primer_any_triangle_at_the_right_edge_spoils_only_least_squares(triangle):
    reader = Reader("00b-lab", "00b")
    assert set(reader.lab.readout.numbers.values()) == {"0"}
    reader.drag(triangle, 4, reader.lab.settings["points"][triangle][1])
    assert reader["by least squares"] > 0 == reader["wrong by neighbours"]
    assert reader["by the perceptron"] == 0 and "has stopped" in reader.says


def test_primer_the_wrong_label_and_its_island():
    reader = Reader("00b-lab", "00b")
    data, (w, b) = reader.lab.result.points, reader.lab.result.lines[1]
    assert min(data.signs * (data.X @ w + b)) / np.linalg.norm(w) < 0.1  # it almost touches one
    assert "never stop" in reader.press("One wrong label").says
    points = reader.lab.result.points
    assert vote(points, 1, points.X[-1:]) > 0 > vote(points, 3, points.X[-1:])


def test_the_classics_lab_draws_the_vote_and_says_why_the_perceptron_goes_on():
    lab, Z = labs.classics_lab(), np.random.default_rng(0).uniform(-4, 4, (200, 2))
    for sentence in wander(lab, 40, leave=["step"]):
        points, k = lab.result.points, min(lab.settings["k"], len(lab.result.points.y))
        chance = KNeighborsClassifier(k).fit(points.X, points.y).predict_proba(Z)[:, 1]
        assert ((vote(points, lab.settings["k"], Z) > 0) == (chance >= 0.5)).all()
        assert ("never stop" in sentence) != separable(points.X, points.signs)


def test_02_the_fits_disagree_less_as_lambda_grows_and_the_stiffest_all_miss():
    names = after("02-01", "02-many-fits")
    moons, spreads, misses = toy.moons(noise=0), [], []
    features = names["polynomial_features"](moons.X / 2.5, 6)
    for lam in (1e-5, 0.02, 1):
        sets = [(names["polynomial_features"](s.X / 2.5, 6), s.y) for s in names["samples"]]
        models = [fit(*each, loss=names["squared_svm_loss"], lam=lam) for each in sets]
        wrong = np.array([model.predict(features) != moons.y for model in models])
        spreads.append(wrong.var(axis=0).mean())
        misses.append((wrong.mean(axis=0) > 0.9).sum())
    assert spreads[0] > 2 * max(spreads[1:]) and misses[0] == misses[1] == 0 < misses[2]


def test_13_rarity_spares_the_auc_and_ruins_the_precision():
    def at_a_recall_of_90(reader):
        for threshold in reader.stops("threshold")[::-1]:
            if threshold < 1 and reader.move(threshold=threshold)["recall"] >= 90:
                return reader["AUC"], reader["precision"]

    reader = Reader("13-lab")
    assert at_a_recall_of_90(reader) == (0.94, pytest.approx(85, abs=2))
    assert at_a_recall_of_90(reader.press("A rare class")) == (0.94, pytest.approx(10, abs=2))
    assert reader.press("Never raise an alarm")["accuracy"] == 98 and reader["recall"] == 0
    reader.press("Misses are costly")
    costs = {t: reader.move(threshold=t)["total cost"] for t in np.arange(-6, 1, 0.2).round(1)}
    assert min(costs, key=costs.get) == pytest.approx(-np.log(20), abs=0.7)


def test_13_dragging_the_cross_moves_the_threshold():
    reader = Reader("13-lab").move(handle=[[-1.25, 40, 6]])
    assert reader.lab.call == "threshold_lab(threshold=-1.25, cost=1.0, percent=50)"


@pytest.mark.parametrize("data", [None, *AWKWARD.values()])
def test_the_threshold_labs_numbers_are_scikit_learns(data):
    lab = labs.threshold_lab(data=data)
    for sentence in wander(lab, 6):
        (held_out, shown, w, b, f), threshold = lab.result.study, lab.settings["threshold"]
        (_, FP), (FN, TP) = counts = metrics.confusion_matrix(held_out.y, f >= threshold)
        assert numbers_in(sentence) == [TP, TP + FN, FP]
        drawn = [mark.text for mark in lab.scene.panels[0].marks if hasattr(mark, "text")]
        assert drawn[1::2] == [str(count) for count in counts.flat]
        area = metrics.roc_auc_score(held_out.y, f)
        assert float(lab.readout.numbers["AUC"]) == pytest.approx(area, abs=0.0051)
        alarms = lab.scene.gallery[1].marks[1]
        inside = len(alarms.x) and Path(np.c_[alarms.x, alarms.y]).contains_points(shown.X)
        assert (inside == (shown.X @ w + b > threshold)).all()


def test_the_threshold_lab_keeps_a_large_tables_rarity_and_takes_the_rarest_class():
    data = toy.rare(20_000, share=0.005)
    lab = labs.threshold_lab(data=Dataset(data.X, 1 - data.y, data.feature_names, ["rare", "no"]))
    assert "of the 50 in “rare”" in lab.readout.sentence and lab.result.counts.sum() == 10_000


def test_14_half_the_c_brings_the_street_back():
    reader = Reader("14-lab")
    margin, lam = reader["margin"], reader["λ = 1/(CN)"]
    assert (margin, reader.press("Every point twice")["margin"]) == (1.78, 1.63)
    assert reader["λ = 1/(CN)"] == lam / 2 and reader.move(C=0.15)["margin"] == margin


@pytest.mark.parametrize("K", [2, 3])
def test_14_the_exercises_lambda_gives_scikit_learns_default_model(K):
    data = toy.blobs(60, classes=K, noise=1.4)
    W = fit(data.X, data.y, loss=softmax_loss, lam=load("lam_from_c").solution(1, 60, K)).W
    theirs = LogisticRegression(tol=1e-9).fit(data.X, data.y).coef_
    np.testing.assert_allclose(W if K > 2 else W[1:] - W[0], theirs, atol=1e-4)


def test_15_the_lab_follows_the_table():
    reader = Reader("15-lab")
    slopes = [reader.move(step=step).lab.result.slopes.get("w") for step in range(12)]
    assert slopes == [None] * 8 + [4, 4, 4, 7]
    for name, value, slope in re.findall(
        r"\| \$(\w) = .*?\| (\d) \| (\d)", cells("15")["15-graph"]
    ):
        assert reader.lab.result.values[name] == int(value)
        assert reader.lab.result.slopes[name] == int(slope)
    assert [reader.press("The unit is off")[f"slope in {name}"] for name in "wxb"] == [4, 0, 0]


def test_the_graph_labs_slopes_are_those_of_its_formula():
    lab = labs.graph_lab()
    for _ in wander(lab, 40, leave=["step"]):
        w, x, b, _ = lab.settings.values()
        on = w * x + b > 0
        assert [lab.result.slopes[name] for name in "wxb"] == [on * x + 2 * w, on * w, on]


def test_15_without_clearing_the_loss_dips_and_then_ends_higher():
    names = after("15-01", "15-svm", "15-network", "15-training")
    cleared, never = (line.get_ydata() for line in names["ax"].lines)
    assert (np.diff(cleared) < 0).all() and never[25] < cleared[25]
    assert never[50:].mean() > 2 * cleared[50:].mean()
