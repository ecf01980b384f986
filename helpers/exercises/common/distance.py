"""Mistakes in the signed distance from a line."""

import numpy as np

MISTAKES = {
    "not_divided": (
        "This uses the score w·x + b, not divided by ‖w‖. Doubling w and b doubles the score but "
        "leaves the line where it is, so the score alone is no distance."
    ),
    "len_for_norm": "The score is divided by len(w), which counts the entries of w. It is not ‖w‖.",
    "two_features": "The length of w is taken from two entries. There can be any number of them.",
    "bias_in_norm": (
        "b is counted in the length of w. The normal of the line is w alone; b only shifts it."
    ),
}


def flawed(flaw: str, w: np.ndarray, b: float, X: np.ndarray) -> np.ndarray:
    length = np.linalg.norm(w)
    f = X @ w + b
    return {
        "not_divided": f,
        "len_for_norm": f / len(w),
        "two_features": f / np.linalg.norm(w[:2]),
        "bias_in_norm": f / np.hypot(length, b),
    }.get(flaw, f / length)
