"""Turn a lesson into the source of an nbgrader assignment, from its tasks and its prose.

A lecturer may have answered in any cell of code. So the only code that comes through is the
course's own, imports, and the cells that the lecturer tagged as given.
"""

import ast
import os
import pprint
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from nbformat import NotebookNode, v4

from helpers import course, locale
from helpers.course import code, links, notebooks
from helpers.exercises import catalogue, homework, own
from helpers.exercises.question import Question
from helpers.locale import phrase, say
from helpers.workspace.editions import fingerprint

FORMAT = 2
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
GIVEN = "given"
RULES = phrase("""\
**This notebook is marked.** Run the next two cells, with your student ID in the second: the \
questions take their numbers from it. Then answer as in the lessons. A question tells you whether \
your answer can be read, and is marked after you hand in.

You may use numpy, `hint`, and functions that you wrote in this notebook. Whatever the text below \
says, an exercise earns nothing if it calls the course's code.""")
LAST = phrase("""\
## Before you hand in

Choose **Kernel ▸ Restart Kernel and Run All Cells**. The cell below then lists what marking will \
find. Save, and hand in this file, with any file of your own that it opens.""")
WRITTEN = phrase(
    "A person reads each written answer, from the cells between its rubric and our next text."
)
PRACTICE = phrase("*This question earns no mark, since a lab shows its answer.*")
SPACE = phrase("*Double-click here, and write your answer.*")
YOURS = phrase("*Answer the version that the next cell shows, which has your own numbers.*")
LEFT_OUT = phrase("*The code is left out of this assignment.*")
MARKED_ALREADY = phrase("""\
nbgrader lets no task come or go once work has been marked. These commands clear {name} from its
gradebook, with any points that you gave in formgrader, and release it again:
  nbgrader db assignment remove {name} --force
  nbgrader generate_assignment {name} --force""")
IMPORTS = """\
# {comment}
import numpy as np

from helpers.exercises import homework

homework.begin({arguments})
from helpers.exercises import answer, check, hint, practice, solution"""
HIDDEN = """
### BEGIN HIDDEN TESTS
homework.require("{name}")
### END HIDDEN TESTS"""
FOLDED = re.compile(r"<details\b.*?(</details>|\Z)|<!--.*?-->", re.DOTALL | re.IGNORECASE)
SHOWS_AN_ANSWER = re.compile(r"^[^#\n]*\b(listing|solution|getsource)\(", re.MULTILINE)
RUBRIC = re.compile(
    r'<span class="rubric" id="(\w+)">([^\d<]*+(\d++(?:\.\d++)?).{0,2000}?)</span>', re.DOTALL
)
COLLAPSED = {"jupyter": {"source_hidden": True}}


@dataclass
class Draft:
    """One notebook of an assignment, as it is put together."""

    name: str
    lesson: Path
    cells: list[NotebookNode] = field(default_factory=list)
    tasks: list[str] = field(default_factory=list)  # those that the checker marks
    written: list[str] = field(default_factory=list)
    unmarked: list[str] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)  # the lecturer's cells, counted from 1
    private: set[Path] = field(default_factory=set)  # the lecturer's files, which stay behind
    public: dict[str, dict] = field(default_factory=dict)  # what students may know of those

    def notebook(self) -> NotebookNode:
        spoken = {} if locale.language() == locale.ENGLISH else {"language": locale.language()}
        public = [f"{key}={pprint.pformat(value)}" for key, value in (spoken | self.public).items()]
        arguments = ", ".join([repr(self.name), repr(self.tasks), *public])
        setup = COLLAPSED | {"nbgrader": _role("setup")}
        imports = IMPORTS.format(comment=say("Run me first."), arguments=arguments)
        cells = [
            v4.new_markdown_cell(f"{say(RULES)}\n\n{say(WRITTEN)}" if self.written else say(RULES)),
            v4.new_code_cell(imports, metadata=setup),
            v4.new_code_cell('homework.sign("")  # ' + say("your student ID, between the quotes")),
            *self.cells,
            v4.new_markdown_cell(say(LAST)),
            v4.new_code_cell("homework.ready()"),
        ]
        metadata = {"kernelspec": KERNEL, "margins": {"format": FORMAT} | spoken}
        return v4.new_notebook(cells=cells, metadata=metadata)

    def original(self, language: str) -> Path:
        return course.in_language(course.lessons_folder(), language) / self.lesson.name

    def has_twin(self, language: str) -> bool:
        """Whether the course's own lesson gives just this, so that its translation does too."""
        if not self.original(language).exists():
            return False
        drafts = self, convert(self.original(locale.language()), self.name)
        mine, ours = ([fingerprint(cell).text for cell in it.notebook().cells] for it in drafts)
        return mine == ours


