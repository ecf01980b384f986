"""From a platform's download to each student's verdicts. What is in doubt is reported."""

import base64
import hashlib
import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path

import numpy as np
import psutil
from tqdm import tqdm

from helpers.classes import files, handins, roster, sandbox
from helpers.classes.files import File
from helpers.classes.handins import HandIn
from helpers.classes.papers import Paper, Task
from helpers.classes.roster import Student
from helpers.course.notebooks import Cell
from helpers.exercises import homework, marking
from helpers.exercises.grading import only_beside
from helpers.exercises.question import Question
from helpers.exercises.verdict import STYLES, Verdict
from helpers.locale import phrase, say, speaking

LARGEST = 200_000_000  # bytes of one student's notebooks
LONGEST = 500_000  # letters in one notebook, which is twenty lessons
OPENING = """\
import numpy as np
from helpers.exercises import homework
homework.begin({name!r}, {tasks!r}, {language!r}, is_being_marked=True)
from helpers.exercises import answer, check, hint, solution"""
REPORT = "__import__('helpers.exercises.homework').exercises.homework.report_{}({!r}, {!r})"
SIGNED = phrase("It is signed {id}.")
UNSIGNED = phrase("It is not signed, so it may be the lesson, or the website's.")


@dataclass
class Mark:
    task: Task
    paper: Paper
    verdict: Verdict | None = None  # A written answer has none.
    points: float | None = None
    question: Question | None = None  # with the student's numbers
    given: object = None  # the answer to it
    cells: list[Cell] = field(default_factory=list)  # a written answer, with its outputs
    is_in_doubt: bool = False
    comment: str = ""

    @property
    def typed(self) -> str:
        with suppress(ValueError, TypeError):
            return ", ".join(f"{number:.10g}" for number in np.array(self.given, float).flat)
        labels = self.question.labels if self.question else {}
        return labels.get(str(self.given), str(self.given))


@dataclass(eq=False)
class Result:
    student: Student
    language: str  # of their hand-in, or else of the assignment
    files: list[File] = field(default_factory=list)
    remarks: list[tuple[str, str]] = field(default_factory=list)  # a status or "", and why
    handins: dict[str, HandIn] = field(default_factory=dict)  # by the paper's name
    marks: dict[str, Mark] = field(default_factory=dict)  # by the task's
    was_run: bool = False

    @property
    def status(self) -> str:
        return "; ".join(dict.fromkeys(status for status, _ in self.remarks if status)) or "marked"

    @property
    def total(self) -> float | None:
        points = [mark.points for mark in self.marks.values()]
        return None if None in points or not points else sum(filter(None, points))


