"""What the build writes, and what it refuses."""

import re
import subprocess
import sys
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest
from bs4 import BeautifulSoup

from helpers import course
from helpers.site import SiteError
from helpers.site.build import build
from helpers.site.extension import clauses
from helpers.site.server import Server
from tests.support.browser import MARGINS


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_every_lesson_and_page_of_the_docs_is_there(site):
    wanted = [f"{path.stem}.html" for path in course.lessons_folder().glob("[0-9]*.ipynb")]
    wanted += [f"docs/{path.stem}.html" for path in course.docs_folder().glob("*.md")]
    wanted += ["project.html"]
    contents = {link["href"] for link in parsed(site / "index.html").select(".sidebar-tree a")}
    assert contents == {*wanted, "review.html"} > {"05_sgd.html", "docs/glossary.html"}


def test_every_link_leads_somewhere_from_any_sub_path(site):
    broken = []
    for page in site.rglob("*.html"):
        for tag in parsed(page).select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag.get("src") or "")
            if link.scheme in ("http", "https") and tag.name == "a":
                continue
            target = (page.parent / unquote(link.path)).resolve() if link.path else page
            exists = not link.netloc and target.is_relative_to(site.resolve()) and target.is_file()
            if not exists or (link.fragment and not parsed(target).find(id=unquote(link.fragment))):
                broken.append((page.name, link.geturl()))
    assert broken == []


def test_lessons_have_their_maths_typeset_and_their_pictures_described(site):
    for page in site.glob("[0-9]*.html"):
        article = parsed(page).article
        prose = (t for t in article.find_all(string=True) if not t.find_parent(["pre", "code"]))
        assert [t for t in prose if "$" in t and t.parent.name != "script"] == [], page.name
        assert "\\(" not in parsed(page).select_one(".toc-tree").get_text(), page.name
        assert article.select(".stored img"), page.name
        assert all(len(image["alt"].split()) > 3 for image in article.select("img")), page.name
    assert parsed(site / "05_sgd.html").select(".equation math")


def test_what_only_a_notebook_needs_is_left_out(site):
    text = parsed(site / "00_start_here.html").article.get_text()
    assert "Drag a point." in text
    for page in site.glob("[0-9]*.html"):
        prose = " ".join(paragraph.get_text() for paragraph in parsed(page).select("article p"))
        assert not re.search(
            r"Shift \+ Enter|new cell|[Ii]n the notebook|JupyterLab's|uv run|with its quotes", prose
        ), page.name


@pytest.mark.parametrize(
    ("tex", "parts"),
    [
        (r"a = b, \qquad \text{so} \quad c", ["a = b, ", r" \text{so} ", " c"]),
        (r"\boxed{a \quad b}", None),
        (r"\left( a \quad b \right)", None),
        (r"\begin{aligned} a \quad b \end{aligned}", None),
    ],
)
def test_an_equation_parts_only_where_each_part_can_stand_alone(tex, parts):
    assert clauses(tex) == (parts or [tex])


def test_the_licences_are_those_of_what_is_handed_out(site):
    text = (site / "_static/app/licences.txt").read_text(encoding="utf-8")
    names = set(re.findall(r"(?m)^==== (.+)", text))
    assert names >= {"CPython", "Pyodide", "Emscripten", "Sphinx", "Furo", "numpy", "katex"}
    assert not names & {"esbuild", "axe-core"}


def test_the_site_offers_its_own_package(site):
    for page in (site / "index.html", site / "docs/install.html"):
        wheel = zipfile.ZipFile(page.parent / parsed(page).select_one("a[href$='.whl']")["href"])
        assert wheel.read("helpers/losses.py") == (course.PACKAGE / "losses.py").read_bytes()


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    for folder, words in [(tmp_path, "holds other files"), (tmp_path / "index.html", "is a file")]:
        with pytest.raises(SiteError, match=words):
            build(folder)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_missing_and_broken_lessons_are_named(tmp_path):
    with pytest.raises(SiteError, match="no folder"):
        build(tmp_path / "site", tmp_path / "typo")
    with pytest.raises(SiteError, match="has no lessons"):
        build(tmp_path / "site", tmp_path)
    (tmp_path / "01_cut.ipynb").write_text('{"cells": [')
    with pytest.raises(SiteError, match="01_cut.ipynb cannot be read"):
        build(tmp_path / "site", tmp_path)
    assert not (tmp_path / "site").exists()


def test_without_npm_the_command_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    command = [sys.executable, "-c", MARGINS, "site", tmp_path / "site"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, "needs npm" in done.stderr) == (1, True)
    assert "Traceback" not in done.stderr


def test_the_server_is_for_this_computer_and_names_a_busy_port(server, tmp_path):
    assert server.server_address[0] == "127.0.0.1"
    with pytest.raises(SiteError, match=f"Port {server.server_port} cannot be used"):
        Server(tmp_path, server.server_port)
