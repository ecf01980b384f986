"""A reader at work, on the happy path and off it."""

import csv
import json
import subprocess
import sys
import zipfile
from urllib.parse import urlencode, urlsplit

import nbformat
from playwright.sync_api import expect

from helpers import labs
from helpers.exercises import solution
from tests.support import browser, reader

STEP = """def sgd_step(objective, W, X, y, lam, step_size):
    return W {} step_size * objective(W, X, y, lam)[1]

check("sgd_step", sgd_step)"""
LOOP = """def sgd_loop(objective, W, X, y, lam, step_size, batches):
    for rows in batches:
        W = sgd_step(objective, W, X[rows], y[rows], lam, step_size)
    return np.array(W)

check("sgd_loop", sgd_loop)"""


def read_out(lab):
    return [*map(" ".join, lab.readout.numbers.items()), lab.readout.sentence]


def test_an_exercise_from_first_try_to_the_lecturers_table(page, url, tmp_path):
    page.goto(f"{url}05_sgd.html")
    step, loop = reader.task(page, "sgd_step"), reader.task(page, "sgd_loop")
    assert "not attempted yet" in reader.check(step)
    assert "SyntaxError" in reader.check(step, "def sgd_step(:")
    reader.check(step, "import scipy")
    expect(step.locator(".note")).to_contain_text("needs scipy")
    assert reader.check(step, "print('<b>x</b>')").strip() == "<b>x</b>"
    assert "line 2, in sgd_step" in reader.check(step, STEP.format("@ None +"))
    step.get_by_role("button", name="Hint").click()
    expect(step.locator(".advice:visible")).to_contain_text("Hint 1 of")
    reader.write(step, STEP.format("-"))
    assert "✓ sgd_loop" in reader.check(loop, LOOP)  # with the answer above it, and with np
    assert "✗ sgd_step" in reader.check(step, STEP.format("+"))
    while step.get_by_role("button", name="Next hint").count():
        step.get_by_role("button", name="Next hint").click()
    expect(step.locator(".advice:visible").last).to_contain_text("return W - step_size")
    box = page.locator(".question:has([type=text])").first
    assert "cannot be read as a number" in reader.check(box, "about 3")

    with page.expect_download() as one:
        page.get_by_role("button", name="Notebook with my answers").click()
    notebook = nbformat.read(one.value.path(), as_version=4)
    nbformat.validate(notebook)
    assert LOOP in [cell.source for cell in notebook.cells]
    page.goto(url)
    expect(page.locator('.card a[href="05_sgd.html"] .progress')).to_contain_text("1/")
    with page.expect_download() as everything:
        page.get_by_role("button", name="Download all my notebooks").click()
    everything.value.save_as(work := tmp_path / everything.value.suggested_filename)
    assert zipfile.ZipFile(work).read("my-lessons/05_sgd.ipynb") == one.value.path().read_bytes()
    table = tmp_path / "table.csv"
    margins = [sys.executable, "-c", browser.MARGINS]
    subprocess.run([*margins, "progress", work, "--csv", table], check=True)
    [row] = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    assert (row["all"], row["sgd_loop"], row["sgd_step"][:6]) == ("1", "right", "wrong ")


def test_answers_outlast_a_reload_and_reach_a_second_tab(page, url):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"{url}05_sgd.html")
    reader.write(reader.task(other, "sgd_loop"), LOOP)
    reader.check(reader.task(page, "sgd_step"), STEP.format("-"))
    expect(reader.task(other, "sgd_step").locator(".outputs")).to_contain_text("✓ sgd_step")
    page.reload()
    for tab in (page, other):
        codes = [reader.code(reader.task(tab, name)) for name in ("sgd_step", "sgd_loop")]
        assert codes == [STEP.format("-"), LOOP]
        expect(tab.locator(".current-page .progress")).to_contain_text("1/")
    reader.task(page, "sgd_step").get_by_role("button", name="Undo my changes").click()
    expect(other.locator(".current-page .progress")).to_contain_text("0/")
    assert "    ..." in reader.code(reader.task(other, "sgd_step"))
    reader.task(page, "sgd_step").get_by_role("button", name="Bring back").click()
    assert reader.code(reader.task(page, "sgd_step")) == STEP.format("-")


