"""Every cell, every lab's presets and every task's solution, in Chromium, against the notebooks."""

import inspect
import json
import re
from itertools import groupby

import pytest

from helpers import course, exercises, labs
from helpers.exercises.catalogue import all_questions, find_question
from helpers.site.lessons import read_lessons
from tests.support import reader

LESSONS = read_lessons(course.lessons_folder())
# These magnify float32's rounding, which differs between machines. Their words must agree, and
# their numbers to within this factor.
MAGNIFIERS = {("difference_lab", "float32"): 11, ("image_lab", "No λ, large steps"): 1.3}
NUMBER = re.compile(r"\d[\d.]*\d|\d")
# What Python answered to each job, by its cell.
OVERHEAR = """window.replies = {};
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (job) {
  const hear = ({data}) => {
    if (!data.reply) return;
    if (job.kind === 'run') replies[job.cell] = data.reply;
    this.removeEventListener('message', hear);
  };
  this.addEventListener('message', hear);
  post.call(this, job);
}"""


def agree(got, expected, factor):
    ours, theirs = (" ".join(parts) for parts in (got, expected))
    pairs = zip(*(map(float, NUMBER.findall(text)) for text in (ours, theirs)), strict=True)
    same_words = NUMBER.split(ours) == NUMBER.split(theirs)
    return same_words and all(max(pair) <= factor * min(pair) for pair in pairs)


def texts(outputs):
    """What nbval compares, with what was printed in pieces joined up."""
    found = []
    for is_printed, run in groupby(outputs, lambda output: "text" in output):
        datas = [output.get("data", {}) | output for output in run]
        parts = [
            it.get("text") or it.get("text/markdown") or it.get("text/plain") or it["ename"]
            for it in datas
        ]
        found += ["".join(parts)] if is_printed else parts
    return found


def right_answer(cell):
    if question := find_question(cell.name):
        return question.right if question.choices else question.written(question.right)
    code = inspect.getsource(exercises.load(cell.name).solution)
    return f'{code}\n\ncheck("{cell.name}", {cell.name})'


def test_the_lessons_show_every_lab_exercise_and_question(site):
    assert {cell.name for it in LESSONS for cell in it.cells} >= {
        *exercises.names(),
        *all_questions(),
    }
    assert {path.stem for path in site.glob("embed/*.html")} >= set(labs.__all__)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.path.stem)
def test_a_lesson(lesson, page, url):
    page.add_init_script(OVERHEAR)
    page.goto(f"{url}{lesson.path.stem}.html")
    built = json.loads(page.locator("#lesson-data").text_content())["cells"]
    reader.run_all(page)
    replies = page.evaluate("replies")
    plain = [cell for cell in lesson.cells if cell.kind == "code"]
    lacking = {
        cell.id: replies[cell.id]["skipped"] for cell in plain if "skipped" in replies[cell.id]
    }
    assert {skipped["what"] for skipped in lacking.values()} <= {"pandas", "sklearn", "torch"}
    got = {cell.id: texts(replies[cell.id]["outputs"]) for cell in plain if cell.id not in lacking}
    assert got == {cell.id: texts(cell.stored["outputs"]) for cell in plain if cell.id in got}
    assert page.locator(".note:visible").count() == len(lacking)

    # The build's scenes are native Python's. With Python live, the browser computes its own.
    got, expected = {}, {}
    for cell in (cell for cell in built if cell["kind"] == "lab"):
        lab = reader.live_lab(page, cell["anchor"])
        for step, native in cell["built"]["lab"]["ahead"].items():
            button = {'{"set":{}}': "I have made my prediction", '{"reset":true}': "Reset"}.get(
                step
            )
            reader.press(lab, button := button or json.loads(step)["preset"])
            state = json.loads(native["state"])
            got[cell["name"], button] = reader.read_out(lab)
            expected[cell["name"], button] = [*map(" ".join, state["numbers"]), state["sentence"]]
    differing = [k for k in got if not agree(got[k], expected[k], MAGNIFIERS.get(k, 1))]
    assert {k: (got[k], expected[k]) for k in differing} == {}

    for cell in lesson.tasks():
        said = reader.check(reader.task(page, cell.anchor), right_answer(cell))
        assert said.startswith(f"✓ {cell.name}: correct."), said
    if count := len({cell.name for cell in lesson.tasks()}):
        page.locator(".current-page .progress", has_text=f"✓ {count}/{count}").wait_for()
