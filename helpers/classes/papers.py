"""An assignment's notebooks and their tasks, read back from nbgrader's folders in either format."""

import ast
import json
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from helpers import locale
from helpers.classes import assignment, files
from helpers.course import code, notebooks
from helpers.exercises import catalogue, homework, own
from helpers.exercises.grading import only_beside
from helpers.exercises.question import Question, Seed
from helpers.locale import phrase, say
from helpers.workspace.editions import course_texts, fingerprint


@dataclass
class Task:
    name: str
    kind: str  # question, exercise, written, or test for a lecturer's own nbgrader test
    cell: notebooks.Cell  # the one that has its points
    files: dict[str, str] = field(default_factory=dict)  # the lecturer's, which define it
    question: Question | None = None
    rubrics: dict[str, str] = field(default_factory=dict)  # by language, in the assignment's twin

    @property
    def points(self) -> float:
        return float(self.cell["metadata"]["nbgrader"]["points"])

    @property
    def rubric(self) -> str:
        found = assignment.rubric(self.cell)
        return self.rubrics.get(locale.language(), found[2] if found else "")


@dataclass
class Paper:
    """One notebook."""

    assignment: str
    name: str
    is_personal: bool  # In format 1, everybody has the lesson's numbers.
    tasks: list[Task]
    files: dict[str, bytes]  # those that were handed out beside it
    given: dict[str, str] = field(default_factory=dict)  # the code of our cells, by fingerprint
    editions: dict[str, set[str]] = field(default_factory=dict)  # those of each language

    def add_edition(self, language: str, path: Path) -> None:
        """Note what was handed out in a language, if anything was. The paper's own comes first."""
        cells = notebooks.read(path.read_bytes())["cells"] if path.exists() else []
        texts = {fingerprint(cell).text: notebooks.code_of(cell) for cell in cells}
        rubrics = {found[1]: found[2] for found in map(assignment.rubric, cells) if found}
        for task in (task for task in self.tasks if self.editions and task.name in rubrics):
            task.rubrics[language] = rubrics[task.name]
        lessons = course_texts(language)  # A student may hand in the lesson itself.
        self.given = dict.fromkeys(lessons, "") | self.given | texts
        self.editions[language] = {*lessons, *texts}

    def remember(self) -> None:
        """Students keep their copies when the lecturer mends a typo, so an old text stays ours."""
        record = Path("marks", self.assignment, "handed-out", f"{self.name}.json")
        with suppress(FileNotFoundError, ValueError):
            self.given = json.loads(record.read_bytes()) | self.given
        record.parent.mkdir(parents=True, exist_ok=True)
        record.write_text(json.dumps(self.given), encoding="utf-8")

    def language_of(self, cells: list[notebooks.Cell]) -> str:
        """That of the edition which a hand-in has most of."""
        texts = {fingerprint(cell).text for cell in cells}
        return max(self.editions, key=lambda language: len(self.editions[language] & texts))

    def seed(self, student: str, task: Task) -> Seed:
        return homework.seed_of(self.assignment, student, task.name) if self.is_personal else None


def read(name: str) -> list[Paper]:
    """The assignment as it stands, which is also noted as handed out."""
    source, papers = Path("source", name), []
    beside = {str(file.path): file.read() for file in files.under(source) if not file.is_notebook}
    for path in sorted(source.glob("*.ipynb")):
        notebook = notebooks.read(path.read_bytes())
        made = notebook["metadata"].get("margins", {})
        version, language = made.get("format", 1), made.get("language", locale.ENGLISH)
        if version > assignment.FORMAT:
            raise ValueError(say("{path} was made by a later version of the course.", path=path))
        tasks = [_task(cell, name) for cell in notebook["cells"] if "points" in role(cell)]
        paper = Paper(name, path.stem, version > 1, tasks, beside)
        released = Path("release", name, path.name)
        paper.add_edition(language, released if released.exists() else path)
        for other in locale.LANGUAGES.keys() - {language}:
            paper.add_edition(other, source / other / path.name)
        paper.remember()
        papers.append(paper)
    if not papers:
        why = phrase("there is no {path}. Run this where you ran `margins assign {name}`.")
        raise ValueError(say(why, path=source, name=name))
    return papers


def role(cell: notebooks.Cell) -> dict:
    found = cell["metadata"].get("nbgrader")
    return found if isinstance(found, dict) else {}


def _task(cell: notebooks.Cell, assignment_name: str) -> Task:
    if role(cell).get("task") or role(cell).get("solution"):
        return Task(role(cell)["grade_id"], "written", cell)
    match code.statements(cell["source"]):
        case [ast.Expr(ast.Call(ast.Name("require"), [ast.Constant(str(name)), _, *embedded]))]:
            texts = ast.literal_eval(embedded[0]) if embedded else {}
        case [ast.Expr(ast.Call(ast.Attribute(attr="require"), [ast.Constant(str(name))]))]:
            texts = _private(name, Path(homework.PRIVATE, assignment_name))
        case _:
            return Task(role(cell)["grade_id"], "test", cell)
    with only_beside(texts):
        question = catalogue.find_question(name)
        if not question:
            catalogue.load(name)
    return Task(name, "question" if question else "exercise", cell, texts, question)


def _private(name: str, folder: Path) -> dict[str, str]:
    if name in [*catalogue.course_names(), *catalogue.all_questions()]:
        return {}
    if path := own.exercise_files(folder).get(name) or own.question_file(name, folder):
        return {path.name: path.read_text(encoding="utf-8-sig")}
    why = phrase("the file that defines {name} is no longer in {folder}.")
    raise ValueError(say(why, name=name, folder=folder))