def test_an_endless_loop_is_stopped_and_nothing_is_lost(page, url):
    page.goto(f"{url}05_sgd.html")
    lab, step = reader.live_lab(page, "sgd_lab"), reader.task(page, "sgd_step")
    reader.press(lab, "I have made my prediction")
    reader.press(lab, "Crawl")
    endless = STEP.format("-").replace("    return", "    while True: pass\n    return")
    reader.check(step, endless)
    expect(step.locator(".note")).to_contain_text("Does a loop never end?")
    assert reader.code(step) == endless
    reader.press(lab, "−1: one step back")
    assert reader.read_out(lab) == read_out(labs.sgd_lab(step_size=0.003, step=199))

    below = reader.add_cell(step)
    assert (
        reader.check(below, "np.sqrt(4).item()").strip() == "2.0"
    )  # the loop above is passed over
    step.locator(".primary").click()
    step.get_by_role("button", name="Stop").click()
    expect(step.locator(".note")).to_have_text("Stopped. Your code is kept.")
    assert "✓" in reader.check(step, STEP.format("-"))


def test_the_readers_own_loss_drives_the_main_lab(page, url):
    page.goto(f"{url}04_gradient_checking.html")
    answer = solution("svm_objective").text.strip("`").removeprefix("python\n")
    reader.write(reader.task(page, "svm_dscores"), "def same(W):\n    return W")
    answer = answer.replace("    return", "    W = same(W)\n    return")
    assert "✓" in reader.check(reader.task(page, "svm_objective"), answer)
    page.locator(".next-page").click()
    reader.check(reader.task(page, "own_svm_objective"))
    lab = page.locator("#own_svm_objective .frame")
    reader.press(lab, "Crawl")
    *numbers, sentence = reader.read_out(lab)
    assert numbers == read_out(labs.sgd_lab(step_size=0.003))[:-1]
    assert "Your gradient passes" in sentence
    assert "loss=svm_objective" in lab.locator(".margins-call").text_content()


def test_a_link_carries_settings_and_points_and_nothing_else(new_reader, url):
    page, friend = new_reader(), new_reader()
    page.goto(f"{url}07_soft_margin.html")
    lab = reader.live_lab(page, "soft_margin_lab")
    before = reader.read_out(lab)
    lab.locator(".margins-stage").focus()
    lab.evaluate(reader.WATCH)
    lab.page.keyboard.press("a")  # adds a point
    page.evaluate("answered.then(() => {})")
    lab.evaluate(reader.WATCH)
    lab.get_by_role("slider").first.press("End")  # C is infinite
    page.evaluate("answered.then(() => {})")
    lab.get_by_role("button", name="Share").click()
    link = lab.get_by_label("A link to this lesson").input_value()
    call = lab.locator(".margins-call").text_content()
    assert "points=" in call and "inf" in call

    friend.goto(link)
    theirs = reader.live_lab(friend, "soft_margin_lab")
    assert theirs.locator(".margins-call").text_content() == call
    assert reader.read_out(theirs) == reader.read_out(lab) != before
    expect(theirs.locator(".frame")).to_be_in_viewport(ratio=0.99)
    for settings, why in [
        ('{"C": 1, "points": [[0, 0', "incomplete"),
        ("[1]", "names with values"),
        (json.dumps({"C": "__import__('os').abort()"}), "C must be"),
        (json.dumps({"C": 1, "<img src=x>": 1}), "no setting '<img src=x>'"),
        ('{"points": [[NaN, 0, 1]]}', "points"),
    ]:
        friend.evaluate(
            "hash => location.hash = hash",
            urlencode({"lab": "soft_margin_lab", "settings": settings}),
        )
        expect(friend.locator(".notices")).to_contain_text(why)
        assert theirs.locator(".margins-call").text_content() == call


def test_refused_storage_is_announced_and_the_page_still_works(page, url):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Refused'); }")
    page.goto(f"{url}05_sgd.html")
    assert "✓" in reader.check(reader.task(page, "sgd_step"), STEP.format("-"))
    expect(page.locator(".notices")).to_contain_text("refuses to store your work")
    with page.expect_download() as download:
        page.get_by_role("button", name="Notebook with my answers").click()
    assert "✓ sgd_step" in download.value.path().read_text(encoding="utf-8")


