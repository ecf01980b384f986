"""Hold the Korean to the glossary: its first word for each term, with the English at first use."""

import re
from collections.abc import Iterator
from functools import cache

from helpers import course

# These are everyday words too, which need not be the term.
EVERYDAY = {"axis", "decay", "example", "label", "lead", "leak", "lift", "precision", "shape"}
# A heading has none of these, though it may have a number before it or a colon within.
SENTENCE = r"(?<!^\d)[.?]|:$"


def rows(table: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each term's English, its Korean, and the other Korean words that the course does not use."""
    for cells in re.findall(r"^\| ([^|]+) \| ([^|]*[가-힣][^|]*) \|", table, re.MULTILINE)[1:]:
        english, korean = (re.sub(r" \(.*?\)", "", cell).split(", ") for cell in cells)
        for term, word in zip(english, korean, strict=False):
            yield term, word, korean[len(english) :]


@cache
def glossary() -> list[tuple[str, str, list[str]]]:
    text = (course.docs_folder() / "glossary.md").read_text(encoding="utf-8")
    return sorted(rows(text), key=lambda row: -len(row[0]))


def used_in(english: str) -> Iterator[tuple[str, str]]:
    """The longest first, so that "gradient descent" is no use of "gradient"."""
    english = english.lower()
    for term, word, _ in glossary():
        if term.lower() in english:
            english, count = re.subn(rf"\b{re.escape(term.lower())}s?\b", "", english)
            yield from [(term, word)] * bool(count)


def faults(english: str, korean: str) -> Iterator[str]:
    if "margins " in korean:  # the command
        english = english.replace("margins ", "")
    for term, word in used_in(english):
        if word not in korean and term not in EVERYDAY:
            yield f"The glossary's word for “{term}” is {word}."
    for _, word, others in glossary():
        for other in others:  # at the start of a word, since 경우도 is no use of 우도
            if re.search(f"(?<![가-힣]){other}", korean) and word not in korean:
                yield f"The glossary's word for {other} is {word}."


def unexplained(english: str, korean: str, due: set[str]) -> Iterator[str]:
    """Where a term that is `due` stands without its English. Each that is met leaves `due`."""
    # The English may have the term in another form, as in "soft-margin SVM".
    plain = korean.replace("*", "")
    due -= {term for term, word, _ in glossary() if f"{word}({term})" in plain}
    if english.startswith(("|", "<details", "**Next")) or not re.search(SENTENCE, english):
        return  # a table, a heading or a signpost
    for term, word in used_in(re.sub(r"\[.*?\]\(.*?\)|`.*?`|\$+.*?\$+|\*", "", english)):
        if term in due and (word in korean or not korean):
            due.remove(term)
            if korean and not word.isascii() and not re.search(rf"{word}\([A-Za-z]", plain):
                yield f"This first use needs its English: {word}({term})"
