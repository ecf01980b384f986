"""A lab's controls in real JupyterLab, moved by mouse, finger and keyboard."""

import re
import time

import numpy as np
import pytest
from playwright.sync_api import expect

from helpers import labs
from tests.support.browser import drag, find_lab, handle, middle, place
from tests.widgets.browser.parts import (
    ABOUT_TWO,
    TWO_POINTS,
    at,
    button,
    call,
    dots,
    expect_awake,
    expect_dimmed,
    number,
    panels,
    show,
    slider,
)

pytestmark = pytest.mark.slow


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_the_picture_follows_a_fast_drag_of_a_slider_and_ends_on_its_value(page):
    lab = show(page, "sgd_lab()")
    before, (x, y) = panels(lab).first.inner_html(), handle(lab, "step size")
    drag(page, (x, y), (x - 220, y), steps=30)
    expect(call(lab)).to_contain_text("step_size=0.0001,")  # with the mouse button still down
    page.mouse.up()
    expect(number(lab, "loss")).to_have_text(labs.sgd_lab(step_size=1e-4).readout.numbers["loss"])
    expect(slider(lab, "step size")).to_have_attribute("aria-valuetext", "0.0001")
    assert panels(lab).first.inner_html() != before


def test_a_dragged_threshold_moves_its_slider(page):
    lab, scores = show(page, "threshold_lab()"), labs.threshold_lab().scene.gallery[0]
    drag(page, *(place(lab, scores, f, scores.y.high) for f in (0, -4)))
    page.mouse.up()
    expect(call(lab)).to_contain_text(re.compile(r"threshold=-(3\.9|4\.0)"))
    expect(number(lab, "recall")).to_have_text("100%")


def test_menu_switch_pin_preset_and_reset(page):
    lab = show(page, "sgd_lab(step_size=0.123)")
    lab.get_by_role("combobox", name="loss").select_option("softmax")
    lab.get_by_role("checkbox", name="decay the step size").check()
    expect(call(lab)).to_contain_text(re.compile("loss='softmax'.*decay=True"))
    button(lab, "Pin this run").click()
    button(lab, "Crawl").click()
    expect(button(lab, "Crawl")).to_have_attribute("aria-pressed", "true")
    expect(slider(lab, "step size")).to_have_attribute("aria-valuetext", "0.003")
    expect(lab.get_by_role("checkbox")).not_to_be_checked()
    expect(lab.locator(".margins-note")).to_contain_text("Pinned: step size 0.123")
    button(lab, "Reset").click()
    expect(slider(lab, "step size")).to_have_attribute("aria-valuetext", "0.123")
    expect(lab.get_by_role("combobox", name="loss")).to_have_value("SVM")
    expect(button(lab, "Pin this run")).to_be_visible()


def test_step_play_and_pause(page):
    lab = show(page, "sgd_lab(step=0)")
    for name, step in [("+1", "1"), ("+1", "2"), ("−1", "1")]:
        lab.get_by_text(name, exact=True).first.click()
        expect(number(lab, "step")).to_have_text(step)
    button(lab, "Play").click()
    lab.evaluate(  # in the page, since the film would not wait for a slow test
        """lab => new Promise(done => new MutationObserver((_, watcher) => {
            if (lab.querySelector('.margins-numbers b').textContent < 5) return;
            watcher.disconnect();
            done(lab.querySelector('[aria-label=Pause]').click());
        }).observe(lab, {subtree: true, childList: true}))"""
    )
    paused = slider(lab, "step").input_value()
    page.wait_for_timeout(300)
    expect(number(lab, "step")).to_have_text(paused)
    assert int(paused) < 200
    slider(lab, "step").fill("195")
    button(lab, "Play").click()
    expect(number(lab, "step")).to_have_text("200")
    expect(button(lab, "Play")).to_be_visible()


def test_the_timeline_ends_where_a_diverged_run_did(page):
    lab, ours = show(page, "sgd_lab()"), labs.sgd_lab()
    ours.preset("Diverge")
    last = ours.readout.numbers["step"]
    button(lab, "Diverge").click()
    expect(number(lab, "step")).to_have_text(last)
    expect(slider(lab, "step")).to_have_attribute("max", last)
    button(lab, "−1: one step back").click()
    expect(number(lab, "step")).to_have_text(f"{int(last) - 1}")
    x, y = handle(lab, "step")
    drag(page, (x, y), (x - 600, y))
    expect(number(lab, "step")).to_have_text("0")
    page.mouse.move(x + 100, y, steps=5)
    page.mouse.up()
    expect(lab.locator(".margins-sentence")).to_contain_text("Diverging")
    slider(lab, "step size").fill("0")
    expect(number(lab, "step")).to_have_text("200")  # the end stays the end


