"""Put the marks into nbgrader's gradebook, with those that a person gave."""

import html
import warnings
from pathlib import Path

from nbformat import v4
from nbgrader.api import Gradebook, MissingEntry

from helpers.classes import handins, papers, sheets
from helpers.classes.assignment import KERNEL, MARKED_ALREADY
from helpers.classes.marks import Mark, Marking, Result, digest
from helpers.classes.papers import Paper
from helpers.classes.roster import Student
from helpers.course import notebooks
from helpers.exercises.marking import plain_id
from helpers.locale import phrase, say, speaking

DATABASE = Path("gradebook.db")
BY_HAND = "by-hand.csv"
COLUMNS = ["id", "name", "task", "out_of", "points", "comment", "key"]
ODD_ROW = phrase(
    "in {file}, the row for the ID {id!r} and the task {task!r} repeats another, or fits no "
    "hand-in. In a row that you add, leave the key empty."
)

Rows = dict[str, dict[str, str]]


def check(assignment: list[Paper]) -> None:
    """A ValueError says if the source has tasks that the gradebook lacks, or other points."""
    name = assignment[0].assignment
    wanted = {
        (p.name, papers.role(t.cell)["grade_id"], t.points) for p in assignment for t in p.tasks
    }
    with Gradebook(f"sqlite:///{DATABASE}") as book:
        found = [n for each in book.assignments if each.name == name for n in each.notebooks]
        known = {(n.name, c.name, c.max_score) for n in found for c in n.grade_cells + n.task_cells}
        is_marked = any(notebook.submissions for notebook in found)
    if is_marked and {task[:2] for task in wanted} != {task[:2] for task in known}:
        raise ValueError(say(MARKED_ALREADY, name=name))
    if wanted != known:
        why = phrase("{book} does not match source/{name}. First run: {command}")
        command = f"nbgrader generate_assignment {name} --force"
        raise ValueError(say(why, book=DATABASE, name=name, command=command))


def save(marking: Marking) -> None:
    """Each mark becomes the gradebook's, in which a person's comes before the checker's."""
    path = marking.folder / BY_HAND
    listed = sheets.read(path, *COLUMNS) if path.exists() else []
    rows = _by_key(listed, marking)
    # SQLAlchemy remarks on how nbgrader adds a submission.
    with Gradebook(f"sqlite:///{DATABASE}") as book, warnings.catch_warnings(action="ignore"):
        for result in filter(lambda result: result.handins, marking.results):
            try:
                book.find_student(result.student.key)
            except MissingEntry:
                book.add_student(result.student.key, last_name=result.student.name)
            book.update_or_create_submission(marking.papers[0].assignment, result.student.key)
            for mark in result.marks.values():
                _enter(book, result, mark, rows)
            book.db.commit()
            for paper in filter(lambda paper: paper.name in result.handins, marking.papers):
                with speaking(result.language):
                    _write_notebook(result, paper)
            if waiting := [name for name, mark in result.marks.items() if mark.points is None]:
                why = say("Waiting for points: {tasks}.", tasks=", ".join(waiting))
                result.remarks.append(("to be read", why))
    if list(rows.values()) != listed:
        headings = list(listed[0]) if listed else COLUMNS
        by_task = sorted(rows.values(), key=lambda row: row["task"])
        sheets.write(path, [headings, *([row.get(h, "") for h in headings] for row in by_task)])


def _by_key(listed: list[dict[str, str]], marking: Marking) -> Rows:
    """A row that the lecturer added has no key, and is for the answer that counts now."""
    marked = {_whose(it.student.id, task) for it in marking.results for task in it.marks}
    rows: Rows = {}
    for row in listed:
        key = row["key"] or _whose(row["id"], row["task"])
        if key in rows or not (row["key"] or key in marked):
            raise ValueError(say(ODD_ROW, file=BY_HAND, id=row["id"], task=row["task"]))
        rows[key] = row
    return rows


def _whose(student: str, task: str) -> str:
    """How a row's key begins. The rest stands for the answer."""
    return f"k{digest(plain_id(student), task)[:8]}"


def _enter(book: Gradebook, result: Result, mark: Mark, rows: Rows) -> None:
    student, task = result.student, mark.task
    place = papers.role(task.cell)["grade_id"], mark.paper.name, mark.paper.assignment, student.key
    grade = book.find_grade(*place)
    # A person's points are for one answer, and do not pass to the next that is handed in.
    cells = mark.cells
    if task.kind == "exercise":
        cells = [c for c in result.handins[mark.paper.name].cells if task.name in c["source"]]
    whose = _whose(student.id, task.name)
    key = f"{whose}-{digest(mark.given, [cell['source'] for cell in cells])[:6]}"
    mine = [other for other in rows if other.startswith(whose)]
    if whose in rows or key not in rows and (mark.cells or mark.is_in_doubt or mine):
        added = {column: entry for column, entry in rows.pop(whose, {}).items() if entry}
        about = {"id": student.id, "name": student.name, "task": task.name, "key": key}
        rows[key] = rows.get(key, {}) | added | about | {"out_of": f"{task.points:g}"}
        grade.manual_score = None if mine else grade.manual_score
    for other in set(mine) & rows.keys() - {key}:
        if not (rows[other].get("points") or rows[other].get("comment")):
            del rows[other]  # It would be taken for the new answer's.
    # The gradebook's manual points are formgrader's alone, so that an emptied cell undoes ours.
    grade.auto_score = mark.points
    if typed := rows.get(key, {}).get("points"):
        grade.auto_score, grade.manual_score = _points(typed, task, student), None
    score = grade.auto_score if grade.manual_score is None else grade.manual_score
    grade.needs_manual_grade = score is None
    mark.points = None if score is None else score + (grade.extra_credit or 0)
    mark.comment = rows.get(key, {}).get("comment", "")
    if task.kind == "written":
        mark.comment = mark.comment or book.find_comment(*place).manual_comment or ""


def _points(typed: str, task: papers.Task, student: Student) -> float:
    number = typed.replace(",", ".", 1)
    if number.replace(".", "", 1).isdecimal() and float(number) <= task.points:
        return float(number)
    why = phrase("in {file}, {task} of {who} has {typed!r}, and needs a number from 0 to {most:g}.")
    raise ValueError(
        say(why, file=BY_HAND, task=task.name, who=student, typed=typed, most=task.points)
    )


def _write_notebook(result: Result, paper: Paper) -> None:
    """The clean submission, for nbgrader's own pages. It has no hidden test, and no markup."""
    marks = [result.marks[task.name] for task in paper.tasks]
    in_answers = {cell["source"] for mark in marks for cell in mark.cells}
    own = filter(lambda cell: handins.is_own(paper, cell), result.handins[paper.name].cells)
    sources = [notebooks.code_of(cell) for cell in own if cell["source"] not in in_answers]
    cells = [v4.new_code_cell(source) for source in sources if source]
    for mark in marks:
        role = {"nbgrader": papers.role(mark.task.cell)}
        if mark.task.kind == "written":
            cells.append(v4.new_markdown_cell(mark.task.rubric, metadata=role))
            texts = (f"<pre>{html.escape(cell['source'])}</pre>" for cell in mark.cells)
            cells += [v4.new_markdown_cell(text.replace("\n", "&#10;")) for text in texts]
        else:
            said = v4.new_output("stream", name="stdout", text=str(mark.verdict))
            cells.append(v4.new_code_cell(f"# {mark.task.name}", metadata=role, outputs=[said]))
    path = Path("autograded", result.student.key, paper.assignment, f"{paper.name}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(notebooks.write(v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})))
