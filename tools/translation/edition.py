"""The Korean lessons and glossary, as the English ones and the catalogues make them."""

from functools import cache, partial
from pathlib import Path

from helpers import course
from helpers.course import notebooks
from tools.translation import KOREAN, catalogues, lessons

GLOSSARY = course.docs_folder() / KOREAN / "glossary.md"
_entries = cache(catalogues.read)


def lesson(original: Path) -> notebooks.Notebook:
    return lessons.lesson(
        original.read_bytes(), partial(_korean, None), partial(_korean, original.stem)
    )


def glossary() -> str:
    english = (course.docs_folder() / GLOSSARY.name).read_text(encoding="utf-8")
    return lessons.markdown(english, partial(_korean, None))


def _korean(context: str | None, english: str) -> str:
    return catalogues.korean(_entries().get((context, english))) or english
