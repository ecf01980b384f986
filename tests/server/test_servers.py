"""The real command, with real servers on loopback and a real browser."""

import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import sysconfig
import time
import zipfile
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
import psutil
import pytest
import requests
import websocket
from nbformat import v4
from PIL import Image

from helpers.server.save_hook import WIDGET_VIEW
from helpers.workspace.editions import edition
from tests.support import browser
from tests.support.browser import block_other_hosts, expect, new_page
from tests.support.kernels import Kernel, OverWebsocket

MARGINS = shutil.which("margins", path=sysconfig.get_path("scripts"))
LAB_OPTIONS = ["--no-browser", *browser.LAB_OPTIONS]
PROSE = r"The margin is $1/\|w\|$. <details><summary>Why?</summary>Because.</details>"
LAB = """
import io, sys, anywidget, ipywidgets, PIL.Image

class Greeting(anywidget.AnyWidget):
    _esm = "export default { render({ el }) { el.textContent = 'live widget' } }"

box = ipywidgets.VBox([ipywidgets.IntSlider(), ipywidgets.Play(), Greeting()])
png = io.BytesIO()
PIL.Image.new("RGB", (80, 40), "teal").save(png, "png")
still = {"image/png": png.getvalue(), "text/html": '<img alt="a still">'}
display(box._repr_mimebundle_() | still, raw=True)
print("kernel in", sys.prefix)
"""
PROBE = """
import pathlib, socket
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

class Probe(ZMQChannelsWebsocketConnection):
    def connect(self):
        line = self.websocket_handler.ws_connection.stream.socket
        is_on = bool(line.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
        pathlib.Path(__file__).with_name(f"no-delay-{is_on}").touch()
        return super().connect()
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The folder of a reader who rewrote two notebooks, and has another "python3" kernel."""
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTER_PATH"):
        monkeypatch.setenv(name, str(tmp_path / name))
    kernel = {"name": "python3", "display_name": "Other", "language": "python"}
    other = tmp_path / "JUPYTER_PATH" / "kernels" / "python3" / "kernel.json"
    other.parent.mkdir(parents=True)
    other.write_text(json.dumps(kernel | {"argv": ["no-such-python"]}))

    folder = tmp_path / "내 수업"
    folder.mkdir()
    Image.new("RGB", (30, 20), "teal").save(folder / "figure.png")
    cells = [v4.new_markdown_cell(PROSE), v4.new_code_cell(LAB)]
    for name in ("00_start_here.ipynb", "classroom.ipynb"):
        nbformat.write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), folder / name)
    return folder


@pytest.fixture
def page(chromium):
    with new_page(chromium) as page:
        yield page


def wait_for(find):
    deadline = time.monotonic() + 90
    while not (found := find()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return found


@contextmanager
def serving(folder, *command):
    """Start a server, and give its process and the address that it prints."""
    with socket.socket() as probe:  # Two test runs at once would both pick the usual port.
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*command, f"--port={port}"]
    log = folder.parent / "server.log"
    # A shell's background job ignores Ctrl-C, and the server would inherit that from us.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

    def address():
        text = log.read_text(encoding="utf-8", errors="replace")
        assert process.poll() is None, text
        with socket.socket() as probe:  # JupyterLab prints its address before it listens.
            listening = probe.connect_ex(("127.0.0.1", port)) == 0
        return listening and re.search(r"(http://127\.0\.0\.1:\d+/\S*token=\w+)\s", text)

    try:
        yield process, wait_for(address)[1]
    finally:
        process.terminate()
        process.wait(60)


def status(url, path, method="GET"):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
    try:
        connection.request(method, path)
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.mark.parametrize(
    "command",
    [
        [MARGINS, *LAB_OPTIONS],
        [MARGINS, "present", "--no-browser"],
        [sys.executable, "-m", "jupyterlab", *LAB_OPTIONS],
    ],
    ids=["margins", "present", "plain JupyterLab"],
)
def test_no_file_is_served_without_the_token(folder, command):
    routes = ["", "/files", "/api/contents", "/nbconvert/html", "/static", "/lab/tree"]
    routes += [f"/voila/{name}" for name in ["files", "render", "tree", "api/contents", "static"]]
    paths = [f"{route}/{name}" for route in routes for name in ["figure.png", "classroom.ipynb"]]
    with serving(folder, *command, folder) as (_, url):
        for path, method in itertools.product(paths, ["GET", "HEAD"]):
            for query in ["", "?token=wrong"]:
                assert status(url, path + query, method) in (302, 403, 404, 405), (method, path)
        assert status(url, f"/voila/files/figure.png?{urlsplit(url).query}") == 200
        assert status(url, "/login") == 200


