"""Let the main lab train with a function that the reader wrote, and examine it."""

import inspect
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from helpers.checks import Array
from helpers.datasets import Dataset
from helpers.gradcheck import check_gradient
from helpers.labs.shell.controls import Choice
from helpers.labs.shell.own_data import name_of
from helpers.locale import phrase, say
from helpers.losses import LOSSES, Loss
from helpers.optimize import Objective, batch_objective

FORMS = "loss(scores, y) -> (losses, dscores)", "objective(W, X, y, lam) -> (loss, dW)"
NAN_GRADIENT = phrase(
    "Your gradient holds NaN or infinity where your loss is finite. Look for 0/0."
)
UNKNOWN = phrase(
    "Your loss has other values than any in the menu, so its lowest level is not drawn."
)


class OwnLossError(ValueError):
    """The reader's function cannot train. The message is for the lab to show."""


class Findings(NamedTuple):
    twin: Loss | None  # the course's loss that has the same values
    is_sound: bool = True  # its gradient is the slope of its values
    sentence: str = ""


def loss_choice(*losses: Any) -> Choice:
    """The setting `loss`, which opens on the first of these. One of them may be the reader's."""
    own = next((f for f in losses if callable(f) and f not in LOSSES.values()), None)
    options = {phrase("yours"): own, **LOSSES} if own else LOSSES
    start = Choice("loss", "", "", options).accept(losses[0])
    return Choice("loss", "loss", start, options, lambda: name_of(own, "<your function>"))


def own_objective(function: Callable[..., Any], lam: float) -> Objective:
    """What `sgd` needs, from a function of either form."""

    def call(shapes: dict[str, tuple[int, ...]], *arguments: Any) -> tuple[Array, Array]:
        try:
            # Copies, so that a function that edits its arguments cannot spoil the lab's data.
            answer = function(*(np.copy(a) if isinstance(a, np.ndarray) else a for a in arguments))
        except Exception as error:
            raise OwnLossError(_explained(error)) from None
        if answer is None or answer is ...:
            raise OwnLossError(
                say("Your function returns nothing yet. Finish it, and run this again.")
            )
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise OwnLossError(
                say("Your function must return two things: the loss, and its gradient.")
            )
        value, gradient = map(_as_numbers, shapes, shapes.values(), answer)
        return value, gradient

    def with_bias(W: Array, b: Array, X: Array, y: Array) -> tuple[float, Array, Array]:
        # The function has no bias, so b rides along as the weight of a constant feature.
        # It must escape the penalty, so that comes from the difference of two calls without b.
        shapes = {"loss": (), "dW": W.shape}
        (both, d_both), (bare, d_bare) = (call(shapes, W, X, y, x) for x in (lam, 0.0))
        W1, X1 = np.column_stack([W, b]), np.column_stack([X, np.ones(len(X))])
        value, dW1 = call(shapes | {"dW": W1.shape}, W1, X1, y, 0.0)
        return float(value + both - bare), dW1[:, :-1] + d_both - d_bare, dW1[:, -1]

    def of_scores(scores: Array, y: Array) -> tuple[Array, Array]:
        return call({"losses": y.shape, "dscores": scores.shape}, scores, y)

    if _takes(function, 4):
        return with_bias
    if _takes(function, 2):
        return batch_objective(of_scores, lam)
    raise OwnLossError(say("loss must be {one} or {other}.", one=FORMS[0], other=FORMS[1]))


def examine(function: Callable[..., Any], data: Dataset) -> Findings:
    """Check the function's gradient, and see whether it is one of the course's losses."""
    few = data.standardised().with_rows(np.arange(0, len(data.y), len(data.y) // 20 + 1))
    f, b = own_objective(function, 0.1), np.zeros(len(data.class_names))
    W = np.random.default_rng(0).normal(size=(len(b), 2))
    with np.errstate(all="ignore"):
        # Near zero every margin is violated, and far from it many are met.
        values, dWs, _ = zip(*(f(c * W, b, few.X, few.y) for c in (1, 0, 5)), strict=True)
        if not np.isfinite(values).all():
            return Findings(
                None, False, say("Your loss is NaN or infinite for some ordinary weights.")
            )
        if not np.isfinite(dWs).all():
            return Findings(None, False, say(NAN_GRADIENT))
        if values[1] == 0:
            return Findings(None, False, say("Your loss is 0 even at W = 0. Check its margin."))
        check = check_gradient(lambda W: f(W, b, few.X, few.y)[:2], W)
    ours = {
        loss: [batch_objective(loss, 0.1)(c * W, b, few.X, few.y)[0] for c in (1, 0, 5)]
        for loss in LOSSES.values()
    }
    twin = next((loss for loss in ours if np.allclose(ours[loss], values, rtol=1e-5)), None)
    said = say("Your gradient passes a gradient check.")
    if not check.passed:
        failure = phrase("Your gradient fails a gradient check, at {count} of {total} entries.")
        said = say(failure, count=check.bugs.sum(), total=W.size)
    return Findings(twin, check.passed, said if twin else f"{said} {say(UNKNOWN)}")


def _as_numbers(name: str, shape: tuple[int, ...], part: Any) -> Array:
    if part is None or part is ...:
        problem = phrase("Your function gives no {name} yet. Finish it, and run this again.")
        raise OwnLossError(say(problem, name=name))
    try:
        numbers = np.asarray(part, dtype=float)
    except (TypeError, ValueError):
        problem = phrase("Your {name} must be numbers, but is {value!r:.60}.")
        raise OwnLossError(say(problem, name=name, value=part)) from None
    if numbers.shape != shape:
        problem = phrase("Your {name} must have the shape {wanted}, but has {shape}.")
        if not shape:
            problem = phrase("Your {name} must be one number, but has the shape {shape}.")
        raise OwnLossError(say(problem, name=name, wanted=shape, shape=numbers.shape))
    return numbers


def _explained(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return say("Your function is not written yet. Finish it, and run this again.")
    _, *frames = traceback.extract_tb(error.__traceback__)
    line = frames[0].line if frames else ""
    problem = phrase("Your function stopped at “{line}”, with {kind}: {error}")
    return say(problem, line=line, kind=type(error).__name__, error=error)


def _takes(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    return True
