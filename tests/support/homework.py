"""Students who do an assignment, and a platform that zips it up."""

import inspect
import json
import re
import zipfile
from pathlib import Path
from typing import Any

import nbformat

from helpers import course
from helpers.exercises import catalogue, homework
from helpers.exercises.question import Seed

PAGE = (course.docs_folder() / "exercises.md").read_text(encoding="utf-8")
[ACCURACY] = [b for b in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL) if "EXERCISE =" in b]
# Nobody else would write svm_loss_loops like this.
PECULIAR = """total = [0.0] * len(y)
    for i, row in enumerate(list(scores)):
        gaps = sorted(float(s) - float(row[int(y[i])]) + 1 for s in row)
        gaps.remove(min(gaps, key=lambda g: abs(g - 1)))
        while gaps and gaps[-1] > 0:
            total[i] = total[i] + gaps.pop()
    return np.asarray(total, dtype=float)"""


def released(assignment: str, name: str) -> nbformat.NotebookNode:
    return nbformat.read(Path("release", assignment, f"{name}.ipynb"), 4)


def right(name: str, seed: Seed = None) -> str:
    question = catalogue.find_question(name, seed)
    assert question
    return question.written(question.right)


def body(name: str) -> str:
    """The course's solution, without its first line and its docstring."""
    source = inspect.getsource(catalogue.load(name).solution)
    return source.rpartition('"""\n')[2].strip()


def done(notebook: Any, assignment: str = "", student: str = "", **typed: str) -> Any:
    """Sign it, and answer rightly, except where `typed` has a value or a function's body."""
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        cell.source = cell.source.replace('sign("")', f'sign("{student}")')
        if asked := re.fullmatch(r'answer\("(\w+)", \.\.\.\)', cell.source):
            name = asked[1]
            seed = homework.seed_of(assignment, student, name) if student else None
            cell.source = f'answer("{name}", {typed.get(name) or right(name, seed)})'
        elif checked := re.search(r'check\("(\w+)"', cell.source):
            name = checked[1]
            cell.source = cell.source.replace("    ...", f"    {typed.get(name) or body(name)}")
    return notebook


class _AsWindowsWrites(zipfile.ZipInfo):
    encoding = ""

    def _encodeFilenameFlags(self) -> tuple[bytes, int]:
        return self.filename.encode(self.encoding), self.flag_bits & ~0x800  # the flag for UTF-8


def download(path: Any, contents: dict, encoding: str = "cp949", hours: Any = None) -> Path:
    """A zip whose names are in this encoding, with no flag to say so."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            entry = type("Entry", (_AsWindowsWrites,), {"encoding": encoding})(name)
            entry.date_time = (2026, 10, 1, (hours or {}).get(name, 9), 0, 0)
            text = json.dumps(content) if isinstance(content, dict) else content
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return Path(path)
