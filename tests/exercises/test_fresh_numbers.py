"""Each numeric question, solved again from the numbers in its text alone."""

import math
import re
import statistics

import numpy as np
import pytest
from scipy.optimize import approx_fprime, brentq
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from helpers.exercises.catalogue import all_questions


def numbers(prompt):
    """Those of the text, without subscripts, exponents and fractions' parts."""
    plain = re.sub(r"[_^]\d|\\tfrac\{1\}\{2\}|L2", "", prompt).replace("−", "-").replace("- ", "-")
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", plain)]


def hinge(scores, label):
    return sum(max(0, s - scores[label] + 1) for j, s in enumerate(scores) if j != label)


def cross_entropy(scores, label):
    return -math.log(math.exp(scores[label]) / sum(map(math.exp, scores)))


def table(n):
    return np.reshape(n[:9], (3, 3))


def row_of_the_gradient(a, b, c, d, g1, g2, _class, _row, w1, w2, lam, _):
    return [(g1 * a + g2 * c) / 2 + 2 * lam * w1, (g1 * b + g2 * d) / 2 + 2 * lam * w2]


def distance(x1, x2, w1, w2, b, _):
    foot = min(
        ((t, -(b + w1 * t) / w2) for t in np.arange(-15, 15, 0.002)),
        key=lambda place: math.dist(place, (x1, x2)),
    )
    return math.copysign(math.dist(foot, (x1, x2)), w1 * x1 + w2 * x2 + b)


def bias(C, w, *rows):
    x, y, alpha = np.reshape(rows, (3, 5))
    svm = SVC(kernel="linear", C=C, tol=1e-9).fit(x[:, None], y)
    assert svm.coef_[0, 0] == pytest.approx(w) == alpha * y @ x
    return svm.intercept_[0]


def balanced(healthy_right, healthy, ill_right, ill):
    counts = np.int_([healthy_right, healthy - healthy_right, ill - ill_right, ill_right])
    return 100 * balanced_accuracy_score(*np.repeat([[0, 0, 1, 1], [0, 1, 0, 1]], counts, axis=1))


def network(n):
    """The scores as a function of z, and z itself."""
    b2, W1, W2, x = n[1:3], np.reshape(n[3:7], (2, 2)), np.reshape(n[7:11], (2, 2)), n[11:13]
    return (lambda z: W2 @ np.maximum(z, 0) + b2), W1 @ x


def slope_in_z(*n):
    scores, z = network(n)
    return approx_fprime(z, lambda z: cross_entropy(scores(z), int(n[-1])))


