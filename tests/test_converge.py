import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from scipy.optimize import linprog, minimize
from sklearn.datasets import load_breast_cancer, load_iris, load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, LinearSVC

from helpers.converge import fit
from helpers.datasets import penguins, toy
from helpers.linear import Classifier, objective, polynomial_features
from helpers.losses import LOSSES, softmax_loss, squared_svm_loss, svm_loss
from helpers.solvers import descent
from helpers.svm import NotConvergedError, fit_svm

PENGUINS = penguins()
UNSCALED = {
    "penguins": (PENGUINS.X, PENGUINS.y),
    "cancer": load_breast_cancer(return_X_y=True),
    "wine": load_wine(return_X_y=True),
}


def value(model, X, y, loss, lam, penalty="L2"):
    R = np.sum(np.abs(model.W) ** {"L2": 2, "L1": 1}[penalty])
    return loss(model.scores(X), y)[0].mean() + lam * R


def lead_matrix(X, y):
    """Times the rows (W_k, b_k) laid end to end, it gives s_y − s_j for each example and rival."""
    eye = np.eye(y.max() + 1)
    pairs = zip(np.column_stack([X, np.ones(len(X))]), y, strict=True)
    return np.array(
        [np.kron(eye[k] - rival, x) for x, k in pairs for rival in np.delete(eye, k, 0)]
    )


def clarabel_fit(X, y, loss, lam, penalty):
    """The SVM losses as quadratic programs in θ, bounds t ≥ |θ|, and slacks ξ."""
    centre, K = X.mean(axis=0), y.max() + 1
    A = sparse.csc_matrix(lead_matrix(X - centre, y))
    M, n = A.shape
    on_weights = lam * np.tile(np.append(np.ones(X.shape[1]), 0), K)
    on_slacks, zeros = np.full(M, 1 / len(y)), np.zeros(n)
    is_l1, is_hinge = penalty == "L1", loss is svm_loss
    P = 2 * np.concatenate([on_weights * (not is_l1), zeros, on_slacks * (not is_hinge)])
    q = np.concatenate([zeros, np.where(on_weights * is_l1, lam, 1), on_slacks * is_hinge])
    bounded, t, xi = sparse.diags(np.sign(on_weights) * is_l1), sparse.eye(n), sparse.eye(M)
    rows = [[-A, None, -xi], [None, None, -xi], [bounded, -t, None], [-bounded, -t, None]]
    limits = np.append(-np.ones(M), np.zeros(M + 2 * n))
    clarabel = pytest.importorskip("clarabel", reason="clarabel has no wheel for this computer")
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    settings.tol_gap_abs = settings.tol_gap_rel = settings.tol_feas = 1e-12
    problem = sparse.diags(P, format="csc"), q, sparse.bmat(rows, format="csc"), limits
    solver = clarabel.DefaultSolver(*problem, [clarabel.NonnegativeConeT(len(limits))], settings)
    theta = np.reshape(solver.solve().x[:n], (K, -1))
    return Classifier(theta[:, :-1], theta[:, -1] - theta[:, :-1] @ centre)


def scipy_fit(X, y, loss, lam, penalty):
    """L-BFGS-B on standardised features, with W = P − Q so that Σ|W| is smooth."""
    centre, scale, K = X.mean(axis=0), X.std(axis=0), y.max() + 1
    Z, l1, l2 = (X - centre) / scale, lam * (penalty == "L1"), lam * (penalty == "L2")

    def f(theta):
        P, Q = theta[K:].reshape(2, K, -1)
        mean, dV, db = objective(P - Q, theta[:K], Z, y, loss, 0)
        W = (P - Q) / scale
        dV += 2 * l2 * W / scale
        total = mean + l2 * (W**2).sum() + l1 * ((P + Q) / scale).sum()
        return total, np.append(db, [l1 / scale + dV, l1 / scale - dV])

    bounds = [(None, None)] * K + [(0, None)] * (2 * K * len(scale))
    options = {"ftol": 0, "gtol": 1e-11, "maxcor": 40}
    theta = minimize(f, np.zeros(len(bounds)), jac=True, bounds=bounds, options=options).x
    W = np.subtract(*theta[K:].reshape(2, K, -1)) / scale
    return Classifier(W, theta[:K] - W @ centre)