@dataclass
class Marking:
    papers: list[Paper]
    download: Path
    folder: Path
    seconds: int
    is_sandboxed: bool
    results: list[Result] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # the files that are nobody's, and why

    def mark(self, students: list[Student]) -> None:
        self._share_out(students)
        room = psutil.virtual_memory().total // sandbox.MEMORY
        with ThreadPoolExecutor(max(1, min(os.cpu_count() or 1, room))) as pool:
            runs = pool.map(self._run, self.results)
            list(tqdm(runs, say("Marking"), len(students), unit=say("student")))
        for result in self.results:
            for paper in self.papers:
                if handin := result.handins.get(paper.name):
                    result.language = paper.language_of(handin.cells)
                    with speaking(result.language):
                        _judge(result, paper, handin)
                    _remark(result, paper, handin)
        for paper in filter(lambda paper: paper.is_personal, self.papers):
            _find_other_numbers(paper, self.results)

    def _share_out(self, students: list[Student]) -> None:
        results = {student: Result(student, self.papers[0].language_of([])) for student in students}
        titles = [self.papers[0].assignment, *(paper.name for paper in self.papers)]
        found = list(files.under(self.download))
        if not any(file.is_notebook for file in found):
            problems = "".join(f" {file.path}: {file.problem}." for file in found if file.problem)
            raise ValueError(say("there is no notebook in {path}.", path=self.download) + problems)
        for file, named in roster.share_out(found, students, titles).items():
            if len(named) == 1:
                results[named[0]].files.append(file)
                continue
            stray = f"{'ambiguous' if named else 'unmatched'}: {file.path}: {roster.doubt(named)}."
            signed = roster.signed(file)
            self.strays.append(f"{stray} {say(SIGNED, id=signed)}" if signed else stray)
            for student in named if file.is_notebook or file.problem else []:
                results[student].remarks.append(("ambiguous", say("A file may be a classmate's.")))
        self.results = list(results.values())

    def _run(self, result: Result) -> None:
        """Bring what is kept of one student up to date. Nothing here can stop the others."""
        read = _read(result)
        data = [file for file in result.files if not (file.is_notebook or file.problem)]
        for paper in self.papers:
            record = self.folder / "handins" / result.student.key / f"{paper.name}.json"
            try:
                if handin := self._latest(result, paper, record, handins.choose(paper, read, data)):
                    result.was_run |= self._execute(paper, handin)
                    record.parent.mkdir(parents=True, exist_ok=True)
                    record.write_text(json.dumps(vars(handin)), encoding="utf-8")
                    result.handins[paper.name] = replace(handin, files={})
            except handins.Ambiguous as error:
                result.remarks.append(("ambiguous", str(error)))
            except (ValueError, RecursionError, MemoryError) as error:
                result.remarks.append(("unreadable", f"{error}."))
            except OSError as error:
                result.remarks.append(("not run", f"{paper.name}: {error}"))
        lacking = ", ".join(paper.name for paper in self.papers if paper.name not in result.handins)
        if result.handins and lacking:
            why = say("There are no marks for {names}.", names=lacking)
            result.remarks.append(("incomplete", why))
        elif not result.handins and result.status == "marked":
            names = ", ".join(str(file.path) for file in result.files[:5])
            nothing = ("unreadable", say("No answers could be read in {names}.", names=names))
            result.remarks = [nothing if names else ("missing", say("Nothing was handed in."))]

    def _latest(
        self, result: Result, paper: Paper, record: Path, new: HandIn | None
    ) -> HandIn | None:
        """Late work may come in a download of its own, so an earlier run's hand-in is kept."""
        old = None
        with suppress(FileNotFoundError, ValueError, TypeError):
            old = HandIn(**json.loads(record.read_bytes()))
        here = str(self.download.resolve())
        if old and (not new or (old.download != here and tuple(old.rank) > new.rank)):
            path, name = old.paths[-1], Path(old.download).name
            why = say("{path} was marked, from the download {name}.", path=path, name=name)
            result.remarks.append(
                ("earlier hand-in" if result.files or old.download == here else "", why)
            )
            return old
        if new:
            new.download = here
            new.ran, new.outputs = (old.ran, old.outputs) if old else ("", [])
            if sum(file.is_notebook for file in result.files) > len(self.papers):
                why = say("Of several notebooks, {paths} counts.", paths=", ".join(new.paths))
                result.remarks.append(("", why))
        return new

    def _execute(self, paper: Paper, handin: HandIn) -> bool:
        """Run it, unless just this has been run before."""
        names, language = [task.name for task in paper.tasks], paper.language_of(handin.cells)
        opening = OPENING.format(name=paper.assignment, tasks=names, language=language)
        sources = [opening, *handins.to_run(paper, handin.cells), *map(_test, paper.tasks)]
        beside = {name: base64.b64decode(it) for name, it in handin.files.items()} | paper.files
        ran = digest(sources, beside, self.seconds, version("losses-and-margins"))
        if ran == handin.ran:
            return False
        handin.outputs = sandbox.run(sources, beside, self.seconds, self.is_sandboxed)[1:]
        handin.ran = ran
        return True


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _read(result: Result) -> dict[File, list[Cell]]:
    read, size = {}, 0
    for file in filter(lambda file: file.is_notebook or file.problem, result.files):
        try:
            size += min(file.size, files.LARGEST)
            if size > LARGEST:
                raise ValueError(
                    say(
                        "the student's notebooks come to more than {size} MB", size=LARGEST // 10**6
                    )
                )
            cells = list(map(handins.bare, file.cells()))
            if sum(len(cell["source"]) + 100 for cell in cells) > LONGEST:
                raise ValueError(
                    say("it has more than {count:,} letters of code and text", count=LONGEST)
                )
            read[file] = cells
        except (ValueError, MemoryError) as error:
            result.remarks.append(("unreadable", f"{file.path}: {error}."))
    return read


def _test(task: Task) -> str:
    if task.question:
        return REPORT.format("question", task.name, list(task.question.choices))
    if task.kind == "exercise":
        return REPORT.format("exercise", task.name, task.files)
    return task.cell["source"] if task.kind == "test" else ""


