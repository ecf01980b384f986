"""Servers that others provide, in a real browser, with the course as a separate kernel."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import version

import psutil
import pytest
from playwright.sync_api import expect

from tests.support import browser, hub

CELLS = [
    "from helpers.labs import sgd_lab\nsgd_lab()",
    "from helpers.exercises import answer\nanswer('shape_of_scores', (5, 3))",
]
ANYWIDGET = f"anywidget=={version('anywidget')}"


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as chromium:
        yield chromium


@contextmanager
def notebook_7(chromium, folder, *packages):
    """A page in which CELLS have run, from a server that has only these packages besides."""
    theirs, quiet = folder / "environment", ["--quiet", "--python"]
    subprocess.run(["uv", "venv", *quiet, sys.executable, theirs], check=True)
    subprocess.run(
        ["uv", "pip", "install", *quiet, theirs, "notebook>=7,<8", *packages], check=True
    )
    register = [sys.executable, "-m", "ipykernel", "install", "--name=margins", "--prefix", theirs]
    subprocess.run(register, check=True)

    [port] = hub.free_ports(1)
    server = browser.Server(folder, f"http://127.0.0.1:{port}", secrets.token_hex())
    name = server.write(*CELLS)
    notebook = json.loads((folder / name).read_text())
    notebook["metadata"]["kernelspec"]["name"] = "margins"
    (folder / name).write_text(json.dumps(notebook))

    private = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], str(folder))
    options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--allow-root"]
    process = psutil.Popen(
        [theirs / "bin/jupyter-notebook", *options, "--JupyterNotebookApp.expose_app_in_browser=1"],
        cwd=folder,
        env=os.environ | private | {"JUPYTER_TOKEN": server.token},
    )
    try:
        hub.wait_for(lambda: any(each.status == "LISTEN" for each in process.net_connections()))
        with browser.new_page(chromium) as page:
            browser.block_other_hosts(page)
            page.goto(f"{server.url}/notebooks/{name}?token={server.token}")
            page.wait_for_function(f"() => {browser.KERNEL_IS_IDLE}")
            browser.command(page, "notebook:run-all-cells")
            page.get_by_text("shape_of_scores: correct").wait_for()
            yield page
    finally:
        process.terminate()
        process.wait(browser.PATIENCE)


def test_without_anywidget_the_reader_gets_the_picture_and_what_to_install(chromium, tmp_path):
    with notebook_7(chromium, tmp_path, "ipywidgets") as page:
        page.get_by_text("Click to show javascript error").wait_for(state="attached")
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
        expect(page.get_by_text(f"pip install {ANYWIDGET}")).to_be_visible()


def test_with_that_installed_a_lab_lives_in_notebook_7(chromium, tmp_path):
    with notebook_7(chromium, tmp_path, ANYWIDGET) as page:
        lab = browser.find_lab(page)
        lab.get_by_role("slider", name="step size", exact=True).press("Home")
        expect(lab.locator(".margins-call")).to_contain_text("step_size=0.0001,")
        expect(page.locator(".margins-stand-in")).to_have_count(1)
        expect(page.locator(".margins-stand-in")).to_be_hidden()