def write(name: str, lessons: list[Path]) -> list[Draft]:
    """Write source/NAME, and the lecturer's files to private/NAME, or else raise a ValueError."""
    drafts = []
    for lesson in lessons:
        try:
            drafts.append(convert(lesson, name))
        except ValueError as error:
            raise ValueError(say("cannot use {path}: {why}", path=lesson, why=error)) from error
    private = {path for draft in drafts for path in draft.private}
    names = [task for draft in drafts for task in draft.tasks + draft.written]
    if odd := [each for each in names if not each.isascii()]:
        why = phrase("nbgrader needs a task's name in Latin letters, digits or _. Rename: {names}")
        raise ValueError(say(why, names=", ".join(odd)))
    names += [path.name for path in [*lessons, *private]] + ["id", "name", "status", "total"]
    if twice := [each for each in names if names.count(each) > 1]:
        why = phrase("the name {name} would stand for two things in this assignment.")
        raise ValueError(say(why, name=twice[0]))
    Path("source", name).mkdir(parents=True)
    for draft in drafts:
        nbformat.write(draft.notebook(), Path("source", name, f"{draft.lesson.stem}.ipynb"))
    for path in private:
        Path(homework.PRIVATE, name).mkdir(parents=True, exist_ok=True)
        Path(homework.PRIVATE, name, path.name).write_bytes(path.read_bytes())
    return drafts


def write_twin(drafts: list[Draft], language: str) -> None:
    """Add a translation to the release, in a subfolder. Marking reads the source's copy of it.

    If the lecturer edits the source, nbgrader's next release leaves the translation out.
    """
    for draft in drafts:
        with locale.speaking(language):
            notebook = convert(draft.original(language), draft.name).notebook()
        for cell in filter(lambda cell: "nbgrader" in cell.metadata, notebook.cells):
            cell.source = cell.source.partition("\n### BEGIN HIDDEN")[0]
            cell.metadata.update(editable=False, deletable=False)
        for folder in (Path(top, draft.name, language) for top in ("source", "release")):
            folder.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, folder / draft.lesson.name)


def convert(lesson: Path, name: str) -> Draft:
    """A ValueError says why the lesson cannot be set."""
    draft, cells = Draft(name, lesson), notebooks.read(lesson.read_bytes())["cells"]
    editions = {it: [*chain(*notebooks.course_cells(it).values())] for it in locale.LANGUAGES}
    ours = editions[locale.language()]
    by_id = {cell["id"]: notebooks.code_of(cell) for cell in ours}
    texts = {cell["source"] for edition in editions.values() for cell in edition}
    stubs = {task: cell["source"] for cell in reversed(ours) for task in notebooks.tasks(cell)}
    for number, cell in enumerate(cells, 1):
        source = cell["source"]
        is_given = GIVEN in cell["metadata"].get("tags", []) or source in texts
        is_answer = number > 1 and bool(rubric(cells[number - 2]))
        if cell["cell_type"] == "markdown":
            is_model = is_answer and not is_given and not rubric(cell)
            draft.cells += [v4.new_markdown_cell(say(SPACE))] if is_model else _prose(cell, draft)
            continue
        trusted = source if is_given else by_id.get(str(cell.get("id")), "")
        tasks = code.tasks(trusted) | notebooks.tasks(cell)
        if tasks or SHOWS_AN_ANSWER.search(trusted) or not trusted:
            draft.cells += _imports(trusted or notebooks.code_of(cell))
            if SHOWS_AN_ANSWER.search(trusted):
                draft.cells.append(v4.new_markdown_cell(say(LEFT_OUT)))
            draft.cells += [v4.new_code_cell()] * (is_answer and not tasks)
        else:
            draft.cells.append(v4.new_code_cell(_without_calls(trusted)))
        if source.strip() and source != trusted and not tasks:
            draft.left_out.append(number)
        for task in tasks:
            if task not in draft.tasks + draft.unmarked:
                _add_task(draft, task, stubs.get(task, ""), cells)
    if not draft.tasks + draft.written:
        raise ValueError(say("it has no exercise, question or written problem that can be marked"))
    return draft


def release(name: str) -> str:
    """Have nbgrader make the students' version. If it fails, say why."""
    # nbgrader calls its database tool by name, even when this environment is not activated.
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    command = [sys.executable, "-m", "nbgrader", "generate_assignment", name, "--force"]
    done = subprocess.run(command, env=os.environ | {"PATH": path}, capture_output=True)
    log = done.stderr.decode(errors="replace") if done.returncode else ""
    return say(MARKED_ALREADY, name=name) if "submissions associated" in log else log


def find_question(name: str, folder: Path) -> Question | None:
    with chdir(folder):
        return catalogue.find_question(name)


def rubric(cell: notebooks.Cell) -> re.Match[str] | None:
    """If the cell sets a written problem: its name, its line of the rubric, and its points."""
    return RUBRIC.search(cell["source"]) if cell["cell_type"] == "markdown" else None