ORACLES = {
    "shape_of_scores": lambda *n: (np.ones(np.int_(n[2:4])) @ np.ones(np.int_(n[4:])).T).shape,
    "sum_along_an_axis": lambda *n: [sum(row) for row in table(n)],
    "subtract_a_column": lambda *n: [entry - n[9] for entry in n[:3]],
    "one_from_each_row": lambda *n: [table(n)[row][int(n[9 + row])] for row in range(3)],
    "shape_of_weights": lambda rows, columns, K: (K, 3 * rows * columns),
    "frog_loss": lambda *scores: hinge(scores, 2),
    "rival_close_behind": lambda *scores: hinge(scores, 0),
    "first_svm_loss": lambda K, *_: hinge([0] * int(K), 0),
    "shrunken_weights": lambda *n: hinge([n[3] * score for score in n[:3]], 1),
    "objective_by_hand": lambda *n: (n[0] + n[1]) / 2 + n[8] * sum(w * w for w in n[2:6]),
    "softmax_by_hand": lambda *scores: cross_entropy(scores, 2),
    "first_softmax_loss": lambda K, *_: cross_entropy([0] * int(K), 0),
    "slopes_in_the_scores": lambda *n: approx_fprime(n[:4], hinge, 1e-7, int(n[4])),
    "row_of_the_gradient": row_of_the_gradient,
    "summed_gradient": lambda _, N: (N, 1),
    "exploding_step": lambda lam: brentq(lambda eta: (1 - 2 * eta * lam) + 1, 0, 1e6),
    "noise_for_the_work": lambda old, new: old**-0.5 / new**-0.5,
    "distance_by_hand": distance,
    "fewest_support_vectors": lambda *D: D[0] + 1 if D else 2,
    "slack_by_hand": lambda w1, w2, b, y, x1, x2: max(0, 1 - y * (w1 * x1 + w2 * x2 + b)),
    "c_from_lambda": lambda N, lam: 1 / lam / N,
    "bias_by_hand": bias,
    "rbf_by_hand": lambda gamma, *n: math.exp(-gamma * math.dist(n[:2], n[2:]) ** 2),
    "fewest_kernel_errors": lambda *n: min(n[1], n[3]) + min(n[5], n[7]),
    "matching_first_loss": lambda _, first: cross_entropy([0] * int(first + 1), 0),
    "two_standard_errors": lambda a, n: 2 * math.sqrt(a * (100 - a) / n),
    "count_the_features": lambda *n: sum(n),
    "gap_in_a_test_row": lambda *masses: statistics.median(masses[:3]),
    "balanced_by_hand": balanced,
    "shuffled_labels": lambda K, _: 100 / K,
    "largest_step": lambda *curvatures: min(2 / c for c in curvatures),
    "third_momentum_step": lambda eta, beta, w, v, *_: w - eta * (beta * v + w),
    "momentum_without_noise": lambda beta: sum(beta**t for t in range(5000)),
    "first_adam_step": lambda *n: [-math.copysign(n[4], g) for g in n[2:4]],
    "network_scores": lambda *n: network(n)[0](network(n)[1]),
    "slope_before_relu": slope_in_z,
    "nearest_by_hand": lambda *n: min(math.dist(n[k : k + 2], n[6:]) for k in (0, 2, 4)) ** 2,
    "best_slope": lambda *n: np.linalg.lstsq(np.c_[list(n[::2])], n[1::2])[0],
    "perceptron_by_hand": lambda w1, w2, b, x1, x2, y: (w1 + y * x1, w2 + y * x2, b + y),
    "precision_by_hand": lambda *n: (n[-1] / n[-2], n[-1] / n[-3]),
    "auc_by_hand": lambda *scores: roc_auc_score([1, 1, 0, 0, 0, 0, 0], scores),
    "true_alarms": lambda *n: 100 / (1 + (10_000 - n[-3]) * n[-1] / (n[-3] * n[-2])),
    "threshold_from_costs": lambda alarm, miss: brentq(lambda p: miss * p - alarm * (1 - p), 0, 1),
    "scaled_by_hand": lambda *n: StandardScaler().fit(np.c_[list(n[:2])]).transform([n[2:]]),
    "default_lambda": lambda C, N, _: 1 / 2 / (C * N),
    "unit_switched_off": lambda _, w, x, b: approx_fprime(w, lambda w: max(0, w * x + b) + w * w),
    "broadcast_slope": lambda *n: (sum(n[2::2]), sum(n[3::2])),
    "uncleared_gradient": lambda slope, eta, steps: eta * np.cumsum([slope] * int(steps)).sum(),
    "weight_decay_for": lambda lam: approx_fprime(1, lambda w: lam * w * w),
    "softmax_twice": lambda K, p: cross_entropy([p] + [0] * int(K - 1), 0),
}
NUMERIC = {name: it for name, it in all_questions().items() if not it.choices}


@pytest.mark.parametrize("seeds", [12, pytest.param(300, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", NUMERIC)
def test_the_answer_follows_from_the_text(name, seeds):
    for question in map(NUMERIC[name].fresh, [None, *range(seeds)]):
        found = ORACLES[name](*numbers(question.prompt))
        assert np.ravel(found) == pytest.approx(np.ravel(question.right), abs=1e-4), question.prompt


def test_a_questions_text_offers_each_choice_once():
    assert all_questions()["raised_bias"].text.count('"slide"') == 1
    for usual in filter(lambda question: question.choices, all_questions().values()):
        for question in map(usual.fresh, range(5)):
            assert all(question.written(choice) in question.text for choice in question.choices)
