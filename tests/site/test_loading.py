"""Before Python is there, when it does not come, and on the pages that have only labs."""

import pytest
from playwright.sync_api import expect

from helpers import labs
from tests.support import reader
from tools.benchmark.site import downloads


def numbers(lab):
    return [*map(" ".join, lab.readout.numbers.items())]


def test_the_first_lab_costs_9_mb_at_most_and_nothing_comes_twice(url, server, chromium, tmp_path):
    size, twice = downloads(chromium, server, url, tmp_path)
    assert 5e6 < size <= 9e6
    assert twice == []


def test_presets_answer_before_python_which_then_goes_on_from_them(page, url):
    held = []
    page.context.route("**/wheels-*.bin", lambda route: held.append(route))
    page.goto(f"{url}00_start_here.html")
    lab = page.locator("#sgd_lab")
    reader.press(lab, "Crawl")
    assert reader.read_out(lab)[:-1] == numbers(labs.sgd_lab(step_size=0.003))
    expect(lab.locator(".sign")).to_contain_text("Nothing has arrived")
    assert 0.5 < lab.locator("progress").evaluate("bar => bar.value") < 0.8
    held[0].continue_()
    reader.press(reader.live_lab(page, "sgd_lab"), "−1: one step back")
    assert reader.read_out(lab)[:-1] == numbers(labs.sgd_lab(step_size=0.003, step=199))
    expect(lab.locator(".sign")).to_have_text("Live", use_inner_text=True)


@pytest.mark.parametrize("lost", ["worker-*.js", "*-wasm-*.bin"])
def test_if_python_cannot_load_the_lab_says_so_and_can_try_again(lost, page, url):
    def cut(route):
        route.abort() if "worker" in lost else route.fulfill(body=route.fetch().body()[:9999])

    page.context.route(f"**/{lost}", cut)
    page.goto(url)
    expect(page.locator(".sign")).to_contain_text("Python could not be loaded")
    page.context.unroute_all()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".sign")).to_have_text("Live", use_inner_text=True)


def test_a_lab_alone_takes_a_links_settings_and_fits_its_frame(new_reader, url):
    page = new_reader(viewport={"width": 960, "height": 540})
    page.goto(f'{url}embed/sgd_lab.html#settings={{"step_size":0.003}}')
    lab = reader.live_lab(page, "sgd_lab")
    assert reader.read_out(lab)[:-1] == numbers(labs.sgd_lab(step_size=0.003))
    page.wait_for_function("document.documentElement.scrollHeight <= innerHeight")
    lab.get_by_role("button", name="Share").click()
    assert "embed/sgd_lab.html#settings=" in lab.get_by_label("For slides").input_value()


def test_the_deck_steps_from_a_question_to_its_live_lab_and_its_answer(page, url):
    page.goto(f"{url}classroom.html#1")
    expect(page.get_by_role("heading", name="1. Can a right answer")).to_be_visible()
    page.keyboard.press("PageDown")
    lab = reader.live_lab(page, "hinge_lab")
    page.keyboard.press("PageDown")
    expect(page.locator("[data-letter]").first).to_be_in_viewport()
    expect(lab.locator('[aria-pressed="true"]')).to_have_text("Right, but only just")
