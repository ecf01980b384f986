"""What lessons 06 to 10 say of their labs and worked examples, and their questions' answers."""

import math
from pathlib import Path

import nbformat
import numpy as np
import pytest

from helpers.datasets import load_table, toy
from helpers.exercises import answer, check, load
from helpers.kernels import rbf
from helpers.svm import fit_svm


def run(until):
    """A lesson's variables after the cell with this id, and the lab that the cell opens, if any."""
    path = next((Path(__file__).parents[2] / "notebooks").glob(f"{until[:2]}_*.ipynb"))
    names = {}
    for cell in nbformat.read(path, 4).cells:
        is_lab = "_lab(" in cell.source
        if cell.cell_type == "code" and not is_lab:
            exec(cell.source, names)
        if cell.id == until and is_lab:
            imports, call = cell.source.rsplit("\n", 1)
            exec(imports, names)
            names["lab"] = eval(call, names)
        if cell.id == until:
            return names
    raise LookupError(until)


def opened(cell_id):
    lab = run(cell_id)["lab"]
    assert lab.veiled
    return lab


def errors(lab, preset=None, **settings):
    if preset:
        lab.preset(preset)
    lab.set(**settings)
    return [int(lab.readout.numbers[f"{part} error"][:-1]) for part in ("training", "held-out")]


@pytest.mark.parametrize(
    "cell_id, promised",
    [("06-11", {"f(x)", "distance"}), ("07-05", {"y f(x)", "ξ", "α"}), ("08-17", {"f(x)", "α"})],
)
def test_a_point_tells_what_the_lesson_says(cell_id, promised):
    marks = opened(cell_id).scene.panels[0].marks
    assert any(promised <= set(getattr(mark, "tips", None) or ()) for mark in marks)


def test_06_the_length_slider_changes_only_the_confidence():
    lab = opened("06-11")
    before = lab.readout.numbers
    lab.set(length=100)
    changed = [name for name, value in lab.readout.numbers.items() if value != before[name]]
    assert changed == ["smallest confidence y f(x)"]
    assert answer("rescaled_line", "confidence").passed


def test_06_the_sigmoid_errs_on_the_same_points():
    names = run("06-17")
    assert np.array_equal(names["by_sign"], names["by_sigmoid"])
    assert np.sum(names["by_sigmoid"] != names["fresh"].y) == 184


def test_07_each_line_of_the_substitution_has_the_same_value():
    names = run("07-09")
    svm, X, y = names["svm"], names["X"], names["y"]
    alpha, C, w = svm.alpha, svm.C, svm.w
    mu, b, xi = C - alpha, 7.0, np.linspace(0, 3, len(y))  # any b and ξ must drop out
    lines = [
        w @ w / 2 + C * xi.sum() + alpha @ (1 - xi - y * (X @ w + b)) - mu @ xi,
        w @ w / 2 - w @ (alpha * y @ X) - b * alpha @ y + (C - alpha - mu) @ xi + alpha.sum(),
        alpha.sum() - w @ w / 2,
        alpha.sum() - np.sum(np.outer(alpha * y, alpha * y) * (X @ X.T)) / 2,
    ]
    assert lines == pytest.approx([svm.dual] * 4)
    assert load("bias_from_alpha").solution(alpha, X, y, C) == pytest.approx(svm.b)


def test_07_the_two_points_worked_by_hand():
    svm = fit_svm([[1], [3]], [-1, 1], C=100)
    found = [*svm.alpha, *svm.w, svm.b, svm.primal, svm.dual]
    assert found == pytest.approx([0.5, 0.5, 1, -2, 0.5, 0.5])


def test_07_the_table_of_multipliers_is_a_real_solution():
    notebook = nbformat.read(Path(__file__).parents[2] / "notebooks/07_soft_margin.ipynb", 4)
    [prose] = [cell.source for cell in notebook.cells if cell.id == "07-bias"]
    rows = [line.replace("−", "-").split("|")[2:-1] for line in prose.splitlines() if "| $" in line]
    x, y, alpha = np.array(rows, dtype=float)
    svm = fit_svm(x[:, None], y, C=0.3)
    assert [*svm.alpha, *svm.w] == pytest.approx([*alpha, 0.5])
    assert answer("bias_by_hand", svm.b).passed


def test_07_with_no_point_on_a_kerb_b_is_the_middle_of_its_range():
    x, y = np.array([1, 2, 4, 8]), np.array([-1, -1, 1, 1])
    svm = fit_svm(x[:, None], y, C=0.001)
    limits = y - svm.w * x
    assert (svm.alpha == svm.C).all()
    assert svm.b == pytest.approx((limits[y < 0].max() + limits[y > 0].min()) / 2)


@pytest.mark.parametrize("which", [0, -1])
def test_07_any_one_point_on_a_kerb_passes_the_exercise(which):
    def from_one_point(alpha, X, y, C):
        i = np.flatnonzero((alpha > 1e-8) & (alpha < C - 1e-8))[which]
        return y[i] - X[i] @ X.T @ (alpha * y)

    assert check("bias_from_alpha", from_one_point).passed


