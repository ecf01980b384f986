"""Coordinates Φ in which a kernel is a plain inner product, so that one solver serves all."""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np

from helpers import checks
from helpers.checks import Array
from helpers.kernels import Kernel
from helpers.locale import say
from helpers.solvers.algebra import Linear

MAX_MONOMIALS = 500


class Explicit:
    """φ written out: x itself, or its monomials."""

    resolution = 1e-9  # the thinnest margin, relative to ‖φ‖, that leaves f six good digits

    def __init__(self, X: Array, degree: int) -> None:
        self.degree, features = degree, monomials(X, degree)
        # Moving the origin changes only b, and a far origin would cost digits.
        self.centre = np.sort(features, axis=0)[len(X) // 2]  # the median
        Phi = features - self.centre
        if Phi.any() and not 1e-100 < np.abs(Phi).max() < 1e100:
            raise ValueError(
                say(
                    "X (or a polynomial kernel's power of it) is too large or too small for "
                    "float64. Rescale X."
                )
            )
        # Turn to axes in falling order of spread, of which N points need N at most.
        is_plain = degree == 1 and X.shape[1] <= len(X)
        self.axes = np.eye(X.shape[1]) if is_plain else np.linalg.svd(Phi.T, full_matrices=False).U
        self.Phi = Phi @ self.axes

    def bias(self, w: Array, b: float) -> float:
        """b, measured from the true origin again."""
        return b - float(self.centre @ self.axes @ w)

    def weights(self, v: Array, w: Array) -> tuple[Linear, float, float]:
        """The function X ↦ w·φ(X), then ‖w‖² and ‖Σ v φ(x)‖², which are equal at the optimum."""
        unturned, summed = self.axes @ w, v @ self.Phi
        norms = float(w @ w), float(summed @ summed)
        return lambda Z: (monomials(Z, self.degree) - self.centre) @ unturned, *norms


class Implicit:
    """φ known only through its inner products: Φ is a factor of K = ΦΦᵀ."""

    resolution = math.sqrt(Explicit.resolution)  # K holds the squares of lengths

    def __init__(self, X: Array, kernel: Kernel, K: Array) -> None:
        self.X, self.kernel, self.K = X, kernel, K
        self.Phi = factor(self.K)

    def bias(self, w: Array, b: float) -> float:
        return b

    def weights(self, v: Array, w: Array) -> tuple[Linear, float, float]:
        # From here on only the kernel is used, so the check of the answer also checks Φ.
        kernel, support, norm2 = self.kernel, self.X[v != 0], v @ self.K @ v
        return lambda Z: gram(kernel, Z, support) @ v[v != 0], norm2, norm2


def lift(X: Array, kernel: Kernel | None) -> Explicit | Implicit:
    """Write φ out, which keeps more digits, if the kernel's values show it. Otherwise factor K."""
    if kernel is None:
        return Explicit(X, degree=1)
    K = gram(kernel, X, X)
    degree = degree_of(K, X)
    return Explicit(X, degree) if degree else Implicit(X, kernel, K)


def degree_of(K: Array, X: Array) -> int:
    """The degree of the one short polynomial kernel that has these very values, or else 0."""
    degrees = [d for d in range(2, 31) if math.comb(X.shape[1] + d, d) <= MAX_MONOMIALS]
    products = X @ X.T
    if np.array_equal(K, products):
        return 1
    fitting = [d for d in (1, *degrees) if (K.diagonal() == (1 + products.diagonal()) ** d).all()]
    return fitting[0] if len(fitting) == 1 and ((1 + products) ** fitting[0] == K).all() else 0


def monomials(X: Array, degree: int) -> Array:
    """The rows φ(x) for which 1 + φ(x)·φ(z) = (1 + x·z)^degree, by the multinomial theorem."""
    if degree == 1:
        return X
    factors = np.vstack([np.ones(len(X)), X.T])
    _constant, *terms = combinations_with_replacement(range(len(factors)), degree)
    columns = []
    for term in terms:
        repeats = math.prod(map(math.factorial, Counter(term).values()))
        weight = math.sqrt(math.factorial(degree) // repeats)
        columns.append(weight * factors[list(term)].prod(axis=0))
    return np.array(columns).T


def gram(kernel: Kernel, X: Array, Z: Array) -> Array:
    """kernel(X, Z), checked."""
    K = checks.array("kernel(X, Z)", kernel(X, Z))
    if K.shape != (len(X), len(Z)):
        raise ValueError(
            say(
                "kernel(X, Z) must have shape {expected}, a row for each point of X and a column "
                "for each point of Z, but has shape {shape}.",
                expected=(len(X), len(Z)),
                shape=K.shape,
            )
        )
    return K.astype(np.float64, copy=False)


def factor(K: Array) -> Array:
    """Φ with ΦΦᵀ = K, by Cholesky's method, largest pivot first, until only rounding is left."""
    length = np.sqrt(np.abs(K.diagonal()))
    length[length == 0] = 1.0
    cosines = K / length / length[:, None]  # so that a short φ(x) keeps its digits too
    if not np.abs(cosines - cosines.T).max() < 1e-8:
        raise ValueError(say("kernel is not symmetric: K(x, z) must equal K(z, x)."))
    rows, left, rank = np.zeros_like(K), cosines.diagonal().copy(), 0
    while left[pivot := left.argmax()] > 2e-15:
        rows[rank] = (cosines[pivot] - rows[:rank, pivot] @ rows[:rank]) / math.sqrt(left[pivot])
        left -= rows[rank] ** 2
        left[pivot], rank = 0.0, rank + 1
    unit = rows[: max(1, rank)].T
    if not np.abs(cosines - unit @ unit.T).max() < 1e-8:
        raise ValueError(
            say(
                "kernel is not positive semi-definite on X, so it is not an inner product in any "
                "space."
            )
        )
    return unit * length[:, None]
