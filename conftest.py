"""What the tests and the notebooks share."""

import os
import re
from importlib.util import find_spec
from pathlib import Path

import pytest

DRIVERS = ("playwright", "selenium")

# The workers fill the cores already. They and their kernels inherit this.
for library in ("OPENBLAS", "OMP", "MKL"):
    os.environ.setdefault(f"{library}_NUM_THREADS", "1")
# Otherwise each of the many Pythons that the tests start compiles Jupyter and matplotlib anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A worker is sent its own path in UTF-8, and would read it in the locale's encoding. Once it has
# started, the commands that it tests get the reader's real locale again.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.pop("PYTHONIOENCODING", None)


def pytest_xdist_setupnodes():
    os.environ["PYTHONIOENCODING"] = "utf-8"


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart():
    # The first import on a computer says that it is listing the fonts, which would fail a cell.
    import matplotlib.font_manager  # noqa: F401


def pytest_xdist_auto_num_workers(config):
    """One file is not shared out, so it needs no workers."""
    first, *others = config.args
    return 0 if not others and Path(first.partition("::")[0]).is_file() else None


def pytest_collectstart(collector):
    # A figure's HTML holds its PNG, which differs between computers. Its plain text is compared.
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html",)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    """Skip a file that imports a browser's driver where there is none, but never in CI."""
    report = yield
    if report.failed and not os.environ.get("CI"):
        for driver in DRIVERS:
            if not find_spec(driver) and f"No module named '{driver}'" in report.longreprtext:
                reason = f"These tests need {driver}: uv sync --group dev"
                report.outcome, report.longrepr = "skipped", (str(collector.path), 1, reason)
    return report


def pytest_itemcollected(item):
    if {"chromium", "firefox"} & set(getattr(item, "fixturenames", [])):
        item.add_marker("browser")
    # The Korean notebooks have the English ones' code, so a few will do for a quick run.
    if item.path.match("notebooks/ko/*") and item.path.name[:3] not in ("00_", "05_", "10_"):
        item.add_marker("slow")
    # Without its package such a cell says that it is skipped, and not what is stored.
    for package in re.findall(r'installed\("(\w+)"\)', getattr(item, "cell", {}).get("source", "")):
        if not find_spec(package):
            item.add_marker(pytest.mark.skip(f"This cell needs {package}, which is optional."))
