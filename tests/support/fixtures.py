import os
from importlib.util import find_spec

import pytest

from tests.support import browser as driver

# Lets a test cut the page off from its kernel, with `cut(true)`, and mend the line again.
CABLE = """{
    let [isCut, sockets] = [false, []];
    window.WebSocket = class extends WebSocket {
        constructor(...parts) {
            super(...parts);
            isCut ? this.close() : sockets.push(this);
        }
    };
    window.cut = (now) => (isCut = now) && sockets.splice(0).forEach((socket) => socket.close());
}"""


def need(found, what):
    if not found:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"This test needs {what}.")


@pytest.fixture
def firefox():
    need(find_spec("selenium"), "selenium: uv sync --group dev")
    need(driver.FIREFOX and driver.GECKODRIVER, "`firefox` and `geckodriver` on the PATH")
    with driver.firefox() as browser:
        yield browser


@pytest.fixture(scope="package")
def chromium():
    need(find_spec("playwright"), "playwright: uv sync --group dev")
    need(driver.CHROMIUM, "`chromium` on the PATH")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(chromium):
    with driver.serve() as running:
        yield running


@pytest.fixture(scope="module")
def notebook(chromium, server):
    """A module's tests share one page and one kernel, since starting them is what takes time."""
    page = driver.new_page(chromium, has_touch=True)
    page.set_default_timeout(60_000)
    page.add_init_script(CABLE)
    server.open(page, server.write(""))
    yield page
    driver.command(page, "notebook:shutdown-kernel")
    page.close()


@pytest.fixture
def page(notebook):
    """The shared page, on which the view may raise no error."""
    errors = []

    def note(error):
        errors.append(error.stack or "")

    notebook.on("pageerror", note)
    yield notebook
    notebook.remove_listener("pageerror", note)
    notebook.mouse.up()
    assert [stack for stack in errors if "blob:" in stack] == []  # where anywidget puts the view