@pytest.mark.parametrize(
    ("asked", "threads"), [(None, "1"), pytest.param("3", "3", marks=pytest.mark.slow)]
)
def test_a_kernel_that_the_command_starts_runs_a_lab_on_one_thread_unless_told(
    folder, monkeypatch, asked, threads
):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    if asked:
        monkeypatch.setenv("OPENBLAS_NUM_THREADS", asked)
    with serving(folder, MARGINS, folder, *LAB_OPTIONS) as (_, url), requests.Session() as web:
        _, host, _, token, _ = urlsplit(url)
        web.trust_env = False
        started = web.post(f"http://{host}/api/kernels?{token}", timeout=120).json()
        address = f"{host}/api/kernels/{started['id']}"
        # The library's own socket would have options that Wine lacks.
        plain = socket.create_connection(("127.0.0.1", urlsplit(url).port), 120)
        line = websocket.create_connection(f"ws://{address}/channels?{token}", socket=plain)
        try:
            kernel = Kernel(OverWebsocket(line))
            [lab] = kernel.labs_in(kernel.run("from helpers.labs import sgd_lab; sgd_lab()"))
            assert "step_size=0.02" in kernel.move(lab, set={"step_size": 0.02})["call"]
            [output] = kernel.run("import os; os.environ['OPENBLAS_NUM_THREADS']")
            assert output.data["text/plain"] == repr(threads)
        finally:
            line.close()
            web.delete(f"http://{address}?{token}", timeout=120)


def test_the_deck_gets_its_scripts_whatever_the_registry_calls_them(folder):
    spoil = "import mimetypes as m; m.add_type('text/plain', '.js'); m.add_type('x/y', '.css')"
    command = [sys.executable, "-c", f"{spoil}; {browser.MARGINS}", "present", "--no-browser"]
    with serving(folder, *command, folder) as (_, url), requests.Session() as web:
        _, host, _, token, _ = urlsplit(url)
        web.trust_env = False
        for name, kind in [("deck.js", "text/javascript"), ("deck.css", "text/css")]:
            reply = web.get(f"http://{host}/voila/templates/deck/static/{name}?{token}", timeout=60)
            assert (reply.status_code, reply.headers["Content-Type"]) == (200, kind)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM], ids=["ctrl-c", "terminate"])
@pytest.mark.parametrize("words", [LAB_OPTIONS, ["present", "--no-browser"]], ids=["lab", "voila"])
def test_the_server_is_private_and_ends_with_the_command(folder, words, ending):
    with serving(folder, MARGINS, *words, folder) as (process, url):
        assert status(url, "/") == 302
        assert status(url, "/api/kernels/a-b-c-d-e") == 403
        sockets = psutil.Process(process.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        process.send_signal(ending)
        process.wait(60)
        with pytest.raises(ConnectionRefusedError):
            status(url, "/")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "app"), [(LAB_OPTIONS, "ServerApp"), (["present", "--no-browser"], "Voila")]
)
def test_a_kernels_messages_are_not_held_back(tmp_path, folder, page, monkeypatch, words, app):
    (tmp_path / "probe.py").write_text(PROBE)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    probe = f"--{app}.kernel_websocket_connection_class=probe.Probe"
    with serving(folder, MARGINS, *words, folder, probe) as (_, url):
        page.goto(url)
        [found] = wait_for(lambda: list(tmp_path.glob("no-delay-*")))
    assert found.name == "no-delay-True"