def test_07_a_deeper_stray_point_keeps_its_alpha_and_widens_the_street():
    lab = opened("07-21")
    assert lab.state()["preset"] == "A stray point, soft"
    before, (*others, (x1, x2, label)) = lab.result.svm, lab.settings["points"]
    assert round(before.margin, 2) == 1.53
    for left in (1, 2, 3, 4.5):
        lab.set(points=[*others, [x1 - left, x2, label]])
        after = lab.result.svm
        assert after.slack[-1] > before.slack[-1] > 1 and round(after.margin, 1) == 1.8
        assert after.alpha[-1] == before.alpha[-1] == after.C
    assert answer("deeper_stray_point", "wider").passed


def test_08_the_texts_xor_has_the_labs_labels():
    names, clouds = run("08-03"), toy.xor(noise=0.01)
    svm = fit_svm(names["lifted"], names["y"])
    assert [*svm.w, svm.b] == pytest.approx([0, 0, -1, 0], abs=1e-6)
    assert np.array_equal(svm.predict(np.c_[clouds.X, clouds.X.prod(axis=1)]), clouds.signs)


def test_08_the_lift_opens_flat_and_the_bowl_suits_only_the_rings():
    lab = opened("08-05")
    assert lab.settings["lift"] == 0 and lab.readout.numbers["margin"] == "none"
    lab.set(lift=1)
    w = lab.result.svm.w
    assert math.hypot(*w[:2]) < 0.2 * w[2]  # nearly level
    lab.set(data="XOR")
    assert lab.readout.numbers["margin"] == "none"


def test_08_the_lab_opens_hard_and_does_better_soft():
    lab = opened("08-17")
    assert lab.state()["preset"] == "Noisy labels, hard"
    assert errors(lab) == [0, 28] and errors(lab, C=1) == [17, 19]


def test_08_the_degrees():
    lab = opened("08-17")
    line, saddle, sixth = (errors(lab, "XOR", degree=degree) for degree in (1, 2, 6))
    assert line[0] > 25 and saddle == [0, 2] and sixth == pytest.approx(saddle, abs=1)
    noisy = [errors(lab, "Noisy labels, soft", kernel="polynomial", degree=d)[1] for d in (1, 6)]
    assert noisy == [20, 28]


def test_08_a_kernel_gets_all_but_the_outvoted_twins_right():
    rng = np.random.default_rng(0)
    X = np.r_[np.repeat([[0, 0], [1, 1]], 4, axis=0), rng.uniform(2, 9, (92, 2))]
    y = np.r_[1, 1, 1, -1, 1, 1, -1, -1, rng.choice([-1, 1], 92)]
    wrong = np.sum(fit_svm(X, y, C=1000, kernel=rbf(100)).predict(X) != y)
    assert answer("fewest_kernel_errors", wrong).passed


def test_09_large_steps_with_no_penalty_overfit():
    lab = opened("09-13")
    good = lab.result.accuracies[-1]
    lab.preset("No λ, large steps")
    loose = lab.result.accuracies[-1]
    assert loose[0] > good[0] and loose[1] < good[1]
    assert lab.readout.sentence.startswith("Overfitting")


@pytest.mark.slow
def test_09_the_svm_likes_smaller_steps():
    names = run("09-15")
    grid = {name: names[name] for name in ("step_sizes", "lams")}
    budget = names["budget"] | {"loss": names["svm_loss"]}
    svm = names["sweep"](names["training"], names["validation"], **grid, **budget)
    svm, softmax = (
        dict(zip(grid["step_sizes"], np.nanmax(table, axis=1), strict=True))
        for table in (svm, names["accuracies"])
    )
    assert (max(svm, key=svm.get), max(softmax, key=softmax.get)) == (0.1, 1)
    assert round(softmax[0.01], 2) == 0.75 and svm[0.01] > 0.8
    assert svm[0.1] == pytest.approx(softmax[1], abs=0.01)


def test_09_shuffled_pixels_give_shuffled_weights():
    names = run("09-05")
    data, order = names["training"], np.random.default_rng(0).permutation(names["D"])
    plain, shuffled = (
        names["train"](X, data.y, loss=names["softmax_loss"], step_size=0.1, steps=50)
        for X in (data.X, data.X[:, order])
    )
    np.testing.assert_allclose(shuffled.W, plain.W[:, order], atol=1e-5)


def test_10_the_loader_makes_as_many_features_as_the_question_says(tmp_path):
    rng, types = np.random.default_rng(0), ["A", "B", "AB", "O"]
    weights = [f"{rng.uniform(50, 90):.1f}" if k % 5 else "" for k in range(100)]
    rows = [f"{rng.integers(20, 80)},{w},{rng.choice(types)},{rng.integers(2)}" for w in weights]
    (tmp_path / "patients.csv").write_text("\n".join(["age,weight,blood type,ill", *rows]))
    table = load_table(tmp_path / "patients.csv", label="ill")
    assert answer("count_the_features", len(table.feature_names)).passed
