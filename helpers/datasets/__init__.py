"""Seeded toy sets, the bundled real sets, downloads, and the reader's own table."""

from typing import TYPE_CHECKING, Any

from helpers.datasets.dataset import Dataset
from helpers.datasets.downloads import DownloadError
from helpers.datasets.images import as_images, load_images
from helpers.datasets.palmer import PENGUINS_CSV, penguins

if TYPE_CHECKING:
    from helpers.datasets.tables.load import load_table

__all__ = [
    "PENGUINS_CSV",
    "Dataset",
    "DownloadError",
    "as_images",
    "load_images",
    "load_table",
    "penguins",
]


def __getattr__(name: str) -> Any:
    """Import the table reader only for those who ask for it."""
    if name != "load_table":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from helpers.datasets.tables.load import load_table

    return load_table