@pytest.mark.slow
def test_a_lesson_runs_in_this_python_and_reopens_with_its_picture(folder, page, monkeypatch):
    lesson = folder / "00_start_here.ipynb"
    writing = edition(lesson.read_bytes()).writing
    block_other_hosts(page)

    def run_and_save():
        page.get_by_text("Python 3 (ipykernel) | Idle").wait_for()
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
        page.get_by_text("live widget", exact=True).wait_for()
        page.get_by_text(f"kernel in {sys.prefix}").wait_for()
        page.keyboard.press("ControlOrMeta+s")
        page.get_by_text("Saving completed").wait_for()
        page.goto("about:blank")

    with serving(folder, MARGINS, folder, *LAB_OPTIONS) as (_, url):
        page.goto(url)
        run_and_save()
    assert WIDGET_VIEW not in lesson.read_text(encoding="utf-8")
    assert edition(lesson.read_bytes()).writing == writing, "running is not editing"

    # The next day, in plain JupyterLab, which must save in the same way.
    monkeypatch.delenv("JUPYTER_PATH")
    plain = [sys.executable, "-m", "jupyterlab", folder, *LAB_OPTIONS]
    with serving(folder, *plain) as (_, url):
        page.goto(url.replace("/lab?", f"/lab/tree/{lesson.name}?"))
        page.locator("img[alt='a still']").wait_for()
        expect(page.get_by_text("model not found")).to_have_count(0)
        run_and_save()
    assert WIDGET_VIEW not in lesson.read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_classroom_shows_no_code_and_needs_no_internet(folder, page):
    classroom = nbformat.read(folder / "classroom.ipynb", 4)
    classroom.cells.append(v4.new_markdown_cell("[A file of the teacher's](figure.png)"))
    nbformat.write(classroom, folder / "classroom.ipynb")
    blocked = block_other_hosts(page)
    with serving(folder, MARGINS, "present", folder, "--no-browser") as (_, url):
        page.goto(url)
        page.locator("mjx-container").wait_for()
        page.get_by_text("Why?").click()
        expect(page.locator("details")).to_have_attribute("open", "")
        page.keyboard.press("PageDown")
        page.get_by_text("live widget", exact=True).wait_for()
        page.locator(".widget-slider").wait_for()
        expect(page.locator(".fa-play")).to_have_css("font-family", re.compile("Awesome"))
        page.wait_for_function(
            "[...document.fonts].some(f => f.family.includes('Awesome') && f.status == 'loaded')"
        )
        assert "import io" not in page.content()
        page.goto(page.get_by_text("A file of the teacher's").evaluate("link => link.href"))
        expect(page.locator("img")).to_have_js_property("naturalWidth", 30)
    assert blocked == []


@pytest.mark.slow
def test_a_new_version_is_announced_and_nothing_else_is_in_the_way(tmp_path, folder, page):
    folder = tmp_path / "my-lessons"
    with zipfile.ZipFile(Path(__file__).parents[1] / "workspace/folder-0.1.0.zip") as archive:
        archive.extractall(folder)
    block_other_hosts(page)
    with serving(folder, MARGINS, folder, *LAB_OPTIONS) as (_, url):
        page.goto(url)
        page.get_by_role("heading", name="The course has a new version").wait_for()
        page.get_by_role("link", name="More about updates").click()
        page.get_by_role("heading", name="Your work and new versions").wait_for()
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        log = (tmp_path / "server.log").read_text(encoding="utf-8")
    assert "margins update" in log and "[I " not in log


@pytest.mark.slow
def test_the_notices_steps_update_the_folder_that_is_open(folder, released, page, monkeypatch):
    """The command was started inside another folder of lessons, where a terminal would open."""
    named = Path(shutil.copytree(released, released.with_name("내 강의")))
    monkeypatch.chdir(released)
    monkeypatch.setenv("PATH", os.defpath)
    with serving(folder, MARGINS, named, *LAB_OPTIONS) as (_, url):
        page.goto(url)
        page.get_by_role("heading", name="The course has a new version").wait_for()
        page.get_by_role("menuitem", name="File", exact=True).click()
        for name in ("New", "Terminal"):
            page.locator(".lm-Menu").get_by_text(name, exact=True).click()
        page.locator(".jp-Terminal .xterm").click()
        page.wait_for_function("jupyterapp.shell.currentWidget.content._isReady")
        page.keyboard.type("margins update\n")
        wait_for(lambda: not (named / "NEW-VERSION.md").exists())
    assert (named / "kept/01_losses.1.ipynb").exists()
    assert not (released / "kept/01_losses.1.ipynb").exists()
