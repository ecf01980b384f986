"""The wheel, built through the sdist, in an environment and a folder away from the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from helpers import course
from tests.support import browser
from tests.support.browser import expect

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(["uv", "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    subprocess.run(
        ["uv", "venv", "--quiet", "--python", sys.executable, folder / "env"], check=True
    )
    [wheel] = folder.glob("*.whl")
    install = ["uv", "pip", "install", "--quiet", "--python", folder / "env", f"{wheel}[site]"]
    subprocess.run(install, check=True, cwd=folder)
    return folder / "env" / Path(sys.executable).relative_to(sys.prefix)


def test_it_runs_a_lesson(python, chromium):
    with browser.serve(python=python) as server, browser.new_page(chromium) as page:
        assert (server.folder / "docs/teaching.md").is_file()
        server.open(page, "00_start_here.ipynb")
        browser.command(page, "notebook:run-all-cells")
        browser.find_lab(page)
        page.wait_for_function(f"() => {browser.KERNEL_IS_IDLE}")
        browser.command(page, "docmanager:save")
        saved = (server.folder / "00_start_here.ipynb").read_text(encoding="utf-8")
        assert '"output_type": "error"' not in saved

        server.run(page, "import helpers; print('from', helpers.__file__)")
        expect(page.get_by_text(f"from {python.parents[1]}")).to_be_visible()


def test_it_has_the_korean_edition(python, tmp_path):
    subprocess.run([python.with_name("margins"), "copy", tmp_path, "--language", "ko"], check=True)
    assert "용어집" in (tmp_path / "docs/glossary.md").read_text(encoding="utf-8")
    assert "경사 하강법과 SGD" in (tmp_path / "05_sgd.ipynb").read_text(encoding="utf-8")
    slide = (
        "from helpers.labs import sgd_lab; lab = sgd_lab(); lab.save('a.pdf'); print(ascii(lab))"
    )
    said = subprocess.run([python, "-c", slide], cwd=tmp_path, capture_output=True, check=True)
    assert ascii("수렴")[1:-1].encode() in said.stdout
    assert b"MarginsHangul" in (tmp_path / "a.pdf").read_bytes()


def test_it_presents_the_deck(python, chromium):
    with browser.serve(True, python) as server, browser.new_page(chromium) as page:
        page.goto(f"{server.url}/?token={server.token}")
        page.locator(".margins-lab").first.wait_for(state="attached")
        for slide in ("#1", "#1.1"):
            page.keyboard.press("PageDown")
            page.wait_for_function("slide => location.hash === slide", arg=slide)
        page.locator(".margins-picture > svg:visible").first.wait_for()


def test_it_builds_the_site(python, tmp_path):
    subprocess.run([python.with_name("margins"), "site", "site"], check=True, cwd=tmp_path)
    for lesson in course.lessons_folder().glob(course.LESSON):
        assert (tmp_path / "site" / f"{lesson.stem}.html").is_file()
