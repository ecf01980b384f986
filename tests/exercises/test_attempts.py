"""Answers written as students write them, sharing no code with the solutions or the mistakes."""

import math

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import expit, log_softmax, logsumexp, softmax

from helpers.exercises import check


def own(table, y):
    return table[np.arange(len(y)), y]


def hinges(scores, y, delta=1):
    """Every class's term, the right class's included."""
    return np.maximum(0, scores - own(scores, y)[:, None] + delta)


def svm_sums(W, X, y):
    loss, dW = 0, np.zeros_like(W)
    for x, right in zip(X, y, strict=True):
        for j in range(len(W)):
            term = W[j] @ x - W[right] @ x + 1
            if j != right and term >= 0:
                loss += term
                dW[j] += x
                dW[right] -= x
    return loss, dW


def svm_with(data_gradient=lambda dW, N: dW / N, penalty=lambda W, lam: (lam * W * W, 2 * lam * W)):
    def objective(W, X, y, lam):
        loss, dW = svm_sums(W, X, y)
        costs, dcosts = penalty(W, lam)
        return loss / len(X) + costs.sum(), data_gradient(dW, len(X)) + dcosts

    return objective


def svm_fancy_index(W, X, y, lam):
    active = hinges(X @ W.T, y) > 0
    active[range(len(y)), y] = False
    dW = active.T @ X
    dW[y] -= active.sum(axis=1)[:, None] * X
    return svm_with()(W, X, y, lam)[0], dW / len(y) + 2 * lam * W


def svm_boolean_table(W, X, y, lam):
    active = hinges(X @ W.T, y) > 0
    active[range(len(y)), y] = 1 - active.sum(axis=1)
    return svm_with()(W, X, y, lam)[0], active.T @ X / len(y) + 2 * lam * W


def softmax_with(shift):
    def objective(W, X, y, lam):
        p = np.exp(X @ W.T - shift(X @ W.T))
        p /= p.sum(axis=1, keepdims=True)
        Y = np.eye(len(W))[y]
        loss = -np.sum(Y * np.log(p)) / len(X) + lam * np.linalg.norm(W) ** 2
        return loss, (p - Y).T @ X / len(X) + 2 * lam * W

    return objective


def softmax_in_float32(W, X, y, lam):
    W, X, Y = np.float32(W), np.float32(X), np.eye(len(W), dtype=np.float32)[y]
    log_p = X @ W.T - logsumexp(X @ W.T, axis=1, keepdims=True)
    loss = -own(log_p, y).mean() + lam * np.sum(W**2)
    return loss, (np.exp(log_p) - Y).T @ X / len(y) + 2 * lam * W


def softmax_from_another_book(W, X, y, lam):
    p, Y = softmax(X @ W.T, axis=1), np.eye(len(W))[y]
    return -np.log(own(p, y)).mean() + lam / 2 * np.sum(W**2), (Y - p).T @ X / len(y) + lam * W


def difference_with(copy, restore):
    def gradient(f, W, h):
        W = W.copy() if copy else W
        slopes = np.zeros_like(W)
        for i in np.ndindex(W.shape):
            W[i] += h
            ahead = f(W)
            W[i] -= 2 * h
            slopes[i] = (ahead - f(W)) / 2 / h
            W[i] += h if restore else 0
        return slopes

    return gradient


def own_class_by_value(W, X, y, delta):
    terms = hinges(X @ W.T, y, delta)
    terms[terms == delta] = 0
    return terms.sum() / len(y)


def own_class_by_column(W, X, y, delta):
    terms = hinges(X @ W.T, y, delta)
    terms[:, y] = 0
    return terms.sum() / len(y)


def loop_on_a_copy(objective, W, X, y, lam, step_size, batches):
    W = W.copy()
    for t in range(len(batches)):
        W -= step_size * objective(W, X[batches[t], :], y[batches[t]], lam=lam)[1]
    return W


