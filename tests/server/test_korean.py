"""The Korean lessons, as JupyterLab renders them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import command, find_lab, new_page, serve
from tests.support.korean import english_in

pytestmark = pytest.mark.slow

# A cell's prose, without its code, its formulas and the English column of its key terms.
PROSE = """cells => cells.map((cell) => {
    const copy = cell.cloneNode(true);
    const others = copy.querySelectorAll("code, mjx-container, a[href^=http], table");
    others.forEach((it) => it.replaceWith("·"));
    return copy.textContent;
})"""
NAMES = {"Run All Cells", "Kristen Gorman", "learning rate", "step size"}


@pytest.fixture(scope="module")
def server():
    with serve(language="ko") as running:
        yield running


@pytest.mark.parametrize("name", ["00_start_here", "05_sgd", "07_soft_margin"])
def test_it_reads_as_korean(name, server, chromium):
    page = new_page(chromium, 1000, 20_000)  # so that every cell is on the screen
    server.open(page, f"{name}.ipynb")
    prose = page.locator(".jp-MarkdownCell .jp-RenderedMarkdown")
    expect(prose.last).to_contain_text("다음:")
    expect(prose.first).to_have_css("word-break", "keep-all")
    command(page, "notebook:run-all-cells")
    assert english_in(find_lab(page).inner_text()) == []
    text = "\n".join(prose.evaluate_all(PROSE))
    assert "*" not in text and "$" not in text and set(english_in(text)) <= NAMES
    expect(page.locator("mjx-merror, .jp-RenderedMarkdown :is(del, s)")).to_have_count(0)
    page.close()


def test_a_choice_can_be_typed_through_an_input_method(server, chromium):
    page = new_page(chromium)
    server.open(page, server.write("from helpers.exercises import answer", ""))
    page.locator(".cm-content").last.click()
    page.keyboard.insert_text('answer("noisy_path_rests", "')
    keyboard = page.context.new_cdp_session(page)
    for steps in ("ㅇ아", "ㄴ니", "ㅇ요"):
        for text in steps:
            keyboard.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1}
            )
        keyboard.send("Input.insertText", {"text": steps[-1]})
    page.keyboard.insert_text('")')
    command(page, "notebook:run-all-cells")
    expect(page.locator("[data-verdict], .jp-OutputArea-output").last).to_contain_text("✓")
    page.close()
