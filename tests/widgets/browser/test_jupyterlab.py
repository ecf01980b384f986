"""A lab's life in real JupyterLab: cells run again, and kernels, lines and pages that fail."""

import re

import pytest
from playwright.sync_api import expect

from helpers import labs
from tests.support.browser import KERNEL_IS_IDLE, command, drag, find_lab, new_page, serve
from tests.widgets.browser.parts import (
    TWO_POINTS,
    at,
    button,
    call,
    expect_awake,
    expect_dimmed,
    number,
    run,
    show,
    slider,
)

pytestmark = pytest.mark.slow

# anywidget makes a module of the view's code, and gives that 2 s to load.
STALL = """() => {
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
        URL.createObjectURL = createObjectURL;
        for (const end = performance.now() + 2500; performance.now() < end; );
        window.stalled = true;
        return createObjectURL(blob);
    };
}"""


def test_running_a_cell_again_closes_its_old_lab(page):
    count = """import gc; from helpers.labs.shell import Lab
gc.collect(); print("labs:", sum(type(thing) is Lab for thing in gc.get_objects()))"""
    show(page, "hinge_lab()", "nudge_lab()", count)
    counted = page.locator(".jp-OutputArea-output").last
    expect(counted).to_contain_text("labs:")
    before = counted.inner_text()
    for _ in range(2):
        command(page, "notebook:run-all-cells")
    expect(counted).to_have_text(before)
    lab = find_lab(page)
    opening = call(lab).text_content()
    lab.get_by_role("slider").first.press("ArrowLeft")
    expect(call(lab)).not_to_have_text(opening)


def test_a_lab_that_opens_on_a_stalled_page_answers(page):
    page.evaluate(STALL)
    lab = show(page, "sgd_lab()")
    assert page.evaluate("window.stalled")
    button(lab, "Diverge").click()
    expect(lab.locator(".margins-sentence")).to_contain_text("Diverging")


def test_a_lab_waits_for_a_running_cell_and_no_figure_is_lost(page, server):
    lab, gate = show(page, "sgd_lab()", "# next"), server.folder / "cell-gate"
    waiting = f"""import os, time, matplotlib.pyplot as plt
plt.plot([0, 1]); print("waiting")
while not os.path.exists("{gate.name}"): time.sleep(0.05)
plt.show()"""
    page.evaluate(
        """source => {
            const { content, model } = jupyterapp.shell.currentWidget;
            model.cells.get(1).sharedModel.setSource(source);
            content.deselectAll();
            content.activeCellIndex = 1;
            jupyterapp.commands.execute('notebook:run-cell');
        }""",
        waiting,
    )
    try:
        expect(page.locator(".jp-OutputArea-output").last).to_have_text("waiting")
        button(lab, "Diverge").click()
        expect(lab).to_contain_text(re.compile("Diverging|If a cell is running"))
    finally:
        gate.touch()
    expect(lab).to_contain_text("Diverging")
    expect_awake(lab)
    expect(page.locator(".jp-RenderedImage img")).to_have_count(1)


def test_a_cut_connection_dims_the_lab_until_it_is_mended(page):
    lab = show(page, "sgd_lab()")
    page.evaluate("cut(true)")
    try:
        slider(lab, "step size").press("Home")
        expect_dimmed(lab, "connection")
        lab.get_by_role("combobox", name="loss").select_option("softmax")
    finally:
        page.evaluate("cut(false)")
    ours = labs.sgd_lab(step_size=1e-4, loss="softmax")
    expect(number(lab, "loss")).to_have_text(ours.readout.numbers["loss"])
    expect_awake(lab)


def test_an_answer_that_was_lost_is_asked_for_again(page):
    lose_one = """def lose(*_, **__): del lab.style.comm.send
lab.style.comm.send = lose"""
    lab = show(page, "lab = sgd_lab(); lab", lose_one)
    button(lab, "Diverge").click()
    expect_dimmed(lab, "has not answered")
    expect(lab).to_contain_text("Diverging")
    expect_awake(lab)


def test_a_restart_dims_the_lab_before_any_move_and_its_cell_revives_it(page):
    lab = show(page, TWO_POINTS)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    page.wait_for_function(KERNEL_IS_IDLE)
    expect_dimmed(lab, "Run this cell again")
    drag(page, at(lab, 0, 1), at(lab, 0, 3))
    page.mouse.up()
    expect_dimmed(lab, "Run this cell again")
    command(page, "notebook:run-all-cells")
    expect_awake(lab)
    button(lab, "No line").click()
    expect(lab).to_contain_text("No line separates")


def test_a_saved_lab_reopens_as_a_still_that_a_screen_reader_can_describe(page, server):
    lab = show(page, "hinge_lab()")
    command(page, "docmanager:save")
    name = page.evaluate("jupyterapp.shell.currentWidget.context.path")
    command(page, "notebook:shutdown-kernel")
    expect_dimmed(lab, "Run this cell again")
    server.open(page, name)
    alt = labs.hinge_lab().state()["alt"]
    expect(page.get_by_role("img", name=alt)).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)


def test_a_cell_that_is_run_before_its_imports_is_told_what_to_do(page):
    run(page, "an_import_from_above()")
    expect(page.get_by_text("defines or imports “an_import_from_above”")).to_be_visible()


def test_a_stopped_server_dims_the_lab(chromium):
    with new_page(chromium) as page:
        with serve() as server:
            server.run(page, "from helpers.labs import *\nsgd_lab()")
            lab = find_lab(page)
        # Not by a key: JupyterLab may by now have put its own dialog in the way.
        slider(lab, "step size").dispatch_event("input")
        expect_dimmed(lab, "server has stopped")
