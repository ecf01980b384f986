"""Who has done what, from the verdicts that notebooks have saved. Nobody's code is run."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from helpers import locale, workspace
from helpers.classes import files, pages, roster, sheets
from helpers.classes.roster import Student
from helpers.course import notebooks
from helpers.exercises import catalogue
from helpers.exercises.verdict import STYLES, Verdict, saved_verdicts
from helpers.locale import phrase, say
from helpers.scenes.scene import widened
from helpers.workspace import editions

RANK = {"unattempted": 0, "wrong": 1, "right": 2}
PLAIN_MARKS = {"unattempted": "-", "wrong": "x", "right": "+"}  # for a pipe in a legacy encoding
OTHER = phrase("other")  # the heading for a lecturer's own exercises and questions
COMMONEST = 10
NOT_MARKS = phrase(
    "These are saved verdicts, which anyone can edit: use them for teaching, not for marks."
)

Work = dict[str, Verdict]  # a student's best verdict on each task


@dataclass
class Progress:
    lessons: dict[str, list[str]] = field(default_factory=dict)  # the tasks of each
    students: dict[Student, Work] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)

    @property
    def tasks(self) -> list[str]:
        return list(dict.fromkeys(name for names in self.lessons.values() for name in names))


def read(paths: list[Path], students: Sequence[Student] = ()) -> Progress:
    progress = Progress(students={student: {} for student in students})
    for lesson, cells in notebooks.course_cells(locale.ENGLISH).items():
        if names := [name for cell in cells for name in notebooks.tasks(cell)]:
            progress.lessons[lesson] = list(dict.fromkeys(names))

    everything = files.everywhere(paths)
    ours = set().union(*map(editions.course_texts, locale.LANGUAGES))
    found = [file for file in everything if file.is_notebook or file.problem]
    if students:
        owners = list(roster.share_out(found, students).values())
    else:
        names = _names(found, everything)
        owners = [[Student("", name or paths[0].resolve().name)] for name in names]
    for file, named in zip(found, owners, strict=True):
        try:
            if len(named) != 1:
                raise ValueError(roster.doubt(named))
            work = progress.students.setdefault(named[0], {})
            for verdict in list(_verdicts(file.cells(), ours)):
                best = work.get(verdict.name, verdict)
                work[verdict.name] = max(verdict, best, key=lambda each: RANK[each.status])
        except (ValueError, TypeError, RecursionError) as error:
            progress.skipped.append(f"{file.path}: {error}")

    seen = {name for work in progress.students.values() for name in work}
    if others := sorted(seen - set(progress.tasks)):
        progress.lessons[OTHER] = others
    return progress


def _names(found: list[files.File], everything: list[files.File]) -> list[str]:
    """Without a roster, files are one person's only if they lie in one folder that `margins` made,
    or if their paths differ in nothing but the lesson."""
    homes = {file.path.parent for file in everything if file.path.name == workspace.RECORD}
    lessons = "|".join(map(re.escape, roster.lesson_names()))
    spellings: dict[str, tuple[str, ...]] = {}
    places = []
    for file in found:
        rest = re.sub(rf"(?i)({lessons})|-Copy\d+|\.ipynb.*|\.zip$", "", file.path.name)
        alone = file.path.parent / rest.strip("_- ")
        place = next((folder for folder in file.path.parents if folder in homes), alone)
        places.append(spellings.setdefault(str(place).casefold(), place.parts))
    if len(spellings) == 1:
        return ["".join(place[-1:]) for place in places]
    # What tells them apart: `ada` and `bo`, of class/ada/my-lessons and class/bo/my-lessons.
    start = files.shared_start(places)
    end = files.shared_start([place[start:][::-1] for place in places])
    return ["/".join(place[start : len(place) - end]) or "." for place in places]


def _verdicts(cells: list[notebooks.Cell], ours: set[str]) -> Iterator[Verdict]:
    for cell in cells:
        # The verdict under a cell that nobody changed came with the lesson.
        if cell.get("outputs") and editions.fingerprint(cell).text not in ours:
            for output in cell["outputs"]:
                data = output.get("data", {})
                text = data.get("text/plain", output.get("text", ""))
                for verdict in saved_verdicts(data.get("text/html", ""), text):
                    if verdict.status in RANK and verdict.name.isidentifier():  # not practice
                        yield _named(verdict)


def _named(verdict: Verdict) -> Verdict:
    """Recognise the mistakes by their words, in a verdict that was saved without their names."""
    if verdict.status != "wrong" or not verdict.paragraphs:
        return verdict
    found: dict[str, str] = {}
    for language in locale.LANGUAGES:
        with locale.speaking(language):
            found |= {n: it for n, it in _messages(verdict.name).items() if it in verdict.message}
    return replace(verdict, mistakes=tuple(found))


def _messages(task: str) -> dict[str, str]:
    """What a student is told of each mistake, by its name."""
    if task in catalogue.course_names():
        return {each.name: say(each.message) for each in catalogue.load(task).mistakes}
    question = catalogue.all_questions().get(task)
    wrong = question.fresh(None).wrong if question else {}
    return {name: message for name, (_, message) in wrong.items()}


def for_a_student(progress: Progress, encoding: str) -> Iterator[str]:
    [work] = progress.students.values()
    has_ticks = bool(STYLES["right"][0].encode(encoding, "ignore"))
    for lesson, names in progress.lessons.items():
        done = _done(work, names)
        yield say("{lesson}: {done} of {all} done", lesson=say(lesson), done=done, all=len(names))
        if any(_status(work, name) != "unattempted" for name in names):
            for name in names:
                mark, words, _ = STYLES[status := _status(work, name)]
                mark = mark if has_ticks else PLAIN_MARKS[status]
                yield printable(f"  {mark} {name}: {say(words)}")
    done = _done(work, progress.tasks)
    yield "\n" + say("In all, {done} of {all}.", done=done, all=len(progress.tasks))
    left = (
        say("Next: {task}, in {lesson}.", task=name, lesson=say(lesson))
        for lesson, names in progress.lessons.items()
        for name in names
        if _status(work, name) != "right"
    )
    yield printable(next(left, say("That is the whole course. Well done.")))
    yield say(
        "An answer counts once you have run its `check` or `answer` line, and saved the notebook."
    )


def for_a_class(progress: Progress) -> Iterator[str]:
    columns = [*progress.lessons.values(), progress.tasks]
    numbers = [say(lesson).partition("_")[0] for lesson in progress.lessons]
    rows: list[list[object]] = [
        [*numbers, say("all"), say("student")],
        [*map(len, columns), say("(out of)")],
    ]
    for student, work in progress.students.items():
        rows.append([*(_done(work, names) for names in columns), student])
    yield from _table(rows)

    if mistakes := _commonest(progress):
        yield "\n" + say("The commonest mistakes, and how many students are still making each:")
        yield from _table([[count, f"{name}: {what}"] for (name, what), count in mistakes])
    yield f"\n{say(NOT_MARKS)}"


def write_csv(progress: Progress, path: Path) -> None:
    """A row for each student: what is done in each lesson and in all, then each task's state."""
    rows: list[list[object]] = [["student", *progress.lessons, "all", *progress.tasks, "id"]]
    for student, work in progress.students.items():
        done = [_done(work, names) for names in [*progress.lessons.values(), progress.tasks]]
        states = [_state(work, name) for name in progress.tasks]
        rows.append([student.name, *done, *states, student.id])
    sheets.write(path, rows)