def loop_that_pops(objective, W, X, y, lam, step_size, batches):
    while batches:
        rows = batches.pop(0)
        W = W - step_size * objective(W, X[rows], y[rows], lam)[1]
    return W


def logistic_by_cases(f, y):
    z = y * f
    return np.where(z > 0, np.log1p(np.exp(-z)), np.log1p(np.exp(z)) - z)


def cross_entropy_half_shifted(s, y):
    return np.mean(np.log(np.exp(s - s.max(1)[:, None]).sum(1)) - own(s, y))


def svm_by_table(violates, right_entry):
    def objective(W, X, y, lam):
        M = hinges(X @ W.T, y)
        M[range(len(y)), y] = 0
        G = violates(M, 0).astype(float)
        G[range(len(y)), y] = right_entry(G)
        return M.sum() / len(y) + lam * np.sum(W**2), G.T @ X / len(y) + 2 * lam * W

    return objective


def softmax_textbook(right_entry=lambda p: p - 1):
    def objective(W, X, y, lam):
        p = softmax(X @ W.T, axis=1)
        loss = -np.log(own(p, y)).mean() + lam * np.sum(W**2)
        p[range(len(y)), y] = right_entry(own(p, y))
        return loss, p.T @ X / len(y) + 2 * lam * W

    return objective


def nudges_never_reset(f, W, h):
    slopes, nudge = np.zeros(W.shape), np.zeros(W.shape)
    for i in np.ndindex(W.shape):
        nudge[i] = h
        slopes[i] = (f(W + nudge) - f(W - nudge)) / (2 * h)
    return slopes


def loops_that_skip_i(s, y):
    return [
        sum(max(0, v - row[y[i]] + 1) for j, v in enumerate(row) if j != i)
        for i, row in enumerate(s)
    ]


def nearest_negated(w, b, X, y):
    d = y * (X @ w + b) / np.linalg.norm(w)
    return -abs(d).min() if (d < 0).any() else abs(d).min()


def kernel_by_pairs(alpha, b, X, y, kernel, Z):
    return [sum(alpha[i] * y[i] * kernel(x, z) for i, x in enumerate(X)) + b for z in Z]


def softmax_over(denominator):
    return lambda s: np.exp(s - s.max(1)[:, None]) / denominator(s)


def rbf_with(distance):
    return lambda X, Z, gamma: [[math.exp(-gamma * distance(x, z)) for z in Z] for x in X]


def softmax_row_by_row(s):
    p = np.zeros_like(s)
    for i, row in enumerate(s):
        p[i] = softmax(row)
    return p


RIGHT = [
    (
        "svm_loss_loops",
        lambda s, y: [sum(max(0, v - s[i][c] + 1) for v in s[i]) - 1 for i, c in enumerate(y)],
    ),
    ("svm_loss_vectorised", lambda W, X, y, d: hinges(X @ W.T, y, d).sum(1).mean() - d),
    ("squared_hinge", lambda s, y: np.square(hinges(s, y)).sum(1) - 1),
    ("penalties", lambda W: np.array([np.trace(W @ W.T), np.linalg.norm(W.ravel(), 1)])),
    (
        "regularized_loss",
        lambda W, b, X, y, lam: hinges(X @ W.T + b, y).sum() / len(y) - 1 + lam * np.vdot(W, W),
    ),
    ("stable_softmax", lambda s: softmax(np.float32(s), axis=1)),
    ("stable_softmax", lambda s: 1 / np.exp(s[:, None, :] - s[:, :, None]).sum(2)),
    ("cross_entropy", lambda s, y: np.mean(np.logaddexp.reduce(s, axis=1) - own(s, y))),
    ("cross_entropy", lambda s, y: float(np.mean(logsumexp(s, axis=1) - own(s, y)))),
    ("logistic_loss", logistic_by_cases),
    ("logistic_loss", lambda f, y: np.maximum(0, -y * f) + np.log1p(np.exp(-abs(f)))),
    ("centred_difference", difference_with(copy=False, restore=True)),
    ("svm_objective", svm_with()),
    ("softmax_objective", softmax_with(lambda s: s.max(axis=1, keepdims=True))),
    ("softmax_objective", softmax_in_float32),
    ("sgd_step", lambda f, W, X, y, lam, eta: W + eta * -f(W, X, y, lam)[1]),
    ("sgd_loop", loop_on_a_copy),
    ("signed_distance", lambda w, b, X: [(w.dot(x) + b) / math.hypot(*w) for x in X]),
    ("margin", lambda w, b, X, y: min(y * (X.dot(w) + b)) / (w @ w) ** 0.5),
    ("slacks", lambda w, b, X, y: (1 - y * (w @ X.T + b)).clip(0)),
    ("weights_from_alpha", lambda a, X, y: sum((a * y)[a > 0, None] * X[a > 0])),
    ("rbf_gram", lambda X, Z, gamma: np.exp(-gamma * cdist(X, Z, "sqeuclidean"))),
    ("kernel_decision", lambda a, b, X, y, k, Z: k(Z, X[a > 0]) @ (a * y)[a > 0] + b),
]

