"""A printed paper for each student, with their own numbers, and the keys."""

import re
import secrets
from pathlib import Path

from helpers.classes import assignment, pages
from helpers.classes.roster import Student
from helpers.course import notebooks
from helpers.exercises.question import Question
from helpers.locale import say

SEED = "seed.txt"


def questions(lessons: list[Path]) -> dict[str, Question]:
    """Those that vary. The others lean on the lesson around them."""
    found = {
        name: assignment.find_question(name, lesson.parent)
        for lesson in lessons
        for cell in notebooks.read(lesson.read_bytes())["cells"]
        for name in notebooks.tasks(cell)
    }
    return {name: it for name, it in found.items() if it and it.varies and it.prompt}


def write(lessons: list[Path], students: list[Student], folder: Path) -> int:
    """Write the quiz, and say how many questions it has.

    The course is open, so the numbers come from a secret. It stays in the folder, so that a
    second run still gives the keys to the papers that were printed.
    """
    asked, title = questions(lessons), ", ".join(map(_title, lessons))
    if not asked:
        raise ValueError(say("no question of {title} can take fresh numbers.", title=title))
    if not (folder / SEED).exists():
        if folder.exists() and any(folder.iterdir()):
            raise ValueError(say("{folder} holds other files. Name a new folder.", folder=folder))
        folder.mkdir(parents=True, exist_ok=True)
        (folder / SEED).write_text(secrets.token_hex(4), encoding="utf-8")
    secret = (folder / SEED).read_text(encoding="utf-8-sig").strip()
    papers = {
        student: {
            name: question.fresh(f"{secret}/{student.id}") for name, question in asked.items()
        }
        for student in students
    }
    for student, paper in papers.items():
        path = folder / "papers" / f"{student.key}.html"
        pages.write(path, "quiz", title=title, papers={student: paper})
    pages.write(folder / "papers.html", "quiz", title=title, papers=papers)
    pages.write(folder / "keys.html", "keys", title=title, papers=papers)
    return len(asked)


def _title(lesson: Path) -> str:
    cells = notebooks.read(lesson.read_bytes())["cells"]
    prose = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    heading = re.match(r"\s*# (.+)", prose)
    return heading[1].strip() if heading else lesson.stem.replace("_", " ")
