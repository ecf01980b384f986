"""What the lessons say that a lab or a figure will show. Printed numbers are nbval's to guard."""

from dataclasses import replace
from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers import labs
from helpers.datasets import load_images
from helpers.labs import bugs, compare, difference, regularization
from helpers.losses import svm_loss
from helpers.svm import SVM


def at(lab, preset=None, **settings):
    """The lab's result at a preset, with some further settings."""
    if preset:
        lab.preset(preset)
    lab.set(**settings)
    return lab.result


def number(lab, name):
    return float(lab.readout.numbers[name].replace("−", "-").rstrip("%"))


def variables(lesson, until):
    """Run a lesson's own code, up to the cell that holds `until`."""
    path = next((Path(__file__).parents[2] / "notebooks").glob(f"{lesson}_*.ipynb"))
    names = {}
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and "_lab(" not in cell.source:
            exec(cell.source, names)
            if until in cell.source:
                return names
    raise LookupError(until)


def test_01_hinge():
    lab = labs.hinge_lab()
    assert [at(lab, frog=score).terms.sum() for score in (2.0, 2.5)] == pytest.approx([2.9, 3.2])
    assert [at(lab, name).terms.sum() for name in ("The car", "The frog")] == pytest.approx(
        [0, 12.9]
    )
    assert at(lab, "Right, but only just").terms.sum() == pytest.approx(0.6)


def test_01_timid_scores_and_a_beatable_optimiser():
    lab = labs.weights_lab()
    data, model, losses, _ = at(lab, "Right regions, timid scores")
    assert model.accuracy(data.X, data.y) >= 0.9 and (losses > 0).all()
    at(lab, "The optimiser's answer")
    assert "level" in lab.readout.sentence
    notches = [{name: value + 0.1} for name, value in lab.settings.items()]
    results = [at(lab, "The optimiser's answer", **notch) for notch in notches]
    assert any(result.losses.mean() < result.to_beat for result in results)


def test_02_scaling():
    lab = labs.scale_lab()
    assert [at(lab, c=c).losses.any() for c in (0.95, 1, 3)] == [True, False, False]
    for preset, best in [("A small λ", "c = 1."), ("A large λ", "c = 0.65.")]:
        at(lab, preset)
        assert lab.readout.sentence.endswith(best)


def test_02_overfitting_underfitting_and_zeros():
    lab = labs.regularization_lab()
    over, right, under = (at(lab, name).errors for name in ("Overfit", "About right", "Underfit"))
    assert over[0] == 0 < right[0] < under[0]
    assert over[1] == pytest.approx(20, abs=2) and right[1] == pytest.approx(12, abs=1)
    assert under[1] > 25
    assert all(at(lab, lam=lam).model.W.all() for lam in regularization.LAMS[::5])
    presets = ["L1: a few weights", "L1: none left"]
    few, none = (np.count_nonzero(at(lab, name).model.W[1]) for name in presets)
    assert 0 == none < few < 8
    assert np.count_nonzero(at(lab, lam=1e-5).model.W[1]) < 27 / 2


def test_03_a_far_point_moves_only_softmax_and_less_so_with_a_small_lambda():
    lab = labs.compare_lab()

    def swings(preset, **settings):
        result = at(lab, preset, **settings)
        angles = [[np.arctan2(*w) for w, _ in lines] for lines in result[1:3]]
        return np.degrees(abs(np.subtract(*angles)))

    svm, soft = swings("Move the far point")
    assert svm < 1e-6 and soft > 10
    assert swings("Move the far point", lam=0.001)[1] < soft / 1.5
    assert min(swings("Bring it close")) > 5 and min(swings("An outlier")) > 5
    for x2 in np.linspace(3.6, -3.6, 7):
        assert swings(None, lam=0.2, points=compare.with_triangle_at(1.7, x2))[0] < 1e-6


def test_04_slopes_one_and_two_and_the_wall():
    lab, h = labs.difference_lab(), np.array(difference.STEPS)
    curves, large = lab.result.curves, (h >= 1e-3) & (h <= 0.1)
    slopes = [np.polyfit(np.log(h[large]), np.log(curve[large]), 1)[0] for curve in curves]
    assert slopes == pytest.approx([1, 2], abs=0.02)
    assert at(lab, "Just right").errors[1] < 1e-9 and at(lab, "Too small").errors[1] > 1e-4
    assert at(lab, "float32").errors[1] > 1e-4
    assert at(lab, "Across a kink").errors[1] > 0.4 and at(lab, h=5e-4).errors[1] < 1e-9


def test_04_each_bug_leaves_its_clue():
    lab, one = labs.bug_lab(), "only the first"
    check = at(lab, "Case A", lam=0).check
    assert check.analytic == pytest.approx(3 * check.numerical)
    assert at(lab, examples=one).check.passed
    assert at(lab, "Case B", examples=one).check.bugs.any(axis=1).tolist() == [True, False, False]
    assert [at(lab, "Case C", lam=lam).check.passed for lam in (0, 1e-8, 0.5)] == [1, 1, 0]
    check = at(lab, "Case D", lam=0.5).check
    assert check.passed and check.kinks.any(axis=1).tolist() == [True, False, True]
    check = at(lab, "Case E", lam=0).check
    assert check.analytic == pytest.approx(-check.numerical)
    at(lab, guess=bugs.CASES["E"].cause)
    assert lab.readout.sentence.startswith("Yes")


@pytest.mark.parametrize("make", [labs.sgd_lab, labs.path_lab])
def test_05_the_four_fates(make):
    lab = make()
    fates = {"Crawl": "Still", "Converge": "Converging", "Oscillate": "Osc", "Diverge": "Diverging"}
    for preset, word in fates.items():
        at(lab, preset)
        assert lab.readout.sentence.startswith(word)


