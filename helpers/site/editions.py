"""The site in one language. A translation is a subfolder, of the lessons and of the site alike."""

from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from helpers import course
from helpers.locale import ENGLISH, LANGUAGES, language_of
from helpers.site.lessons import Lesson, read, read_lessons
from helpers.site.own import own_files


@dataclass
class Edition:
    language: str
    folder: str  # within the site: "" or "ko/"
    lessons: list[Lesson]
    decks: list[Lesson]
    own: dict[str, bytes]  # a lecturer's files, for the browser's Python

    @property
    def root(self) -> str:
        """The way from its front page to the files that all editions share."""
        return "../" * bool(self.folder)


def read_editions(notebooks: Path) -> list[Edition]:
    is_ours = notebooks == course.lessons_folder().resolve()
    first = _read(notebooks, ENGLISH if is_ours else language_of(notebooks), "")
    codes = [code for code in LANGUAGES if first.language == ENGLISH != code]
    codes = [code for code in codes if any((notebooks / code).glob(course.LESSON))]
    others = [_read(notebooks / code, code, f"{code}/") for code in codes]
    english = {(it.path.name, cell.id): cell.source for it in first.lessons for cell in it.code()}
    for lesson in (lesson for other in others for lesson in other.lessons):
        for cell in lesson.code():
            cell.english = english.get((lesson.path.name, cell.id), "")
    return [first, *others]


def _read(notebooks: Path, language: str, folder: str) -> Edition:
    with chdir(notebooks):  # From there, the checker finds a lecturer's own exercises.
        lessons, decks = read_lessons(notebooks), [*map(read, notebooks.glob("classroom.ipynb"))]
        return Edition(language, folder, lessons, decks, own_files([*lessons, *decks]))
