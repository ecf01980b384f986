"""Seeded points in the plane. At their default noise, most fit in the square from −4 to 4."""

import numpy as np

from helpers import checks
from helpers.checks import Array
from helpers.datasets.dataset import Dataset
from helpers.locale import OurNames, say


def blobs(n: int = 300, classes: int = 3, noise: float = 0.8, seed: int = 0) -> Dataset:
    """Round clouds, evenly spaced on a circle."""
    y = _labels(n, checks.count("classes", classes, least=2))
    angle = 2 * np.pi * y / classes + 1.2 * np.pi
    return _scatter("blobs", 1.6 * _direction(angle), y, noise, seed)


def streaks(n: int = 300, noise: float = 0.45, seed: int = 0) -> Dataset:
    """Three slanted clouds, for which the first guess at a boundary is a poor one."""
    y = _labels(n, 3)
    centres = np.array([[-1.6, 0.2], [0.0, -0.3], [1.2, -1.0]])[y]
    along = np.linspace(-1, 1, len(y))[:, None] * np.array([[1.0, 2.2], [1.2, 2.2], [1.5, 1.2]])[y]
    return _scatter("streaks", centres + along, y, noise, seed)


def xor(n: int = 60, noise: float = 0.6, seed: int = 0) -> Dataset:
    """Four clouds, with opposite corners in the same class."""
    y = _labels(n, 2)
    angle = np.pi / 4 + np.pi / 2 * np.arange(len(y))
    return _scatter("XOR", 2.2 * _direction(angle), y, noise, seed)


def rings(n: int = 60, noise: float = 0.25, seed: int = 0) -> Dataset:
    """One class in a ring around the other."""
    y = _labels(n, 2)
    angle = np.linspace(0, 2 * np.pi, len(y), endpoint=False)
    return _scatter("rings", (1 + 1.8 * y)[:, None] * _direction(angle), y, noise, seed)


def moons(n: int = 60, noise: float = 0.3, seed: int = 0) -> Dataset:
    """Two half circles, each reaching into the other."""
    y = _labels(n, 2)
    upper = 2 * _direction(np.linspace(0, np.pi, len(y))) - [1, 0.5]
    return _scatter("moons", (1 - 2 * y)[:, None] * upper, y, noise, seed)


def spirals(n: int = 300, noise: float = 0.12, seed: int = 0) -> Dataset:
    """Three arms that wind around each other."""
    y = _labels(n, 3)
    radius = np.linspace(0.3, 3.6, len(y))
    angle = 2 * np.pi * y / 3 + 1.3 * radius
    return _scatter("spirals", radius[:, None] * _direction(angle), y, noise, seed)


def noisy_labels(n: int = 60, flipped: float = 0.15, seed: int = 0) -> Dataset:
    """Two clouds that a line would separate, had a share of the labels not been flipped."""
    if not 0 <= checks.number("flipped", flipped) <= 1:
        raise ValueError(say("flipped is a share, from 0 to 1, but is {flipped}.", flipped=flipped))
    data = blobs(n, classes=2, noise=0.8, seed=seed)
    wrong = np.random.default_rng(seed).permutation(n) < round(flipped * n)
    y = np.where(wrong, 1 - data.y, data.y)
    return Dataset(data.X, y, data.feature_names, data.class_names, "noisy labels")


def rare(n: int = 2000, share: float = 0.03, seed: int = 0) -> Dataset:
    """Two overlapping clouds, of which the second has only this share of the points."""
    if not 0 < checks.number("share", share) < 1:
        raise ValueError(say("share must lie between 0 and 1, but is {share}.", share=share))
    y = (np.arange(checks.count("n", n, least=2)) < max(1, round(share * n))).astype(int)
    X = np.random.default_rng(seed).standard_normal((len(y), 2)) + np.outer(y - 0.5, [2, 1])
    return Dataset(X, y, ["x₁", "x₂"], OurNames(["honest", "fraud"]), "payments")


def _labels(n: int, classes: int) -> Array:
    return np.arange(checks.count("n", n, least=classes)) % classes


def _direction(angle: Array) -> Array:
    return np.column_stack([np.cos(angle), np.sin(angle)])


def _scatter(name: str, centres: Array, y: Array, noise: float, seed: int) -> Dataset:
    # Cutting off the tails keeps every point inside the labs' fixed axes.
    jitter = np.random.default_rng(seed).standard_normal(centres.shape).clip(-2.7, 2.7)
    X = np.round(centres + checks.not_negative("noise", noise) * jitter, 2)
    return Dataset(X, y, ["x₁", "x₂"], OurNames(f"class {k}" for k in range(y.max() + 1)), name)
