"""Two ways to an Objective's minimum. Each yields better and better points, for `fit` to judge."""

from collections.abc import Iterator

import numpy as np

from helpers.checks import Array
from helpers.solvers.algebra import ROUNDING, cholesky_solver, conjugate_gradients
from helpers.solvers.curvature import bend, hessian, is_costly, lead_hessian, rough_solver
from helpers.solvers.interior import Hinges, estimates
from helpers.solvers.objective import TOLERANCE, Objective, Point

MAX_UNKNOWNS = 2500  # in a Hessian that is written out: its time grows as the cube


def hinge_points(f: Objective) -> Iterator[Point]:
    """The SVM loss is a sum of hinges, so the interior-point method takes the whole problem."""
    rivals, sparse = np.flatnonzero(~f.own), np.flatnonzero(f.l1)
    M, N = len(rivals), len(f.y)

    def by_class(values: Array) -> Array:
        table = np.zeros(f.own.size)
        table[rivals] = values[:M]
        return table.reshape(f.own.shape)

    def by_weight(values: Array) -> Array:
        return np.bincount(sparse, values[M:], len(f.l1))

    # So is L1: λ|θ| = 2λ max(0, θ) − λθ.
    hinges = Hinges(
        price=np.append(f.share[rivals % N], 2 * f.l1[sparse]),
        push=lambda d: np.concatenate([-f.leads(d).take(rivals), d[sparse]]),
        pull=lambda u: f.backward(f.lead_slopes(by_class(u))) + by_weight(u),
        normal=lambda w: lead_hessian(f, by_class(w)) + np.diag(by_weight(w)),
    )
    z = np.append(np.ones(M), np.zeros(len(sparse)))
    # An outlier may end far beyond its margin. Started near it, it would never get there.
    far = np.maximum(1, (np.abs(f.X) / f.usual[:, None]).max(axis=0) / 30)
    far = np.append(far[rivals % N], np.ones(len(sparse)))
    for d, u, gap, _ in estimates(np.diag(2 * f.l2), -f.l1, z, hinges, f.K, 1e-7 * N, far):
        if gap < f.K * TOLERANCE:  # the minimum is below K, so no larger gap can pass
            spare = 1 - np.abs(by_weight(u) / f.l1 - 1)  # of λ: either this or θ must end at 0
            theta = np.where(spare > np.abs(d), 0.0, d)
            terms = 1 - f.leads(theta).take(rivals)
            true_gap = terms.clip(0) @ hinges.price[:M] - u[:M] @ terms
            yield f.tangent(f.at(theta), by_class(u), true_gap)


def newton_points(f: Objective, start: Array) -> Iterator[Point]:
    """For a smooth loss, by Newton's method."""
    point = f.at(start)
    if start.any() and not point.value < f.origin_value:
        point = f.at(np.zeros(len(start)))
    promise = np.inf
    for _ in range(300):
        yield point
        step = f.centred(_newton_step(f, point))
        l1_slope = _l1_change(f, point.theta, step)
        promise, last = -point.slope @ step - l1_slope, promise
        lower = _line_search(f, point, step, l1_slope)
        is_stuck = lower is None or promise > last / 10
        if is_stuck and promise < TOLERANCE * point.value + ROUNDING and not f.is_readers:
            yield _foreseen(f, point, step, promise)
        if lower is None:
            return
        point = lower


def _foreseen(f: Objective, point: Point, step: Array, promise: float) -> Point:
    """The step's end, with the slopes foreseen for it: measured, an outlier's are all noise."""
    weights, end = point.dscores + bend(f, point, f.scores(step)), f.at(point.theta + step)
    return f.tangent(end, weights.clip(0) * ~f.own, gap=end.value - point.value + promise)


