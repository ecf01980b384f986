import zipfile
from pathlib import Path

import pytest


@pytest.fixture
def made_by(tmp_path):
    """A folder that a release made, less its pictures and most of its docs.

    That version's `margins` filled it and reset lesson 02, and its checker ran lesson 01, in which
    `svm_loss_loops` is right and a note is the student's own. In 0.1.0, another cell is too, and
    `squared_hinge` counts j = y.
    """

    def unpack(version):
        with zipfile.ZipFile(Path(__file__).parent / f"workspace/folder-{version}.zip") as archive:
            archive.extractall(tmp_path / "my-lessons")
        return tmp_path / "my-lessons"

    return unpack


@pytest.fixture
def released(made_by):
    return made_by("0.1.0")
