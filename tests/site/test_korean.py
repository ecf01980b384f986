"""The Korean edition: its pages, the switch, the work that both share, search and typing."""

import gzip
import io
import json
import lzma
import os
import re
import shutil
import zipfile

import matplotlib
import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image
from playwright.sync_api import expect

from helpers import course, labs, locale
from helpers.exercises.catalogue import find_question
from helpers.site import SiteError
from helpers.site.build import build
from helpers.site.editions import read_editions
from helpers.site.lessons import read
from tests.site.test_lessons import OVERHEAR, right_answer, texts
from tests.support import browser, reader
from tests.support.korean import english_in

PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
KOREAN = course.lessons_folder() / "ko"
HANGUL = re.compile("[가-힣]")
# What an acronym stands for, another name for a term, and the columns of the penguins' table.
MEANT = r"(?<=[A-Z])\([a-z ]+|영어로는 [a-z ]+|bill_length_mm, [^가-힣]+"
SCROLL_BACK = """() => new Promise(done => {
  scrollBy({top: -2, behavior: 'instant'});
  requestAnimationFrame(() => requestAnimationFrame(done));
})"""
# Each letter of Hangul that begins a line, though no space comes before it.
BROKEN_WORDS = """() => [...document.querySelectorAll('article p')].flatMap(paragraph => {
  const [walker, found] = [document.createTreeWalker(paragraph, NodeFilter.SHOW_TEXT), []];
  let [before, range] = [null, new Range()];
  for (let node; node = walker.nextNode();) {
    if (node.parentElement.closest('math, .vlist-t')) continue;
    [...node.data.matchAll(/[^\\u2060\\u200b]/g)].forEach(({0: letter, index}) => {
      range.setStart(node, index); range.setEnd(node, index + 1);
      const box = range.getBoundingClientRect();
      if (before && /[가-힣]/.test(letter) && box.left < before.left && box.top > before.top + 9)
        found.push(before.letter + '|' + node.data.slice(index, index + 9));
      before = /[\\s·]/.test(letter) ? null : {letter, left: box.left, top: box.top};
    });
  }
  return found;
})"""


def said(text):
    with locale.speaking("ko"):
        return locale.for_script("web").get(text) or locale.for_script("view")[text]


def switch(page):
    """Go to the other language, as a reader does: a phone shows the link at a scroll back."""
    link = page.locator(".languages a")
    if page.viewport_size == PHONE["viewport"]:
        for _ in range(2):
            page.evaluate(SCROLL_BACK)
    expect(link).to_be_in_viewport(ratio=1)
    other = link.get_attribute("lang")
    link.click()
    page.locator(f"html.alive[lang={other}]").wait_for()


def without_python(page):
    page.context.route("**/worker-*.js", lambda route: route.abort())
    return page


def a_choice():
    """A lesson, and its question whose right choice has Korean words."""
    for path in sorted(KOREAN.glob(course.LESSON)):
        for cell in read(path).tasks():
            with locale.speaking("ko"):
                question = find_question(cell.name)
            if question and question.choices and HANGUL.search(question.labels[question.right]):
                return path.stem, cell, question.right, question.labels[question.right]
    raise AssertionError


def a_translated_cell(kind):
    for path in sorted(KOREAN.glob(course.LESSON)):
        english = read(course.lessons_folder() / path.name)
        for ours, theirs in zip(read(path).code(), english.code(), strict=True):
            if ours.kind == kind and ours.source != theirs.source:
                return path.stem, ours, theirs
    raise AssertionError


def cell_of(page, cell):
    (found := page.locator(f'[data-cell="{cell.id}"][data-ready]')).scroll_into_view_if_needed()
    return found


def korean_pages(site):
    pages = {p: BeautifulSoup(p.read_bytes(), "html.parser") for p in site.glob("ko/**/*.html")}
    assert {"05_sgd", "index", "review", "classroom", "sgd_lab", "search", "glossary"} <= {
        path.stem for path in pages
    }
    return pages.items()