def can_separate(f: Objective, point: Point) -> bool:
    """Is there a direction in which some leads grow and none shrinks? Ask far down the slope.

    If a Newton step would leave most of every rival's slope, then what it leaves is a positive mix
    of the leads that no θ can move, so there is none.
    """
    change = bend(f, point, f.scores(_newton_step(f, point)))
    return bool((change < -point.dscores / 2)[~f.own].any())


def _newton_step(f: Objective, point: Point) -> Array:
    """The step to the minimum when a parabola stands in for the loss."""
    g, reach = point.slope, np.abs(point.theta.reshape(f.K, -1) * f.usual).max()
    # Damping bounds the step where the loss is straight, and fades as the minimum comes near.
    damping = 0.01 * f.excess(point).max() / (1 + reach) + ROUNDING**2
    ridge = (2 * f.l2.reshape(f.K, -1) + damping * f.usual**2).ravel()

    def times(d: Array) -> Array:
        return ridge * d + sum(f.backward(bend(f, point, f.scores(d, b), b), b) for b in f.batches)

    if not f.l1.any() and (len(g) > MAX_UNKNOWNS or is_costly(f)):
        return -conjugate_gradients(times, rough_solver(f, point, ridge), g)
    H = hessian(f, point)
    H.flat[:: len(H) + 1] += ridge
    return _l1_step(f, point, H) if f.l1.any() else -cholesky_solver(H)(g)


def _l1_step(f: Objective, point: Point, H: Array) -> Array:
    """While no weight changes sign, |θ| is straight. So guess the signs, solve, and guess again."""
    theta, step, sign = point.theta, np.zeros(len(H)), np.sign(point.theta)

    def height(d: Array) -> float:
        return (point.slope + H @ d / 2) @ d + _l1_change(f, theta, d)

    is_settled = True
    for _ in range(100 + len(H)):
        slope, now = point.slope + H @ step, theta + step
        if is_settled:
            wakes = (now == 0) & (np.abs(slope) > f.l1 * (1 + 1e-11))
            if step.any() and not wakes.any():
                break
            sign = np.where(wakes, -np.sign(slope), np.sign(now))
        free, d = (sign != 0) | (f.l1 == 0), np.zeros(len(H))
        d[free] = -cholesky_solver(H[free][:, free])((slope + f.l1 * sign)[free])
        room = np.where((sign * d < 0) & (f.l1 > 0), -now / d, np.inf)  # until it reaches 0
        first = min(1, room.min())
        # Stop many weights at 0 in one go if that pays, or else only the first.
        for length in [part for part in (1, 0.3, 0.1) if part > first > 0] + [first]:
            trial = np.where(room <= length, -theta, step + length * d)
            if length == first or height(trial) < height(step):
                break
        step, sign, is_settled = trial, sign * (room > length), first == 1
    return step


def _l1_change(f: Objective, theta: Array, d: Array) -> float:
    """λΣ(|θ + d| − |θ|), arranged so that a tiny d keeps its digits."""
    sign = np.sign(theta + d)
    return f.l1 @ (sign * d + (sign * theta - np.abs(theta)))


def _line_search(f: Objective, start: Point, d: Array, l1_slope: float) -> Point | None:
    """The whole step, or else, by bisection, a part that ends where the slope is nearly level."""
    level = 0.1 * abs(start.slope @ d + l1_slope)
    ceiling = start.value + ROUNDING * (1 + abs(start.value))
    short, long, length = 0.0, 1.0, 1.0
    for _ in range(60):
        point = f.at(start.theta + length * d)
        slope = point.slope @ d + l1_slope
        if not (point.value <= ceiling and slope <= level):
            long = length
        elif length < 1 and slope < -level:
            short = length
        else:
            return point
        length = (short + long) / 2
        del point  # which is as large as the scores
    # The slope jumps. A reader's loss is at fault, but in the course's it is an outlier's hinge,
    # which Newton's method can see from just beyond.
    point = f.at(start.theta + long * d)
    is_progress = point.value <= ceiling and (point.theta != start.theta).any()
    return point if is_progress and not f.is_readers else None