def test_05_noise_and_the_valley():
    lab = labs.path_lab()
    noisy, decayed = (at(lab, name).curve[-10:] for name in ("Noisy", "Decay"))
    assert decayed.mean() < noisy.mean() and decayed.std() < noisy.std() / 3
    w1, w2 = at(lab, "A valley").path.T
    assert np.ptp(w2[30:]) < 0.1 and (np.diff(w1) > 0).all() and w1[-1] < 0
    assert (np.diff(np.sign(np.diff(at(lab, "Valley, long steps").path[:, 1]))) != 0).sum() > 25


def test_05_figures():
    names = variables("05", until="examples seen")
    finals = [line.get_ydata()[-1] for line in names["ax"].lines]
    assert finals == sorted(finals)
    random, local, descent = (
        line.get_ydata() for line in variables("05", "random_search(f")["ax"].lines
    )
    assert descent[10] < local[-1] < random[-1]
    raw, scaled = (line.get_ydata() for line in variables("05", "As measured")["left"].lines)
    assert np.ptp(raw[150:]) > 40 and min(scaled[10:]) > 90


def test_06_confidence_is_free_and_the_margin_is_not():
    lab = labs.line_lab()
    first, scaled = lab.result, at(lab, "The same line, w × 100")
    assert scaled.distances == pytest.approx(first.distances) and scaled.w == pytest.approx(
        100 * first.w
    )
    best = at(lab, "The best")
    assert round(best.best.margin, 2) == 0.9 and "Within 3%" in lab.readout.sentence


def test_06_only_support_vectors_matter():
    lab = labs.street_lab()
    svm, points = lab.result.svm, lab.settings["points"]
    assert len(svm.support) == 3
    for k in range(len(points)):
        without = at(lab, points=points[:k] + points[k + 1 :]).svm
        assert (without.margin > svm.margin + 1e-9) == (k in svm.support)
    assert len(at(lab, "Two are enough").svm.support) == 2
    assert at(lab, "Four on the kerbs").svm.on_margin.sum() == 4
    assert at(lab, "One stray point").svm.margin < svm.margin / 5
    assert "No line" in at(lab, "No line").svm


def test_07_a_large_c_narrows_the_street_and_alpha_is_capped():
    lab = labs.soft_margin_lab()
    small, default, one, large = (at(lab, C=C).svm.margin for C in (0.02, 0.3, 1, 100))
    assert small > default > one == pytest.approx(large)
    assert at(lab, "A stray point, hard").svm.margin == pytest.approx(0.22, abs=0.005)
    assert at(lab, "A stray point, soft").svm.margin == pytest.approx(1.5, abs=0.05)
    others = lab.settings["points"][:-1]
    alphas = [at(lab, points=[*others, [x1, 0.8, 1]]).svm.alpha[-1] for x1 in (-1.3, -4, 4)]
    assert alphas == [0.2, 0.2, 0]


def test_08_lifts():
    lab = labs.lift_lab()
    assert [isinstance(at(lab, name).svm, SVM) for name in lab.presets] == [
        False,
        True,
        False,
        True,
    ]


def test_08_hard_against_soft_and_gamma():
    lab = labs.kernel_lab()

    def errors(preset, **settings):
        at(lab, preset, **settings)
        return number(lab, "training error"), number(lab, "held-out error")

    assert errors("Noisy labels, hard") == (0, 28) and errors("Noisy labels, soft") == (17, 19)
    assert errors("Moons", gamma=0.01)[1] > errors("Moons")[1] + 5
    assert errors("XOR", degree=1)[0] > 20 and errors("XOR")[0] == errors("Rings")[0] == 0
    assert len(at(lab, "γ too large").svm.support) == 60


def test_09_templates():
    training, validation = load_images()[0].split(1 / 6)
    mean = training.X.mean(axis=0)
    training, validation = (replace(part, X=part.X - mean) for part in (training, validation))
    lab = labs.image_lab(training, validation)
    good, strong, loose = (
        at(lab, name) for name in ("A good run", "Strong λ", "No λ, large steps")
    )
    assert good.accuracies[-1, 1] - strong.accuracies[-1, 1] == pytest.approx(10, abs=2)
    assert -np.diff(loose.accuracies[-1]) > 8 and loose.accuracies[-1, 1] < good.accuracies[-1, 1]
    means = np.array([training.X[training.y == k].mean(axis=0) for k in range(10)]).ravel()
    likeness = [np.corrcoef(r.run.W.ravel(), means)[0, 1] for r in (strong, good, loose)]
    assert likeness[0] > 0.8 and likeness == sorted(likeness, reverse=True)


@pytest.mark.slow
def test_09_the_sweep_and_the_confusions():
    names = variables("09", until="confusion =")
    table, confusion = names["accuracies"], names["confusion"]
    assert np.argwhere(np.isnan(table)).tolist() == [[4, 4]]
    assert table[0].max() < 0.7 and np.nanmax(table[:, 4]) < 0.72 and np.nanmax(table) > 0.82
    errors, tops = confusion - np.diag(confusion.diagonal()), [0, 2, 4, 6]
    assert errors[np.ix_(tops, tops)].sum() > errors.sum() / 2
    grid = {"step_sizes": names["step_sizes"], "lams": names["lams"]}
    budget = names["budget"] | {"loss": svm_loss}
    svm = names["sweep"](names["training"], names["validation"], **grid, **budget)
    assert np.nanargmax(svm) // 5 < names["row"] and abs(np.nanmax(svm) - np.nanmax(table)) < 0.01