# With the names of the mistakes that must be recognised.
KNOWN = [
    ("svm_loss_loops", lambda s, y: hinges(s, y).sum(1), "counts_right_class"),
    ("svm_loss_vectorised", own_class_by_value, "drops_ties"),
    ("svm_loss_vectorised", own_class_by_column, "clears_columns"),
    ("svm_loss_vectorised", lambda W, X, y, d: svm_sums(W, X, y)[0] / len(y), "ignores_delta"),
    ("penalties", lambda W: (np.linalg.norm(W), abs(W.sum())), "unsquared_norm"),
    (
        "regularized_loss",
        lambda W, b, X, y, lam: (
            hinges(X @ W.T + b, y).sum(1).mean() + lam * (np.vdot(W, W) + b @ b)
        ),
        "counts_right_class penalises_bias",
    ),
    ("stable_softmax", lambda s: softmax(s), "whole_table"),
    (
        "stable_softmax",
        lambda s: [[math.exp(v) / sum(map(math.exp, row)) for v in row] for row in s],
        "no_shift",
    ),
    ("stable_softmax", lambda s: softmax(s.clip(-500, 500), axis=1), "no_shift"),
    ("cross_entropy", lambda s, y: -np.log(own(softmax(s, 1), y) + 1e-12).mean(), "log_of_zero"),
    ("cross_entropy", lambda s, y: -np.log10(own(softmax(s, 1), y)).mean(), "log_base_10"),
    ("cross_entropy", lambda s, y: -log_softmax(s, axis=1)[:, y].mean(), "whole_columns"),
    ("cross_entropy", cross_entropy_half_shifted, "half_shifted"),
    ("logistic_loss", lambda f, y: -np.log(expit(y * f)), "overflow"),
    ("centred_difference", difference_with(copy=True, restore=False), "not_restored"),
    ("svm_objective", svm_fancy_index, "repeated_labels"),
    ("svm_objective", svm_boolean_table, "boolean_count"),
    ("svm_objective", svm_with(penalty=lambda W, lam: (W * W, 2 * W)), "no_lam"),
    (
        "svm_objective",
        svm_with(lambda dW, N: dW, lambda W, lam: (lam * W * W, lam * W)),
        "sum_in_gradient penalty_factor",
    ),
    ("softmax_objective", softmax_with(lambda s: 0), "no_shift"),
    ("softmax_objective", softmax_with(np.max), "global_shift"),
    ("softmax_objective", softmax_from_another_book, "half_penalty wrong_sign"),
    ("signed_distance", lambda w, b, X: (X @ w + b) / len(w), "len_for_norm"),
    ("signed_distance", lambda w, b, X: (X @ w + b) / math.hypot(w[0], w[1]), "two_features"),
    ("margin", nearest_negated, "nearest_negated"),
    ("margin", lambda w, b, X, y: min(y * (X @ w + b), key=abs) / math.hypot(*w), "nearest_signed"),
    ("svm_objective", svm_by_table(np.greater, lambda G: -1), "always_minus_one"),
    ("svm_objective", svm_by_table(np.greater_equal, lambda G: -G.sum(1)), "zeros_active"),
    ("softmax_objective", softmax_textbook(lambda p: -1), "set_to_minus_one"),
    ("centred_difference", nudges_never_reset, "step_not_reset"),
    ("slacks", lambda w, b, X, y: (1 - y * (X @ w) + b).clip(0), "slip_brackets"),
    ("svm_loss_loops", loops_that_skip_i, "slip_formula"),
    ("logistic_loss", lambda f, y: np.logaddexp(1, -y * f), "e_for_one"),
    ("centred_difference", difference_with(copy=True, restore=True), "keeps_dtype"),
    ("svm_objective", svm_with(penalty=lambda W, c: (c * W.T @ W, 2 * c * W)), "column_product"),
    (
        "perceptron_update",
        lambda w, b, x, y: (w, b) if (1 if w @ x + b > 0 else -1) == y else (w + y * x, b + y),
        "zero_is_negative",
    ),
    ("rbf_gram", rbf_with(lambda x, z: np.linalg.norm((x - z) ** 2)), "norm_of_squares"),
    ("stable_softmax", softmax_over(lambda s: np.exp(s.max(1)).sum()), "shifted_over_maxima"),
    ("stable_softmax", lambda s: np.exp(s) / np.exp(s.max(1)).sum(), "over_maxima"),
]

