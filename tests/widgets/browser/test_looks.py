"""How a lab looks in real JupyterLab: themes, widths, names, and the saved figure."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.browser import command, drag, find_lab
from tests.widgets.browser.parts import (
    ABOUT_TWO,
    TWO_POINTS,
    at,
    button,
    number,
    panels,
    run,
    show,
    window,
)

pytestmark = pytest.mark.slow

NAMED = """from dataclasses import replace; from helpers.datasets import toy
data = replace(toy.xor(), feature_names={}, class_names=["<img src=x>", "턱끈"])
"""


def grey(picture):
    return np.asarray(Image.open(picture).convert("L"))


def saved(lab):
    with lab.page.expect_download() as download:
        button(lab, "Save figure").click()
    assert download.value.suggested_filename.endswith("_lab.png")
    return grey(download.value.path())


def expect_to_fit(lab, room=1280):
    """Wait until the picture is drawn for the lab's width, and not merely squeezed into it."""
    lab.page.wait_for_function(
        """([lab, room]) => {
            const picture = lab.querySelector('.margins-picture > svg');
            const width = picture.getAttribute('width');
            return width < room - 100 && Math.abs(width - picture.parentNode.clientWidth) < 1;
        }""",
        arg=[lab.element_handle(), room],
    )
    assert lab.evaluate("lab => lab.scrollWidth <= lab.clientWidth + 1")


def test_a_lab_follows_the_theme_and_its_saved_figure_stays_light(page):
    lab = show(page, "sgd_lab()")
    light, slide = grey(io.BytesIO(lab.screenshot())), saved(lab)
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    try:
        expect(lab).to_have_css("color-scheme", "dark")  # or an empty box looks ticked
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        dark = grey(io.BytesIO(lab.screenshot()))
        assert np.median(light) > 230 and np.median(dark) < 40
        assert 0.005 < (dark > 180).mean() < 0.1  # light letters, and no white slab
        assert np.array_equal(saved(lab), slide)
    finally:
        command(page, "apputils:change-theme", theme="JupyterLab Light")
        expect(lab).not_to_have_css("color-scheme", "dark")


BOTH_IN_SIGHT = """control => {
    control.scrollIntoView({ block: 'end' });
    return [control, control.closest('.margins-lab').querySelector('.margins-screen')].every(it => {
        const { left, top, width, bottom } = it.getBoundingClientRect();
        const isOwn = (y) => it.contains(document.elementFromPoint(left + width / 2, y));
        return isOwn(top + 3) && isOwn(bottom - 3);
    });
}"""


@pytest.mark.parametrize("size", [(390, 720), (900, 800)])
@pytest.mark.parametrize("code", ["sgd_lab()", "weights_lab()", "regularization_lab()"])
def test_in_a_narrow_window_the_picture_and_numbers_are_in_sight_of_every_control(page, size, code):
    lab = show(page, code, "print('\\n' * 99)")
    with window(page, *size):
        expect_to_fit(lab, size[0])
        sizes = "texts => texts.map(text => parseFloat(getComputedStyle(text).fontSize))"
        assert min(lab.locator("svg text").evaluate_all(sizes)) >= 9
        for control in lab.locator("input, select").all():
            page.wait_for_function(BOTH_IN_SIGHT, arg=control.element_handle(), timeout=15_000)


def test_a_bold_title_is_not_cut_off_at_the_pictures_edge(page):
    lab = show(page, "scale_lab()")
    title = lab.locator("svg text", has_text="The objective")
    overhang = """title => {
        const { x, width } = title.getBBox();
        return x + width - title.ownerSVGElement.getAttribute('width');
    }"""
    for width in (480, 430, 390):
        with window(page, width):
            expect_to_fit(lab, width + 100)
            assert title.evaluate(overhang) <= 1


def test_on_a_laptop_the_sliders_are_long_enough_to_aim(page):
    lab = show(page, "sgd_lab()")
    assert min(it.bounding_box()["width"] for it in lab.get_by_role("slider").all()) > 160


def test_in_a_narrow_lab_a_tip_stays_inside_and_the_key_hint_covers_nothing(page):
    with window(page, 390):
        lab = show(page, "street_lab()")
        lab.get_by_role("application").press("n")
        expect(lab.get_by_role("status")).to_contain_text("α")
        tip, whole = lab.get_by_role("status").bounding_box(), lab.bounding_box()
        assert whole["x"] <= tip["x"] <= whole["x"] + whole["width"] - tip["width"] + 1
        hint, above = (
            lab.get_by_text("Keys:").bounding_box(),
            button(lab, "Save figure").bounding_box(),
        )
        assert hint["y"] >= above["y"] + above["height"]


