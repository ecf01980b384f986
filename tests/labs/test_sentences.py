"""Each kind of sentence, against an independent calculation, over seeded random settings."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import linprog
from scipy.special import logsumexp
from sklearn.svm import SVC

from helpers import labs
from helpers.datasets import load_images, toy
from helpers.labs import difference, regularization, scale
from tests.labs.oracles import objective
from tests.labs.sampling import AWKWARD, incomes, numbers_in, wander


def test_image_lab():
    data = load_images()[1]
    training, validation = replace(data, X=data.X - data.X.mean(axis=0)).split(0.4)
    lab, kinds = labs.image_lab(training, validation), set()
    for preset in lab.presets:
        lab.preset(preset)
        sentence, run, lam = lab.readout.sentence, lab.result.run, lab.settings["lam"]
        value, said = objective(run.W, run.b, training, "softmax", lam), numbers_in(sentence)
        kinds.add(kind := re.match(r"\w+", sentence)[0])
        if kind == "Diverging":
            assert value > 1e6
            continue
        shares = [np.mean(run.predict(part.X) == part.y) for part in (training, validation)]
        gap = 100 * (shares[0] - shares[1])
        assert said[0] == approx(gap, abs=1) if kind == "Overfitting" else gap < 9
        assert said[-3:-1] == approx([np.log(10), value], abs=0.01)
    assert kinds == {"Overfitting", "Diverging", "The"}


def test_hinge_lab():
    lab = labs.hinge_lab()
    for sentence in wander(lab, 100):
        s = lab.settings
        lead = round(s[s["right"]] - max(s[k] for k in {"cat", "car", "frog"} - {s["right"]}), 6)
        words = (
            "loss is zero"
            if lead >= s["delta"]
            else "wins"
            if lead > 0
            else "beaten"
            if lead
            else "ties"
        )
        assert words in sentence


def test_nudge_lab():
    lab = labs.nudge_lab()
    for sentence in wander(lab, 60):
        cat, *rivals = lab.settings.values()
        svm, soft = np.transpose(
            [
                [sum(max(0, r - c + 1) for r in rivals), logsumexp([c, *rivals]) - c]
                for c in (cat, cat + 0.1)
            ]
        )
        if "are met" in sentence:
            assert svm[0] == approx(0, abs=1e-9)
        else:
            assert numbers_in(sentence)[1:] == approx(
                [svm[0] - svm[1], soft[0] - soft[1]], abs=6e-4
            )


def test_weights_lab():
    lab = labs.weights_lab()
    for sentence in wander(lab, 20):
        rows = np.reshape([*lab.settings.values()], (3, 3))
        mine = objective(rows[:, :2], rows[:, 2], lab.result.data, "SVM", 0)
        assert ("You beat" in sentence) == (mine < lab.result.to_beat)


def test_scale_lab():
    lab = labs.scale_lab()
    for leave in [("lam",), ()]:
        for sentence in wander(lab, 30, leave):
            c, lam = lab.settings.values()
            sums = {
                k: objective(k * scale.W, 0, scale.DATA, "SVM", lam) for k in np.arange(0, 3, 0.01)
            }
            if "lowest point" in sentence:
                assert numbers_in(sentence)[0] == approx(min(sums, key=sums.get), abs=0.05)
            else:
                assert ("Zero loss" in sentence) == (
                    objective(c * scale.W, 0, scale.DATA, "SVM", 0) < 1e-9
                )


@pytest.mark.parametrize("penalty", ["L2", "L1"])
def test_regularization_lab(penalty):
    lab, held, found = labs.regularization_lab(penalty=penalty), regularization.VALIDATION, []
    lab_training_calls = []
    for lam in regularization.LAMS:
        lab.set(lam=lam)
        predicted = lab.result.model.predict(regularization.expand(held.X))
        lab_training_calls.append(
            lab.result.model.predict(regularization.expand(lab.result.training.X))
        )
        found.append((lab.readout.sentence, np.mean(predicted != held.y), len(set(predicted))))
    errors = [error for _, error, _ in found]
    for k, (sentence, error, classes) in enumerate(found):
        truths = {
            "About": error <= min(errors) + 0.02 + 1e-9,
            "Overfitting:": min(errors[k:]) < error,
            "Underfitting:": min(errors[: k + 1]) < error,
            "Every": classes == 1,
            "It": len(set(lab_training_calls[k])) == 1,
        }
        assert truths[sentence.split()[0]]


def test_difference_lab():
    lab = labs.difference_lab()
    for sentence in wander(lab, 150):
        h, is_svm, s = lab.settings["h"], lab.settings["loss"] == "SVM", difference.SCORE
        # The error in exact arithmetic, by Taylor's series or by the hinge's two slopes.
        p = 1 / (1 + np.exp(-s))
        bend = max(0, h - (1 - s)) / (2 * h) if is_svm else p * (2 * p - 1) * h**2 / 6
        error = lab.result.errors[1]
        truths = {
            "The chords": is_svm and bend > 1e-9,
            "The centred": error < 1e-8,
            "h is": not is_svm and bend > 0.45 * error,
            "Rounding has": bend < 0.55 * error,
        }
        assert truths[" ".join(sentence.split()[:2])]


def test_bug_lab_keeps_lambda_and_counts_no_class_as_its_own_rival():
    lab = labs.bug_lab(examples="only the first")
    assert list(lab.readout.numbers.values())[-1] == "−0.10"
    lab.set(lam=0)
    lab.preset("Case C")
    assert lab.settings["lam"] == 0


def separable(X, signs):
    A = -signs[:, None] * np.c_[X, np.ones(len(X))]
    return linprog(np.zeros(A.shape[1]), A, -np.ones(len(X)), bounds=(None, None)).success


def test_line_lab():
    lab = labs.line_lab()
    data = lab.result.data
    best = 1 / np.linalg.norm(SVC(kernel="linear", C=1e7).fit(data.X, data.y).coef_)
    for angle in range(0, 90, 3):
        lab.set(angle=angle + 1)
        margin = min(data.signs * (data.X @ [np.cos(a := np.radians(angle + 1)), np.sin(a)] - 0.1))
        words = (
            "wrong side" if margin <= 0 else "Within 3%" if margin > 0.97 * best else "more room"
        )
        assert words in lab.readout.sentence


def test_street_lab():
    lab, twin = labs.street_lab(), labs.street_lab()
    for sentence in wander(lab, 30):
        data, svm = lab.result
        assert ("No line" not in sentence) == separable(data.X, data.signs)
        if "ringed points alone" in sentence:
            twin.set(points=data.with_rows(svm.support))
            assert [*twin.result.svm.w, twin.result.svm.b] == approx([*svm.w, svm.b])


def test_soft_margin_lab():
    lab = labs.soft_margin_lab()
    for sentence in wander(lab, 30):
        data, svm = lab.result
        if "points:" in sentence:
            yf = (data.signs * (data.X @ svm.w + svm.b)).round(6)
            assert numbers_in(sentence) == [
                len(yf),
                sum(yf > 1),
                sum(yf == 1),
                sum(yf < 1),
                sum(yf < 0),
            ]
        else:
            assert not separable(data.X, data.signs)


def test_compare_lab():
    lab, kinds = labs.compare_lab(), set()
    start = np.array(lab.settings["points"])

    def svm_line(rows):
        oracle = SVC(kernel="linear", C=1 / (0.2 * 8), tol=1e-10).fit(rows[:, :2], rows[:, 2])
        return np.append(oracle.coef_, oracle.intercept_)

    for place in np.random.default_rng(0).uniform(-4, 4, (20, 2)).round(1):
        lab.set(points=(rows := np.vstack([start[:-1], [*place, 1]])))
        kinds.add(is_still := "The SVM has not moved" in lab.readout.sentence)
        assert is_still == np.allclose(svm_line(rows), svm_line(start), atol=1e-5)
    assert len(kinds) == 2


def test_lift_lab():
    lab = labs.lift_lab()
    for sentence in wander(lab, 20):
        data, lifted, *_ = lab.result
        assert ("it is a curve" in sentence) == separable(lifted(data.X), data.signs)
    apart = labs.lift_lab(data=toy.blobs(20, 2, noise=0.2), lift=0)
    assert apart.readout.sentence.startswith("A straight line")


@pytest.mark.parametrize("data", [None, AWKWARD["a rare class"], AWKWARD["heavy tails"]])
def test_kernel_lab(data):
    lab = labs.kernel_lab(data=data)
    for setting in [{"C": C, "gamma": g} for C in (0.1, 3, 1000) for g in (0.01, 0.3, 30)]:
        lab.set(**setting)
        (seen, held, _), sentence = lab.result, lab.readout.sentence
        oracle = SVC(**setting, tol=1e-9).fit(seen.X, seen.y)
        gap = 100 * (oracle.score(seen.X, seen.y) - oracle.score(held.X, held.y))
        assert gap > 7 if "Overfitting" in sentence else gap < 9
        found = [(oracle.predict(held.X)[held.y == k] == k) for k in (0, 1)]
        said = re.findall(r"(\d+) of the (\d+) in", sentence)
        assert np.array(said, int).tolist() == [[its.sum(), len(its)] for its in found]


def test_no_hard_margin_is_put_down_to_twins_only_if_there_are_some():
    twins = [[0, 0, 0], [0, 0, 1], [1, 1, 1]]
    for lab in labs.kernel_lab(C=np.inf, gamma=100), labs.soft_margin_lab(C=np.inf):
        lab.set(points=twins)
        assert lab.readout.sentence.endswith("can separate them. Choose a finite C.")
    lab = labs.kernel_lab()
    lab.preset("Noisy labels, hard")
    lab.set(gamma=0.01)
    assert lab.readout.sentence.startswith("No hard margin was found")


@pytest.mark.parametrize("richest", [1e6, 9e7])
def test_one_huge_income_does_not_blur_the_others(richest):
    data = incomes(richest)
    lab = labs.street_lab(data=data)
    assert lab.result.svm.predict(lab.result.points.X).tolist() == data.signs.tolist()
    assert numbers_in(lab.readout.numbers["margin"]) == approx([lab.result.svm.margin], rel=0.05)
    X, soft = data.standardised().X, labs.soft_margin_lab(data=data, C=1e4).result
    assert np.array_equal(soft.points.X, X)


def test_a_model_that_ignores_a_rare_class_is_not_called_right():
    lab = labs.regularization_lab(data=AWKWARD["a rare class"], lam=1)
    assert lab.readout.sentence == "It calls every training point “no”."


@pytest.mark.parametrize("times", [3, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", AWKWARD)
def test_the_geometry_of_awkward_data(name, times):
    data = AWKWARD[name]
    X = data.standardised().X
    for make in labs.street_lab, labs.line_lab:
        said = make(data=data).readout.sentence
        assert bool(re.match("No line|Both classes", said)) != separable(X, data.signs)
    lab = labs.soft_margin_lab(data=data)
    for sentence in wander(lab, times, leave=["points"]):
        if "points:" in sentence:
            yf = data.signs * (X @ lab.result.svm.w + lab.result.svm.b)
            _, outside, on_kerb, inside, wrong = numbers_in(sentence)
            # A point within rounding of its kerb may count either way.
            assert sum(yf > 1 + 1e-5) <= outside <= sum(yf > 1 + 1e-12)
            assert sum(yf < 1 - 1e-5) <= inside <= sum(yf < 1 - 1e-12)
            assert (outside + on_kerb + inside, wrong) == (len(yf), sum(yf.round(5) < 0))
    lab = labs.lift_lab(data=data)
    for sentence in wander(lab, times):
        is_separated = sentence.startswith(("A flat plane", "A straight line"))
        assert is_separated == separable(lab.result.lifted(X), data.signs)
    for make in labs.compare_lab, labs.weights_lab, labs.kernel_lab:
        assert all(wander(make(data=data), times, leave=["points"]))


@pytest.mark.parametrize("name", AWKWARD)
def test_the_regularization_lab_on_awkward_data(name):
    lab = labs.regularization_lab(data=AWKWARD[name])
    for sentence in wander(lab, 12):
        _, weights, errors = lab.scene.panels
        validation = lab.scene.find("validation").y
        assert max(validation) <= errors.y.high
        assert weights.y.low <= min(weights.marks[1].y) <= max(weights.marks[1].y) <= weights.y.high
        at = regularization.LAMS.index(lab.settings["lam"])
        if "fitting" in sentence:
            better = validation[at:] if sentence.startswith("Over") else validation[:at]
            assert min(better) < validation[at] - 2
        elif sentence.startswith("About right"):
            assert validation[at] <= min(validation) + 2


def test_the_main_lab_says_when_a_class_is_never_predicted():
    assert "No point is called “yes”" in labs.sgd_lab(data=AWKWARD["a rare class"]).readout.sentence
    assert "No point" not in labs.sgd_lab().readout.sentence
