"""Drive the real course in a headless browser, for the browser tests, benchmarks and pictures."""

from __future__ import annotations

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import nbformat

if TYPE_CHECKING:  # `serve` must work where the drivers are not installed.
    from playwright.sync_api import Browser, Locator, LocatorAssertions, Page, Route
    from selenium import webdriver

    from helpers.scenes import Panel

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
GECKODRIVER = shutil.which("geckodriver")
MARGINS = "from helpers.cli import main; main()"
PATIENCE = 120  # seconds
LAB_OPTIONS = [
    "--allow-root",
    "--expose-app-in-browser",
    # These three would look things up on the internet.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
KERNEL_IS_IDLE = (
    "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
)


@dataclass
class Server:
    folder: Path
    url: str
    token: str

    def write(self, *cells: str) -> str:
        """Make a notebook of these cells, and return its name."""
        name = f"scratch-{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def address(self, name: str) -> str:
        """Where a notebook opens in a workspace of its own."""
        return f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={self.token}"

    def open(self, page: Page, name: str) -> None:
        """Open a notebook, and wait for its kernel."""
        page.goto(self.address(name))
        page.wait_for_function(f"() => {KERNEL_IS_IDLE}")

    def run(self, page: Page, *cells: str) -> None:
        """Make a notebook of these cells, open it and run it."""
        self.open(page, self.write(*cells))
        command(page, "notebook:run-all-cells")


@contextmanager
def serve(
    presenting: bool = False, python: str | Path = sys.executable, language: str = "en"
) -> Iterator[Server]:
    """Run `margins` on loopback, with its own folder and none of the user's Jupyter settings."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        server = Server(Path(scratch, "lessons"), f"http://127.0.0.1:{port}", secrets.token_hex())
        settings = Path(scratch, "lab/user-settings/@jupyterlab/apputils-extension")
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text(
            json.dumps({"fetchNews": "false"})
        )
        private = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], scratch)
        options = [f"--token={server.token}"] if presenting else LAB_OPTIONS
        words = ["present"] * presenting + [str(server.folder), "--no-browser", f"--port={port}"]
        words += ["--language", language]
        with Path(scratch, "log").open("w+", encoding="utf-8") as log:
            process = subprocess.Popen(
                [python, "-P", "-c", MARGINS, *words, *options],  # -P: only what is installed
                env=os.environ | private | {"JUPYTER_TOKEN": server.token},
                stdout=log,
                stderr=log,
            )
            try:
                if not _comes_up(port, process):
                    log.seek(0)
                    raise RuntimeError(f"margins did not start:\n{log.read()}")
                yield server
            finally:
                process.terminate()
                process.wait(PATIENCE)


def _comes_up(port: int, process: subprocess.Popen) -> bool:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.1)
    return False


@contextmanager
def chromium() -> Iterator[Browser]:
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def firefox() -> Iterator[webdriver.Firefox]:
    """Playwright drives only its own build of Firefox, so this one is Selenium's to drive."""
    from selenium import webdriver

    if not (FIREFOX and GECKODRIVER):  # Selenium would download them
        raise RuntimeError("`firefox` and `geckodriver` must be on the PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    for argument in ("--headless", "--width=1280", "--height=1000"):
        options.add_argument(argument)
    options.set_preference("network.dns.disabled", True)  # so it reaches only 127.0.0.1
    with webdriver.Firefox(options, webdriver.FirefoxService(GECKODRIVER)) as driver:
        yield driver


def expect(element: Locator) -> LocatorAssertions:
    """Playwright's own, for a file in which some tests need no browser."""
    from playwright.sync_api import expect

    return expect(element)


def new_page(browser: Browser, width: int = 1280, height: int = 900, **options: Any) -> Page:
    page = browser.new_page(viewport={"width": width, "height": height}, **options)
    page.set_default_timeout(1000 * PATIENCE)
    return page


def block_other_hosts(page: Page) -> list[str]:
    """Refuse requests that would leave this machine, and collect their addresses."""
    blocked = []

    def refuse(route: Route) -> None:
        blocked.append(route.request.url)
        route.abort()

    page.route(lambda url: urlsplit(url).hostname != "127.0.0.1", refuse)
    return blocked


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's commands, and wait until it is done."""
    script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args); }"
    page.evaluate(script, [name, arguments])


def find_lab(page: Page, index: int = 0) -> Locator:
    """A live lab, scrolled into view, once its picture is drawn."""
    lab = page.locator(".margins-lab").nth(index)
    lab.evaluate("lab => lab.scrollIntoView({block: 'center'})")
    lab.locator(".margins-picture > svg").wait_for()
    lab.evaluate("lab => lab.scrollIntoView({block: 'center'})")
    return lab


def drag(page: Page, start: tuple[float, float], end: tuple[float, float], steps: int = 10) -> None:
    """Press the mouse button at `start`, move to `end`, and keep the button down."""
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=steps)


def middle(element: Locator) -> tuple[float, float]:
    box = element.bounding_box()
    assert box is not None
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def handle(lab: Locator, label: str) -> tuple[float, float]:
    """Where the handle of the slider with this label is on the page."""
    x, y = lab.get_by_role("slider", name=label, exact=True).evaluate(
        """slider => {
            const { left, top, width, height } = slider.getBoundingClientRect();
            return [left + 8 + (width - 16) * slider.value / slider.max, top + height / 2];
        }"""
    )
    return x, y


def place(lab: Locator, panel: Panel, x1: float, x2: float) -> tuple[float, float]:
    """Where a point of the plane is on the page. `panel` is the first of the lab's scene."""
    left, top, width, height = lab.evaluate(
        """lab => {
            const panel = lab.querySelector('.margins-picture svg svg');
            const page = panel.ownerSVGElement.getBoundingClientRect(), box = panel.viewBox.baseVal;
            return [page.left + box.x, page.top + box.y, box.width, box.height];
        }"""
    )
    return left + width * panel.x.fraction(x1)[0], top + height * (1 - panel.y.fraction(x2)[0])
