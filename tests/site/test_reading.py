"""The site as a book: with and without JavaScript, on a phone, on paper and to a screen reader."""

import pytest
from playwright.sync_api import expect

from helpers.site.packages import fetched
from tests.support import reader

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def test_without_javascript_text_maths_and_stills_remain(new_reader, url):
    page = new_reader(java_script_enabled=False)
    page.goto(f"{url}05_sgd.html")
    for part in (".equation .katex-html", "#sgd_lab img", "#sgd_step pre", ".next-page"):
        expect(page.locator(part).first).to_be_visible()
    assert "JavaScript is off" in page.locator("article").inner_text()
    assert page.locator("article button").count() == 0


def test_search_finds_a_lesson(page, url):
    page.goto(url)
    page.get_by_placeholder("Search").fill("minibatch")
    page.keyboard.press("Enter")
    expect(page.locator('#search-results a[href^="05_sgd.html"]').first).to_be_visible()


def test_search_quotes_a_formula_once(page, url):
    page.goto(f"{url}search.html?q=slack")
    excerpt = page.locator('li:has(a[href^="07_soft_margin.html"]) .context').first
    expect(excerpt).to_contain_text("charge C for each unit")


def test_a_result_opens_at_its_words_and_leaves_the_labs_alone(page, url):
    page.goto(f"{url}search.html?q=standardised")
    page.locator('#search-results a[href^="05_sgd.html"]').first.click()
    page.locator(".figure svg").first.wait_for()
    expect(page.locator("article p .highlighted:visible").first).to_be_in_viewport()
    assert page.locator(".cell .highlighted").count() == 0


def test_tab_passes_through_the_page_and_changes_nothing(new_reader, url):
    page = new_reader(viewport={"width": 900, "height": 800})
    page.route("**/worker-*.js", lambda route: route.abort())
    page.goto(f"{url}00_start_here.html")
    editor = reader.task(page, "penalties")
    while not page.locator("footer :focus").count():
        page.keyboard.press("Tab")
        assert page.locator(".sidebar-drawer :focus, .toc-drawer :focus").count() == 0
    assert page.evaluate("localStorage.length") == 0
    editor.locator(".cm-line").first.click()
    page.keyboard.press("Tab")
    assert reader.code(editor).startswith("    from")


def test_a_labs_picture_stays_on_a_phones_screen_and_fills_a_laptops(new_reader, url):
    phone, laptop = new_reader(**PHONE), new_reader()
    for page in (phone, laptop):
        page.route("**/worker-*.js", lambda route: route.abort())
        page.goto(f"{url}05_sgd.html")
    for control in phone.locator("#sgd_lab .margins-controls :is(input, select)").all():
        control.evaluate("it => it.scrollIntoView({block: 'end', behavior: 'instant'})")
        for part in (".margins-picture", ".margins-numbers"):
            expect(phone.locator(f"#sgd_lab {part}")).to_be_in_viewport(ratio=0.99)
    assert laptop.locator("#sgd_lab .margins-picture").bounding_box()["width"] > 1000


def test_no_page_is_wider_than_a_phone(new_reader, url, site):
    page, widths = new_reader(**PHONE), {}
    page.route("**/worker-*.js", lambda route: route.abort())  # the stored scenes will do
    for path in sorted({*site.rglob("*.html")} - {*site.glob("embed/*"), site / "classroom.html"}):
        page.goto(url + path.relative_to(site).as_posix())
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        widths[path.name] = page.evaluate("document.documentElement.scrollWidth")
    assert widths == dict.fromkeys(widths, 360)


def test_a_handout_has_answers_only_if_asked(page, url):
    page.add_init_script("window.print = () => {}")  # as if its dialogue stayed open
    page.goto(f"{url}05_sgd.html")
    answers = [page.locator("#sgd_step [data-shows=solution]"), page.locator("details p").first]
    reader.task(page, "sgd_step").get_by_role("button", name="Solution").click()
    reader.write(reader.task(page, "sgd_loop"), "what the lecturer typed")
    for button, shown in [("Print", False), ("Print with answers", True)]:
        page.get_by_role("button", name=button, exact=True).click()
        page.emulate_media(media="print")
        assert [answer.is_visible() for answer in answers] == [shown, shown]
        expect(page.locator("#sgd_lab .margins-picture > svg")).to_be_visible()
        assert "lecturer typed" not in page.locator("article").inner_text()
        assert page.locator("button:visible, .skip-to-content:visible").count() == 0
        page.emulate_media(media="screen")
        page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("details[open]").count() == 0


@pytest.mark.parametrize(("scheme", "options"), [("light", {}), ("dark", PHONE)])
def test_axe_finds_no_fault_in_a_lesson(new_reader, url, scheme, options):
    page = new_reader(color_scheme=scheme, **options)
    page.goto(f"{url}05_sgd.html")
    reader.press(reader.live_lab(page, "sgd_lab"), "I have made my prediction")
    form = reader.task(page, "sgd_step")
    reader.check(form)
    for name in ("Hint", "Solution"):
        form.get_by_role("button", name=name).click()
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    page.add_script_tag(path=fetched() / "node_modules/axe-core/axe.min.js")
    found = page.evaluate("axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']})")
    assert found["passes"]
    faults = {
        rule["id"]: [(node["html"][:120], node["failureSummary"]) for node in rule["nodes"][:4]]
        for rule in found["violations"]
    }
    assert faults == {}
