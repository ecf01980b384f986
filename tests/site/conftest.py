"""One build for all these tests, served under a sub-path. Set SITE to test one that is there."""

import os
import shutil
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from helpers.site.build import build
from helpers.site.server import Server
from tests.support import browser as driver


@pytest.fixture(scope="session")
def need():
    def need(*programs):
        for program in programs:
            if not shutil.which(program):
                stop = pytest.fail if os.environ.get("CI") else pytest.skip
                stop(f"This test needs `{program}` on the PATH.")

    return need


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(root := tmp_path_factory.mktemp("host")) as server:
        server.root = root
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def site(server, need):
    need("npm")
    folder = server.root / "some one/course"
    if built := os.environ.get("SITE"):
        shutil.copytree(Path(built), folder)
    else:
        assert build(folder) == []
    return folder


@pytest.fixture(scope="session")
def url(server, site):
    return f"{server.url}some%20one/course/"


@pytest.fixture(scope="session")
def chromium(need):
    need(driver.CHROMIUM or "chromium")
    with driver.chromium() as browser:
        yield browser


@pytest.fixture
def new_reader(chromium, server):
    """Makes a page in a browser of its own. It may raise no error, and ask no other host."""
    contexts, faults = [], []
    expect.set_options(timeout=1000 * driver.PATIENCE / 2)

    def on_request(request):
        if not request.url.startswith((server.url, "blob:", "data:")):
            faults.append(request.url)

    def new_reader(**options):
        context = chromium.new_context(**{"viewport": {"width": 1366, "height": 900}} | options)
        context.set_default_timeout(1000 * driver.PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", on_request)
        contexts.append(context)
        return context.new_page()

    yield new_reader
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_reader):
    return new_reader()
