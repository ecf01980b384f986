"""The lessons' `train` on the full Fashion-MNIST, against scikit-learn."""

import time
import tracemalloc
import warnings
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from helpers.datasets import Dataset, load_images
from helpers.losses import Loss, softmax_loss, svm_loss
from helpers.optimize import train
from helpers.sweep import sweep

TARGET = 0.84
BUDGETS: dict[Loss, dict[str, Any]] = {
    svm_loss: {"batch_size": 128, "steps": 3000},
    softmax_loss: {"batch_size": 128, "steps": 2000},
}
STEP_SIZES, LAMS = [0.01, 0.03, 0.1, 0.3, 1], [1e-5, 1e-4, 1e-3]


def best_of_three(work: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def centred(training: Dataset, other: Dataset) -> tuple[Dataset, Dataset]:
    mean = training.X.mean(axis=0)
    return replace(training, X=training.X - mean), replace(other, X=other.X - mean)


def chosen_on_validation(data: Dataset, loss: Loss) -> dict[str, Any]:
    table = sweep(*data.split(1 / 6), loss=loss, step_sizes=STEP_SIZES, lams=LAMS, **BUDGETS[loss])
    row, column = np.unravel_index(np.nanargmax(table), table.shape)
    return {"step_size": STEP_SIZES[row], "lam": LAMS[column]}


def scikit_learn(data: Dataset, test: Dataset, targets: list[float]) -> dict[float, float]:
    """Its time to each accuracy. It may peek at the test set to stop as early as it can."""
    seconds: dict[float, float] = {}
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"):
        for iterations in range(10, 125, 5):
            fit = partial(LogisticRegression(max_iter=iterations).fit, data.X, data.y)
            accuracy = fit().score(test.X, test.y)
            if reached := [t for t in targets if t <= accuracy and t not in seconds]:
                seconds |= dict.fromkeys(reached, best_of_three(fit)[0])
                print(f"scikit-learn: {accuracy:.2%} in {seconds[reached[0]]:.2f} s")
            if len(seconds) == len(set(targets)):
                break
    return seconds


def race(data: Dataset, test: Dataset) -> None:
    results = {}
    for loss in BUDGETS:
        settings = chosen_on_validation(data, loss)
        work = partial(train, data.X, data.y, loss=loss, decay=True, **settings, **BUDGETS[loss])
        seconds, run = best_of_three(work)
        results[loss.__name__] = seconds, run.accuracy(test.X, test.y)
        print(f"{loss.__name__} {settings}: {results[loss.__name__][1]:.2%} in {seconds:.2f} s")
    theirs = scikit_learn(data, test, [TARGET, *(accuracy for _, accuracy in results.values())])
    for name, (seconds, accuracy) in results.items():
        for target in (TARGET, accuracy):
            ratio = (
                f"{theirs[target] / seconds:.1f} × as long"
                if target in theirs
                else "over 120 iterations"
            )
            print(f"To {target:.2%}, against {name}, scikit-learn takes: {ratio}")


def growth(data: Dataset) -> None:
    tracemalloc.start()
    train(data.X, data.y, **BUDGETS[svm_loss])
    extra = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"Extra memory: {extra / 1e6:.1f} MB, {extra / data.X.nbytes:.1%} of the data")
    small, large = (
        best_of_three(partial(train, data.X[:N], data.y[:N], batch_size=120, steps=5 * N // 120))[0]
        for N in (6000, 60000)
    )
    print(f"Five epochs on ten times the examples take {large / small:.1f} × as long")


def main(folder: str | None) -> None:
    data, test = centred(*load_images("fashion-mnist", folder=folder))
    race(data, test)
    growth(data)