def write_page(progress: Progress, path: Path) -> None:
    everyone = progress.students.items()

    def counts(*names: str) -> dict[str, int]:
        states = [_status(work, name) for _, work in everyone for name in names]
        return {status: states.count(status) for status in reversed(RANK)}

    stuck = [
        (name, counts(name), [who for who, work in everyone if _status(work, name) == "wrong"])
        for name in sorted(progress.tasks, key=lambda name: -counts(name)["wrong"])[:COMMONEST]
    ]
    pages.write(
        path,
        "progress",
        size=len(everyone),
        caution=say(NOT_MARKS),
        lessons={say(lesson): counts(*names) for lesson, names in progress.lessons.items()},
        mistakes=_commonest(progress),
        messages=_messages,
        stuck=[row for row in stuck if row[-1]],
        idle=[who for who, work in everyone if not work],
    )


def _commonest(progress: Progress) -> list[tuple[tuple[str, str], int]]:
    return Counter(
        (verdict.name, mistake)
        for work in progress.students.values()
        for verdict in work.values()
        if verdict.status == "wrong"
        for mistake in verdict.mistakes or [say("(not recognised)")]
    ).most_common(COMMONEST)


def printable(line: str) -> str:
    """A name must not steer the terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in line)


def _status(work: Work, name: str) -> str:
    return work[name].status if name in work else "unattempted"


def _state(work: Work, name: str) -> str:
    status = _status(work, name)
    return " ".join([status, *work[name].mistakes]) if status == "wrong" else status


def _done(work: Work, names: list[str]) -> int:
    return sum(_status(work, name) == "right" for name in names)


def _table(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for *numbers, name in rows:
        padded = (" " * (widths[k] - _width(it)) + str(it) for k, it in enumerate(numbers))
        yield printable("  ".join([*padded, str(name)]))


def _width(entry: object) -> int:
    """In a terminal, a Hangul syllable takes two columns."""
    return len(widened(str(entry)))
