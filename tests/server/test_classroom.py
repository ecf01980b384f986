"""`margins present`, driven as a lecturer would drive it."""

import time

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browser import PATIENCE, block_other_hosts, new_page, serve
from tests.support.korean import need_all_translated

pytestmark = pytest.mark.slow

QUESTIONS = 21
SHOWN = "[cell-index]:not([inert])"
FITS = f"""() => [...document.querySelectorAll('{SHOWN}')].every(cell => {{
    const {{ top, bottom, right }} = cell.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight && right <= innerWidth;
}})"""


@pytest.fixture(scope="module")
def hall():
    with serve(presenting=True) as server:
        yield server


@pytest.fixture(scope="module")
def deck(hall, chromium):
    page = new_page(chromium, 1280, 720)
    outside = block_other_hosts(page)
    page.goto(f"{hall.url}/?token={hall.token}")
    page.locator(".margins-picture > svg").nth(QUESTIONS - 1).wait_for(state="attached")
    yield page
    assert outside == []
    page.close()


def kernels_in(folder):
    ours = {child.pid for child in psutil.Process().children(recursive=True)}
    running = (p for p in psutil.process_iter(["cmdline", "cwd"]) if p.pid in ours)
    return [p for p in running if p.info["cwd"] == str(folder) and "ipykernel" in str(p.info)]


def press(page, key, address):
    page.keyboard.press(key)
    page.wait_for_function("address => location.hash === address", arg=address)
    expect(page.locator(f"{SHOWN}:focus")).to_have_count(1)


def test_lecture_one_with_the_keyboard_alone(deck):
    for question in range(1, 8):
        press(deck, "PageDown", f"#{question}")
        expect(deck.locator(f"{SHOWN} h2")).to_contain_text(f"{question}. ")
        expect(deck.locator(SHOWN)).to_have_count(1)

        press(deck, "PageDown", f"#{question}.1")
        lab = deck.locator(f"{SHOWN} .margins-lab")
        expect(lab.locator(".margins-sentence")).to_contain_text("Make your prediction")
        expect(deck.locator(f"{SHOWN} blockquote")).to_have_count(0)
        slider = lab.get_by_role("slider").first
        while not slider.evaluate("slider => slider === document.activeElement"):
            deck.keyboard.press("Tab")
        before = int(slider.input_value())
        deck.keyboard.press("ArrowLeft" if before else "ArrowRight")
        expect(lab.locator(".margins-sentence")).not_to_contain_text("Make your prediction")
        moved = slider.input_value()

        press(deck, "PageDown", f"#{question}.2")  # the slider has the focus, and must not take it
        expect(deck.locator(f"{SHOWN} blockquote")).to_be_visible()
        assert slider.input_value() == moved and abs(int(moved) - before) == 1

    press(deck, "PageUp", "#7.1")
    deck.keyboard.press("l")
    deck.keyboard.press("ArrowDown")
    press(deck, "Enter", "#8")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_every_slide_fits_and_a_question_is_larger_than_any_button(deck, size):
    def type_size(selector):
        return deck.locator(selector).first.evaluate(
            "e => parseFloat(getComputedStyle(e).fontSize)"
        )

    deck.set_viewport_size({"width": size[0], "height": size[1]})
    for question in range(1, QUESTIONS + 1):
        for step, part in [("", "question"), (".1", "lab"), (".2", "answer")]:
            deck.evaluate("address => location.hash = address", f"#{question}{step}")
            expect(deck.locator("body")).to_have_attribute("data-step", part)
            deck.wait_for_function(FITS)
    assert type_size(f"{SHOWN} h2") > type_size(f"{SHOWN} button") >= size[1] / 50


def test_by_clicker_alone_an_answer_has_its_letter_and_its_lab_shows_it(deck):
    deck.set_viewport_size({"width": 1280, "height": 720})
    letters = ""
    for question in range(1, QUESTIONS + 1):
        deck.evaluate("address => location.hash = address", f"#{question}.2")
        expect(deck.locator(f"{SHOWN} h2")).to_contain_text(f"{question}. ")
        letters += deck.locator(f"{SHOWN} [data-letter]").get_attribute("data-letter")
        if question == 14:
            numbers = deck.locator(f"{SHOWN} .margins-numbers")
            expect(numbers).to_contain_text("momentum arrived at 57")
            assert numbers.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 20
    assert letters == "CBCBACBBCBCBBCCABBCBD"


