"""What lessons 00 to 05 promise of a figure or a worked number, and of a question before a lab."""

import re
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers import labs
from helpers.converge import fit
from helpers.datasets import toy
from helpers.exercises import answer, check, load
from helpers.gradcheck import check_gradient
from helpers.linear import objective
from helpers.losses import hinge_terms, softmax, softmax_loss, svm_loss

ROOT = Path(__file__).parents[2]
LESSONS = ["00", "01", "02", "03", "04", "05"]


@cache
def cells(lesson):
    [path] = (ROOT / "notebooks").glob(f"{lesson}_*.ipynb")
    return {cell.id: cell for cell in nbformat.read(path, 4).cells}


def run(cell_id):
    """The variables of one cell, run after its lesson's imports."""
    lesson, names = cell_id[:2], {}
    for each in f"{lesson}-01", cell_id:
        exec(cells(lesson)[each].source, names)
    return names


def at(lab, preset=None, **settings):
    if preset:
        lab.preset(preset)
    lab.set(**settings)
    return lab.result


def rows(table):
    return [line.strip("| ").split(" | ") for line in table.splitlines() if line.startswith("| ")]


@pytest.mark.parametrize("lesson", LESSONS[1:])
def test_every_prediction_is_committed_before_its_lab(lesson):
    code = [cell.source for cell in cells(lesson).values() if cell.cell_type == "code"]
    before_labs = [code[k - 1] for k, source in enumerate(code) if "predict=True" in source]
    assert before_labs and all(source.startswith("answer(") for source in before_labs)


def test_00_links_every_lesson_and_names_real_buttons():
    prose = " ".join(cell.source for cell in cells("00").values())
    later = {path.name for path in (ROOT / "notebooks").glob("[0-9]*.ipynb")}
    assert set(re.findall(r"\((\w+\.ipynb)\)", prose)) == later - {"00_start_here.ipynb"}
    view = " ".join(p.read_text("utf-8") for p in (ROOT / "helpers/widgets/view").glob("*.js"))
    buttons = ["Reset", "Show the call", "Save figure", "Remove point", "I have made my prediction"]
    assert all(f"**{name}**" in prose and f'"{name}"' in view for name in buttons)


def test_01_the_boot_wins_and_the_other_shoes_come_next():
    names = run("01-photograph-figure")
    scores = np.array([bar.get_width() for bar in names["right"].patches])
    first, *others = (names["clothes"].class_names[k] for k in np.argsort(-scores)[:3])
    assert first == "Ankle boot" == names["unseen"].class_names[names["unseen"].y[0]]
    assert set(others) == {"Sandal", "Sneaker"}


def test_01_the_hinge_lab_confirms_both_predictions():
    lab = labs.hinge_lab()
    assert answer("rival_close_behind", at(lab, frog=2.5).terms.sum()).passed
    assert answer("frog_loss", at(lab, "The frog").terms.sum()).passed


def test_01_a_raised_bias_only_gains_ground():
    lab, places = labs.weights_lab(), np.random.default_rng(0).uniform(-4, 4, (2000, 2))
    before, after = (at(lab, b2=bias).model.predict(places) for bias in (-0.5, 0.5))
    assert set(after[before != after]) == {2}


def test_02_a_free_bias_follows_the_points_and_a_penalised_one_does_not():
    best_line, x = run("02-free-bias")["best_line"], np.array([-3, -2, -1, 1, 2, 3])
    for price in (0, 0.1):
        assert best_line(x, price) == pytest.approx((1, 0), abs=1e-9)
    assert best_line(x + 10, 0) == pytest.approx((1, -10))
    assert (np.polyval(best_line(x + 10, 0.1), x + 10) > 0).all()


def test_02_the_training_error_rises_and_the_validation_error_turns():
    training, validation = labs.regularization_lab().result.curves.T
    assert (np.diff(training[::4]) >= 0).all() and training[-1] > training[0] + 20
    assert validation.min() + 5 < min(validation[0], validation[-1])


def test_02_a_doubled_margin_is_a_doubled_lambda():
    data, W, lam = toy.blobs(30), np.random.default_rng(0).normal(size=(3, 2)), 0.3
    terms = hinge_terms(data.X @ (2 * W).T, data.y, delta=2)
    doubled = terms.sum(axis=1).mean() + lam * ((2 * W) ** 2).sum()
    old, _, _ = objective(W, np.zeros(3), data.X, data.y, svm_loss, 2 * lam)
    assert doubled == pytest.approx(2 * old)


def test_03_in_the_close_race_the_svm_loss_falls_further():
    scores, y = np.array([[1, 0.5, 0.5], [1.1, 0.5, 0.5]]), np.array([0, 0])
    for loss in svm_loss, softmax_loss:
        before, after = loss(scores, y)[0]
        assert f" {before - after:.2g}" in cells("03")["03-19"].source


