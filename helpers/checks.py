"""Input checks, kept here so that the files that a lesson teaches from hold only mathematics.

The notation is the same throughout the course, so an argument's name says what it must be.
"""

import functools
import inspect
import math
import numbers
from collections.abc import Callable, Collection
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.locale import phrase, say, spellings

Array = NDArray[Any]
T = TypeVar("T")


def array(name: str, values: ArrayLike, ndim: int | None = None) -> Array:
    """Return `values` as a finite, non-empty float array. float32 stays float32."""
    try:
        result = np.asarray(values)
        if result.dtype.kind == "c":
            raise TypeError(say("it holds complex numbers"))
        if result.dtype != np.float32:
            result = result.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            say(
                "{name} must be a rectangular array of real numbers: {error}",
                name=name,
                error=error,
            )
        ) from None
    if result.size == 0:
        raise ValueError(
            say("{name} is empty: it has shape {shape}.", name=name, shape=result.shape)
        )
    if ndim is not None and result.ndim != ndim:
        raise ValueError(
            say(
                "{name} must have {ndim} dimension(s), but has shape {shape}.",
                name=name,
                ndim=ndim,
                shape=result.shape,
            )
        )
    # min and max pass NaN on, and need no array the size of the data.
    if not (np.isfinite(result.min()) and np.isfinite(result.max())):
        where = np.argwhere(~np.isfinite(result))[0].tolist()
        raise ValueError(
            say("{name} holds NaN or infinity, first at index {where}.", name=name, where=where)
        )
    return result


def one_per_row(name: str, values: ArrayLike, rows: int, of: str = "X") -> Array:
    """Return `values` as a vector with one entry for each row of the array called `of`."""
    result = array(name, values, ndim=1)
    if len(result) != rows:
        raise ValueError(
            say(
                "{name} has {count} entries, but {of} has {rows} rows.",
                name=name,
                count=len(result),
                of=of,
                rows=rows,
            )
        )
    return result


def labels(y: ArrayLike, rows: int, classes: int | None = None, of: str = "X") -> Array:
    """Return `y` as integer labels 0…K−1."""
    values = one_per_row("y", y, rows, of)
    # With K unknown, a huge label would otherwise ask for a huge W.
    limit = classes or max(rows, 1000)
    wrong = (values != np.round(values)) | (values < 0) | (values >= limit)
    if wrong.any():
        last = "K−1" if classes is None else classes - 1
        raise ValueError(
            say(
                "y holds the label {label:g}, which is out of range: labels are whole numbers "
                "from 0 to {last}.",
                label=values[wrong][0],
                last=last,
            )
        )
    return values.astype(np.intp)


def signs(y: ArrayLike, rows: int) -> Array:
    """Return `y` as two-class labels, −1.0 and +1.0."""
    values = one_per_row("y", y, rows).astype(np.float64)
    wrong = np.abs(values) != 1
    if wrong.any():
        raise ValueError(
            say(
                "y must hold only the labels −1 and +1, but holds {label:g}. For labels 0 and 1, "
                "pass 2 * y - 1.",
                label=values[wrong][0],
            )
        )
    return values


def several_classes(y: Array) -> None:
    if y.min() == y.max():
        raise ValueError(
            say("y holds only one class ({label:g}); a classifier needs at least two.", label=y[0])
        )


def training_set(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, int]:
    """Return X, y and the number of classes K."""
    X = array("X", X, ndim=2)
    y = labels(y, len(X))
    several_classes(y)
    return X, y, int(y.max()) + 1


def one_of(name: str, value: Any, known: Collection[str]) -> str:
    """The one of the known names that `value` spells, in any language."""
    if isinstance(value, str):
        if value in known:
            return value
        for each in known:
            if value in spellings(each):
                return each
    problem = phrase("{name} must be one of {options}, but is {value!r}.")
    raise ValueError(say(problem, name=name, options=list(map(say, known)), value=value))


def number(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real) or not math.isfinite(value):
        raise ValueError(
            say("{name} must be a finite number, but is {value!r}.", name=name, value=value)
        )
    return float(value)


def positive(name: str, value: Any) -> float:
    if number(name, value) <= 0:
        raise ValueError(say("{name} must be positive, but is {value}.", name=name, value=value))
    return float(value)


def not_negative(name: str, value: Any) -> float:
    if number(name, value) < 0:
        raise ValueError(
            say("{name} must not be negative, but is {value}.", name=name, value=value)
        )
    return float(value)


def count(name: str, value: Any, least: int = 1) -> int:
    if number(name, value) < least or value != int(value):
        raise ValueError(
            say(
                "{name} must be a whole number, at least {least}, but is {value}.",
                name=name,
                least=least,
                value=value,
            )
        )
    return int(value)


def function(name: str, value: T, like: str) -> T:
    if not callable(value):
        raise ValueError(
            say(
                "{name} must be a function such as {like}, but is {value!r}.",
                name=name,
                like=like,
                value=value,
            )
        )
    return value