def test_a_tick_belongs_to_the_code_that_earned_it(page, url):
    page.goto(f"{url}05_sgd.html")
    step, ticks = reader.task(page, "sgd_step"), page.locator(".current-page .progress")
    right = STEP.format("-")
    for text in [
        f"{right}\nprint('more')",
        right.replace("check(", "verdict = check("),
        right.partition("check(")[0],
    ]:
        assert reader.check(step, text).count("✓ sgd_step") == 1
        expect(ticks).to_contain_text("1/")
    reader.write(step, "while True: pass")
    expect(ticks).to_contain_text("0/")
    assert b"sgd_step: correct" not in download(page).read_bytes()
    assert "NameError" in reader.check(step, 'check("sgd_step", sgd_step)')
    assert "try the Hint button" in reader.check(reader.task(page, "noise_for_the_work"), "99")


def test_numbers_may_be_typed_as_people_write_them(page, url):
    page.goto(f"{url}01_losses.html")
    for typed in ("12,9", "１２．９", "25.8 / 2", "12.9%"):
        assert "✓" in reader.check(reader.task(page, "frog_loss"), typed), typed
    page.goto(f"{url}00_start_here.html")
    for typed in ("[5 3]", "5,3", "(5, 3)", "5; 3", "(10/2, 6–3)"):
        assert "✓" in reader.check(reader.task(page, "shape_of_scores"), typed), typed


def download(page):
    with page.expect_download() as one:
        page.get_by_role("button", name="Notebook with my answers").click()
    return one.value.path()


def test_work_moves_to_another_device_and_newer_answers_stay(new_reader, url):
    laptop, phone = new_reader(), new_reader()
    for page in (laptop, phone):
        page.goto(f"{url}05_sgd.html")
    reader.check(reader.task(laptop, "sgd_step"), STEP.format("-"))
    expect(laptop.locator(".notices")).to_contain_text("may delete your work")
    reader.write(reader.task(laptop, "sgd_loop"), "older")
    reader.write(reader.add_cell(reader.task(laptop, "sgd_loop")), "mine = 1")
    reader.write(reader.task(laptop, "noise_for_the_work"), "1,5")
    reader.write(reader.task(phone, "sgd_loop"), "newer")
    saved = download(laptop).read_bytes().replace(b"<b>", b"<img src=x onerror=alert(1)>")
    for name, content in [("05_sgd (1).ipynb", saved), ("notes.ipynb", b"[")]:
        file = {"name": name, "mimeType": "", "buffer": content}
        phone.locator(".bar input").set_input_files(file)
        expect(phone.locator(".notices")).to_contain_text("loaded: 3" if content == saved else name)
    expect(phone.locator(".current-page .progress")).to_contain_text("1/")
    expect(phone.locator(".added .cm-line")).to_have_text("mine = 1")
    expect(phone.locator("#noise_for_the_work input")).to_have_value("1,5")
    assert phone.locator(".outputs img").count() == 0
    assert reader.code(loop := reader.task(phone, "sgd_loop")) == "newer"
    loop.get_by_role("button", name="Bring back").click()
    assert reader.code(loop) == "older"


def test_answers_that_version_0_2_stored_still_open(page, url):
    right = STEP.format("-")
    outputs = [{"output_type": "stream", "name": "stdout", "text": "✓ sgd_step: correct."}]
    entry = {
        "text": right,
        "source": right,
        "checked": right,
        "outputs": outputs,
        "status": "right",
    }
    old = {"sgd_step": entry, "sgd_loop": entry | {"text": "99", "source": "99"}}
    old["own_svm_objective"] = {"text": "mine", "source": "mine"}
    page.goto(url)
    for name, value in old.items():
        key = f"margins:{urlsplit(url).path}05_sgd/{name}"
        page.evaluate("pair => localStorage.setItem(...pair)", [key, json.dumps(value)])
    page.goto(f"{url}05_sgd.html")
    assert [reader.code(reader.task(page, name)) for name in old] == [right, "99", "mine"]
    expect(page.locator("#sgd_step .outputs")).to_contain_text("✓ sgd_step")
    expect(page.locator(".current-page .progress")).to_contain_text("1/")
    nbformat.validate(notebook := nbformat.read(download(page), as_version=4))
    assert {right, "99", "mine"} <= {cell.source for cell in notebook.cells}