# With words that the verdict must hold.
OTHER = [
    ("svm_objective", svm_with(penalty=lambda W, c: (c * W * W, 4 * c * W)), "get 2 times"),
    ("svm_objective", svm_with(penalty=lambda W, c: (c * W * W, c * W / 2)), "get 0.25 times"),
    ("penalties", lambda W: ((W.T @ W).sum(), abs(W).sum()), "(W.T @ W).sum()"),
    ("rbf_gram", rbf_with(lambda x, z: -2 * x @ z), "-2 * x @ z"),
    ("kernel_decision", lambda a, b, X, y, k, Z: a * y @ (k(X, Z) + b), "Look at the brackets"),
    ("weights_from_alpha", lambda a, X, y: a @ X, "Changing y made no difference to w"),
    ("svm_loss_loops", lambda s, y: np.max(0, s[0, 1]), "np.maximum(a, b)"),
    ("svm_loss_loops", lambda s, y: np.mean(hinges(s, y).sum(1) - 1), "got a single number"),
    ("svm_loss_vectorised", lambda W, X, y, d: X.dot(W), "must be transposed"),
    ("squared_hinge", lambda s, y: hinges(s, y) ^ 2, "^ is not a power"),
    ("penalties", lambda W: (sum(W**2), sum(abs(W))), "expected a single number"),
    ("stable_softmax", lambda s: np.exp(s) / np.exp(s).sum(1), "keepdims=True"),
    ("stable_softmax", lambda s: [[math.exp(r) for _ in r] for r in s], "in <lambda>"),
    ("centred_difference", difference_with(copy=False, restore=False), "W left perturbed"),
    ("svm_objective", svm_with(lambda dW, N: dW.T / N), "transposed"),
    ("sgd_step", lambda f, W, X, y, lam, eta: W - eta * f(W, X, y, lam), "return two things"),
    ("sgd_step", lambda f, W, X, y, lam, eta: f(W.T, X, y, lam), "Check what you pass"),
    ("sgd_loop", lambda f, W, X, y, lam, eta, rows: f(W, X[:1], y, lam)[1], "X (1, 4), y (2,)"),
    ("sgd_loop", loop_that_pops, "changes its argument batches"),
    ("margin", lambda w, b, X, y: min(abs(X @ w + b)), "not divided by ‖w‖"),
    ("slacks", lambda w, b, X, y: max(0, 1 - y * (X @ w + b)), "np.maximum"),
    ("svm_loss_vectorised", lambda W, X, y, d: np.max(0, X @ W.T + d), "np.maximum(a, b)"),
    ("penalties", lambda W: (sum(W**2), sum(abs(W))), "along one axis only"),
    ("kernel_decision", kernel_by_pairs, "two 2-D arrays with a point in each row"),
    ("margin", lambda w, b, X, y: y * (X @ w + b), "The margin is the smallest"),
    ("cross_entropy", lambda s, y: logsumexp(s, 1) - own(s, y), "the mean of its examples"),
    ("slacks", lambda w, b, X, y: 1 - y[:, None] * (X @ w + b), "a square table"),
    ("svm_objective", svm_with(lambda dW, N: dW / N / N), "divided by len(X)"),
    ("slacks", lambda w, b, X, y: y(X @ w + b), "Is a * missing"),
    ("svm_loss_loops", lambda s, y: 2 * (hinges(s, y).sum(1) - 1), "get 2 times"),
    ("margin", lambda w, b, X, y: min(1, *y * (X @ w + b) / math.hypot(*w)), "got       1.0"),
    ("scale_like", lambda old, new: (new - old.mean) / old.std(0), "never called"),
    ("broadcast_backward", lambda b, G: G, "db has the shape of b"),
    ("broadcast_backward", lambda b, G: G.sum(0) if b.shape[1] > 1 else b, "lacks an axis"),
    (
        "broadcast_backward",
        lambda b, G: G.sum() if b.size == 1 else G.sum(np.argmin(b.shape), keepdims=True),
        "shape (1, 1), but got a single number",
    ),
    (
        "precision_recall",
        lambda f, y, t: (y[f > t].mean(), np.mean(f[y == 1] > t)),
        "f = np.array([3.0, 2.0, 1.0, 1.0, -1.0])",  # the recall fails on a smaller input
    ),
]


