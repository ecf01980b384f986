"""The exact two-class support vector machine: hard or soft margin, with or without a kernel."""

import math
import numbers
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from helpers import checks, kernels
from helpers.checks import Array
from helpers.kernels import Kernel
from helpers.locale import say
from helpers.solvers import NotConvergedError, qp
from helpers.solvers.lifting import Explicit, Implicit, lift

MAX_POINTS = 2000  # with a kernel, time grows as N³ and memory as N²
TOLERANCE = 1e-6  # on the relative duality gap, and on y f in the KKT conditions


class NotSeparableError(ValueError):
    """No hard margin exists, or none that float64 can tell from zero."""


@dataclass(frozen=True, eq=False)
class SVM:
    """A solved SVM. Its arrays have an entry for each training point, and are read-only."""

    C: float
    b: float
    primal: float  # ½‖w‖² + C Σξ
    dual: float  # Σα − ½‖Σ α y φ(x)‖²
    alpha: Array = field(repr=False)  # exactly 0 outside the margin, exactly C inside it
    slack: Array = field(repr=False)  # ξ = max(0, 1 − y f), exactly 0 on or outside the margin
    on_margin: Array = field(repr=False)  # y f = 1, up to rounding
    _f: Callable[[Array], Array] = field(repr=False)
    _w: Array | None = field(repr=False)
    _columns: int = field(repr=False)

    def __post_init__(self) -> None:
        for values in (self.alpha, self.slack, self.on_margin, self._w):
            if values is not None:
                values.flags.writeable = False

    @property
    def support(self) -> Array:
        """The indices of the support vectors: the points with α > 0."""
        return np.flatnonzero(self.alpha)

    @property
    def gap(self) -> float:
        """The relative duality gap. The true optimum lies between `dual` and `primal`."""
        return abs(self.primal - self.dual) / self.primal

    @property
    def w(self) -> Array:
        if self._w is None:
            raise AttributeError(
                say(
                    "An SVM with a kernel has no w or margin in the space of X: its w lives in "
                    "the lifted space. Use .decision(X), or fit with kernel=None."
                )
            )
        return self._w

    @property
    def margin(self) -> float:
        """1/‖w‖, half the street's width; infinite when the best w is 0."""
        return 1 / math.hypot(*self.w) if self.w.any() else math.inf

    def decision(self, X: ArrayLike) -> Array:
        """f(x) for each row of X: 0 on the boundary and ±1 on the margins."""
        X = checks.array("X", X, ndim=2).astype(np.float64, copy=False)
        if X.shape[1] != self._columns:
            raise ValueError(
                say(
                    "X has {D} columns, but the SVM was fitted on {fitted}.",
                    D=X.shape[1],
                    fitted=self._columns,
                )
            )
        with np.errstate(all="ignore"):
            f = self._f(X)
        if not np.isfinite(f).all():
            raise ValueError(say("X is too large: f(x) overflows float64."))
        return f

    def predict(self, X: ArrayLike) -> Array:
        """The label ±1 for each row of X. A point on the boundary gets +1."""
        return np.where(self.decision(X) >= 0, 1, -1)


def fit_svm(X: ArrayLike, y: ArrayLike, C: float = math.inf, kernel: Kernel | None = None) -> SVM:
    """Minimise ½‖w‖² + C Σξ subject to y (w·φ(x) + b) ≥ 1 − ξ and ξ ≥ 0.

    X is (N, D), with N at most MAX_POINTS, and y holds ±1. An infinite C is the hard margin, which
    raises NotSeparableError if there is none. With no kernel, φ(x) = x. Where a range of b is
    optimal, b is its midpoint. Every answer is verified, or else NotConvergedError is raised.
    """
    X, y, C = _checked(X, y, C, kernel)
    with np.errstate(all="ignore"):  # an overflow fails a check, which then says so in words
        return _fit(X, y, C, kernel)