def test_the_korean_deck_fits_and_has_the_same_letters_and_presets(deck, chromium):
    need_all_translated()

    def answers(page):
        for question in range(1, QUESTIONS + 1):
            for step, part in [("", "question"), (".1", "lab"), (".2", "answer")]:
                page.evaluate("address => location.hash = address", f"#{question}{step}")
                expect(page.locator("body")).to_have_attribute("data-step", part)
                page.wait_for_function(FITS)
            presets = page.locator(f"{SHOWN} .margins-presets [aria-pressed]").all_text_contents()
            bold = page.locator(f"{SHOWN} blockquote strong").all_text_contents()
            named = [presets.index(name) for name in bold if name in presets]
            yield page.locator(f"{SHOWN} [data-letter]").get_attribute("data-letter"), named[:1]

    deck.set_viewport_size({"width": 1280, "height": 720})
    with serve(presenting=True, language="ko") as server:
        page = new_page(chromium, 1280, 720)
        page.goto(f"{server.url}/?token={server.token}")
        page.locator(".margins-picture > svg").nth(QUESTIONS - 1).wait_for(state="attached")
        assert list(answers(page)) == list(answers(deck))
        expect(page.locator("html")).to_have_attribute("lang", "ko")
        page.get_by_role("button", name="이전", exact=True).click()
        page.close()


def test_labs_survive_a_page_that_stalls_and_say_when_their_kernel_has_died(chromium):
    stall = """{
        const real = URL.createObjectURL;
        URL.createObjectURL = (blob) => {
            for (const start = Date.now(); Date.now() - start < 3000; );
            return real(blob);
        };
    }"""
    with serve(presenting=True) as server:
        path = server.folder / "classroom.ipynb"
        notebook = nbformat.read(path, 4)
        del notebook.cells[5:]
        nbformat.write(notebook, path)
        page = new_page(chromium, 1280, 720)
        page.add_init_script(stall)
        page.goto(f"{server.url}/?token={server.token}#1.2")
        expect(page.locator(".margins-numbers")).to_contain_text("loss 0.60")
        page.close()

        page = new_page(chromium, 1280, 720)
        page.once("websocket", lambda _: [kernel.kill() for kernel in kernels_in(server.folder)])
        page.goto(f"{server.url}/?token={server.token}#1.1")
        expect(page.locator(SHOWN).last).to_contain_text("Reload the page", timeout=90_000)
        page.close()


def test_the_labs_open_on_the_cases_that_the_questions_state(deck):
    calls = deck.locator(".margins-call").all_text_contents()
    assert "lam=0.1," in calls[6] and "held_out='noisy labels'" in calls[11]


def test_a_pasted_call_works_a_bad_cell_costs_one_slide_and_leaving_frees_the_kernel(chromium):
    with serve(presenting=True) as server:
        path = server.folder / "classroom.ipynb"
        notebook, new = nbformat.read(path, 4), nbformat.v4
        notebook.cells[2:] = [
            *(new.new_markdown_cell("## Bad"), new.new_code_cell("int('<b>')")),
            *(new.new_markdown_cell("## Pasted"), new.new_code_cell("weights_lab()")),
        ]
        nbformat.write(notebook, path)
        page = new_page(chromium, 1280, 720)
        page.goto(f"{server.url}/?token={server.token}#1.1")
        page.locator(".deck-error").wait_for()
        expect(page.locator(SHOWN).last).to_contain_text("ValueError: invalid literal")
        expect(page.locator(SHOWN).last).to_contain_text("'<b>'")
        press(page, "PageDown", "#2")
        press(page, "PageDown", "#2.1")
        expect(page.locator(f"{SHOWN} .margins-sentence")).to_contain_text("optimiser")
        page.wait_for_function(FITS)

        page.goto(f"{server.url}/?token={server.token}&again", wait_until="commit")
        page.locator("#jupyter-config-data").wait_for(state="attached")  # its kernel has started
        assert kernels_in(server.folder)
        page.close()
        deadline = time.monotonic() + PATIENCE
        while kernels_in(server.folder) and time.monotonic() < deadline:
            time.sleep(0.5)
        assert not kernels_in(server.folder)
