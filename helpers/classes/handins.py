"""Choose among what a student handed in, and make of it a notebook that is fit to be run."""

import ast
import base64
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from helpers.classes import assignment, papers, roster
from helpers.classes.files import File
from helpers.classes.papers import Paper
from helpers.course import code, notebooks
from helpers.course.notebooks import Cell
from helpers.locale import phrase, say, spellings
from helpers.workspace.editions import fingerprint

AT_ONCE = 2  # seconds. A zip tells times no more finely, and unzipping takes a moment.
MOST_DATA = 100_000_000  # bytes
TIED = phrase("{one} and {other} differ, and neither is the later. Delete one.")


@dataclass
class HandIn:
    """What counts for one notebook of the assignment. It is kept, as JSON, from run to run."""

    paths: list[str]
    rank: tuple[bool, str, float]  # whether it has answers, the time in its name, and its date
    cells: list[Cell]
    files: dict[str, str]  # the student's data, in base64
    download: str = ""
    ran: str = ""  # a digest of all that `outputs` depends on
    outputs: list[list[dict]] = field(default_factory=list)


class Ambiguous(Exception):
    pass


def choose(paper: Paper, read: dict[File, list[Cell]], data: list[File]) -> HandIn | None:
    """The latest notebook that answers these tasks, and any other with tasks that it lacks."""
    work = {file: _work(paper, cells) for file, cells in read.items() if _tasks(paper, cells)}
    answers = {file: answered(paper, read[file]) for file in work}
    rank = {file: (bool(answers[file]), *_when(file)) for file in work}
    order = sorted(work, key=rank.__getitem__)
    if not order:
        return None
    chosen = [latest := order.pop()]
    for file in reversed(order):
        if not answers[file] or work[file] == work[latest]:
            continue
        if answers[file] - {name for each in chosen for name in _tasks(paper, read[each])}:
            chosen.insert(0, file)
        elif _when(file)[0] == _when(latest)[0] and latest.time - file.time < AT_ONCE:
            raise Ambiguous(say(TIED, one=file.path, other=latest.path))
    cells = [cell for file in chosen for cell in read[file]]
    beside = dict(_beside(latest.path.parent, "\n".join(map(notebooks.code_of, cells)), data))
    return HandIn([str(file.path) for file in chosen], rank[latest], cells, beside)


def is_own(paper: Paper, cell: Cell) -> bool:
    return bool(cell["source"].strip()) and fingerprint(cell).text not in paper.given


def written(paper: Paper, cells: list[Cell]) -> dict[str, list[int]]:
    """Where each written answer is: from its rubric to the next text that was handed out."""
    names = {task.name for task in paper.tasks if task.kind == "written"}
    found: dict[str, list[int]] = {}
    name, start = None, 0
    for k, cell in enumerate(cells):
        if _problem(cell) in names:
            name, start = _problem(cell), k
        elif cell["cell_type"] == "markdown" and k > start + 1 and not is_own(paper, cell):
            name = name if cell["source"].strip() in ["", *spellings(assignment.SPACE)] else None
        if name and (is_own(paper, cell) or notebooks.code_of(cell).strip()):
            found.setdefault(name, []).append(k)
    # Code that is left as it was given may be the right answer for the student's own data.
    return found if any(is_own(paper, cells[k]) for at in found.values() for k in at) else {}


def to_run(paper: Paper, cells: list[Cell]) -> list[str]:
    """For each cell, the code to run: the student's own, and of ours only what theirs needs.

    The rest trains models and draws, and an untouched stub could undo an answer above it.
    """
    in_answers = {k for places in written(paper, cells).values() for k in places}
    tests = [task.cell["source"] for task in paper.tasks if task.kind == "test"]
    wanted = {name for test in tests for name in code.inputs(test)}
    sources = [""] * len(cells)
    for k, cell in reversed(list(enumerate(cells))):
        source = notebooks.code_of(cell)
        rest = [each for each in code.statements(source) if not isinstance(each, code.IMPORTS)]
        sets = code.names(*rest)[1]
        if is_own(paper, cell) or k in in_answers or (sets & wanted and not _tasks(paper, [cell])):
            sources[k], wanted = _with_return(source), (wanted - sets) | code.inputs(source)
    used = {name for source in sources + tests for name in code.inputs(source)} | {"*"}
    for k, cell in enumerate(cells):
        nodes = [] if sources[k] else code.statements(notebooks.code_of(cell))
        imports = (n for n in nodes if isinstance(n, code.IMPORTS) and code.names(n)[1] & used)
        sources[k] = sources[k] or "\n".join(map(ast.unparse, imports))
    return sources


