"""The kernel's side of Colab: its versions, and the course installed as docs/elsewhere.md says."""

import subprocess

import pytest
from jupyter_client.manager import KernelManager

from helpers import labs
from helpers.server.save_hook import WIDGET_VIEW
from tests.support.hub import ROOT
from tests.support.kernels import PATIENCE, Direct, Kernel

# From pip-freeze.gpu.txt in github.com/googlecolab/backend-info, as it stood in early 2026.
COLAB = """
anywidget==0.9.21 beautifulsoup4==4.13.5 click==8.3.1 ipykernel==6.17.1 ipython==7.34.0
ipywidgets==7.7.1 jupyter_client==7.4.9 matplotlib==3.10.0 matplotlib-inline==0.2.1 nbformat==5.10.4
notebook==6.5.7 numpy==2.0.2 openpyxl==3.1.5 pandas==2.2.2 pillow==11.3.0 pooch==1.9.0 pyzmq==26.2.1
scipy==1.16.3 threadpoolctl==3.6.0 tornado==6.5.1 tqdm==4.67.3 traitlets==5.7.1
"""


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("colab")
    install = ["uv", "pip", "install", "--quiet", "--python", folder]
    subprocess.run(["uv", "venv", "--quiet", "--python", ">=3.11,<3.13", folder], check=True)
    subprocess.run([*install, *COLAB.split()], check=True)
    fresh = ["--refresh-package", "losses-and-margins"]
    subprocess.run([*install, *fresh, "--no-deps", ROOT], check=True)
    return folder


@pytest.fixture(scope="module")
def kernel(colab):
    manager = KernelManager()
    manager.kernel_spec.argv[0] = str(colab / "bin/python")
    manager.start_kernel(cwd=colab)
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(PATIENCE)
        kernel = Kernel(Direct(client))
        versions = "import ipykernel, ipywidgets; ipykernel.__version__, ipywidgets.__version__"
        assert text(kernel, versions) == "('6.17.1', '7.7.1')"
        kernel.run("from helpers.labs import *; from helpers.exercises import answer, check")
        yield kernel
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def text(kernel, code):
    [output] = kernel.run(code)
    return output.data["text/plain"]


def test_the_lessons_can_be_copied(colab):
    subprocess.run([colab / "bin/margins", "copy", colab / "lessons"], check=True)
    assert (colab / "lessons/00_start_here.ipynb").is_file()


@pytest.mark.parametrize("name", sorted(set(labs.__all__) - {"image_lab"}))
def test_a_lab_opens_with_its_picture_and_answers_over_its_comm(kernel, name):
    [output] = outputs = kernel.run(f"{name}()")
    assert set(output.data) == {WIDGET_VIEW, "image/png", "text/html", "text/plain"}
    [lab] = kernel.labs_in(outputs)
    before, presets = kernel.state(lab), kernel.models[lab]["outline"]["presets"]
    preset = next(each for each in presets if each != before["preset"])
    after = kernel.move(lab, preset=preset)
    assert after["call"] != before["call"] and not after["failed"]


def test_running_a_cell_again_closes_its_old_lab_and_mailbox(kernel):
    cell = {"cell_id": "XU0o_w7y2BQa"}  # as Colab names it
    [old] = kernel.labs_in(kernel.run("lab = hinge_lab(); lab", colab=cell))
    count = len(kernel.models)
    [new] = kernel.labs_in(kernel.run("lab = hinge_lab(delta=2); lab", colab=cell))
    assert old not in kernel.models and new in kernel.models and len(kernel.models) == count


def test_check_and_answer_give_their_verdicts(kernel):
    kernel.run("def right(W): return (W**2).sum(), abs(W).sum()")
    kernel.run("def wrong(W): return (W**2).sum(), W.sum()")
    for call, is_right in [
        ("check('penalties', right)", True),
        ("check('penalties', wrong)", False),
        ("answer('shape_of_scores', (5, 3))", True),
        ("answer('shape_of_scores', (3, 5))", False),
    ]:
        assert text(kernel, call).startswith("✓") == is_right, call
