"""What edited code may call, and how large and how long its work may be."""

import math
import sys
from types import ModuleType
from typing import Any

import numpy as np

MOST_STEPS = 50_000  # nodes of the tree, in one run
# Of an array's entries, and of a whole number. One operation on two such values is still quick.
LARGEST = 2_500

# These make an array, or a range, as large as the numbers that they are given.
MAKERS = {"zeros", "ones", "empty", "full", "arange", "range", "ndindex", "tile", "repeat"}
NAMES = MAKERS | set(
    """T abs absolute add all amax amin any append argmax argmin argsort around array asarray astype
    at atleast_2d average bool bool_ cdist clip column_stack concatenate copy count_nonzero cumsum
    diag diagonal dot dtype e einsum empty_like enumerate exp expand_dims eye fabs finished flat
    flatnonzero flatten float float32 float64 fsum full_like hstack hypot identity inf inner int
    int64 isclose item iternext len linalg list log log10 log1p log2 log_softmax logsumexp max mean
    median min multi_index nan ndenumerate ndim nditer newaxis nonzero norm ones_like outer pi pow
    print prod ravel reduce reshape reversed shape size softmax sorted special sqrt squeeze stack
    std sum swapaxes take_along_axis tolist trace transpose tuple unique unravel_index var vdot
    vstack where zeros_like zip flip insert isin round searchsorted set sort take""".split()  # noqa: SIM905
)
LIBRARIES = {"builtins", "math", "numpy", "scipy"}
OUR_MATHEMATICS = {"helpers.losses", "helpers.regularizers", "helpers.kernels", "helpers.geometry"}


class Refused(Exception):
    """The code does more than compute, or goes past a bound."""


def only_computes(function: Any) -> bool:
    home = str(getattr(function, "__module__", ""))
    known = home.partition(".")[0] in LIBRARIES and getattr(function, "__name__", "") in NAMES
    return known or isinstance(function, np.ufunc) or home in OUR_MATHEMATICS


def module(name: str) -> ModuleType:
    if name.partition(".")[0] not in LIBRARIES or name not in sys.modules:
        raise Refused
    return sys.modules[name]


def constant(value: Any) -> Any:
    """Something from outside the function, in a form through which nothing can be changed."""
    if isinstance(value, ModuleType):
        return module(value.__name__)
    if type(value) is np.ndarray and value.dtype.kind in "biuf":
        return np.broadcast_to(small(value).copy(), value.shape)  # which is read-only
    if value is None or isinstance(value, int | float | np.number) or only_computes(value):
        return small(value)
    raise Refused


def attribute(owner: Any, name: str) -> Any:
    if name in NAMES or (owner is np and isinstance(vars(np).get(name), np.ufunc)):
        return getattr(owner, name)
    raise Refused


def call(function: Any, given: list[Any], named: dict[str, Any]) -> Any:
    name, arguments = getattr(function, "__name__", ""), [*given, *named.values()]
    if name in MAKERS:
        numbers = [n for each in arguments for n in np.ravel(each).tolist()]
        size = math.prod(abs(n) or 1 for n in numbers if isinstance(n, int))
        if size > LARGEST or (name == "arange" and float in map(type, numbers)):
            raise Refused
    elif len(arguments) > 2 and math.prod(map(_size, arguments)) > 4 * LARGEST**2:
        raise Refused  # three arrays can broadcast to the product of their sizes
    elif name == "norm" and not np.isfinite(arguments[0]).all():
        raise Refused  # LAPACK may print a complaint, or never return
    value = function(*map(small, given), **named)
    if name == "append":
        small(getattr(function, "__self__", None))  # a list may now hold itself
    return small(value)


def small(value: Any) -> Any:
    kind = type(value)
    if kind is np.ndarray:
        if value.size > LARGEST or value.dtype.kind not in "biuf":
            raise Refused
    elif kind is int or kind is np.int64:
        if abs(value) > LARGEST:
            raise Refused
    elif (kind is list or kind is tuple or kind is str) and _size(value) > 4 * LARGEST:
        raise Refused
    return value


def _size(value: Any) -> int:
    if isinstance(value, list | tuple):
        return 1 + sum(map(_size, value))
    return len(value) if isinstance(value, str) else getattr(value, "size", 1)