def test_each_page_names_its_language_and_leads_to_its_twin(site):
    for path, page in korean_pages(site):
        twin = site / path.relative_to(site / "ko")
        twin = twin if path.stem != "more" else site / "index.html"
        assert page.html["lang"] == "ko"
        assert (path.parent / page.select_one(".languages a")["href"]).resolve() == twin.resolve()
        assert '<html class="no-js" lang="en"' in twin.read_text("utf-8")
        assert 'hreflang="ko">한국어' in twin.read_text("utf-8")


def test_no_korean_page_has_english_prose_or_stray_asterisks(site):
    found = {}
    for path, page in korean_pages(site):
        if english := page.select_one("article > [lang=en]"):
            assert "영어로만" in page.select_one("article > .notice").text
            for part in (english, page.title, page.select_one(".toc-tree") or english):
                part.extract()
        if path.stem == "more":
            page.article.ul.extract()
        for table in page.select("table:has(th:-soup-contains('한국어'))"):
            for term in table.select("td:first-child"):
                term.extract()
        for part in page.select("script, style, pre, code, .katex, a.external, li em"):
            part.replace_with(" · ")
        names = ("alt", "aria-label", "title", "placeholder")
        labels = [tag[name] for tag in page.find_all() for name in names if tag.get(name)]
        text = " · ".join([page.get_text(), *labels]).replace("\u2060", "")
        prose = [it for it in english_in(re.sub(MEANT, " · ", text)) if not it.istitle()]  # a name
        found[path.name] = prose + re.findall(r".{0,20}(?:\*\*|\$).{0,20}", text)
    assert [(name, faults) for name, faults in found.items() if faults] == []


def test_on_a_phone_lines_break_between_words_and_nothing_slants(new_reader, url):
    page = without_python(new_reader(**PHONE))
    for name in ("00_start_here", "05_sgd", "07_soft_margin"):
        page.goto(f"{url}ko/{name}.html")
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        page.locator(".cm-editor").first.wait_for(state="attached")
        for width in (390, 360, 330):
            page.set_viewport_size({"width": width, "height": 720})
            assert page.evaluate(BROKEN_WORDS) == [], (name, width)
        slanted = """[...document.querySelectorAll('article *')].filter(it => !it.children.length &&
            /[가-힣]/.test(it.textContent) && getComputedStyle(it).fontStyle != 'normal').length"""
        assert page.evaluate(slanted) == 0


@pytest.mark.parametrize("name", ["00_start_here", "05_sgd", "07_soft_margin", "10_your_own_data"])
def test_a_korean_lesson_gives_its_stored_output_and_speaks_korean(name, page, url):
    lesson = read(KOREAN / f"{name}.ipynb")
    page.add_init_script(OVERHEAR)
    page.goto(f"{url}ko/{name}.html")
    page.locator(".bar").get_by_role("button", name=said("Run all cells")).click()
    page.locator('[aria-busy="true"]').first.wait_for(state="detached")
    replies = page.evaluate("replies")
    plain = [c for c in lesson.cells if c.kind == "code" and "skipped" not in replies[c.id]]
    got = {cell.id: texts(replies[cell.id]["outputs"]) for cell in plain}
    assert got == {cell.id: texts(cell.stored["outputs"]) for cell in plain}
    assert HANGUL.search(str(got))
    for form in page.locator(".task.exercise").all():
        assert HANGUL.search(reader.check(form))
        form.get_by_role("button", name=said("Hint"), exact=True).click()
    parts = page.locator(".frame, .actions, .bar, .note, .outputs p, .advice p, .drop, .notices")
    labels = page.locator("article [aria-label]").evaluate_all("all => all.map(it => it.ariaLabel)")
    page.locator("article :is(code, pre, .katex)").evaluate_all("a => a.forEach(e => e.remove())")
    assert english_in(" · ".join([*parts.all_inner_texts(), *labels])) == []


def names_in(archive):
    content = lzma.decompress(gzip.decompress(archive.read_bytes()))
    return zipfile.ZipFile(io.BytesIO(content)).namelist()