def _judge(result: Result, paper: Paper, handin: HandIn) -> None:
    written = handins.written(paper, handin.cells)
    for stop in _stops(handin):
        why = stop["evalue"]
        stop["evalue"] = say(why)
    for task, outputs in zip(paper.tasks, handin.outputs[len(handin.cells) :], strict=True):
        mark = result.marks[task.name] = Mark(task, paper)
        if task.name in written:
            mark.cells = [
                handin.cells[k] | {"outputs": handin.outputs[k]} for k in written[task.name]
            ]
            continue
        mark.verdict, mark.given = _reported(task, outputs)
        if task.question:
            mark.question = task.question.fresh(seed := paper.seed(result.student.id, task))
            with only_beside(task.files):
                verdict = marking.judge(task.name, mark.given, seed)
            if mark.given is not None or mark.verdict.passed:  # The kernel's word is not taken.
                mark.verdict = replace(verdict, name=task.name)
        # A lecturer's task has no hints out here, and a seed gives away the next homework's.
        if task.files or (task.question and paper.is_personal):
            said = tuple(each for each in mark.verdict.paragraphs if 'hint("' not in each)
            mark.verdict = replace(mark.verdict, paragraphs=said)
        mark.points = task.points * mark.verdict.passed


def _remark(result: Result, paper: Paper, handin: HandIn) -> None:
    if _stops(handin):
        why = say("A cell of {name} passed a limit, or ended Python.", name=paper.name)
        result.remarks.append(("stopped", why))
    if not handins.answered(paper, handin.cells):
        result.remarks.append(("blank", say("{path} has no answers.", path=handin.paths[-1])))


def _stops(handin: HandIn) -> list[dict]:
    return [it for outputs in handin.outputs for it in outputs if it.get("ename") == "Stopped"]


def _reported(task: Task, outputs: list[dict]) -> tuple[Verdict, object]:
    if errors := [str(output["evalue"]) for output in outputs if output["output_type"] == "error"]:
        # The error of a lecturer's own test might quote the answer.
        return Verdict(task.name, "wrong", tuple(errors) if task.kind != "test" else ()), None
    if task.kind in ("test", "written"):
        return Verdict(task.name, "right" if task.kind == "test" else "unattempted", ()), None
    for output in reversed(outputs):
        with suppress(LookupError, ValueError, TypeError, RecursionError):
            status, paragraphs, given = json.loads(output["data"][homework.REPORT])
            if status in STYLES:
                return Verdict(task.name, status, tuple(map(str, paragraphs))), given
    return Verdict(task.name, "wrong", (say("Its test gave no result."),)), None


def _find_other_numbers(paper: Paper, results: list[Result]) -> None:
    """Notice answers that are wrong for the student's own numbers, and were meant for others."""
    results = [result for result in results if paper.name in result.handins]
    varied = [task.name for task in paper.tasks if task.question and task.question.varies]
    for result in results:
        marks = [result.marks[name] for name in varied]
        wrong = [mark for mark in marks if mark.given is not None and not mark.verdict]
        # A slip that the question foresees needs no other explanation.
        odd = [mark for mark in wrong if mark.verdict is not None and not mark.verdict.mistakes]
        usual = [mark for mark in odd if _fits(mark, mark.task.question)]
        numbers = [mark for mark in marks if isinstance(mark.given, list)]
        signed = roster.signature(result.handins[paper.name].cells)
        if not result.student.has_id(signed) and (signed or wrong):
            doubted, why = wrong, say(SIGNED, id=signed) if signed else say(UNSIGNED)
            if right := [mark.task.name for mark in wrong if _is_right_for(signed, mark)]:
                why += " " + say("Right for its numbers: {tasks}.", tasks=", ".join(right))
        elif len(usual) > 1 or len(usual) == len(numbers) == 1:  # One among several may be chance.
            doubted, why = usual, say("Answers fit the lesson's own numbers.")
        else:
            fitting = {
                other.student: [m for m in odd if _fits(m, other.marks[m.task.name].question)]
                for other in results
            }
            classmate, doubted = max(fitting.items(), key=lambda item: len(item[1]))
            if len(doubted) < 2 or 2 * len(doubted) <= len(odd):
                continue
            why = say("Answers fit the numbers of {student}.", student=classmate)
        for mark in doubted:
            mark.is_in_doubt = True
        which = say("In doubt: {tasks}.", tasks=", ".join(mark.task.name for mark in doubted))
        result.remarks.append(("other numbers", f"{why} {which}" if doubted else why))


def _is_right_for(signed: str, mark: Mark) -> bool:
    seed = mark.paper.seed(signed, mark.task) if signed else None
    with only_beside(mark.task.files):
        return marking.judge(mark.task.name, mark.given, seed).passed


def _fits(mark: Mark, question: Question | None) -> bool:
    with suppress(ValueError, TypeError):  # A choice is no number, and shows nothing.
        given = np.array(mark.given, float)
        return question is not None and marking.agree(given, question.right, question.tolerance)
    return False
