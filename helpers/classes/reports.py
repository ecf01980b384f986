"""What marking ends in: the CSV, a page for each student, and one for the lecturer."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from helpers.classes import gradebook, handins, pages, sheets, similar
from helpers.classes.marks import Marking, Result
from helpers.course import notebooks
from helpers.locale import say, speaking


def write(marking: Marking, csv: Path) -> Iterator[str]:
    """Write them, and give the lines that the lecturer should see now."""
    results, name = marking.results, marking.papers[0].assignment
    tasks = [task for paper in marking.papers for task in paper.tasks]
    rows = [["id", "name", "status", "total", *(task.name for task in tasks)]]
    for result in results:
        points = [result.marks[t.name].points if t.name in result.marks else None for t in tasks]
        figures = ["" if each is None else f"{each:g}" for each in [result.total, *points]]
        rows.append([result.student.id, result.student.name, result.status, *figures])
        page = marking.folder / "feedback" / f"{result.student.key}.html"
        out_of, errors = sum(task.points for task in tasks), _errors(result)
        with speaking(result.language):
            pages.write(page, "feedback", name=name, result=result, out_of=out_of, errors=errors)

    code = {result: _own_code(marking, result) for result in results}
    given = [text for paper in marking.papers for text in paper.given.values()]
    alike = similar.pairs(code, given)
    report = marking.folder / "report.html"
    pages.write(report, "report", name=name, marking=marking, tasks=tasks, alike=alike, code=code)
    sheets.write(csv, rows)

    for result in results:
        yield from (
            f"{status}: {result.student}: {why}" for status, why in result.remarks if status
        )
    yield from marking.strays
    for one, other, _ in alike:
        yield say("similar code: {one} and {other}", one=one.student, other=other.student)
    counts = Counter(result.status for result in results).most_common()
    yield ", ".join(f"{count} {status}" for status, count in counts) + "."
    new, folder = sum(result.was_run for result in results), marking.folder / "feedback"
    yield say("The work of {count} was new, and has been run.", count=new)
    yield say("The marks are in {csv}, and each student's page is in {at}.", csv=csv, at=folder)
    yield say("Read {path} first.", path=report)
    if (sheet := marking.folder / gradebook.BY_HAND).exists():
        yield say("Give your own points in {path}, and run this command again.", path=sheet)


def _own_code(marking: Marking, result: Result) -> str:
    return "\n\n".join(
        notebooks.code_of(cell)
        for paper in marking.papers
        for cell in (result.handins[paper.name].cells if paper.name in result.handins else [])
        if notebooks.code_of(cell) and handins.is_own(paper, cell)
    )


def _errors(result: Result) -> list[tuple[str, dict]]:
    return [
        (cell["source"], output)
        for handin in result.handins.values()
        for cell, outputs in zip(handin.cells, handin.outputs, strict=False)
        for output in outputs
        if output["output_type"] == "error"
    ]