@pytest.mark.parametrize("name, function", RIGHT)
def test_another_correct_style_passes(name, function):
    verdict = check(name, function)
    assert verdict.passed, verdict.message


@pytest.mark.parametrize("function, remark", [(softmax_textbook(), 1), (softmax_in_float32, 0)])
def test_the_log_of_a_probability_passes_with_a_remark(function, remark):
    verdict = check("softmax_objective", function)
    assert verdict.passed
    assert ("about 1000 behind" in verdict.message) == remark


@pytest.mark.parametrize(
    "name, function, remark",
    [
        ("stable_softmax", softmax_row_by_row, True),
        ("centred_difference", difference_with(copy=False, restore=True), True),
        ("svm_objective", svm_with(), False),
    ],
)
def test_silent_trouble_with_integers_passes_with_a_remark(name, function, remark):
    verdict = check(name, function)
    assert verdict.passed
    assert ("array of integers" in verdict.message) == remark


def test_a_chance_likeness_on_one_small_input_names_no_mistake():
    verdict = check("softmax_objective", softmax_textbook(lambda p: p - np.arange(len(p))))
    assert "Something is wrong" in verdict.message
    assert all(name.startswith("slip_") for name in verdict.mistakes)


@pytest.mark.parametrize("name, function, mistakes", KNOWN)
def test_a_known_mistake_is_recognised_however_it_is_written(name, function, mistakes):
    verdict = check(name, function)
    assert set(verdict.mistakes) == set(mistakes.split()), verdict.message


@pytest.mark.parametrize("name, function, words", OTHER)
def test_another_mistake_is_explained(name, function, words):
    verdict = check(name, function)
    assert not verdict.passed
    assert words in verdict.message