def assert_same_minimum(oracle, *problem):
    X, y, loss, lam, penalty = problem
    ours = value(fit(X, y, loss=loss, lam=lam, penalty=penalty), *problem)
    theirs = value(oracle(*problem), *problem)
    assert theirs * (1 - 1e-5) - 1e-9 <= ours <= theirs * (1 + 1e-8) + 1e-12


def squared_error(scores, y):
    errors = scores - np.eye(scores.shape[1])[y]
    return (errors**2).sum(axis=1), 2 * errors


def huber(scores, y):
    """The hinge with its kink rounded off. It is straight where every fit starts."""
    outer, inner = squared_svm_loss(scores, y, 0.9), squared_svm_loss(scores, y, 0.4)
    return outer[0] - inner[0], outer[1] - inner[1]


@pytest.mark.parametrize("penalty", ["L2", "L1"])
@pytest.mark.parametrize("lam", [0, 1e-4, 0.01, 10])
@pytest.mark.parametrize("loss", [svm_loss, squared_svm_loss])
@pytest.mark.parametrize("table", UNSCALED)
def test_the_svm_losses_agree_with_clarabel_on_unscaled_data(table, loss, lam, penalty):
    assert_same_minimum(clarabel_fit, *UNSCALED[table], loss, lam, penalty)


@pytest.mark.parametrize("penalty", ["L2", "L1"])
@pytest.mark.parametrize("loss", [softmax_loss, squared_error, huber])
@pytest.mark.parametrize("table", ["penguins", "wine"])
def test_smooth_losses_agree_with_scipy_on_unscaled_data(table, loss, penalty):
    assert_same_minimum(scipy_fit, *UNSCALED[table], loss, 0.01, penalty)


@pytest.mark.parametrize("lam", [1e-4, 1])
def test_softmax_agrees_with_scikit_learn_on_unscaled_data(lam):
    X, y = UNSCALED["cancer"]  # two classes share their w, so ΣW² = ½‖w‖²
    oracle = LogisticRegression(solver="newton-cholesky", tol=1e-12)
    oracle.fit(X, y, sample_weight=1 / (lam * len(y)))
    W = fit(X, y, loss=softmax_loss, lam=lam).W
    assert_allclose(W[1] - W[0], oracle.coef_[0], rtol=1e-5)


def test_l2_agrees_with_scikit_learn():
    data = toy.streaks(90)
    oracle = LogisticRegression(tol=1e-10).fit(data.X, data.y, sample_weight=1 / (2 * 0.01 * 90))
    model = fit(data.X, data.y, loss=softmax_loss, lam=0.01)
    assert_allclose(model.W, oracle.coef_, atol=1e-5)
    assert_allclose(model.b, oracle.intercept_, atol=1e-5)


def test_l1_meets_the_optimality_conditions_with_exact_zeros():
    data = toy.moons(60, noise=0.6)
    X = polynomial_features(data.X / 2.5, 3)
    model = fit(X, data.y, loss=squared_svm_loss, lam=0.05, penalty="L1")
    _, dW, db = objective(model.W, model.b, X, data.y, squared_svm_loss, lam=0)
    zero = model.W == 0
    assert zero.any() and not zero.all()
    assert_allclose(dW[~zero], -0.05 * np.sign(model.W[~zero]), atol=1e-6)
    assert (abs(dW[zero]) <= 0.05).all() and abs(db).max() < 1e-6


def test_the_hinge_with_l1_has_exact_zeros_too():
    X, y = UNSCALED["wine"]
    expected = np.abs(clarabel_fit(X, y, svm_loss, 0.05, "L1").W) < 1e-8
    assert expected.any() and not expected.all()
    assert np.array_equal(fit(X, y, loss=svm_loss, lam=0.05, penalty="L1").W == 0, expected)


