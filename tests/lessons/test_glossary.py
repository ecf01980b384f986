"""A term has the same Korean in a lesson's "Key terms" as in the glossary."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("[0-9]*.ipynb"))


def terms(text):
    """The English and the Korean of each row of the table in `text`, without its two head rows."""
    return re.findall(r"^\| (.+?) \| (.+?) \|", text, re.MULTILINE)[2:]


GLOSSARY = terms((ROOT / "docs/glossary.md").read_text(encoding="utf-8"))


def test_the_glossary_is_in_order_and_has_each_term_once():
    english = [term.lower() for term, _ in GLOSSARY]
    assert english and english == sorted(set(english))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_every_key_term_is_in_the_glossary_with_the_same_korean(path):
    prose = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    section = prose.partition("# Key terms")[2].partition("\n#")[0]
    assert terms(section) and "model-written" in section and "glossary.md" in section
    assert [term for term in terms(section) if term not in GLOSSARY] == []
