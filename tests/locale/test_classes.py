"""A class in two languages. tests/classes/test_marks.py takes one through nbgrader itself."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pytest
from babel.messages.pofile import read_po
from nbformat import v4

from helpers import course, exercises, locale
from helpers.classes import assignment, handins, papers, progress
from helpers.cli import main
from helpers.exercises import answer, catalogue, check, homework
from helpers.exercises.verdict import Verdict
from tests.support.homework import done
from tests.support.korean import english_in

LESSONS = [lesson.name for lesson in course.lessons() if lesson.stem != "classroom"]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def lesson(name, language):
    return course.in_language(course.lessons_folder(), language) / name


def draft_of(notebook, name):
    nbformat.write(notebook, name)
    return assignment.convert(Path(name), "week1")


def sources(draft):
    return [cell.source for cell in draft.notebook().cells]


@pytest.mark.parametrize("name", LESSONS)
def test_a_worked_korean_lesson_sets_the_english_tasks_and_no_answer(name, korean):
    with locale.speaking("en"):
        english = assignment.convert(lesson(name, "en"), "week1")
    worked = nbformat.read(lesson(name, "ko"), 4)
    for cell in worked.cells:
        cell.source += "\n# SECRET" * (cell.cell_type == "code")
    draft = draft_of(worked, name)
    assert sources(draft) == sources(assignment.convert(lesson(name, "ko"), "week1"))
    assert draft.has_twin("en")
    assert (draft.tasks, draft.written) == (english.tasks, english.written)
    roles = [[it.metadata.get("nbgrader") for it in each.cells] for each in (draft, english)]
    assert roles[0] == roles[1]
    assert locale.say(assignment.YOURS) not in sources(draft)


def test_what_an_assignment_adds_to_a_lesson_is_korean(korean):
    cells = ['answer("frog_loss", 1)', 'print(solution("margin"))']
    rubric = '<span class="rubric" id="why">**3점.** 이유를 씁니다.</span>'
    notebook = v4.new_notebook(cells=[v4.new_code_cell(cell) for cell in cells])
    notebook.cells[1].metadata.tags = ["given"]
    notebook.cells += [v4.new_markdown_cell(rubric), v4.new_markdown_cell("SECRET")]
    text = "\n".join(sources(draft_of(notebook, "a.ipynb")))
    prose = re.sub(r"(?m)^(from|import) .*|<.*?>|Restart Kernel and Run All Cells", "", text)
    assert not english_in(prose) and "SECRET" not in text


def test_a_lesson_of_the_other_language_is_still_the_courses_own():
    draft = assignment.convert(lesson("01_losses.ipynb", "ko"), "week1")
    assert not draft.left_out and assignment.YOURS not in sources(draft)
    assert not draft.has_twin("ko")


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[0].update(source="# Our own title"),
        lambda cells: cells.append(v4.new_code_cell("x = 1", metadata={"tags": ["given"]})),
        lambda cells: cells.remove(next(it for it in cells if 'answer("frog' in it.source)),
    ],
)
def test_a_lesson_that_the_lecturer_changed_has_no_twin(edit):
    notebook = done(nbformat.read(course.find_lesson("01"), 4))
    assert draft_of(notebook, "01_losses.ipynb").has_twin("ko")
    edit(notebook.cells)
    assert not draft_of(notebook, "01_losses.ipynb").has_twin("ko")


@pytest.mark.parametrize(("language", "folder"), [("ko", "en"), ("en", "ko")])
def test_an_assignment_keeps_its_language_in_any_folder(language, folder, monkeypatch):
    with locale.speaking(language):
        setup = sources(assignment.convert(lesson("01_losses.ipynb", language), "week1"))[1]
        wanted = catalogue.find_question("frog_loss", "week1/7").text
    monkeypatch.setattr(locale, "_usual", folder)
    monkeypatch.setattr(homework, "_open", homework.Homework())
    for name in ("answer", "check", "hint", "solution"):
        monkeypatch.setattr(exercises, name, getattr(exercises, name))
    exec(f"{setup}\nhomework.sign(7)", {})
    assert str(homework.ask("frog_loss")) == wanted


def test_a_twin_is_blank_until_it_is_answered_and_has_its_own_rubrics():
    assignment.write_twin(assignment.write("final", [course.find_lesson("project")]), "ko")
    [paper] = papers.read("final")
    cells = nbformat.read("release/final/ko/project.ipynb", 4).cells
    assert paper.language_of(cells) == "ko" and not handins.answered(paper, cells)
    assert not any(handins.is_own(paper, cell) for cell in cells)
    at = next(k for k, cell in enumerate(cells) if assignment.rubric(cell))
    cells.insert(at + 1, v4.new_markdown_cell("제 답입니다."))
    task = paper.tasks[0]
    assert at + 1 in handins.written(paper, cells)[task.name]
    with locale.speaking("ko"):
        assert task.rubric.startswith(f"**{task.points:g}점.**")
    assert task.rubric.startswith(f"**{task.points:g} point")
    for language in locale.LANGUAGES:  # as the website gives it
        assert paper.language_of(nbformat.read(lesson(LESSONS[2], language), 4).cells) == language


def test_a_task_named_in_hangul_is_refused_before_anything_is_written():
    cell = v4.new_markdown_cell('<span class="rubric" id="이유">3점. 이유를 씁니다.</span>')
    nbformat.write(v4.new_notebook(cells=[cell]), "a.ipynb")
    with pytest.raises(ValueError, match="Rename: 이유"):
        assignment.write("week1", [Path("a.ipynb")])
    assert not Path("source").exists()


def prose_of(path):
    page = Path(path).read_text(encoding="utf-8")
    assert '<html lang="ko">' in page
    return re.sub(r"(?s)<(style|math|code|i)\b.*?</\1>|<.*?>", " · ", page)


def test_a_korean_quiz_has_the_same_numbers_and_no_english():
    pytest.importorskip("latex2mathml", reason="needs the marks extra")
    Path("roster.csv").write_text("id,name\n007,김민준\n008,이서연\n", encoding="utf-8")
    numbers = []
    for language in ("en", "ko"):
        main(["quiz", *LESSONS, "--roster=roster.csv", "--out=quiz", "--language", language])
        keys = Path("quiz/keys.html").read_text(encoding="utf-8")
        numbers.append(re.findall(r"<b[^>]*>([-\d., ()]+)</b>", keys))
    assert numbers[0] == numbers[1] and len(numbers[0]) > 100
    for page in ("quiz/papers.html", "quiz/keys.html"):
        prose = prose_of(page)
        assert "01 · 손실" in prose and not english_in(prose)
        assert "$" not in prose and "**" not in prose


def save(path, verdict, printed=False):
    data = {"text/plain": repr(verdict)} | ({} if printed else {"text/html": verdict._repr_html_()})
    cell = v4.new_code_cell("mine", outputs=[v4.new_output("execute_result", data=data)])
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=[cell]), path)


@pytest.fixture
def mixed_class():
    """In each language, one student makes a slip in code, and one in a question."""
    slip, (value, _) = next(iter(catalogue.find_question("frog_loss").wrong.items()))
    for language in locale.LANGUAGES:
        with locale.speaking(language):
            wrong = check("penalties", lambda W: (np.sum(W**2), np.sum(W)))
            save(f"class/{language} 가.ipynb", wrong, printed=True)
            save(f"class/{language} 나.ipynb", answer("frog_loss", value), printed=True)
    save("class/다.ipynb", Verdict("accuracy", "right", ()))
    return {"penalties": wrong.mistakes[0], "frog_loss": slip}


@pytest.mark.parametrize("language", locale.LANGUAGES)
def test_printed_mistakes_are_recognised_in_either_language(language, mixed_class, capsys):
    main(["progress", "class", "--language", language])
    said = capsys.readouterr().out
    assert all(f"2  {task}: {mistake}\n" in said for task, mistake in mixed_class.items())


def test_a_korean_table_is_aligned_in_a_korean_console(mixed_class):
    command = [sys.executable, "-c", "from helpers.cli import main; main()", "progress", "class"]
    command += ["--language=ko", "--csv=class.csv"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp949"})
    assert b"\\u" not in printed and not english_in(printed.decode("cp949"))
    table = printed.splitlines()[:7]  # In cp949, a byte is a column.
    ends = {tuple(word.end() for word in re.finditer(rb"\S+(?=  )", line)) for line in table}
    assert len(ends) == 1 and "기타  전체" in table[0].decode("cp949")
    assert Path("class.csv").read_text("utf-8-sig").count(",other,all,") == 1
    with locale.speaking("ko"):
        _, message = catalogue.find_question("frog_loss").wrong[mixed_class["frog_loss"]]
    assert message[:10] in prose_of("class-progress.html")
    assert not english_in(prose_of("class-progress.html"))


def test_all_that_these_commands_say_fits_a_korean_console():
    with (locale.HERE / "ko" / "classes.po").open("rb") as file:
        text = "".join(entry.string for entry in read_po(file))
    assert {letter for letter in text if not letter.encode("cp949", "ignore")} == {"▸"}  # in a cell


def test_the_korean_lessons_own_verdicts_are_nobodys():
    path = lesson("00_start_here.ipynb", "ko")
    assert "data-verdict" in path.read_text(encoding="utf-8")
    assert list(progress.read([path.parent]).students.values()) == [{}]
