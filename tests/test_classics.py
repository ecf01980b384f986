import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, Perceptron
from sklearn.neighbors import KNeighborsClassifier

from helpers.classics import least_squares, nearest_neighbours, perceptron


def examples(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(12, 40), rng.integers(1, 5)))
    return X, np.where(X.sum(axis=1) + seed % 2 * rng.normal(size=len(X)) > 0, 1, -1)


@pytest.mark.parametrize("seed", range(8))
def test_all_three_agree_with_scikit_learn(seed):
    X, y = examples(seed)
    Z = np.random.default_rng(seed).normal(size=(50, X.shape[1]))
    for k in (1, 3, 9):
        expected = KNeighborsClassifier(k).fit(X, y).predict(Z)
        assert nearest_neighbours(X, y, Z, k).tolist() == expected.tolist()

    theirs, (w, b) = LinearRegression().fit(X, y), least_squares(X, y)
    assert [*w, b] == pytest.approx([*theirs.coef_, theirs.intercept_])

    theirs = Perceptron(shuffle=False, tol=None, max_iter=7).fit(X, y)
    *_, (_, w, b) = perceptron(X, y, passes=7)
    assert [*w, b] == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: nearest_neighbours([[0], [1]], [0, 1], [[2]]), "labels −1 and \\+1"),
        (lambda: nearest_neighbours([[0], [1]], [-1, 1], [[2, 3]]), "Z has 2"),
        (lambda: nearest_neighbours([[0], [1]], [-1, 1], [[2]], k=0), "k must be"),
        (lambda: least_squares([[0], [1]], [1]), "targets has 1 entries"),
        (lambda: perceptron([[0], [1]], [0, 1], 3), "labels −1 and \\+1"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