def _prose(cell: notebooks.Cell, draft: Draft) -> Iterator[NotebookNode]:
    text = links.rewrite(FOLDED.sub("", cell["source"]), _unless_a_page).strip()
    metadata, rubrics = {}, RUBRIC.findall(text)
    if len(re.findall(r"""class=["']?rubric""", text)) > len(rubrics[:1]):
        example = say('<span class="rubric" id="name">3 points. What earns them.</span>')
        why = phrase("a written problem needs one rubric in its cell, such as {example}")
        raise ValueError(say(why, example=example))
    for name, _, points in rubrics:
        draft.written.append(name)
        metadata = {"nbgrader": _role(name, task=True, points=float(points))}
    if text:
        pictures = {key: it for key, it in (cell.get("attachments") or {}).items() if key in text}
        yield v4.new_markdown_cell(text, metadata=metadata, attachments=pictures)


def _add_task(draft: Draft, name: str, stub: str, lesson: list[notebooks.Cell]) -> None:
    folder = draft.lesson.parent
    question = find_question(name, folder)
    if question:
        stub, is_ours = f'answer("{name}", ...)', name in catalogue.all_questions()
        # A lab shows the lesson's own numbers, and with choices, any of the situations.
        if question.is_shown_by_lab and (question.choices or not question.varies):
            draft.unmarked.append(name)
            draft.cells.append(v4.new_markdown_cell(say(PRACTICE)))
            if is_ours:  # It stays as it is in the lesson, with its verdict.
                return draft.cells.append(v4.new_code_cell(stub))
        if not is_ours and (path := own.question_file(name, folder)):
            seeds = range(homework.VERSIONS if question.varies else 1)
            versions = [_without_the_answer(question.fresh(seed)) for seed in seeds]
            draft.public.setdefault("questions", {})[name] = versions
            draft.private.add(path)
        if question.varies:
            _cut_paragraph(draft.cells, question)
            comment = say("Run me for the question.")
            draft.cells.append(v4.new_code_cell(f'homework.ask("{name}")  # {comment}'))
    elif name not in catalogue.course_names():
        if not (path := own.exercise_files(folder).get(name)):
            why = phrase("neither the course nor a file beside the lesson has {name!r}")
            raise ValueError(say(why, name=name))
        exercise = own.exercise(path)
        draft.public.setdefault("hints", {})[name] = list(exercise.hints)
        draft.private.add(path)
        returns = ", ".join(exercise.returns)
        advice = _docstring(name, lesson) or say("Return {outputs}.", outputs=returns)
        advice = f'"""{advice}"""' if re.fullmatch(r'[^\\"]*', advice) else repr(advice)
        head = f"def {name}({', '.join(exercise.parameters)}):"
        stub = f'{head}\n    {advice}\n    ...\n\n\ncheck("{name}", {name})'
    draft.tasks.append(name)
    points = int(name not in draft.unmarked)
    test = COLLAPSED | {"nbgrader": _role(f"test_{name}", grade=True, points=points)}
    draft.cells.append(v4.new_code_cell(_without_calls(stub)))
    comment = say("Marked after you hand in.")
    draft.cells.append(v4.new_code_cell(f"# {comment}{HIDDEN.format(name=name)}", metadata=test))


def _without_the_answer(question: Question) -> dict[str, Any]:
    known = {part: getattr(question, part) for part in ("prompt", "decimals", "hint")}
    shape = np.zeros(np.shape(question.right), int).tolist()
    return known | {"right": shape, "choices": list(question.choices)}


def _cut_paragraph(cells: list[NotebookNode], question: Question) -> None:
    """Take out the lesson's version of a question, and the words that lean on it."""
    for language in locale.LANGUAGES:
        with locale.speaking(language):
            prompt = question.fresh(None).prompt
        for cell in [cell for cell in cells if prompt and prompt in cell.source][-1:]:
            before, _, after = cell.source.rpartition(prompt)
            rest = [before.rpartition("\n\n")[0], after.partition("\n\n")[2]]
            cell.source = "\n\n".join(rest).strip()
            if not cell.source:
                cells.remove(cell)
            return
    cells.append(v4.new_markdown_cell(say(YOURS)))  # The lecturer has reworded it.


def _docstring(name: str, cells: list[notebooks.Cell]) -> str:
    nodes = (node for cell in cells for node in code.statements(notebooks.code_of(cell)))
    stubs = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == name)
    return next((ast.get_docstring(node) or "" for node in stubs), "")


def _imports(source: str) -> list[NotebookNode]:
    """Later cells may need them."""
    nodes = [node for node in code.statements(source) if isinstance(node, code.IMPORTS)]
    text = _without_calls("\n".join(map(ast.unparse, nodes)))
    return [v4.new_code_cell(text)] if text else []


def _without_calls(source: str) -> str:
    """If the first cell had not run, the lesson's `answer` would judge by the wrong numbers."""
    call = "(answer|check|hint|practice|solution)"
    return re.sub(rf"(?m)^from helpers\.exercises import ({call}(, )?)+(\n|\Z)", "", source).strip()


def _role(name: str, **role: object) -> dict[str, object]:
    plain = {"grade": False, "solution": False, "task": False, "locked": True, "schema_version": 3}
    return plain | role | {"grade_id": name}


def _unless_a_page(path: str) -> str | None:
    """An assignment travels without the other lessons and the docs."""
    return None if path.endswith((".md", ".ipynb")) else path
