"""The docs in the reader's folder."""

import re

import pytest

from helpers import course
from helpers.course import notebooks
from helpers.workspace import Report, refresh
from helpers.workspace.contents import PAGES, copies


def test_every_link_in_the_readers_folder_leads_to_a_file_in_it(tmp_path):
    refresh(tmp_path)
    texts = {path: path.read_text(encoding="utf-8") for path in tmp_path.glob("docs/*.md")}
    assert {path.stem for path in texts} >= set(PAGES)
    for path in tmp_path.glob("*.ipynb"):
        cells = notebooks.read(path.read_bytes())["cells"]
        texts[path] = "\n".join(c["source"] for c in cells if c["cell_type"] == "markdown")
    links = {
        (path.parent / target).resolve()
        for path, text in texts.items()
        for target in re.findall(r"\]\(([\w./-]+\.\w+)[#)]", text)
    }
    assert {tmp_path / "docs/glossary.md", tmp_path / "docs/penguins-CREDIT.txt"} <= links
    assert links <= set(tmp_path.rglob("*"))


@pytest.fixture
def glossary(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "lessons_folder", lambda: tmp_path / "notebooks")
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/glossary.md").write_text("first")
    return tmp_path / "docs/glossary.md"


def test_a_page_follows_the_course_until_the_reader_edits_it(glossary, tmp_path):
    folder, name = tmp_path / "mine", "docs/glossary.md"
    refresh(folder)
    glossary.write_text("second")
    assert refresh(folder) == Report(updated=[name])
    (folder / name).write_text("my words")
    assert refresh(folder) == Report()
    glossary.write_text("third")
    assert refresh(folder) == Report(outdated=[name])
    [kept] = refresh(folder, merging=True).kept
    assert (kept.read_text(), (folder / name).read_text()) == ("my words", "third")


def test_a_page_that_we_did_not_put_there_stays(glossary, tmp_path):
    page = tmp_path / "mine/docs/glossary.md"
    page.parent.mkdir(parents=True)
    page.write_text("my own")
    assert refresh(tmp_path / "mine", merging=True) == Report(
        unknown={"docs/glossary.md": "it was not made from the course's file"}
    )
    assert page.read_text() == "my own"


def test_the_original_pages_are_never_rewritten(glossary, tmp_path):
    glossary.write_text("[gone](../README.md)")
    assert copies() == {"docs/glossary.md": b"gone"}
    assert refresh(tmp_path, merging=True) == Report()


def test_a_file_called_docs_does_not_stop_the_course(glossary, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/docs").write_text("my own")
    assert refresh(tmp_path / "mine") == Report()
