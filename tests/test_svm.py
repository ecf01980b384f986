import dataclasses
import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from scipy.optimize import linprog

from helpers.kernels import linear, polynomial, rbf
from helpers.solvers import qp
from helpers.svm import MAX_POINTS, NotConvergedError, NotSeparableError, fit_svm

REFERENCE = json.loads((Path(__file__).parent / "reference.json").read_text(encoding="utf-8"))
XOR = np.array([[0.0, 1], [1, 0], [0, 0], [1, 1]]), np.array([1, 1, -1, -1])
SHAPES = ["blobs", "uniform", "grid", "duplicates", "cluster", "line"]


def cases(section):
    return pytest.mark.parametrize("case", REFERENCE[section]["cases"], ids=lambda c: c["name"])


def points(shape, N, rng):
    """Points such as a lab makes: in [−4, 4]², rounded to 0.01."""
    y = np.append([1, -1], rng.choice([1, -1], N - 2))
    X = rng.uniform(-4, 4, (N, 2))
    X = {
        "blobs": X / 3 + np.outer(y, rng.normal(size=2)),
        "uniform": X,
        "grid": (X / 2 + np.outer(y, [0, 1])).round(),
        "duplicates": X[rng.integers(0, 1 + N // 3, N)],
        "cluster": X[0] + X / 20,
        "line": X[:, [0, 0]],
    }[shape]
    return X.clip(-4, 4).round(2), y


def clarabel_primal(X, y, C):
    """The optimal objective and w."""
    N, D = X.shape
    A = -y[:, None] * np.column_stack([X - X.mean(axis=0), np.ones(N)])
    q, limits = np.zeros(D + 1), -np.ones(N)
    if math.isfinite(C):
        A = np.block([[A, -np.eye(N)], [np.zeros_like(A), -np.eye(N)]])
        q, limits = np.append(q, np.full(N, C)), np.append(limits, np.zeros(N))
    P = np.diag(np.arange(len(q)) < D).astype(float)
    clarabel = pytest.importorskip("clarabel", reason="clarabel has no wheel for this computer")
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-11
    cones = [clarabel.NonnegativeConeT(len(limits))]
    P, A = sparse.csc_matrix(P), sparse.csc_matrix(A)
    solution = clarabel.DefaultSolver(P, q, A, limits, cones, settings).solve()
    return solution.obj_val, np.array(solution.x[:D])


def assert_kkt(svm, X, y):
    yf = y * svm.decision(X)
    assert svm.gap < 1e-6
    assert svm.alpha @ y == approx(0, abs=1e-10 * svm.alpha.sum())
    assert 0 <= svm.alpha.min() <= svm.alpha.max() <= svm.C
    assert np.allclose(yf[svm.on_margin], 1, rtol=0, atol=2e-6)
    assert not svm.alpha[(yf > 1) & ~svm.on_margin].any()
    assert np.array_equal(svm.slack > 0, (yf < 1) & ~svm.on_margin)
    assert (svm.alpha[svm.slack > 0] == svm.C).all()


def assert_multipliers(svm, case):
    low, high = np.array(case["alpha_range"]).T
    assert (low * (1 - 1e-9) <= svm.alpha).all() and (svm.alpha <= high * (1 + 1e-9)).all()
    assert set(case["must_be_support"]) <= set(svm.support) <= set(case["can_be_support"])
    assert (svm.alpha[low == svm.C] == svm.C).all()


@cases("hard_margin")
def test_hard_margin_reference(case):
    svm = fit_svm(case["X"], case["y"])
    assert svm.w == approx(case["w"], abs=1e-9 / case["margin"])
    assert [svm.b, svm.margin] == approx([case["b"], case["margin"]], rel=1e-9)
    assert [svm.primal, svm.dual] == approx([case["objective"]] * 2, rel=1e-9)
    assert np.flatnonzero(svm.on_margin).tolist() == case["on_margin"]
    assert svm.predict(case["X"]).tolist() == case["y"]
    assert not svm.slack.any()
    assert_multipliers(svm, case)


@cases("infeasible")
@pytest.mark.parametrize("kernel", [None, linear(), polynomial(1), lambda X, Z: X @ Z.T])
def test_infeasible_reference(case, kernel):
    with pytest.raises(NotSeparableError, match="finite C"):
        fit_svm(case["X"], case["y"], kernel=kernel)


@cases("soft_margin")
def test_soft_margin_reference(case):
    for expected in case["solutions"]:
        svm = fit_svm(case["X"], case["y"], expected["C"])
        assert [*svm.w, svm.b] == approx([*expected["w"], expected["b_midpoint"]], abs=1e-10)
        assert [svm.primal, svm.dual] == approx([expected["objective"]] * 2, rel=1e-10)
        assert svm.slack == approx(expected["slack_at_midpoint"], abs=1e-10)
        assert np.array_equal(svm.slack == 0, np.equal(expected["slack_at_midpoint"], 0))
        assert_multipliers(svm, expected)


@pytest.mark.parametrize("expected", REFERENCE["rbf_xor_hard"]["solutions"])
def test_rbf_reference(expected):
    case = REFERENCE["rbf_xor_hard"]
    svm = fit_svm(case["X"], case["y"], kernel=rbf(expected["gamma"]))
    assert svm.alpha == approx([expected["alpha_each"]] * 4, rel=1e-10)
    assert [svm.b, svm.primal] == approx([expected["b"], expected["objective"]], abs=1e-10)


@pytest.mark.parametrize("C", [1e-2, 1, 1e4])
@pytest.mark.parametrize("kernel", [linear(), polynomial(3), rbf(1)])
def test_the_gap_from_the_textbook_formulas(C, kernel):
    X, y = points("uniform", 300, np.random.default_rng(0))
    X = X / 4
    X[200:] = X[:100]
    svm = fit_svm(X, y, C, kernel)
    v, K = svm.alpha * y, kernel(X, X)
    primal = v @ K @ v / 2 + C * np.maximum(0, 1 - y * (K @ v + svm.b)).sum()
    dual = svm.alpha.sum() - v @ K @ v / 2
    assert [primal, svm.primal, svm.dual] == approx([dual] * 3, rel=1e-7)
    assert svm.decision(X + 0.1) == approx(kernel(X + 0.1, X) @ v + svm.b, abs=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
def test_any_lab_setting_is_solved(shape):
    rng = np.random.default_rng(1)
    for _ in range(50):
        X, y = points(shape, rng.integers(2, rng.choice([10, 60])), rng)
        C = rng.choice([1e-3, 10 ** rng.uniform(-3, 4), 1e4, math.inf])
        for kernel in [None, polynomial(rng.integers(1, 7)), rbf(10 ** rng.uniform(-2, 2))]:
            try:
                assert_kkt(fit_svm(X, y, C, kernel), X, y)
            except NotSeparableError:
                assert math.isinf(C)


@pytest.mark.parametrize("C", [1e-2, 1, 1e2, 1e4])
@pytest.mark.parametrize("kind", ["plain", "wide", "penguin units", "offset", "grid"])
def test_agrees_with_clarabel(kind, C):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        y = np.resize([1, -1, -1], 40)
        X = rng.normal(size=(40, 60 if kind == "wide" else 4)) + 0.4 * y[:, None]
        if kind == "penguin units":
            X = (X * [3, 1, 7, 450] + [44, 17, 200, 4200]).round(1)
        X = {"offset": X + 1e6, "grid": X.round()}.get(kind, X)
        svm = fit_svm(X, y, C)
        objective, w = clarabel_primal(X, y, C)
        assert svm.primal == approx(objective, rel=1e-7)
        assert svm.w == approx(w, abs=1e-4 * np.linalg.norm(w))
        assert svm.decision(X) == approx(X @ svm.w + svm.b, abs=1e-7)
        assert_kkt(svm, X, y)


@pytest.mark.parametrize("C", [0.1, 100, math.inf])
@pytest.mark.parametrize("kernel", [polynomial(5), rbf(2), lambda X, Z: (1 + X @ Z.T) ** 5])
def test_kernels_agree_with_clarabel(kernel, C):
    X, y = points("uniform", 20, np.random.default_rng(2))
    X = X / 3
    values, vectors = np.linalg.eigh(kernel(X, X))
    objective, _ = clarabel_primal(vectors * np.sqrt(values.clip(0)), y, C)
    assert fit_svm(X, y, C, kernel).primal == approx(objective, rel=1e-6)


@pytest.mark.parametrize("shape", SHAPES)
def test_separability_agrees_with_a_linear_program(shape):
    rng = np.random.default_rng(3)
    for _ in range(25):
        X, y = points(shape, rng.integers(2, 9), rng)
        A = -y[:, None] * np.column_stack([X, np.ones(len(y))])
        if linprog(np.zeros(3), A, -np.ones(len(y)), bounds=(None, None)).success:
            assert fit_svm(X, y).primal == approx(clarabel_primal(X, y, math.inf)[0], rel=1e-6)
        else:
            with pytest.raises(NotSeparableError):
                fit_svm(X, y)


def test_a_gap_of_one_in_a_hundred_million_is_still_a_gap():
    svm = fit_svm([[1, 1 + 1e-8], [0, 3], [0, 1], [3, 1], [1, -1]], [1, 1, -1, -1, -1])
    assert svm.margin == approx(5e-9, rel=1e-6)


@pytest.mark.parametrize("C", [1e-3, 1, 1e4])
def test_w_is_exactly_zero_when_no_line_helps(C):
    surrounded = [[0.13, 0.27], [3.1, 0.3], [-2.2, 2.9], [-1.7, -3.3]], [1, -1, -1, -1]
    one_spot = [[0.1, 0.7]] * 3, [1, 1, -1]
    for (X, y), b in [(XOR, 0), (surrounded, -1), (one_spot, 1)]:
        svm = fit_svm(X, y, C)
        assert (svm.w.tolist(), svm.b, svm.margin) == ([0, 0], b, math.inf)


def test_three_rings_need_degree_four():
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    X, y = np.vstack([circle, 2 * circle, 3 * circle]), np.repeat([1, -1, 1], 12)
    with pytest.raises(NotSeparableError, match="degree 3"):
        fit_svm(X, y, kernel=polynomial(3))
    assert np.array_equal(fit_svm(X, y, kernel=polynomial(4)).predict(X), y)


def test_no_kernel_separates_a_point_from_itself():
    with pytest.raises(NotSeparableError, match=r"\(1, 2.5\) has both labels"):
        fit_svm([[1, 2.5], [0, 0], [1, 2.5]], [1, 1, -1], kernel=rbf(1))


def test_an_rbf_margin_too_thin_for_float64_says_so():
    X, y = points("uniform", 80, np.random.default_rng(4))
    with pytest.raises(NotSeparableError, match="float64.*exists in theory"):
        fit_svm(X, y, kernel=rbf(0.01))
    assert np.array_equal(fit_svm(X, y, kernel=rbf(5)).predict(X), y)


@pytest.mark.parametrize("C", [1, math.inf])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda alpha, w, b: (alpha, w, b + 1e-3),
        lambda alpha, w, b: (alpha, w * 1.001, b),
        lambda alpha, w, b: (alpha * 0.9, w, b),
        lambda alpha, w, b: (alpha * [1, 0.999], w, b),
        lambda alpha, w, b: (alpha, w * math.nan, b),
    ],
)
def test_a_wrong_answer_is_withheld(monkeypatch, spoil, C):
    solve = qp.solve
    monkeypatch.setattr(qp, "solve", lambda *arguments: spoil(*solve(*arguments)))
    with pytest.raises(NotConvergedError):
        fit_svm([[2, 2], [0, 0]], [1, -1], C)


def test_the_record_cannot_change():
    X = XOR[0].copy()
    svm = fit_svm(X, XOR[1], kernel=rbf(1))
    X[:] = 0
    assert svm.decision(XOR[0]) == approx(XOR[1])
    with pytest.raises(dataclasses.FrozenInstanceError):
        svm.b = 0
    with pytest.raises(ValueError, match="read-only"):
        svm.alpha[0] = 0


@pytest.mark.parametrize("name", ["w", "margin"])
def test_a_kernel_has_no_w(name):
    with pytest.raises(AttributeError, match="kernel has no w or margin"):
        getattr(fit_svm(*XOR, kernel=polynomial(2)), name)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        *[({"C": C}, "C must be a positive") for C in (0, -1, math.nan, -math.inf, "1", None)],
        ({"y": [1, 1, 0, 0]}, "y must hold only"),
        ({"y": [1, 1, 1, 1]}, "y holds only one class"),
        ({"y": [1, -1]}, "y has 2 entries"),
        ({"X": np.empty((0, 2))}, "X is empty"),
        ({"X": [1, 2, 3, 4]}, "X must have 2 dimension"),
        ({"X": XOR[0] * math.nan}, "X holds NaN"),
        ({"X": XOR[0] * 1e200}, "Rescale X"),
        ({"X": np.zeros((MAX_POINTS + 1, 2))}, f"at most {MAX_POINTS}.*train"),
        ({"kernel": "rbf"}, "kernel must be None or a function"),
        ({"kernel": rbf}, "kernel must be made by a call"),
        ({"kernel": polynomial(1000)}, "kernel.* NaN or infinity"),
        ({"kernel": lambda X, Z: X * Z}, r"kernel.* must have shape \(4, 4\)"),
        ({"kernel": lambda X, Z: np.log(X @ Z.T)}, "kernel.* NaN or infinity"),
        ({"kernel": lambda X, Z: X @ (Z + [1, 0]).T}, "kernel is not symmetric"),
        ({"kernel": lambda X, Z: -X @ Z.T}, "kernel is not positive semi-definite"),
        ({"kernel": lambda X, Z: 1 - rbf(1)(X, Z)}, "kernel is not positive semi-definite"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(ValueError, match=message):
        fit_svm(**{"X": XOR[0], "y": XOR[1], "C": 1} | change)


@pytest.mark.parametrize(
    ("X", "message"),
    [([[1, 2, 3]], "X has 3 columns"), ([[1, math.nan]], "NaN"), ([[1e200, 1]], "X is too large")],
)
def test_bad_input_to_decision(X, message):
    with pytest.raises(ValueError, match=message):
        fit_svm(*XOR, kernel=polynomial(2)).decision(X)
