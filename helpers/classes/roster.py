"""A student is a line of the roster, and owns the files whose paths have their ID or name."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from helpers import course
from helpers.classes import sheets
from helpers.classes.files import File
from helpers.course import notebooks
from helpers.exercises.marking import plain_id
from helpers.locale import phrase, say

MOMENT = r"\d{4}-\d\d-\d\d\D\d\d\D\d\d\D\d\d"  # as a platform may put in a file's name
COPY = r"-copy\d+|\(\d+\)"
WORD = re.compile(r"\d+|[^\W\d_]+")
SIGNATURE = re.compile(r"""^[^#\n]{0,80}\bsign\(\s*["']?([^"')\n]{1,100})""", re.MULTILINE)
NO_ID = phrase("in {path}, {who} needs an ID of at most 100 letters or digits.")
ROUNDED = phrase("in {path}, a spreadsheet has rounded the ID of {who}.")
SHARED = phrase("in {path}, {count} students have the ID {id}.")


@dataclass(frozen=True)
class Student:
    id: str
    name: str

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name

    @property
    def key(self) -> str:
        """The ID, as the name of a file on any computer, and of the student in the gradebook."""
        return re.sub(r"^\.|\.$|[^\w.@-]", lambda odd: f"%{ord(odd[0]):02X}", self.id)

    def has_id(self, typed: str) -> bool:
        return plain_id(typed) == plain_id(self.id)

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """The ID or the whole name, with the family name at either end, however it is spaced."""
        name = re.sub(r"^([가-힣])(?=[가-힣]+$)", r"\1 ", plain(self.name))
        words = WORD.findall(name)
        turns = ["".join(words[k:] + words[:k]) for k in range(len(words))]
        return re.compile("|".join(map(_whole, [WORD.findall(plain(self.id)), *turns])))


def read(path: Path) -> list[Student]:
    """A ValueError says what is wrong with the roster."""
    students = [Student(row["id"], row["name"]) for row in sheets.read(path, "id", "name")]
    for student in students:
        if not WORD.search(student.id) or len(student.key.encode()) > 100:
            raise ValueError(say(NO_ID, path=path, who=student))
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
            raise ValueError(say(ROUNDED, path=path, who=student))
    [(commonest, count)] = Counter(plain(student.id) for student in students).most_common(1)
    if count > 1:
        raise ValueError(say(SHARED, path=path, count=count, id=commonest))
    return students


def share_out(
    found: list[File], students: Sequence[Student], titles: Sequence[str] = ()
) -> dict[File, list[Student]]:
    """Whose each file may be. Namesakes are told apart by the ID that each typed."""
    named = {file: owners(file.path, students, titles) for file in found}
    authors: dict[PurePosixPath, set[Student]] = {}  # of the notebooks in each folder
    for file in filter(lambda file: file.is_notebook, found):
        if len(named[file]) > 1:
            typed = signed(file)
            named[file] = [one for one in named[file] if one.has_id(typed)] or named[file]
        authors.setdefault(file.path.parent, set()).update(named[file])
    for file in filter(lambda file: not file.is_notebook, found):
        near = next((authors[folder] for folder in file.path.parents if folder in authors), None)
        named[file] = [one for one in named[file] if near == {one}] or named[file]
    return named


def signed(file: File) -> str:
    with suppress(ValueError):
        return signature(file.cells() if file.is_notebook else [])
    return ""


def signature(cells: list[notebooks.Cell]) -> str:
    """The ID that the student typed."""
    found = SIGNATURE.findall("\n".join(map(notebooks.code_of, cells)))
    return found[-1].strip() if found else ""


def owners(
    path: PurePosixPath, students: Sequence[Student], titles: Iterable[str] = ()
) -> list[Student]:
    """Whom a path names, apart from the `titles` of the work. Unless it is one, it is nobody's."""
    known = (re.escape(plain(title)) for title in [*lesson_names(), *titles])
    text = re.sub(
        rf"{MOMENT}|{COPY}|(?<![^\W_])({'|'.join(known)})(?![^\W_])", "/", plain(str(path))
    )
    named = {
        student: {k for match in student.pattern.finditer(text) for k in range(*match.span())}
        for student in students
    }
    named = {student: letters for student, letters in named.items() if letters}
    # Ada is not meant by "Ada Kim", nor a namesake by a name that stands beside the other's ID.
    return [one for one in named if not any(named[one] < other for other in named.values())]


def doubt(named: list[Student]) -> str:
    if named:
        return say("its path fits more than one student: {who}", who=", ".join(map(str, named)))
    return say("its path has no ID or name of the roster")


def lesson_names() -> list[str]:
    return [path.stem for path in course.lessons_folder().glob("*.ipynb")]


def plain(text: str) -> str:
    """Without the differences that a platform or a computer makes: case, width and accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


def _whole(pieces: Iterable[str]) -> str:
    """A pattern for these pieces in a row, but not as a part of a longer word or number."""
    first, *_, last = [r"\d" if piece[0].isdigit() else r"[^\W\d_]" for piece in pieces] * 2
    return f"(?<!{first})" + r"(?:[^\w/]|_){0,3}".join(map(re.escape, pieces)) + f"(?!{last})"
