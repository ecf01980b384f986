import math

import numpy as np
import pytest

from helpers.kernels import linear, polynomial, rbf
from helpers.solvers.lifting import Implicit, factor, lift, monomials

X = np.array([[1.0, 2.0], [0.0, 0.0], [-1.0, 1.0]])
Z = np.array([[3.0, -1.0], [1.0, 2.0]])


def test_kernels_match_their_formulas():
    assert linear()(X, Z).tolist() == [[1, 5], [0, 0], [-4, 1]]
    assert polynomial(3)(X, Z).tolist() == [[8, 216], [1, 1], [-27, 8]]
    assert rbf(0.5)(X, Z) == pytest.approx(np.exp(-0.5 * np.array([[13, 0], [10, 5], [20, 5]])))


def test_rbf_keeps_its_digits_far_from_the_origin():
    assert np.array_equal(rbf(1)(X + 1e9, Z + 1e9), rbf(1)(X, Z))


@pytest.mark.parametrize("degree", range(1, 7))
@pytest.mark.parametrize("D", [1, 2, 4])
def test_monomials_are_the_polynomial_kernels_lift(degree, D):
    points = np.random.default_rng(0).normal(size=(6, D))
    Phi = monomials(points, degree)
    assert Phi.shape == (6, math.comb(D + degree, degree) - 1)
    assert 1 + Phi @ Phi.T == pytest.approx(polynomial(degree)(points, points), abs=1e-9)


def test_a_gram_matrix_factors_into_as_many_columns_as_its_rank():
    points = np.random.default_rng(0).normal(size=(20, 2))
    K = polynomial(2)(points, points)
    Phi = factor(K)
    assert Phi.shape[1] < 10
    assert np.allclose(Phi @ Phi.T, K, rtol=0, atol=1e-11)


@pytest.mark.parametrize("gamma", [0, -1, math.nan, math.inf, "1", None, True])
def test_bad_gamma(gamma):
    with pytest.raises(ValueError, match="gamma must"):
        rbf(gamma)


@pytest.mark.parametrize("degree", [0, -1, 2.5, math.nan, math.inf, "2", None, True])
def test_bad_degree(degree):
    with pytest.raises(ValueError, match="degree must"):
        polynomial(degree)


def test_the_solver_goes_by_a_kernels_values_and_not_by_who_made_it():
    X = np.random.default_rng(0).normal(size=(20, 2))
    assert lift(X, lambda A, B: (1.0 + A @ B.T) ** 4).degree == lift(X, polynomial(4)).degree == 4
    for other in rbf(1), lambda A, B: (2.0 + A @ B.T) ** 4:
        assert isinstance(lift(X, other), Implicit)