@pytest.mark.parametrize("lam", [0.01, 0.1, 1])
@pytest.mark.parametrize("seed", range(4))
def test_the_two_class_objective_is_the_soft_margin_svm(lam, seed):
    data = toy.blobs(61, classes=2, noise=1.2, seed=seed)
    svm = fit_svm(data.X, data.signs, C=1 / (lam * 61))
    W, b = np.outer([-0.5, 0.5], svm.w), np.array([0, svm.b])
    assert objective(W, b, data.X, data.y, svm_loss, lam)[0] == pytest.approx(lam * svm.primal)
    assert_allclose(fit(data.X, data.y, loss=svm_loss, lam=lam).W, W, atol=1e-3)


def clouds(N, D, K, seed=0):
    rng, y = np.random.default_rng(seed), np.arange(N) % K
    return rng.normal(size=(K, D))[y] + rng.normal(size=(N, D)), y


@pytest.mark.parametrize(("N", "D", "K"), [(90, 4, 3), (3000, 5, 20), (20, 60, 5)])
def test_weighted_softmax_agrees_with_scikit_learn(N, D, K):
    (X, y), weights = clouds(N, D, K), np.geomspace(0.2, 30, K)
    oracle = LogisticRegression(solver="newton-cg", tol=1e-10)
    oracle.fit(X, y, sample_weight=weights[y] / (2 * 0.01 * N))
    model = fit(X, y, loss=softmax_loss, lam=0.01, class_weights=weights)
    assert_allclose(model.W, oracle.coef_, atol=1e-5)
    assert_allclose(model.b - model.b.mean(), oracle.intercept_, atol=1e-4)


@pytest.mark.parametrize(
    ("loss", "oracle"),
    [
        (svm_loss, SVC(kernel="linear", tol=1e-6)),
        (squared_svm_loss, LinearSVC(intercept_scaling=1000, tol=1e-10)),
    ],
)
def test_the_weighted_svm_losses_agree_with_scikit_learn(loss, oracle):
    X, y = clouds(100, 3, 2)
    oracle.set_params(C=1 / (0.1 * 100), class_weight={0: 0.5, 1: 7}).fit(X, y)
    W = fit(X, y, loss=loss, lam=0.1, class_weights=[0.5, 7]).W
    assert_allclose(W[1] - W[0], oracle.coef_[0], atol=1e-4)


@pytest.mark.parametrize("penalty", ["L2", "L1"])
@pytest.mark.parametrize("loss", [*LOSSES.values(), huber])
def test_a_class_weight_counts_as_so_many_copies(loss, penalty):
    (X, y), weights = clouds(60, 3, 6), np.array([1, 4, 2, 1, 9, 3])
    rows = np.repeat(np.arange(60), weights[y])
    copied = X[rows], y[rows], loss, 0.02 * 60 / len(rows), penalty
    model = fit(X, y, loss=loss, lam=0.02, penalty=penalty, class_weights=weights)
    oracle = clarabel_fit if loss in (svm_loss, squared_svm_loss) else scipy_fit
    assert value(model, *copied) == pytest.approx(value(oracle(*copied), *copied), rel=1e-7)


@pytest.mark.parametrize("loss", [svm_loss, squared_svm_loss])
def test_more_features_than_examples(monkeypatch, loss):
    monkeypatch.setattr(descent, "MAX_UNKNOWNS", 100)  # the examples' span has room
    X, y = clouds(15, 80, 3)
    assert_same_minimum(clarabel_fit, X * np.geomspace(0.01, 100, 80) + 5, y, loss, 0.1, "L2")


@pytest.mark.parametrize("loss", [softmax_loss, squared_svm_loss])
def test_many_classes_need_only_a_few_copies_of_the_scores(loss):
    X, y = clouds(6000, 2, 60)
    tracemalloc.start()
    fit(X, y, loss=loss, lam=0.01)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * (6000 * 60 * 8)


