"""A reader may run any cell twice, or go back to it later, and must see the same thing."""

import nbformat
import pytest

from helpers.workspace import lessons


def text(cell):
    return "".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)


def pictures(cell):
    return [output.get("data", {}).get("image/png") for output in cell.outputs]


# The classroom is left out: on the projector, nobody can run a cell.
@pytest.mark.slow
@pytest.mark.parametrize(
    "path", [path for path in lessons() if path.stem != "classroom"], ids=lambda path: path.stem
)
def test_any_cell_can_be_run_again(path, run_cells):
    stored = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    stored = [cell for cell in stored if "if installed(" not in cell.source]
    each_twice = [cell for cell in stored for _ in range(2)]
    order = each_twice + stored[::-1]  # On the way back, each cell follows all the later ones.
    first_pictures, changed = {}, set()
    for cell, run in zip(order, run_cells(cell.source for cell in order), strict=True):
        # Pictures differ between machines, so they are compared within this run alone.
        expected = text(cell), first_pictures.setdefault(cell.id, pictures(run))
        if (text(run), pictures(run)) != expected:
            changed.add(cell.id)
    assert not changed, "these cells read a name that another run of some cell has changed"