def test_03_the_reliability_diagram():
    names = run("03-reliability")
    too_sure, calibrated, unsure = (line.get_xydata().T for line in names["ax"].lines[1:])
    assert (too_sure[0] > too_sure[1] + 0.04).all() and (unsure[0] < unsure[1] - 0.04).all()
    assert calibrated[0] == pytest.approx(calibrated[1], abs=0.05)
    assert too_sure[:, 2] == pytest.approx([0.94, 0.75], abs=0.015)
    for _, right in too_sure, calibrated, unsure:
        assert right.mean() == pytest.approx(0.75, abs=0.025)


def test_03_the_penalised_fit_is_the_top_of_the_posterior():
    data, variance = toy.blobs(24, noise=1.3), 0.5
    best = fit(data.X, data.y, loss=softmax_loss, lam=1 / (2 * 24 * variance))

    def posterior(W):
        likelihood = softmax(data.X @ W.T + best.b)[np.arange(24), data.y].prod()
        return likelihood * np.exp(-(W**2).sum() / (2 * variance))

    nudges = 0.001 * np.random.default_rng(0).normal(size=(50, 3, 2))
    assert max(posterior(best.W + nudge) for nudge in nudges) < posterior(best.W)


def test_04_the_two_examples_by_hand():
    names, W, y = run("04-two-examples"), np.array([[1, -1], [0, 2], [-1, 0]]), np.array([0, 2])
    X = names["two_examples"]
    _, dW, _ = objective(W, np.zeros(3), X, y, svm_loss, 0)
    assert svm_loss(X @ W.T, y)[1].tolist() == names["G"].tolist()
    tables = [
        re.findall(r"\(([-\d, ]+)\)", row[-2] + row[-1])
        for row in rows(re.sub(r"(?m)\\[ ,]|^> ", "", cells("04")["04-10"].source))
    ]
    written = [[[int(n) for n in vector.split(",")] for vector in row] for row in tables if row]
    assert written[:2] == np.stack([X @ W.T, names["G"]], axis=1).tolist()
    assert [row[-2:] for row in written[2:]] == np.stack([2 * dW, dW], axis=1).tolist()


def test_04_the_slopes_of_the_exercise_are_those_of_the_loss():
    exercise = load("svm_dscores")
    scores, y = exercise.cases[-2]
    assert check_gradient(
        lambda s: (svm_loss(s, y)[0].sum(), exercise.solution(s, y)), scores
    ).passed


def test_04_slopes_that_are_left_as_true_and_false_are_diagnosed():
    def svm_dscores(scores, y):
        own = np.arange(len(y)), y
        violated = scores - scores[own][:, None] + 1 > 0
        violated[own] = False
        violated[own] = -violated.sum(axis=1)
        return violated

    assert check("svm_dscores", svm_dscores).mistakes == ("boolean_count",)


def test_04_a_tiny_lambda_tests_only_the_data_part():
    lab = labs.bug_lab(lam=1e-9)
    assert at(lab, case="C").check.passed and not at(lab, case="B").check.passed


def test_04_the_bug_hunt_confirms_the_prediction():
    lab = labs.bug_lab(case="A", lam=0)
    checks = [at(lab, examples=examples).check for examples in ("all three", "only the first")]
    ratios = [np.median(c.analytic / c.numerical) for c in checks]
    assert answer("summed_gradient", ratios).passed


def test_05_every_slice_is_convex_and_one_hinge_loss_has_straight_pieces():
    svm, soft = (
        [np.diff(line.get_ydata(), 2) for line in ax.lines] for ax in run("05-slices")["axes"]
    )
    assert all(bends.min() > -1e-9 for bends in [*svm, *soft])
    one, mean = ((bends > 1e-9).sum() for bends in svm)
    assert 2 <= one <= 4 and mean > 80 and all((bends > 0).all() for bends in soft)


def test_05_the_lowest_loss_is_below_the_curve_and_rises_with_lambda():
    lab = labs.sgd_lab()
    usual, strong = lab.result, at(lab, "Strong λ")
    assert usual.lowest <= usual.training.curve.min()
    assert 4 * usual.lowest < strong.lowest <= strong.training.curve.min()
    assert strong.training.curve[-1] == pytest.approx(strong.lowest, rel=0.03)


def test_05_the_lab_checks_the_readers_gradient():
    exercise = load("svm_objective")
    theirs = labs.sgd_lab(loss=exercise.solution)
    assert theirs.result.training.curve == pytest.approx(labs.sgd_lab().result.training.curve)
    assert "passes a gradient check" in theirs.readout.sentence
    [bug] = [mistake.function for mistake in exercise.mistakes if mistake.name == "no_count"]
    assert "fails a gradient check" in labs.sgd_lab(loss=bug).readout.sentence
