"""A task's hints and solution, which need no Python."""

from helpers.exercises import load, solution
from helpers.exercises.catalogue import find_question
from helpers.exercises.guidance import numbered
from helpers.site.kernel.questions import posed
from helpers.site.lessons import Cell
from helpers.site.markup import within


def advice(cell: Cell) -> str:
    if find_question(cell.name):
        hints = [posed(cell.name)["hint"]]
    else:
        exercise = load(cell.name)
        texts = [*map(exercise.shown, exercise.hints)]
        hints = [numbered(texts, k + 1) for k in range(len(texts))]
    helps = [("hint", text) for text in hints] + [("solution", solution(cell.name).text)]
    folded = (within(f'<div class="advice" data-shows="{k}" hidden>', text) for k, text in helps)
    return within('<div class="helps" aria-live="polite">', *folded)