def test_under_browser_zoom_the_picture_is_sharp_and_the_pointer_true(page):
    lab, screen = show(page, TWO_POINTS), page.context.new_cdp_session(page)
    # What a zoom to 150% is to a page: fewer pixels, each of them denser.
    zoomed = {"width": 853, "height": 600, "deviceScaleFactor": 1.5, "mobile": False}
    with window(page, 853, 600):
        screen.send("Emulation.setDeviceMetricsOverride", zoomed)
        expect_to_fit(find_lab(page), 853)
        expect(lab.locator("img, canvas, image")).to_have_count(0)  # nothing that could blur
        drag(page, at(lab, 0, 1), at(lab, 0, 3))
        expect(number(lab, "margin")).to_have_text(ABOUT_TWO)
        screen.detach()


def test_a_screen_reader_finds_a_name_for_everything(page):
    for code in ["sgd_lab()", "kernel_lab()"]:
        tree = show(page, code).aria_snapshot()
        roles = "button|slider|combobox|checkbox|img|application|group"
        names = re.findall(rf'(?m)^ *- \'?(?:{roles})\b(?: "(.*)")?', tree)
        assert len(names) > 10
        assert all(re.search(r"[^\W\d]", name) for name in names), tree  # "▶" is no name
        assert re.search(r'img ".{60,}"', tree), tree


def test_the_readers_names_stay_text(page):
    names = ["$a$ <b>b</b> & c", r"부리 \(c\)"]
    lab = show(page, NAMED.format(names) + "display(data); soft_margin_lab(data=data)")
    for name in [*names, "<img src=x>", "턱끈"]:
        expect(lab.locator("svg text").get_by_text(name, exact=True)).to_be_visible()
    expect(page.locator(".jp-RenderedHTML li").first).to_contain_text(", ".join(names))
    expect(page.locator("mjx-container, .margins-lab img")).to_have_count(0)
    assert saved(lab).std() > 10


def test_the_saved_figure_has_korean_letters(page):
    """Without the letters, the two names would be the same two boxes."""
    one, other = (
        saved(show(page, NAMED.format([name, "x"]) + "street_lab(data=data)"))
        for name in ["부리", "날개"]
    )
    assert one.shape == other.shape and one.shape[1] == 2400
    assert 0 < (one != other).mean() < 0.002


def test_the_saved_figure_explains_itself(page):
    lab = show(page, "sgd_lab()")
    page.evaluate(
        """() => {
            const pen = CanvasRenderingContext2D.prototype, { fillText } = pen;
            window.written = [];
            pen.fillText = function (...all) { written.push(all[0]); fillText.apply(this, all); };
        }"""
    )
    saved(lab)
    written = " ".join(page.evaluate("written"))
    assert "step size 0.3" in written and f"loss {number(lab, 'loss').inner_text()}" in written
    assert lab.locator(".margins-sentence").inner_text() in written


@pytest.mark.parametrize("box", ["HBox", "VBox"])
def test_a_lab_sits_in_a_box_and_can_be_observed(page, box):
    lab = show(
        page,
        f"""import ipywidgets
lab, label = sgd_lab(), ipywidgets.Label("no move yet")
lab.observe(lambda change: label.set_trait("value", f"now {{change.new['step_size']}}"), "settings")
ipywidgets.{box}([lab, label])""",
    )
    button(lab, "Crawl").click()
    label = page.locator(".widget-label", has_text="now 0.003")
    expect(label).to_be_visible()
    expect_to_fit(lab)
    ours, its = lab.bounding_box(), label.bounding_box()
    assert ours["width"] > 600
    assert its["x"] >= ours["x"] + ours["width"] or its["y"] >= ours["y"] + ours["height"]


def test_two_views_of_one_lab_agree(page):
    with window(page, 1280, 1400):
        run(page, f"from helpers.labs import *\nlab = {TWO_POINTS}\nlab", "lab")
        first, second = find_lab(page, 0), find_lab(page, 1)
        drag(page, at(second, 0, 1), at(second, 0, 3))
        page.mouse.up()
        expect(number(first, "margin")).to_have_text(ABOUT_TWO)
        button(first, "Reset").click()
        expect(number(second, "margin")).to_have_text("1.00")
        assert panels(first).inner_html() == panels(second).inner_html()
