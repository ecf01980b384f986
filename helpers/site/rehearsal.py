"""Run each lesson as the browser will, for its figures, its labs and what each cell depends on."""

import json
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from helpers import course
from helpers.course.code import calls
from helpers.locale import phrase, say
from helpers.site.editions import Edition
from helpers.site.lessons import Cell, Lesson
from helpers.site.packages import LEFT_OUT, WHEELS, run

MOST_LETTERS = 2_000_000  # of data that a page carries for one lab
STAYS = phrase("{lesson}, {cell} stays a still picture. {why}")
KEEPS = phrase("{lesson}, cell {cell} keeps its stored output. {why}")
REASONS = {
    "package": phrase("The browser has no {what}."),
    "figure": phrase("The browser cannot draw with {what}."),
    "error": phrase("It needs {name}, from a cell that failed."),
}
UNLINKED = phrase("A file is published only if a lesson's text links to it.")


def rehearse(editions: list[Edition]) -> list[str]:
    """Fill in each cell's `built`, and warn of whatever stays still."""
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        plays = []
        for it in editions:
            (folder := Path(scratch, it.language)).mkdir()
            for name, content in it.own.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            modules = [name.partition("/")[0].removesuffix(".py") for name in it.own]
            modules += [wheel.partition("=")[0] for wheel in WHEELS]
            browser = {"folder": str(folder), "language": it.language, "modules": modules}
            browser["without"] = sorted(LEFT_OUT - {"site"})
            for lesson in [*it.lessons, *it.decks]:
                plays.append(pool.submit(_lesson, lesson, it.folder + lesson.path.name, browser))
        return [warning for play in plays for warning in play.result()]


def _lesson(lesson: Lesson, file: str, browser: dict[str, Any]) -> list[str]:
    cells, warnings = [cell for cell in lesson.code() if cell.kind != "own"], []
    ids = [cell.id for cell in cells]
    jobs = [{"cell": c.id, "source": c.source, "above": ids[:k]} for k, c in enumerate(cells)]
    for k, (cell, reply) in enumerate(zip(cells, _perform(browser, jobs), strict=True)):
        why = _trouble(cell, reply)
        if why and (name := _lab_in(cell)):
            # Its data may come from a table that is not published. Then the page carries the data.
            notebook = {"folder": str(lesson.path.parent), "wanted": reply["reads"]}
            notebook["language"] = browser["language"]
            prelude = _perform(notebook, jobs[:k])[-1] if reply["reads"] else ""
            if 0 < len(prelude) <= MOST_LETTERS:
                [again] = _perform(browser, [jobs[k] | {"prelude": prelude}])
                reply, why = (again | {"prelude": prelude}, "") if "lab" in again else (reply, why)
            warnings += [say(STAYS, lesson=file, cell=name, why=why)] * bool(why)
        elif why and not (reply.get("skipped", {}).get("name") or _is_ours(lesson)):
            warnings.append(say(KEEPS, lesson=file, cell=k + 1, why=why))
        if why:
            reply.setdefault("skipped", {"why": "fails"})
        if "lab" in reply and cell.kind == "code":
            cell.kind, cell.name = "lab", reply["lab"]["outline"]["name"]
        cell.built = reply
    lesson.name_anchors()
    return warnings


def _is_ours(lesson: Lesson) -> bool:
    """A few of the course's own cells are meant to need other packages."""
    return course.holds_the_originals(lesson.path.parent)


def _trouble(cell: Cell, reply: dict[str, Any]) -> str:
    """Why the cell fails in the browser, unless it is meant to fail."""
    if skipped := reply.get("skipped"):
        reason = REASONS[skipped["why"]]
        return say(reason, **skipped)
    errors = [f"{each['ename']}: {each['evalue']}" for each in reply["outputs"] if "ename" in each]
    if not errors or cell.name or any("ename" in each for each in cell.stored.get("outputs", [])):
        return ""
    return errors[0] + f" {say(UNLINKED)}" * errors[0].startswith("FileNotFoundError")


def _lab_in(cell: Cell) -> str:
    return next((name for name in calls(cell.source) if name.endswith("_lab")), "")


def _perform(stage: dict[str, Any], jobs: list[Any]) -> list[Any]:
    command = [sys.executable, "-X", "utf8", "-P", "-m", "helpers.site.understudy"]
    said = run(*command, folder=Path(stage["folder"]), text=json.dumps(stage | {"jobs": jobs}))
    return json.loads(said.rpartition("\n")[2])
