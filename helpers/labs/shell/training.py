"""What the labs that run SGD share: the loss curve over a run, and its lowest level."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import Array, unchecked
from helpers.converge import fit
from helpers.datasets import Dataset
from helpers.locale import say
from helpers.losses import Loss
from helpers.scenes import Axis, Dots, Line, Mark
from helpers.svm import NotConvergedError


def objectives(Ws: Array, bs: Array, data: Dataset, loss: Loss, lam: float) -> Array:
    """The objective on all the data for many models, Ws (T, K, D) and bs (T, K)."""
    (T, K, D), N, means = Ws.shape, len(data.y), []
    with np.errstate(all="ignore"):
        # As many models at once as leave their scores in the processor's cache.
        for some in np.array_split(np.arange(T), min(T, T * N * K // 15_000 + 1)):
            # Class by class: numpy sums across a few long rows much faster than along many.
            W, b = Ws[some].transpose(1, 0, 2).reshape(-1, D), bs[some].T.reshape(-1, 1)
            scores = (W @ data.X.T + b).reshape(K, -1).T
            losses = unchecked(loss)(scores, np.tile(data.y, len(some)))[0]
            means.append(losses.reshape(-1, N).mean(axis=1))
        return np.concatenate(means) + lam * (Ws**2).sum(axis=(1, 2))


def lowest_objective(data: Dataset, loss: Loss, lam: float) -> float | None:
    """The true minimum, if there is one that can be verified."""
    try:
        # With λ = 0 the weights may have to grow for ever, though the loss has a limit.
        best = fit(data.X, data.y, loss=loss, lam=max(lam, 1e-12))
    except NotConvergedError:
        return None
    return float(objectives(best.W[None], best.b[None], data, loss, lam)[0])


def loss_axis(low: float, high: float, *curves: ArrayLike, label: str = "") -> Axis:
    """Logarithmic, but with room for a loss of zero. It holds still unless a curve would leave."""
    return Axis(low, high, label, scale="symlog").holding(*curves)


def curve_so_far(steps: Array, curve: Array, colour: str = "ink", **options: Any) -> list[Mark]:
    """A loss curve that tells its values, with a dot at its end."""
    line = Line(
        steps,
        curve,
        colour,
        tips={say("step"): steps, say("loss"): curve},
        **{"width": 1.8, **options},
    )
    return [line, Dots(steps[-1:], curve[-1:], colour, size=8)]