@pytest.mark.parametrize(
    ("loss", "K", "message"),
    [(svm_loss, 100, "1,000,000 hinge terms.*2,970,000"), (softmax_loss, 30_000, "scores")],
)
def test_too_many_classes_are_refused(loss, K, message):
    with pytest.raises(ValueError, match=message):
        fit(*clouds(30_000, 2, K), loss=loss, lam=0.01)


def test_a_start_may_share_a_part_among_the_classes():
    X, y = clouds(20, 60, 3)
    settings = {"loss": softmax_loss, "lam": 0.01}
    best = fit(X - X.mean(axis=0), y, **settings)
    again = fit(X - X.mean(axis=0), y, **settings, start=Classifier(best.W + 0.01, best.b + 5))
    assert_allclose(again.W, best.W, atol=1e-7)


def with_outlier(outlier, form, seed):
    X, y = clouds(400, 2, 2, seed)
    X = X * [10, 3] + [50, 20]
    X[0, 0] = outlier
    if form != "raw":
        X = (X - X.mean(axis=0)) / X.std(axis=0)
    return (polynomial_features(X[:200] / 2.5, 6), y[:200]) if form == "powers" else (X, y)


def assert_no_worse(model, *problem):
    """An outlier can defeat an oracle too, so ours may be lower. It must never be higher."""
    X, y, loss, lam, penalty = problem
    if loss is softmax_loss:  # scipy is shown the data both with and without the outlier
        rivals = [scipy_fit(X[i:], y[i:], loss, lam, penalty) for i in (0, 1)]
    else:
        rivals = [clarabel_fit(*problem)]
    assert value(model, *problem) <= min(value(r, *problem) for r in rivals) * (1 + 1e-6) + 1e-10


@pytest.mark.parametrize("penalty", ["L2", "L1"])
@pytest.mark.parametrize("loss", LOSSES.values())
@pytest.mark.parametrize("form", ["raw", "standardised", "powers"])
@pytest.mark.parametrize("outlier", [9999, 1e6, 9e7])
def test_an_outlier_is_solved_at_every_lam(outlier, form, loss, penalty):
    (X, y), model = with_outlier(outlier, form, seed=int(outlier) % 7), None
    for lam in [50, 2, 0.1, 0.02, 0.005, 2e-4, 1e-5]:
        model = fit(X, y, loss=loss, lam=lam, penalty=penalty, start=model)
        if lam == 0.005 and not (loss is softmax_loss and form == "powers"):  # slow for scipy
            assert_no_worse(model, X, y, loss, lam, penalty)


@pytest.mark.parametrize("penalty", ["L2", "L1"])
@pytest.mark.parametrize("loss", LOSSES.values())
def test_an_outlier_far_on_its_own_side_changes_nothing(loss, penalty):
    """Its loss is 0, but on the way there its curvature hides the slope of all the rest."""
    X, y = np.array([[-2.0], [-1], [0.5], [-0.5], [1], [2], [9e7]]), np.array([0, 0, 0, 1, 1, 1, 1])
    rest = X[:-1], y[:-1], loss, 0.01 * 7 / 6, penalty
    expected = value((scipy_fit if loss is softmax_loss else clarabel_fit)(*rest), *rest)
    model = fit(X, y, loss=loss, lam=0.01, penalty=penalty)
    assert value(model, *rest) == pytest.approx(expected, rel=1e-7)


