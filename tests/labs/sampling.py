"""Seeded random settings for any lab, and data sets of the kinds that readers bring."""

import re

import numpy as np

from helpers.datasets import Dataset
from helpers.labs.shell import Choice, Points, Slider, Switch, Timeline


def wander(lab, times, leave=()):
    """Yield the sentence at each of some random settings."""
    rng = np.random.default_rng(0)
    for _ in range(times):
        settings = {}
        for name, control in lab.controls.items():
            if name not in leave and (options := _options(control, rng)):
                settings[name] = options[rng.integers(len(options))]
        lab.set(**settings)
        yield lab.readout.sentence


def _options(control, rng):
    match control:
        case Points():
            y = np.r_[0, 1, rng.integers(2, size=rng.integers(2, 12))]
            X = rng.uniform(-2, 2, (len(y), 2)) + np.outer(y - 0.5, rng.uniform(0, 4, 2))
            return [np.c_[X.round(2), y]]
        case Slider():
            return control.values
        case Choice():
            return list(control.options)
        case Timeline():
            return range(control.default + 1)
        case Switch():
            return [True, False]


def numbers_in(sentence):
    found = re.findall(r"−?\d+\.?\d*(?:e−?\d+)?(?<!\.)", sentence)
    return [float(number.replace("−", "-")) for number in found]


def incomes(richest):
    """300 incomes near 36,000 and one far larger, labelled by the income alone."""
    rng = np.random.default_rng(0)
    X = np.c_[[*rng.normal(36_000, 3000, 300), richest], rng.uniform(20, 60, 301)]
    return _named(X, X[:, 0] > 36_000)


def _named(X, y):
    return Dataset(np.array(X, dtype=float), np.array(y, dtype=int), ["a", "b"], ["no", "yes"])


def _awkward():
    rng = np.random.default_rng(1)
    y, noise = np.arange(120) % 2, rng.normal(size=(120, 2))
    rare = np.arange(120) < 6
    return {
        "an outlier": _named(np.r_[[[9999, 0]], (noise + y[:, None])[1:]], y),
        "a rare class": _named(noise + rare[:, None] / 2, rare),
        "a constant": _named((noise + y[:, None]) * [1, 0], y),
        "a grid with twins": _named(rng.integers(3, size=(120, 2)), y),
        "a copied feature": _named((noise + y[:, None])[:, [0, 0]] * [1, 1e-6], y),
        "heavy tails": _named(np.exp(3 * noise + y[:, None]), y),
        "far apart": _named(noise + 50 * y[:, None], y),
        "six rows": _named(noise[:6], y[:6]),
    }


AWKWARD = _awkward()