def _with_return(source: str) -> str:
    """Format 1 asks for `return 12.9`, where the lessons taught a bare number."""
    statements, is_changed = code.statements(source), False
    for node in statements:
        if isinstance(node, ast.FunctionDef) and node.name.startswith("answer_"):
            lines = [line for line in node.body if not isinstance(line, ast.Raise)]
            lines = lines[(ast.get_docstring(node) or "").startswith("Return ") :]
            if lines and isinstance(last := lines[-1], ast.Expr):
                node.body, is_changed = [*lines[:-1], ast.Return(last.value)], True
    return "\n".join(map(ast.unparse, statements)) if is_changed else source


def _work(paper: Paper, cells: list[Cell]) -> list[str]:
    return [cell["source"].strip() for cell in cells if is_own(paper, cell)]


def answered(paper: Paper, cells: list[Cell]) -> set[str]:
    return _tasks(paper, [cell for cell in cells if is_own(paper, cell)]) | set(
        written(paper, cells)
    )


def _tasks(paper: Paper, cells: list[Cell]) -> set[str]:
    """The paper's tasks that these cells name."""
    source = "\n".join(map(notebooks.code_of, cells))
    found = {
        *code.tasks(source),
        *re.findall(r"def +(?:answer_)?(\w+)", source),
        *map(_problem, cells),
    }
    return {task.name for task in paper.tasks if task.name in found}


def _problem(cell: Cell) -> str:
    rubric = assignment.rubric(cell)
    return rubric[1] if rubric else str(papers.role(cell).get("grade_id"))


def bare(cell: Cell) -> Cell:
    """Without the outputs, which anyone can edit."""
    pictures = cell.get("attachments") or {}
    if not (isinstance(pictures, dict) and all(isinstance(it, dict) for it in pictures.values())):
        pictures = {}
    kept = {"cell_type": cell["cell_type"], "source": cell["source"], "attachments": pictures}
    return kept | {"metadata": {"nbgrader": papers.role(cell)}}


def _when(file: File) -> tuple[str, float]:
    return max(re.findall(roster.MOMENT, str(file.path)), default=""), file.time


def _beside(folder: PurePosixPath, source: str, data: list[File]) -> Iterator[tuple[str, str]]:
    """The student's files that their code names, even if a platform has lengthened the name."""
    names = re.findall(r"""["']([^"'\n]{1,200}\.\w{1,8})["']""", source)
    names += [f"{module}.py" for module in re.findall(r"(?:from|import) +(\w+)", source)]
    room = MOST_DATA
    for name in dict.fromkeys(names):
        path = PurePosixPath(name)
        ending = re.compile(rf"(?<![^\W_]){re.escape(roster.plain(path.name))}$")
        fitting = [file for file in data if ending.search(roster.plain(file.path.name))]
        if fitting:
            file = max(fitting, key=lambda file: (file.path == folder / path, _when(file)))
            if (room := room - file.size) < 0:
                why = say("the data comes to more than {size} MB", size=MOST_DATA // 10**6)
                raise ValueError(f"{file.path}: {why}")
            is_near = file.path.is_relative_to(folder) and file.path.name == name
            for place in {path, file.path.relative_to(folder) if is_near else path}:
                if not place.is_absolute() and not re.search(r"\.\.|[\\:*?<>|\0-\x1f]", str(place)):
                    yield str(place), base64.b64encode(file.read()).decode()