def awkward(seed):
    """Some of: a rare class, heavy tails, ties, odd units, outliers, idle columns, copied rows."""
    rng = np.random.default_rng(seed)
    N, K, D = rng.choice([12, 60, 200]), rng.choice([2, 3, 6]), rng.choice([1, 2, 5])
    rare, heavy, tied, units, constant, twin, copied, scaled = rng.random(8) < 0.3
    y = np.append(rng.integers(K - rare, size=N - K), np.arange(K))
    X = (
        rng.standard_t(1 if heavy else 30, (N, D))
        + rng.choice([0.3, 2]) * rng.normal(size=(K, D))[y]
    )
    X = (X.round() if tied else X) * 10.0 ** (units * rng.integers(-2, 5, D))
    for _ in range(rng.integers(3)):
        X[rng.integers(N), rng.integers(D)] = rng.choice([9999, 1e6, 9e7])
    X[: copied * N // 3] = X[0]
    X = (X - X.mean(axis=0)) / X.std(axis=0) if scaled else X
    X = np.column_stack([X, *[np.full(N, 0.1)] * int(constant), *[X[:, 0]] * int(twin)])
    return X, y, 10 ** rng.uniform(-5, 1.7)


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(12, 150), marks=pytest.mark.slow)])
@pytest.mark.parametrize("penalty", ["L2", "L1"])
@pytest.mark.parametrize("loss", [svm_loss, squared_svm_loss])
def test_awkward_sets_are_seldom_refused_and_never_wrong(loss, penalty, seeds):
    refused = []
    for seed in seeds:
        X, y, lam = awkward(seed)
        try:
            model = fit(X, y, loss=loss, lam=lam, penalty=penalty)
        except NotConvergedError:
            refused.append(seed)
        else:
            assert_no_worse(model, X, y, loss, lam, penalty)
    assert len(refused) <= 1 + len(seeds) / 100


@pytest.mark.parametrize("outlier", [1e6, 9e7])
@pytest.mark.parametrize("seed", range(3))
def test_fit_svm_on_standardised_incomes_with_one_fortune(outlier, seed):
    X = np.random.default_rng(seed).normal([36_000, 40], [5000, 10], (301, 2)).round()
    X[0, 0] = outlier
    X, y = (X - X.mean(axis=0)) / X.std(axis=0), (X[:, 0] > 36_000).astype(int)
    hard = fit_svm(X, 2 * y - 1)
    assert ((2 * y - 1) * (X @ hard.w + hard.b)).min() == pytest.approx(1)
    for C in [0.01, 1, 1e4]:
        problem = X, y, svm_loss, 1 / (C * 301), "L2"
        expected = C * 301 * value(clarabel_fit(*problem), *problem)
        assert fit_svm(X, 2 * y - 1, C).primal == pytest.approx(expected, rel=1e-6)


def test_softmax_on_many_classes_without_a_penalty():
    X, y = clouds(3000, 8, 25)
    assert_allclose(*(fit(X, y, loss=softmax_loss, lam=lam).W for lam in (0, 1e-12)), atol=1e-4)
    X[y == 0, 0] += 20
    with pytest.raises(NotConvergedError, match="no minimum.*separates"):
        fit(X, y, loss=softmax_loss, lam=0)


def test_softmax_on_many_features_agrees_with_scikit_learn():
    X, y = clouds(400, 310, 9)
    oracle = LogisticRegression(solver="newton-cg", tol=1e-10)
    oracle.fit(X, y, sample_weight=1 / (2 * 0.1 * 400))
    assert_allclose(fit(X, y, loss=softmax_loss, lam=0.1).W, oracle.coef_, atol=1e-6)


def has_no_softmax_minimum(X, y):
    """By a linear program: can some leads grow while none shrinks?"""
    A = lead_matrix(X, y)
    limits = np.repeat([0, 1], len(A))
    return linprog(-A.sum(axis=0), np.vstack([-A, A]), limits, bounds=(None, None)).fun < -0.5


def test_softmax_without_a_penalty_has_a_minimum_unless_something_is_separable():
    problems = [*UNSCALED.values(), load_iris(return_X_y=True)]
    for seed in range(40):
        rng, y = np.random.default_rng(seed), np.arange(12) % (2 + seed % 2)
        problems.append(((rng.normal(size=(12, 2)) + y[:, None]).round() * [1, 500], y))
    verdicts = [has_no_softmax_minimum(X, y) for X, y in problems]
    assert 10 < sum(verdicts) < len(problems) - 10
    for (X, y), has_none in zip(problems, verdicts, strict=True):
        if has_none:
            with pytest.raises(NotConvergedError, match="no minimum.*separates"):
                fit(X, y, loss=softmax_loss, lam=0)
            fit(X, y, loss=softmax_loss, lam=1e-12)
        else:
            assert_same_minimum(scipy_fit, X, y, softmax_loss, 0, "L2")


