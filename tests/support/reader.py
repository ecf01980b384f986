"""Do on the site what a reader does, for its tests and its benchmark."""

from playwright.sync_api import Locator, Page

# A lab sets this attribute at each answer, even at one that changes nothing.
WATCH = """lab => { window.answered = new Promise((resolve, reject) => {
    new MutationObserver(resolve).observe(lab, {subtree: true, attributeFilter: ['data-veiled']});
    setTimeout(reject, 120000, 'The lab did not answer.'); }); answered.catch(() => {}); }"""


def live_lab(page: Page, name: str) -> Locator:
    page.locator(f'.lab[id="{name}"]').scroll_into_view_if_needed()  # where it opens
    lab = page.locator(f'.lab[id="{name}"][data-live="true"]')
    lab.locator(".margins-picture > svg").wait_for()
    return lab


def press(lab: Locator, words: str) -> None:
    """Press one of a lab's buttons, and wait for Python's answer."""
    lab.evaluate(WATCH)
    lab.get_by_role("button", name=words, exact=True).click()
    lab.page.evaluate("answered.then(() => {})")


def read_out(lab: Locator) -> list[str]:
    """The numbers, and then the sentence."""
    return lab.locator(".margins-numbers > span, .margins-sentence").all_text_contents()


def task(page: Page, name: str) -> Locator:
    form = page.locator(f'.task[id="{name}"][data-ready]')
    form.wait_for()
    return form


def cell(page: Page, words: str) -> Locator:
    """The first cell whose code, as the lesson has it, holds these words."""
    found = page.locator(".cell[data-ready]", has=page.locator(".highlight", has_text=words)).first
    found.wait_for()
    return found


def code(cell: Locator) -> str:
    return "\n".join(cell.locator(".cm-line").all_text_contents())


def add_cell(above: Locator) -> Locator:
    above.get_by_role("button", name="Add a cell").click()
    name = above.page.locator(".added:focus-within").get_attribute("data-cell")
    return above.page.locator(f'[data-cell="{name}"]')


def run_all(page: Page) -> None:
    page.locator(".bar").get_by_role("button", name="Run all cells").click()
    page.locator('[aria-busy="true"]').first.wait_for(state="detached", timeout=600_000)


def write(form: Locator, text: str) -> None:
    """Replace the code, fill the box, or pick the choice."""
    if form.get_by_role("radio").count():
        form.get_by_role("radio", name=text, exact=True).check()
    else:
        form.get_by_role("textbox").first.fill(text)


def check(form: Locator, text: str | None = None) -> str:
    """Press the main button, and return what the page says."""
    if text is not None:
        write(form, text)
    form.locator(".primary").click()
    form.and_(form.page.locator('[aria-busy="false"]')).wait_for()
    return form.locator(".outputs").inner_text()
