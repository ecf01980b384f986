"""Fresh numbers beside a question, and the review."""

from playwright.sync_api import expect

from helpers.exercises.catalogue import find_question
from tests.support import reader


def posed(page, after=None):
    """The practice form that follows the one with the seed `after`, and its question."""
    form = page.locator(f'.practice form:not([data-seed="{after}"])')
    name, seed = form.get_attribute("data-name"), int(form.get_attribute("data-seed"))
    return form, name, seed, find_question(name, seed)


def typed(question, value):
    return value if question.choices else question.written(value)


def test_practice_has_fresh_numbers_and_earns_no_tick(page, url):
    page.goto(f"{url}07_soft_margin.html")
    reader.task(page, "c_from_lambda").get_by_role("button", name="Another like this").click()
    form, name, seed, question = posed(page)
    assert name == "c_from_lambda"
    expect(page.locator(".prompt .katex").first).to_be_visible()
    value, message = next(iter(question.wrong.values()))
    assert message in reader.check(form, typed(question, value))
    assert "cannot be read" in reader.check(form, "about 3")
    assert "the Hint button" in reader.check(form, "-777")
    assert "✓" in reader.check(form, typed(question, question.right))
    form.get_by_role("button", name="Another like this").click()
    assert posed(page, seed)[1] == name
    expect(page.locator(".current-page .progress")).to_contain_text("0/")


def test_the_review_mixes_the_lessons_begun_with_the_weakest_first(page, url):
    page.goto(f"{url}review.html")
    expect(page.locator(".review")).to_contain_text("nothing to review")
    page.goto(f"{url}00_start_here.html")
    assert "✓" in reader.check(reader.task(page, "shape_of_scores"), "(5, 3)")
    page.goto(f"{url}13_rare_classes_and_thresholds.html")
    assert "✗" in reader.check(reader.task(page, "true_alarms"), "90")
    assert "✓" in reader.check(reader.task(page, "true_alarms"), "15")
    assert "✗" in reader.check(reader.task(page, "auc_by_hand"), "0.1")

    page.goto(f"{url}review.html")
    names, seed = [], None
    for number in range(1, 10):
        form, name, seed, question = posed(page, seed)
        expect(page.locator(".review")).to_contain_text(f"Question {number} of 9")
        assert "✓" in reader.check(form, typed(question, question.right))
        names.append(name)
        form.get_by_role("button", name="Next question").click()
    assert set(names[:2]) == {"true_alarms", "auc_by_hand"}
    assert names[-1] == "shape_of_scores" and len(set(names)) == 9


def test_the_front_page_shows_the_core_and_what_each_lesson_needs(page, url):
    page.goto(url)
    expect(page.locator(".card", has_text="The soft margin")).to_contain_text("core · after 05, 06")
    expect(page.locator(".card", has_text="Kernels")).to_contain_text("08 · after 07")