def test_softmax_has_no_minimum_when_a_class_is_absent():
    with pytest.raises(NotConvergedError, match="class 1 has no examples"):
        fit([[0], [1]], [0, 2], loss=softmax_loss, lam=1)


@pytest.mark.parametrize("penalty", ["L2", "L1"])
@pytest.mark.parametrize("loss", LOSSES.values())
def test_neither_the_start_nor_an_idle_column_changes_the_minimum(loss, penalty):
    X, y = UNSCALED["penguins"]
    settings = {"loss": loss, "lam": 0.01, "penalty": penalty}
    expected = pytest.approx(value(fit(X, y, **settings), X, y, **settings), rel=1e-8)
    for start in [fit(X, y, loss=loss, lam=1), Classifier(1e6 * np.eye(3, 4), np.zeros(3))]:
        assert value(fit(X, y, **settings, start=start), X, y, **settings) == expected
    X = np.column_stack([X + 1e6, np.full(len(y), 0.1)])
    assert value(fit(X, y, **settings), X, y, **settings) == expected


@pytest.mark.parametrize("loss", [softmax_loss, squared_svm_loss])
def test_a_problem_too_large_for_its_hessian(monkeypatch, loss):
    monkeypatch.setattr(descent, "MAX_UNKNOWNS", 10)
    X, y = UNSCALED["wine"]
    assert_same_minimum(scipy_fit, X, y, loss, 0.01, "L2")
    for settings in [{"loss": svm_loss}, {"loss": loss, "penalty": "L1"}]:
        with pytest.raises(ValueError, match="at most 10 weights.*has 42"):
            fit(X, y, lam=0.01, **settings)


@pytest.mark.parametrize(
    "loss",
    [
        lambda scores, y: svm_loss(scores, y, 2),
        lambda scores, y: (softmax_loss(scores, y)[0], -softmax_loss(scores, y)[1]),
        lambda scores, y: (scores.sum(axis=1), np.ones_like(scores)),
        lambda scores, y: (np.full(len(y), np.nan), np.zeros_like(scores)),
    ],
    ids=["a kink", "a wrong gradient", "no lower bound", "not a number"],
)
def test_an_unverified_answer_is_withheld(loss):
    data = toy.streaks(30)
    with pytest.raises(NotConvergedError, match="smooth and convex"):
        fit(data.X, data.y, loss=loss, lam=0.01)


@pytest.mark.parametrize("loss", LOSSES.values())
def test_a_point_near_the_minimum_is_withheld(monkeypatch, loss):
    def spoil(f, point):
        theta = point.theta * 1.0001
        return point._replace(theta=theta, slope=f.backward(point.dscores) + 2 * f.l2 * theta)

    def spoiled(points):
        return lambda f, *starts: (spoil(f, point) for point in points(f, *starts))

    monkeypatch.setattr(descent, "hinge_points", spoiled(descent.hinge_points))
    monkeypatch.setattr(descent, "newton_points", spoiled(descent.newton_points))
    with pytest.raises(NotConvergedError, match="too extreme") as error:
        fit(*UNSCALED["penguins"], loss=loss, lam=0.01)
    assert "your own" not in str(error.value)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"penalty": "L3"}, "penalty must be 'L2' or 'L1'"),
        ({"class_weights": [1, 2, 3]}, "class_weights has 3 entries, but y has 2 classes"),
        ({"class_weights": [1, 0]}, "class_weights must all be positive, but one is 0"),
        ({"class_weights": [1, np.inf]}, "class_weights holds NaN or infinity"),
        ({"class_weights": "balanced"}, "class_weights must be a rectangular array"),
        ({"loss": "softmax"}, "loss must be a function"),
        ({"start": Classifier(np.zeros((2, 2)), np.zeros(2))}, r"start.W must have shape \(2, 1\)"),
    ],
)
def test_bad_input(change, message):
    with pytest.raises(ValueError, match=message):
        fit([[0], [1]], [0, 1], **{"loss": softmax_loss, "lam": 1} | change)
