"""The Palmer penguins (CC0): the credit is in bundled/penguins-CREDIT.txt."""

import csv
from pathlib import Path

import numpy as np

from helpers.datasets.dataset import Dataset
from helpers.locale import OurNames

PENGUINS_CSV = Path(__file__).parent / "bundled" / "penguins.csv"

FEATURES = {
    "bill_length_mm": "bill length (mm)",
    "bill_depth_mm": "bill depth (mm)",
    "flipper_length_mm": "flipper length (mm)",
    "body_mass_g": "body mass (g)",
}
SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def penguins() -> Dataset:
    """Four measurements of 342 penguins of three species. Two unmeasured birds are left out."""
    with PENGUINS_CSV.open(encoding="utf-8", newline="") as file:
        birds = [row for row in csv.DictReader(file) if all(row[f] != "NA" for f in FEATURES)]
    X = np.array([[float(bird[feature]) for feature in FEATURES] for bird in birds])
    y = np.array([SPECIES.index(bird["species"]) for bird in birds])
    return Dataset(X, y, OurNames(FEATURES.values()), OurNames(SPECIES), name="Palmer penguins")