def _fit(X: Array, y: Array, C: float, kernel: Kernel | None) -> SVM:
    space = lift(X, kernel)
    try:
        alpha, w, b = qp.solve(space.Phi, y, C, space.resolution)
    except qp.HullsMeet:
        if math.isfinite(C):
            raise _not_converged(say("A multiplier overflowed.")) from None
        advice = say("A finite C gives a soft margin, which always exists.")
        raise NotSeparableError(f"{_why_not_separable(X, y, space)} {advice}") from None
    if not (alpha.any() and abs(alpha @ y) <= 1e-10 * alpha.sum()):
        raise _not_converged(say("The two classes' multipliers do not balance."))

    score, primal_norm2, dual_norm2 = space.weights(alpha * y, w)
    slack, on_margin = _verified_slack(y * (score(X) + b), alpha, C)
    primal = primal_norm2 / 2 + (C * slack.sum() if slack.any() else 0.0)
    dual = alpha.sum() - dual_norm2 / 2
    if not abs(primal - dual) < TOLERANCE * primal:
        raise _not_converged(
            say("The relative duality gap is {gap:.1g}.", gap=abs(1 - dual / primal))
        )

    return SVM(
        C=C,
        b=space.bias(w, b),
        primal=float(primal),
        dual=float(dual),
        alpha=alpha,
        slack=slack,
        on_margin=on_margin,
        _f=lambda Z: score(Z) + b,
        _w=space.axes @ w if kernel is None and isinstance(space, Explicit) else None,
        _columns=X.shape[1],
    )


def _verified_slack(yf: Array, alpha: Array, C: float) -> tuple[Array, Array]:
    """Check the KKT conditions. Return the slacks, and which points are on the margin."""
    # α < C requires y f ≥ 1, and α > 0 requires y f ≤ 1.
    violation = np.maximum((1 - yf) * (alpha < C), (yf - 1) * (alpha > 0)).max()
    if not violation < TOLERANCE:
        raise _not_converged(say("A point misses its KKT condition by {by:.1g}.", by=violation))
    on_margin = np.abs(yf - 1) <= max(1e-9, 2 * violation)  # what violation is left is rounding
    return np.where(on_margin | (yf > 1), 0.0, 1 - yf), on_margin


def _not_converged(reason: str) -> NotConvergedError:
    return NotConvergedError(
        say(
            "The solver could not verify its answer. {reason} This happens when C or the kernel's "
            "values are too extreme for float64. Standardise X, or bring C nearer to 1.",
            reason=reason,
        )
    )


def _why_not_separable(X: Array, y: Array, space: Explicit | Implicit) -> str:
    if shared := set(map(tuple, X[y > 0].tolist())) & set(map(tuple, X[y < 0].tolist())):
        at = ", ".join(f"{x:g}" for x in min(shared))
        return say("No boundary separates the classes: the point ({at}) has both labels.", at=at)
    if not isinstance(space, Explicit):
        return say(
            "This kernel cannot separate the classes in float64: either no hard margin exists, or "
            "it is too thin to compute. (With an RBF kernel it exists in theory, and a larger "
            "gamma may bring it within reach.)"
        )
    if space.degree > 1:
        return say("No boundary of degree {degree} separates the classes.", degree=space.degree)
    if X.shape[1] == 2:
        return say("No line separates the classes.")
    return say("No hyperplane separates the classes.")


def _checked(
    X: ArrayLike, y: ArrayLike, C: float, kernel: Kernel | None
) -> tuple[Array, Array, float]:
    X = checks.array("X", X, ndim=2).astype(np.float64, copy=False)
    if len(X) > MAX_POINTS:
        raise ValueError(
            say(
                "X has {N} points, but the exact solver takes at most {most}. For more, use "
                "helpers.optimize.train, which minimises the same hinge loss by SGD.",
                N=len(X),
                most=MAX_POINTS,
            )
        )
    y = checks.signs(y, len(X))
    checks.several_classes(y)
    if isinstance(C, bool) or not isinstance(C, numbers.Real) or not float(C) > 0:
        raise ValueError(
            say("C must be a positive number, or math.inf for a hard margin, but is {C!r}.", C=C)
        )
    if any(kernel is maker for maker in (kernels.linear, kernels.polynomial, kernels.rbf)):
        raise ValueError(
            say("kernel must be made by a call: pass linear(), polynomial(2) or rbf(1.0).")
        )
    if kernel is not None and not callable(kernel):
        raise ValueError(
            say(
                "kernel must be None or a function such as rbf(1.0), but is {kernel!r}.",
                kernel=kernel,
            )
        )
    return X, y, float(C)
