import subprocess
import sys

import pytest
from nbformat import NotebookNode, v4, validate

from helpers.server.save_hook import WIDGET_VIEW, before_save, drop_widget_views

VIEW = {WIDGET_VIEW: {"model_id": "abc", "version_major": 2, "version_minor": 0}}
STILL = {"image/png": "AAAA", "text/html": '<img alt="a lab">', "text/plain": "a lab"}


def notebook_showing(data, kind="display_data"):
    outputs = [v4.new_output("stream", text="hello"), v4.new_output(kind, data=data)]
    cells = [v4.new_markdown_cell("# Title", id="a"), v4.new_code_cell(outputs=outputs, id="b")]
    return v4.new_notebook(cells=cells)


@pytest.mark.parametrize("kind", ["display_data", "execute_result"])
def test_a_lab_becomes_its_picture_in_a_copy(kind):
    live = notebook_showing(VIEW | STILL, kind)
    still = drop_widget_views(live)
    assert still == notebook_showing(STILL, kind)
    assert live == notebook_showing(VIEW | STILL, kind)
    assert isinstance(still, NotebookNode)
    validate(still)


@pytest.mark.parametrize(
    "data",
    [STILL, VIEW | {"text/plain": "IntSlider()"}, VIEW | STILL | {"text/html": "<div><img></div>"}],
    ids=["figure", "slider", "ipympl"],
)
def test_other_outputs_and_their_widget_state_are_left_alone(data):
    notebook = notebook_showing(data)
    notebook.metadata.widgets = {"state": {"abc": {}}}
    assert drop_widget_views(notebook) == notebook


@pytest.mark.parametrize(
    "model", [{"type": "file", "content": "text"}, {"type": "directory"}, {"type": "notebook"}]
)
def test_other_saves_pass_through(model):
    before = dict(model)
    before_save(model=model, path="x", contents_manager=None)
    assert model == before


def test_the_server_is_spared_the_heavy_imports():
    code = "import sys, helpers.cli, helpers.server.save_hook; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "numpy", "ipywidgets"} & set(loaded)