def test_a_prediction_comes_before_the_answer(page):
    lab, answer = show(page, "sgd_lab(predict=True)"), labs.sgd_lab().readout.sentence
    expect(lab).to_contain_text("Make your prediction first")
    expect(button(lab, "Diverge")).to_be_hidden()
    assert answer not in lab.aria_snapshot()
    button(lab, "I have made my prediction").press("Enter")
    expect(lab).to_contain_text(answer)
    expect(button(lab, "Diverge")).to_be_visible()
    expect(lab.locator(":focus")).to_be_visible()  # the keyboard has not lost its place

    lab = show(page, "sgd_lab(predict=True)")
    slider(lab, "step size").press("ArrowLeft")
    expect(button(lab, "Diverge")).to_be_visible()


def test_the_mouse_drags_adds_and_removes(page):
    lab = show(page, TWO_POINTS)
    drag(page, at(lab, 0, 1), at(lab, 0, 3))
    expect(number(lab, "margin")).to_have_text(ABOUT_TWO)
    page.mouse.up()
    page.mouse.click(*at(lab, 0, -3))
    expect(lab).to_contain_text("No line separates")
    button(lab, "Remove point").click()
    expect(number(lab, "margin")).to_have_text(ABOUT_TWO)
    expect(button(lab, "Remove point")).to_be_disabled()


def test_a_point_that_reset_took_away_is_no_longer_selected(page):
    lab = show(page, TWO_POINTS)
    page.mouse.click(*at(lab, 3, 3))
    expect(button(lab, "Remove point")).to_be_enabled()
    button(lab, "Reset").click()
    expect(dots(lab, 1)).to_have_count(1)
    expect(button(lab, "Remove point")).to_be_disabled()
    lab.get_by_role("application").press("ArrowUp")


def test_a_dragged_point_stays_under_the_pointer_while_python_is_busy(page, server):
    gate = server.folder / "gate"
    lab = show(
        page,
        f"""import os, time
def dawdle(change):
    while not os.path.exists("{gate.name}"): time.sleep(0.05)
lab = {TWO_POINTS}
lab.observe(dawdle, "settings")
lab""",
    )
    try:
        drag(page, at(lab, 0, 1), at(lab, 2, 2))
        expect_dimmed(lab, "has not answered")
        for stop in [at(lab, -3, 2), at(lab, 0, 3)]:
            page.mouse.move(*stop)
            assert middle(dots(lab, 1)) == pytest.approx(stop, abs=3)
        expect(lab.locator(".margins-tip")).to_be_hidden()  # its numbers are out of date
    finally:
        gate.touch()
    expect(number(lab, "margin")).to_have_text(ABOUT_TWO)
    expect_awake(lab)


def test_a_finger_drags_a_point_and_taps_to_add_one(page):
    lab, screen = show(page, TWO_POINTS), page.context.new_cdp_session(page)
    for kind, x2 in [("touchStart", 1), ("touchMove", 2), ("touchMove", 3), ("touchEnd", None)]:
        fingers = [dict(zip("xy", at(lab, 0, x2), strict=True))] if x2 else []
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        page.wait_for_timeout(300)  # it rests on the point first
    expect(number(lab, "margin")).to_have_text(ABOUT_TWO)
    page.touchscreen.tap(*at(lab, 0, -3))
    expect(lab).to_contain_text("No line separates")
    expect(dots(lab, 1)).to_have_count(2)


def swipe(page, start, right, down):
    """A quick stroke, with its own clock, so that a busy computer cannot make it a slow one."""
    screen, now = page.context.new_cdp_session(page), time.time()
    for k, kind in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"]):
        finger = {"x": start[0] + right * k / 4, "y": start[1] + down * k / 4}
        fingers = [] if kind == "touchEnd" else [finger]
        event = {"type": kind, "touchPoints": fingers, "timestamp": now + 0.02 * k}
        screen.send("Input.dispatchTouchEvent", event)


def test_a_scroll_that_starts_on_a_slider_or_a_point_changes_nothing(page):
    lab = show(page, "soft_margin_lab(C=1, points=[(0, -1, 0), (0, 1, 1)])", "print('\\n' * 99)")
    plane = labs.soft_margin_lab().scene.panels[0]
    for start in [lambda: np.add(handle(lab, "C"), [60, 0]), lambda: place(lab, plane, 0, 1)]:
        before, stop = find_lab(page).bounding_box()["y"], slider(lab, "C").input_value()
        swipe(page, start(), 0, -100)
        page.wait_for_timeout(1000)
        assert lab.bounding_box()["y"] < before - 30 and slider(lab, "C").input_value() == stop
        expect(call(lab)).to_have_text(
            "soft_margin_lab(C=1.0, points=[[0.0, -1.0, 0], [0.0, 1.0, 1]])"
        )
    swipe(page, handle(find_lab(page), "C"), 60, 0)
    expect(call(lab)).not_to_contain_text("C=1.0,")
    tapped = call(lab).text_content()
    page.touchscreen.tap(*np.add(handle(lab, "C"), [-80, 0]))
    expect(call(lab)).not_to_have_text(tapped)
    swipe(page, place(lab, plane, 0, 1), 60, 0)
    expect(call(lab)).not_to_contain_text("[0.0, 1.0, 1]")