def test_english_readers_fetch_no_korean_and_both_share_one_python(page, url, site, server):
    lesson, cell, choice, _ = a_choice()
    asked = []
    page.context.on("request", lambda request: asked.append(request.url.partition("?")[0]))
    page.goto(f"{url}{lesson}.html")
    assert "correct" in reader.check(reader.task(page, cell.name), choice)
    english = {*asked}
    assert [it for it in english if re.search(r"/ko\b|korean|hangul", it)] == []
    scripts = [site / it.removeprefix(url) for it in english if it.endswith((".js", ".css"))]
    assert not any(re.search("[가-힣]{5} ", path.read_text("utf-8")) for path in scripts)
    switch(page)
    expect(reader.task(page, cell.name).locator("[data-verdict]")).to_be_attached()
    more = [it.rpartition("/")[2] for it in {*asked} - english if it.endswith(".bin")]
    assert [it for it in more if not it.startswith(("ko-zip", "later-", "fashion"))] == []
    assert list(site.glob("ko/**/*.bin")) == list(site.glob("ko/**/*.whl")) == []
    names = {
        path.name[:2]: names_in(path)
        for path in [*site.rglob("course-*.bin"), *site.rglob("ko-*.bin")]
    }
    assert [name for name in names["co"] if re.search(r"\.(po|mo|otf)$|locale/ko", name)] == []
    assert names["ko"] == ["helpers/locale/ko/messages.mo", "helpers/locale/ko/view.json"]
    wheel = zipfile.ZipFile(next(site.glob("*.whl"))).namelist()
    assert {"helpers/locale/ko/messages.mo", "helpers/notebooks/ko/05_sgd.ipynb"} <= {*wheel}
    assert f"helpers/notebooks/ko/{locale.MARKER}" in wheel


@pytest.mark.parametrize("options", [{}, PHONE], ids=["laptop", "phone"])
def test_the_switch_keeps_the_paragraph_in_view(options, new_reader, url):
    page = without_python(new_reader(**options))
    page.goto(f"{url}05_sgd.html#where-this-comes-from")
    page.locator(".cm-editor").first.wait_for(state="attached")
    page.locator("details:not(.setup) > summary").first.click()
    paragraphs = page.locator("article section > p")
    for k in (25, 9):
        paragraphs.nth(k).evaluate("it => it.scrollIntoView({behavior: 'instant'})")
        switch(page)
        page.locator(".cm-editor").first.wait_for(state="attached")
        page.wait_for_timeout(500)
        assert abs(paragraphs.nth(k).bounding_box()["y"]) < 60
        assert (page.locator("details[open]").count(), "#" in page.url) == (1, False)


def test_on_a_phone_the_switch_leaves_with_the_header(new_reader, url):
    page = without_python(new_reader(**PHONE))
    page.goto(f"{url}docs/glossary.html")
    expect(link := page.locator(".languages a")).to_be_in_viewport(ratio=1)
    page.evaluate("scrollTo({top: 900, behavior: 'instant'})")
    expect(link).not_to_be_in_viewport()


def test_the_switch_keeps_the_slide_and_a_labs_settings(page, url):
    page.goto(f"{url}classroom.html#2.1")
    switch(page)
    assert page.url == f"{url}ko/classroom.html#2.1"
    expect(page.locator("[cell-index]:not([inert]) h2")).to_contain_text(HANGUL)

    page.goto(f'{url}ko/embed/sgd_lab.html#settings={{"step_size":0.003}}')
    for language in ("ko", "en"):
        with locale.speaking(language):
            numbers = labs.sgd_lab(step_size=0.003).readout.numbers
        lab = reader.live_lab(page, "sgd_lab")
        assert reader.read_out(lab)[:-1] == [*map(" ".join, numbers.items())]
        switch(page)
    reader.press(reader.live_lab(page, "sgd_lab"), said("−1: one step back"))
    switch(page)
    numbers = labs.sgd_lab(step_size=0.003, step=199).readout.numbers
    expect(page.locator(".margins-numbers > span")).to_have_text([*map(" ".join, numbers.items())])


def test_a_choice_is_stored_in_english_and_its_verdict_is_shown_afresh(page, url):
    lesson, cell, choice, korean = a_choice()
    page.goto(f"{url}ko/{lesson}.html")
    verdict = reader.check(form := reader.task(page, cell.name), korean)
    assert verdict.startswith("✓") and HANGUL.search(verdict)
    stored = page.evaluate(f"localStorage['margins:/some%20one/course/{lesson}/{cell.name}']")
    assert json.loads(stored)["text"] == repr(choice)
    switch(without_python(page))
    expect(form.get_by_role("radio", name=choice, exact=True)).to_be_checked()
    expect(form.locator(".outputs")).to_have_text("✓ Your answer was right.")
    expect(page.locator(".current-page .progress")).to_contain_text("1/")
    page.context.unroute_all()
    page.reload()
    form.scroll_into_view_if_needed()
    expect(form.locator(".outputs")).to_contain_text(f"✓ {cell.name}: correct.")


