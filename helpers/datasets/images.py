"""Pictures as rows of X: the bundled part of Fashion-MNIST, all of it, and CIFAR-10."""

import itertools
import math
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import Array
from helpers.datasets.dataset import Dataset
from helpers.datasets.downloads import download
from helpers.datasets.image_files import Part, read_cifar_10, read_fashion_mnist
from helpers.locale import OurNames, say

FASHION_SMALL = Path(__file__).parent / "bundled" / "fashion-small.npz"

CLOTHES = [
    *("T-shirt/top", "Trouser", "Pullover", "Dress", "Coat"),
    *("Sandal", "Shirt", "Sneaker", "Bag", "Ankle boot"),
]
THINGS = ["airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck"]
TITLES = {
    "fashion-small": "Fashion-MNIST subset",
    "fashion-mnist": "Fashion-MNIST",
    "cifar-10": "CIFAR-10",
}
SHAPES = {math.prod(shape): shape for shape in [(28, 28), (32, 32, 3)]}


def load_images(
    name: str = "fashion-small", *, folder: str | Path | None = None
) -> tuple[Dataset, Dataset]:
    """Return (train, test), with one picture in each row of X, as float32 from 0 to 1.

    "fashion-small" comes with the course. "fashion-mnist" (31 MB) and "cifar-10" (170 MB) are
    read from `folder` if you name one, and otherwise downloaded once and kept.
    """
    if name not in TITLES:
        raise ValueError(
            say("name must be one of {names}, but is {name!r}.", names=list(TITLES), name=name)
        )
    if name == "fashion-small":
        if folder is not None:
            raise ValueError(say('folder goes with the name "fashion-mnist" or "cifar-10".'))
        train, test = _read_bundled()
    else:
        place = download(name) if folder is None else Path(folder).expanduser()
        if not place.exists():
            raise FileNotFoundError(
                say("There is no folder {place}. Leave folder out to download.", place=place)
            )
        train, test = read_cifar_10(place) if name == "cifar-10" else read_fashion_mnist(place)
        if name == "fashion-mnist":
            _require_clothes(place, train, test)
    classes = THINGS if name == "cifar-10" else CLOTHES
    return (
        _dataset(train, classes, f"{TITLES[name]}, training set"),
        _dataset(test, classes, f"{TITLES[name]}, test set"),
    )


def as_images(rows: ArrayLike) -> Array:
    """Fold rows of X or of W back into pictures: (M, 28, 28) or (M, 32, 32, 3)."""
    rows = np.asarray(rows)
    if rows.ndim == 0 or rows.shape[-1] not in SHAPES:
        raise ValueError(
            say("rows must have shape (M, 784) or (M, 3072), but has {shape}.", shape=rows.shape)
        )
    return rows.reshape(rows.shape[:-1] + SHAPES[rows.shape[-1]])


def _read_bundled() -> tuple[Part, Part]:
    with np.load(FASHION_SMALL) as file:
        train = file["train_images"], file["train_labels"]
        return train, (file["test_images"], file["test_labels"])


def _require_clothes(folder: Path, *parts: Part) -> None:
    """Refuse other sets in Fashion-MNIST's format, by what their pictures show.

    68% of its images lie nearest to their own class's mean, however they are packed, ordered or
    sampled. Of the MNIST digits 11% do, which is chance.
    """
    (known, classes), _ = _read_bundled()
    means = np.array([known[classes == k].mean(axis=0).ravel() for k in range(len(CLOTHES))])
    for images, labels in parts:
        sample = slice(None, None, 1 + len(labels) // 2000)
        X = images[sample].reshape(-1, means.shape[1])
        nearest = np.argmin(np.sum(means**2, axis=1) - 2 * (X @ means.T), axis=1)
        if np.mean(nearest == labels[sample]) < 1 / 3:
            raise ValueError(
                say(
                    "The files in {folder} are not Fashion-MNIST: the pictures do not show the "
                    "clothes that the labels name. The original MNIST digits and KMNIST use the "
                    "same file names. Name a folder with Fashion-MNIST alone, or leave folder out "
                    "to download it.",
                    folder=folder,
                )
            )


def _dataset(part: Part, classes: list[str], name: str) -> Dataset:
    images, labels = part
    X = images.astype(np.float32, order="C").reshape(len(images), -1)
    X /= 255  # in place: CIFAR-10 is 600 MB by now
    colours = [""] if images.ndim == 3 else [" red", " green", " blue"]
    pixels = itertools.product(range(images.shape[1]), range(images.shape[2]), colours)
    names = [f"pixel {row},{column}{colour}" for row, column, colour in pixels]
    return Dataset(X, labels.astype(np.intp), names, OurNames(classes), name)