def test_a_second_finger_leaves_the_held_point_alone(page):
    lab, screen = show(page, TWO_POINTS), page.context.new_cdp_session(page)

    def touch(kind, *places):
        fingers = [dict(zip("xy", at(lab, *xy), strict=True), id=k) for k, xy in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    touch("touchStart", (0, 1))
    page.wait_for_timeout(300)
    touch("touchStart", (0, 1), (6, -2))
    touch("touchMove", (0, 3), (6, -2))
    touch("touchMove", (0, 3), (7, -3))
    touch("touchEnd")
    expect(number(lab, "margin")).to_have_text(ABOUT_TWO)
    expect(dots(lab, 1)).to_have_count(1)


def test_the_keyboard_alone_edits_points_and_not_the_notebook(page):
    lab = show(page, TWO_POINTS)
    button(lab, "Reset").focus()
    press(page, "Tab", "n", "n", "ArrowUp", "Shift+ArrowUp")
    expect(number(lab, "margin")).to_have_text("1.30")
    press(page, "a")
    expect(number(lab, "margin")).to_have_text("0.50")
    press(page, "Delete")
    expect(number(lab, "margin")).to_have_text("1.30")
    press(page, "Tab", "Enter")
    expect(button(lab, "Add circles")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".jp-Cell")).to_have_count(1)


def test_a_after_a_click_on_the_circle_adds_a_circle_and_no_cell(page):
    lab = show(page, TWO_POINTS)
    button(lab, "Add circles").click()
    press(page, "a")
    expect(dots(lab, 0)).to_have_count(2)
    expect(page.locator(".jp-Cell")).to_have_count(1)


@pytest.mark.parametrize("moved", ["point", "slider", "menu", "button"])
def test_the_notebooks_own_keys_work_after_a_move(page, server, moved):
    lab = show(page, TWO_POINTS if moved == "point" else "sgd_lab()", f"# after the {moved}")
    before = call(lab).text_content()
    if moved == "menu":
        lab.get_by_role("combobox", name="loss").press("ArrowDown")
    elif moved == "button":
        button(lab, "Crawl").click()
    else:
        x, y = at(lab, 0, 1) if moved == "point" else handle(lab, "step size")
        drag(page, (x, y), (x + 30, y), steps=2)
        page.mouse.up()
    expect(call(lab)).not_to_have_text(before)
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url) as put:
        press(page, "Control+s")
    assert f"# after the {moved}" in (server.folder / put.value.json()["path"]).read_text("utf-8")
    press(page, "Shift+Enter")
    expect(page.locator(".jp-Cell.jp-mod-active")).to_contain_text(f"# after the {moved}")
    expect(call(lab)).to_have_text(before)  # the cell ran again


def test_a_point_tells_its_values_to_the_pointer_and_to_the_keyboard(page):
    lab = show(page, TWO_POINTS)
    tip = lab.get_by_role("status")
    page.mouse.move(*at(lab, 0, 1))
    expect(tip).to_contain_text("f(x) 1 · distance 1 · α 0.5")
    page.mouse.move(*at(lab, 3, 3))
    expect(tip).to_be_empty()
    lab.get_by_role("application").press("n")
    expect(tip).to_contain_text("f(x) −1 · distance 1 · α 0.5")


def test_a_loss_curve_tells_the_step_and_the_value(page):
    lab, ours = show(page, "sgd_lab()"), labs.sgd_lab()
    tip, curve = lab.get_by_role("status"), ours.result.training.curve
    page.mouse.move(*place(lab, ours.scene.panels[0], 50, 10))
    expect(tip).to_have_text(f"step 50 · loss {curve[50]:.3g}")
    page.mouse.move(0, 0)
    lab.get_by_role("application").focus()
    press(page, "ArrowRight", "Shift+ArrowRight")
    expect(tip).to_have_text(f"step 10 · loss {curve[10]:.3g}")


def test_the_pictures_keys_work_under_a_korean_input_method(page):
    lab = show(page, TWO_POINTS)
    stage = lab.get_by_role("application")
    stage.dispatch_event("keydown", {"key": "ㅜ", "code": "KeyN"})  # as a Mac sends it
    expect(lab.get_by_role("status")).to_contain_text("f(x) −1")
    stage.dispatch_event("keydown", {"key": "Process", "code": "KeyA"})  # and Windows
    expect(number(lab, "margin")).to_have_text("0.50")
    expect(page.locator(".jp-Cell")).to_have_count(1)