def test_an_edit_is_kept_and_an_unedited_cell_has_its_own_language(page, url):
    lesson, ours, theirs = a_translated_cell("exercise")
    page.goto(f"{url}{lesson}.html")
    reader.check(form := cell_of(page, ours))  # which stores the code, though it is unchanged
    switch(page)
    assert reader.code(cell_of(page, ours)) == ours.source
    expect(form.locator("[data-verdict]")).to_contain_text(HANGUL)
    switch(page)
    assert reader.code(cell_of(page, ours)) == theirs.source
    switch(page)
    assert reader.check(cell_of(page, ours), right_answer(ours)).startswith("✓")
    switch(page)
    assert reader.code(cell_of(page, ours)) == right_answer(ours)
    expect(form.locator(".outputs")).to_contain_text(f"✓ {ours.name}: correct.")
    assert page.locator('[data-stale="true"]').count() == 0


@pytest.mark.parametrize(("source", "target"), [("ko/", ""), ("", "ko/"), ("ko/", "ko/")])
def test_work_is_downloaded_in_the_pages_language_and_loads_in_either(
    source, target, new_reader, url, tmp_path
):
    lesson, cell, choice, korean = a_choice()
    page = without_python(new_reader())
    page.goto(url + source)
    with page.expect_download() as download:
        page.locator(".bar button").first.click()
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    assert locale.language_of(folder := tmp_path / "my-lessons") == (source[:2] or "en")
    notebook = nbformat.read(path := folder / f"{lesson}.ipynb", 4)
    nbformat.validate(notebook)
    assert notebook.cells[0] == nbformat.read(KOREAN.parent / source / path.name, 4).cells[0]
    [box] = [it for it in notebook.cells if it.id == cell.id]
    box.source = box.source.replace("...", f'"{korean if source else choice}"')
    nbformat.write(notebook, path)

    page.goto(f"{url}{target}{lesson}.html")
    page.locator(".bar input").set_input_files(sorted(folder.glob("*.ipynb")))
    shown = reader.task(page, cell.name).get_by_role(
        "radio", name=korean if target else choice, exact=True
    )
    expect(shown).to_be_checked()
    page.locator(".notices [role=alert]").wait_for()
    assert page.evaluate("Object.keys(localStorage)") == [
        f"margins:/some%20one/course/{lesson}/{cell.name}"
    ]


def test_search_finds_a_word_whatever_its_particle(page, url, site):
    def found(query):
        page.goto(f"{url}ko/search.html?q={query}")
        expect(page.locator(".search-summary")).to_contain_text(HANGUL)
        links = page.locator("#search-results a").evaluate_all("a => a.map(it => it.pathname)")
        return {link.rpartition("/")[2] for link in links if re.search(r"/\d\d\w+\.html", link)}

    def having(*words):
        prose = {
            f"{path.stem}.html": " ".join(c.source for c in read(path).cells if c.kind == "text")
            for path in KOREAN.glob(course.LESSON)
        }
        return {name for name, text in prose.items() if all(word in text for word in words)}

    assert (
        found("학습률") == found("학습률을") == found("학습률에서는") >= having("학습률") != set()
    )
    assert found("SGD는") == found("SGD") >= {"05_sgd.html"}
    assert found("미니배치 손실") == found("미니배치") & found("손실") != found("손실")
    assert found("없는낱말") == set()
    found("학습률을")
    page.locator('#search-results a[href="05_sgd.html"]').click()
    expect(mark := page.locator("article .highlighted:visible").first).to_be_in_viewport()
    expect(mark).to_have_text("학습률")


