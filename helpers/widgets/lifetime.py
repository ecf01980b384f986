"""Close a cell's labs when that cell runs again.

ipywidgets keeps every widget until it is closed, so each run would otherwise leave a lab behind.
"""

import ipywidgets as widgets
from IPython import get_ipython

_labs_by_cell: dict[str, tuple[str, list[widgets.Widget]]] = {}


def replace_earlier_runs(lab: widgets.Widget) -> None:
    """Note that the running cell made `lab`, and close the labs from its earlier runs."""
    request = getattr(get_ipython(), "parent_header", {})
    about = request.get("metadata", {})
    # Voilà names no cell, and two cells with the same code may both want their labs.
    if not (cell := about.get("cellId") or about.get("colab", {}).get("cell_id")):
        return
    this_run = request["header"]["msg_id"]
    run, labs = _labs_by_cell.get(cell, (this_run, []))
    if run != this_run:
        while labs:
            labs.pop().close()
    _labs_by_cell[cell] = this_run, [*labs, lab]