def rule(name: str, value: Any) -> Any:
    if value is not None and (isinstance(value, type) or not callable(value)):
        raise ValueError(
            say(
                "{name} must be Momentum() or Adam(), with brackets, but is {value!r}.",
                name=name,
                value=value,
            )
        )
    for beta in ("beta", "beta1", "beta2"):
        if not_negative(beta, getattr(value, beta, 0)) >= 1:
            raise ValueError(
                say(
                    "{name} must be less than 1, but is {value}.",
                    name=beta,
                    value=getattr(value, beta),
                )
            )
    return value


def model_and_examples(W: ArrayLike, b: ArrayLike, X: ArrayLike) -> tuple[Array, Array, Array]:
    W, X = array("W", W, ndim=2), array("X", X, ndim=2)
    if W.shape[1] != X.shape[1]:
        raise ValueError(
            say(
                "W has shape {W} and X has shape {X}, but W must be (K, D) and X must be (N, D), "
                "with the same D.",
                W=W.shape,
                X=X.shape,
            )
        )
    return W, one_per_row("b", b, len(W), of="W"), X


BY_NAME: dict[str, Callable[[str, Any], Any]] = {
    **dict.fromkeys(["W", "scores"], array),
    **dict.fromkeys(["lam", "delta"], not_negative),
    **dict.fromkeys(["h", "step_size", "spread", "gamma", "kappa"], positive),
    **dict.fromkeys(["steps", "batch_size", "degree", "D", "M", "k", "passes"], count),
    "K": functools.partial(count, least=2),
    **dict.fromkeys(["X", "Z"], functools.partial(array, ndim=2)),
    "w": functools.partial(array, ndim=1),
    "loss": functools.partial(function, like="svm_loss"),
    "degrees": number,
    "rule": rule,
}


def _fitting_together(given: dict[str, Any]) -> dict[str, Any]:
    """Check the arguments against each other, and return those that are cleaned by it."""
    match given:
        case {"scores": scores, "y": y}:
            rows, classes = array("scores", scores, ndim=2).shape
            return {"y": labels(y, rows, classes, of="scores")}
        case {"W": W, "b": b, "X": X, "y": y}:
            return {"b": model_and_examples(W, b, X)[1], "y": labels(y, len(X), len(W))}
        case {"network": arrays, "X": X, "y": y} | {"start": arrays, "X": X, "y": y}:
            W1, b1, W2, b2 = map(array, ["W1", "b1", "W2", "b2"], arrays)
            model_and_examples(W1, b1, X[:1])
            model_and_examples(W2, b2, [b1])  # a row as long as the hidden layer
            name = "start" if "start" in given else "network"
            return {name: (W1, b1, W2, b2), "y": labels(y, len(X), classes=len(W2))}
        case {"w": w, "b": b, "X": X}:
            if len(w) != X.shape[1]:
                raise ValueError(
                    say(
                        "w has {entries} entries, but X has {D} features.",
                        entries=len(w),
                        D=X.shape[1],
                    )
                )
            if not w.any():
                raise ValueError(say("w is zero, so w·x + b = 0 is not a line."))
            return {"b": number("b", b)} | (
                {"y": signs(given["y"], len(X))} if "y" in given else {}
            )
        case {"X": X, "Z": Z} if X.shape[1] != Z.shape[1]:
            raise ValueError(
                say("X has {D} features, but Z has {other}.", D=X.shape[1], other=Z.shape[1])
            )
        case {"X": X, "y": y} if "Z" in given or "passes" in given:
            return {"y": signs(y, len(X))}
        case {"X": X, "targets": targets}:
            return {"targets": one_per_row("targets", targets, len(X))}
        case {"f": f, "y": y}:
            several_classes(y := labels(y, len(f := array("f", f, ndim=1)), classes=2, of="f"))
            return {"f": f, "y": y}
        case {"X": X, "y": y}:
            return {"y": training_set(X, y)[1]}
        case {"X": X, "degree": _} if X.shape[1] != 2:
            raise ValueError(say("X must have two features, but has shape {X}.", X=X.shape))
        case {"p": p, "q": q, "other": other}:
            points = array(say("p, q and other"), [p, q, other], ndim=2)
            if points.shape[1] != 2 or np.linalg.matrix_rank(points[1:] - points[0]) < 2:
                raise ValueError(
                    say("p, q and other must be points in the plane that are not in one line.")
                )
    return {}


def checked(function: Callable[..., T]) -> Callable[..., T]:
    """Check and clean a function's arguments on the way in."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def door(*args: Any, **kwargs: Any) -> T:
        given = signature.bind(*args, **kwargs).arguments
        given |= {name: BY_NAME[name](name, given[name]) for name in given if name in BY_NAME}
        return function(**given | _fitting_together(given))

    vars(door)["door"] = door
    return door


def unchecked(function: Callable[..., T]) -> Callable[..., T]:
    """The function without its check, for a loop whose input was checked once already."""
    # A reader's wrapper copies the attribute too, but is not the door that it names.
    is_door = getattr(function, "door", None) is function
    return vars(function)["__wrapped__"] if is_door else function
