"""Open a lab on the shared page, and find its parts as a reader does."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from helpers import labs
from tests.support.browser import command, find_lab, place

TWO_POINTS = "street_lab(points=[(0, -1, 0), (0, 1, 1)])"  # 2 apart, so the margin is 1
ABOUT_TWO = re.compile(r"^(1\.9[89]|2\.0[012])$")


def run(page, *cells):
    """Replace the notebook's cells with these, and run them."""
    page.evaluate(
        """sources => {
            const cells = jupyterapp.shell.currentWidget.model.sharedModel;
            const old = cells.cells.length;
            cells.insertCells(old, sources.map(source => ({cell_type: 'code', source})));
            cells.deleteCellRange(0, old);
        }""",
        list(cells),
    )
    command(page, "notebook:run-all-cells")


def show(page, code, *more_cells):
    run(page, f"from helpers.labs import *\n{code}", *more_cells)
    return find_lab(page)


def button(lab, name):
    return lab.get_by_role("button", name=name, exact=True)


def slider(lab, name):
    return lab.get_by_role("slider", name=name, exact=True)


def number(lab, name):
    return lab.locator(".margins-numbers span", has_text=re.compile(f"^{name} [^a-z]")).locator("b")


def call(lab):
    return lab.locator(".margins-call")


def panels(lab):
    return lab.locator(".margins-picture > svg > g")


def dots(lab, label):
    return panels(lab).locator(f"> g > path[style*='fill:var(--m-class{label})']")


def at(lab, x1, x2):
    """Where a point of `street_lab`'s plane is on the page."""
    return place(lab, labs.street_lab().scene.panels[0], x1, x2)


def expect_dimmed(lab, advice):
    expect(lab.get_by_role("alert")).to_contain_text(advice)
    for part in (".margins-picture", ".margins-readout"):
        expect(lab.locator(part)).to_have_css("opacity", "0.25")


def expect_awake(lab):
    expect(lab.get_by_role("alert")).to_be_empty()
    expect(lab.locator(".margins-picture")).to_have_css("opacity", "1")


@contextmanager
def window(page, width, height=900):
    """A narrower window, with JupyterLab's file browser folded away."""
    before = page.viewport_size
    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.set_viewport_size({"width": width, "height": height})
    try:
        yield
    finally:
        page.set_viewport_size(before)
