"""Fit a linear classifier to convergence, for pictures that must show λ and not the optimiser."""

import numpy as np
from numpy.typing import ArrayLike

from helpers import checks
from helpers.checks import Array, unchecked
from helpers.linear import Classifier
from helpers.locale import say
from helpers.losses import Loss, svm_loss
from helpers.solvers import NotConvergedError, descent
from helpers.solvers.objective import Objective, Point

MAX_SCORES = 50_000_000  # examples × classes: 400 MB, of which a smooth loss keeps a few copies
MAX_HINGES = 1_000_000  # svm_loss has one for each example and rival, and takes many more steps


def fit(
    X: Array,
    y: Array,
    *,
    loss: Loss,
    lam: float,
    penalty: str = "L2",
    start: Classifier | None = None,
    class_weights: ArrayLike | None = None,
) -> Classifier:
    """Minimise the mean loss + λR(W). The answer is verified, or NotConvergedError is raised.

    `loss` is one of the course's three, or any smooth convex loss. A `start` near the answer
    saves time with a smooth loss. `class_weights[k]` multiplies each loss in class k.
    """
    X, y, K = checks.training_set(X, y)
    X, lam = X.astype(np.float64), checks.not_negative("lam", lam)
    if penalty not in ("L2", "L1"):
        raise ValueError(say("penalty must be 'L2' or 'L1', but is {penalty!r}.", penalty=penalty))
    if start is not None and np.shape(start.W) != (K, X.shape[1]):
        raise ValueError(
            say(
                "start.W must have shape {expected}, not {shape}.",
                expected=(K, X.shape[1]),
                shape=np.shape(start.W),
            )
        )
    loss = unchecked(checks.function("loss", loss, like="svm_loss"))
    weights = _checked_weights(class_weights, K)
    with np.errstate(all="ignore"):  # an overflow fails the check, which then says so in words
        # With more features than examples, L2 keeps W among the directions that the examples span.
        is_wide = X.shape[1] > len(X) and penalty == "L2" and lam > 0
        _require_room(
            len(X), len(X) if is_wide else X.shape[1], K, loss, penalty == "L1" and lam > 0
        )
        if is_wide:
            axes = np.linalg.qr(X.T).Q
            X, start = X @ axes, start and Classifier(start.W @ axes, start.b)
        unit = weights[y].mean()  # the solvers expect an example to weigh about 1
        l2, l1 = (lam / unit, 0.0) if penalty == "L2" else (0.0, lam / unit)
        f = Objective(X, y, weights / unit, loss, l2, l1)
        model = f.classifier(_minimum(f, start).theta)
        return Classifier(model.W @ axes.T, model.b) if is_wide else model


def _checked_weights(class_weights: ArrayLike | None, K: int) -> Array:
    if class_weights is None:
        return np.ones(K)
    weights = checks.array("class_weights", class_weights, ndim=1).astype(np.float64)
    if len(weights) != K:
        raise ValueError(
            say(
                "class_weights has {count} entries, but y has {K} classes.", count=len(weights), K=K
            )
        )
    if weights.min() <= 0:
        raise ValueError(
            say("class_weights must all be positive, but one is {least:g}.", least=weights.min())
        )
    return weights


def _require_room(N: int, D: int, K: int, loss: Loss, is_l1: bool) -> None:
    is_hinge, unknowns = loss is unchecked(svm_loss), K * (D + 1)
    if N * K > MAX_SCORES:
        raise ValueError(
            say(
                "fit takes at most {most:,} scores, but {N:,} examples of {K:,} classes have "
                "{count:,}. Use fewer examples, or train.",
                most=MAX_SCORES,
                N=N,
                K=K,
                count=N * K,
            )
        )
    if is_hinge and N * (K - 1) > MAX_HINGES:
        raise ValueError(
            say(
                "With svm_loss, fit takes at most {most:,} hinge terms, but {N:,} examples of "
                "{K:,} classes have {count:,}. Use squared_svm_loss or softmax_loss, or train.",
                most=MAX_HINGES,
                N=N,
                K=K,
                count=N * (K - 1),
            )
        )
    if unknowns > descent.MAX_UNKNOWNS and (is_hinge or is_l1):
        raise ValueError(
            say(
                "With svm_loss or L1, fit takes at most {most} weights and biases, but this "
                "problem has {unknowns}. Use a smooth loss with L2, or train.",
                most=descent.MAX_UNKNOWNS,
                unknowns=unknowns,
            )
        )


def _minimum(f: Objective, start: Classifier | None) -> Point:
    theta = f.centred(f.theta(start)) if start else np.zeros(len(f.l1))
    is_hinge, point = f.loss is unchecked(svm_loss), None
    for point in descent.hinge_points(f) if is_hinge else descent.newton_points(f, theta):
        if f.is_minimum(point):
            _require_a_minimum(f, point)
            return point
    if point:
        _require_a_minimum(f, point)
    if f.is_readers:
        raise NotConvergedError(
            say(
                "fit could not verify its answer: the objective still has a slope. A loss of your "
                "own must be smooth and convex, with a right gradient (try check_gradient). "
                "Otherwise lam or X is too extreme for float64: bring lam nearer to 1, or "
                "standardise X."
            )
        )
    raise NotConvergedError(
        say(
            "fit could not verify its answer, because lam or X is too extreme for float64. Bring "
            "lam nearer to 1, standardise X, and look in X for a value far from all the rest."
        )
    )


def _require_a_minimum(f: Objective, point: Point) -> None:
    """A loss that rewards every lead, however long, falls for ever unless it is held back."""
    absent, is_free = np.flatnonzero(~f.own.any(axis=1)).tolist(), not (f.l1.any() or f.l2.any())
    if not ((absent or is_free) and (f.loss(30.0 * f.own.T, f.y)[1].T[~f.own] > 0).all()):
        return
    if absent:
        raise NotConvergedError(
            say(
                "There is no minimum: class {k} has no examples, so lowering its bias always "
                "lowers this loss. Number the classes 0…K−1, with none left out.",
                k=absent[0],
            )
        )
    if descent.can_separate(f, point):
        raise NotConvergedError(
            say(
                "There is no minimum: a linear boundary separates the classes, or part of the "
                "data, so larger weights always lower this loss. Any lam above 0 gives a minimum."
            )
        )
