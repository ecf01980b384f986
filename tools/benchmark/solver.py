"""Time fit_svm against clarabel on the same 200 points, in the same run; then kernels, and fit."""

import math
import statistics
import time
import timeit
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial

import clarabel
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from helpers.checks import Array
from helpers.converge import fit
from helpers.datasets import toy
from helpers.kernels import polynomial, rbf
from helpers.linear import objective
from helpers.losses import LOSSES, softmax_loss
from helpers.svm import fit_svm

SEEDS = range(10)
REPEATS = 15


def blobs(N: int, distance: float, seed: int) -> tuple[Array, Array]:
    """Two round clouds, with centres `distance` standard deviations apart."""
    y = np.resize([1.0, -1.0], N)
    noise = np.random.default_rng(seed).normal(size=(N, 2))
    return (0.5 * (noise + np.outer(y, [0.4, 0.3]) * distance)).round(2), y


def sparse_primal(X: Array, y: Array, C: float) -> Callable[[], float]:
    """clarabel's solve for (w, b, ξ). The matrices are built here, outside its time."""
    N, D = X.shape
    A = sparse.csc_matrix(-y[:, None] * np.column_stack([X, np.ones(N)]))
    q, limits = np.zeros(D + 1), -np.ones(N)
    if math.isfinite(C):
        A = sparse.bmat([[A, -sparse.eye(N)], [None, -sparse.eye(N)]], format="csc")
        q, limits = np.append(q, np.full(N, C)), np.append(limits, np.zeros(N))
    P = sparse.csc_matrix(np.diag(np.arange(len(q)) < D).astype(float))
    cones = [clarabel.NonnegativeConeT(len(limits))]
    settings = clarabel.DefaultSettings()
    settings.verbose = False
    return lambda: clarabel.DefaultSolver(P, q, A, limits, cones, settings).solve().obj_val


def milliseconds(solve: Callable[[], object]) -> float:
    start = time.perf_counter()
    solve()
    return 1000 * (time.perf_counter() - start)


def median_time(solves: Sequence[Callable[[], object]]) -> float:
    return statistics.median(map(milliseconds, [*solves] * 3))


def race(C: float, distance: float) -> tuple[float, float]:
    """The median times of fit_svm and clarabel. They take turns, so both meet the same load."""
    ours, theirs = [], []
    for seed in SEEDS:
        X, y = blobs(200, distance, seed)
        reference = sparse_primal(X, y, C)
        if not math.isclose(fit_svm(X, y, C).primal, reference(), rel_tol=1e-5):
            raise RuntimeError(f"The solvers disagree at C = {C:g}, seed {seed}.")
        for _ in range(REPEATS):
            ours.append(milliseconds(partial(fit_svm, X, y, C)))
            theirs.append(milliseconds(reference))
    return statistics.median(ours), statistics.median(theirs)


def cost(solve: Callable[[], object]) -> Array:
    """The least CPU seconds of three runs, and the most megabytes held at once in a fourth."""
    seconds = min(timeit.repeat(solve, timer=time.process_time, repeat=3, number=1))
    tracemalloc.start()
    solve()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return np.array([seconds, peak / 1e6])


def many_classes(N: int, K: int = 100, lam: float = 1e-4) -> None:
    """Softmax against scikit-learn, at its default tolerance and at one that finds the minimum."""
    rng, y = np.random.default_rng(0), np.arange(N) % K
    X = rng.normal(size=(K, 10))[y] + rng.normal(size=(N, 10))
    solve = partial(fit, X, y, loss=softmax_loss, lam=lam)
    model, ours = solve(), cost(solve)
    lowest = objective(model.W, model.b, X, y, softmax_loss, lam)[0]
    print(f"{f'fit, {N:,} rows':<24}{ours[0]:7.2f} s{ours[1]:6.0f} MB")
    for tol in (1e-4, 1e-8):
        other = LogisticRegression(C=1 / (2 * lam * N), tol=tol, max_iter=1000)
        theirs = cost(partial(other.fit, X, y))
        above = objective(other.coef_, other.intercept_, X, y, softmax_loss, lam)[0] / lowest - 1
        print(
            f"{f'  scikit-learn, {tol:.0e}':<24}{theirs[0]:7.2f} s{theirs[1]:6.0f} MB"
            f"{ours[0] / theirs[0]:12.2f}{ours[1] / theirs[1]:14.2f}{above:15.0e}"
        )


def main() -> None:
    print(f"{'200 points, linear':<24}{'fit_svm':>10}{'clarabel':>10}{'ratio':>7}")
    for C, distance in [(0.01, 2), (1, 2), (1e4, 2), (math.inf, 8)]:
        ours, theirs = race(C, distance)
        print(f"{f'C = {C:g}':<24}{ours:7.2f} ms{theirs:7.2f} ms{ours / theirs:7.2f}")

    print(f"\n{'C = 10':<24}{'80 points':>10}{'500 points':>12}")
    kernels = {"polynomial(3)": polynomial(3), "rbf(1)": rbf(1), "rbf(100)": rbf(100)}
    for name, kernel in kernels.items():
        few, many = (
            median_time([partial(fit_svm, *blobs(N, 2, seed), 10, kernel) for seed in SEEDS])
            for N in (80, 500)
        )
        print(f"{name:<24}{few:7.2f} ms{many:9.1f} ms")

    print(f"\n{'fit, 300 points':<24}{'L2':>10}{'L1':>10}")
    sets = [toy.streaks(300, seed=seed) for seed in SEEDS]
    for name, loss in LOSSES.items():
        l2, l1 = (
            median_time([partial(fit, d.X, d.y, loss=loss, lam=0.01, penalty=p) for d in sets])
            for p in ("L2", "L1")
        )
        print(f"{name:<24}{l2:7.2f} ms{l1:7.2f} ms")

    print(
        f"\n{'softmax, 100 classes':<42}{'time ratio':>12}{'memory ratio':>14}{'above minimum':>15}"
    )
    for N in (10_000, 30_000):
        many_classes(N)