def test_an_input_method_works_in_every_box(page, url):
    without_python(page).goto(f"{url}ko/05_sgd.html")
    keyboard = page.context.new_cdp_session(page)
    page.evaluate("""() => {
        window.heard = [];
        for (const kind of ['compositionstart', 'submit'])
            addEventListener(kind, () => heard.push(kind), true);
    }""")
    editor = reader.task(page, "sgd_loop").get_by_role("textbox")
    boxes = [editor, page.locator(".question [type=text]").first, page.locator("[name=q]")]
    for box in boxes:
        box.click()
        page.keyboard.press("Control+End")
        for syllable in ("ㅎ하학", "ㅅ스습"):
            for text in syllable:
                composition = {"text": text, "selectionStart": 1, "selectionEnd": 1}
                keyboard.send("Input.imeSetComposition", composition)
                page.evaluate("dispatchEvent(new Event('storage'))")  # which redraws every cell
            if text == "습":
                page.keyboard.press("Enter")
            keyboard.send("Input.insertText", {"text": text})
        typed = box.evaluate("it => it.value ?? it.innerText")
        assert "".join(re.findall("[ㄱ-ㅣ가-힣]", typed.rpartition(")")[2])) == "학습"
    assert page.evaluate("heard") == ["compositionstart"] * 6
    page.reload()
    assert "학습" in editor.inner_text().replace("\n", "") and boxes[1].input_value() == "학습"


def test_hangul_shows_on_a_device_with_no_korean_font(chromium, url, site, tmp_path):
    fonts = f"<dir>{matplotlib.get_data_path()}/fonts/ttf</dir><cachedir>{tmp_path}</cachedir>"
    (settings := tmp_path / "fonts.conf").write_text(f"<fontconfig>{fonts}</fontconfig>")
    bare = os.environ | {"FONTCONFIG_FILE": str(settings)}
    with chromium.browser_type.launch(executable_path=browser.CHROMIUM, env=bare) as device:
        page, late = without_python(device.new_page()), []
        with page.expect_request("**/hangul-*"):
            page.route("**/hangul-*", lambda route: late.append(route), times=1)
            page.goto(f"{url}ko/05_sgd.html", wait_until="commit")
        page.locator("footer").wait_for()
        late[0].continue_()
        (lab := page.locator("#sgd_lab")).locator(".margins-picture > svg").wait_for()
        tools = page.context.new_cdp_session(page)
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        tools.send("CSS.enable")
        for part in ("article h1", ".bar button", ".margins-sentence", ".sidebar-brand-text"):
            node = tools.send("DOM.querySelector", {"nodeId": root, "selector": part})
            used = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
            assert any(font["isCustomFont"] for font in used), part

        def titles():
            with page.expect_download() as download:
                lab.get_by_role("button", name=said("Save figure")).click()
            return Image.open(download.value.path()).convert("L").crop((0, 60, 2400, 120))

        drawn = titles()
        page.route("**/hangul-*", lambda route: route.fulfill(body=""))
        assert drawn.getextrema()[0] < 100
        assert drawn != titles()  # which are empty boxes now
    assert next(site.rglob("hangul-*")).stat().st_size < 150_000
    assert "==== Margins Hangul" in (site / "_static/app/licences.txt").read_text("utf-8")


def test_a_lecturers_folder_and_not_the_commands_decides_the_language(page, server, tmp_path):
    cells = [new_markdown_cell("# 01 · 새"), new_code_cell("from helpers.labs import *\nsgd_lab()")]
    nbformat.write(new_notebook(cells=cells), tmp_path / "01_birds.ipynb")

    def editions():
        return [(it.language, it.folder) for it in read_editions(tmp_path)]

    with locale.speaking("ko"):
        assert editions() == [("en", "")]
        with pytest.raises(SiteError, match="폴더가 없습니다"):
            build(tmp_path / "site", tmp_path / "typo")
    (tmp_path / "ko").mkdir()
    shutil.copy(tmp_path / "01_birds.ipynb", tmp_path / "ko")
    assert editions() == [("en", ""), ("ko", "ko/")]
    (tmp_path / locale.MARKER).write_text("ko")
    build(server.root / "korean", tmp_path)
    page.goto(f"{server.url}korean/01_birds.html")
    reader.press(lab := reader.live_lab(page, "sgd_lab"), said("−1: one step back"))
    assert HANGUL.search(reader.read_out(lab)[-1])
    assert (page.locator("html[lang=ko]").count(), page.locator(".languages").count()) == (1, 0)
