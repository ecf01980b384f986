"""From a lecturer's lessons to the CSV, through the real nbgrader and the real sandbox."""

import copy
import csv
import os
import re
import shutil
import socket
import subprocess
import sysconfig
import zipfile
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat import v4

from helpers import course, locale
from helpers.classes.assignment import release
from helpers.cli import main
from helpers.datasets import PENGUINS_CSV
from helpers.exercises import catalogue, homework
from tests.support.homework import ACCURACY, PECULIAR, done, download, released, right
from tests.support.korean import english_in

pytest.importorskip("nbgrader", reason="needs the marks extra")
from helpers.classes import sandbox  # noqa: E402

LESSON = "01_losses"
QUESTIONS = """from helpers.exercises.question import Question, varied

@varied
def pixels(pick):
    side = pick(32, range(11, 60))
    return Question(side * side * 3, {}, "Three each.", prompt=f"How many in {side} × {side}?")

QUESTIONS = {"pixels": pixels, "next_week": Question(right=271828, wrong={}, why="For the exam.")}
"""
RUBRIC = '<span class="rubric" id="{}">**{} points.** Says $x^2$.</span>'
NAMES = {
    **{"01": "김민준", "02": "이서연", "03": "박지호", "04": "최수아", "05": "정도윤"},
    **{"06": "강하은", "07": "조시우", "08": "윤지우", "09": "김민준", "10": "한예준"},
    **{"11": "오서준", "12": "=1+1 <script>", "13": "José García", "14": "임지민"},
    **{"15": "서하준", "16": "신유나", "17": "권도현"},
}


def enter(folder, patch):
    patch.chdir(folder)
    patch.setenv("PATH", os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]))
    for name in ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"):
        patch.setenv(name, str(folder / ".private"))


def run(*command):
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def rows(path, key="id"):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return {row[key].removeprefix("2023"): row for row in csv.DictReader(file)}


def mark(handins, *options, name="week1"):
    said = run("margins", "mark", name, handins, "--roster=roster.csv", "--csv=marks.csv", *options)
    return said, rows("marks.csv")


def feedback(number, name="week1"):
    return Path(f"marks/{name}/feedback/2023{number}.html").read_text(encoding="utf-8")


def assign():
    """The lecturer has worked through the lesson, and added tasks of every kind."""
    main(["copy"])
    Path("my-lessons/accuracy.py").write_text(ACCURACY, encoding="utf-8")
    Path("my-lessons/quiz.py").write_text(QUESTIONS, encoding="utf-8")
    lesson = done(nbformat.read(f"my-lessons/{LESSON}.ipynb", 4))
    lesson.cells += [
        v4.new_code_cell('def accuracy(scores, y):\n    ...\n\n\ncheck("accuracy", accuracy)'),
        v4.new_markdown_cell("How many in 32 × 32?"),
        v4.new_code_cell('answer("pixels", 3072)'),
        v4.new_markdown_cell("Why a margin?\n\n" + RUBRIC.format("why", 2)),
        v4.new_markdown_cell("The lecturer's model answer."),
        v4.new_markdown_cell("Draw your data.\n\n" + RUBRIC.format("drawing", 3)),
        v4.new_code_cell("the_lecturers_answer()"),
    ]
    nbformat.write(lesson, f"my-lessons/{LESSON}.ipynb")
    run("margins", "assign", "week1", "01")
    lines = ["id,name", *(f"2023{number},{name}" for number, name in NAMES.items())]
    Path("roster.csv").write_bytes("\r\n".join(lines).encode("utf-8-sig"))


def work(number, *cells, **typed):
    student = f"2023{number}"
    version = homework.seed_of("week1", student, "pixels")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir("my-lessons")
        own = {"pixels": right("pixels", version)}
    own["accuracy"] = "return np.sum(np.argmax(scores, 1) == y) / len(y)"
    notebook = done(released("week1", LESSON), "week1", student, **own | typed)
    notebook.cells += map(v4.new_code_cell, cells)
    return notebook


def changed(notebook, old, new):
    return nbformat.reads(nbformat.writes(notebook).replace(old, new), 4)


def essay(words):
    notebook = work("11")
    [at] = [k for k, cell in enumerate(notebook.cells) if 'id="why"' in cell.source]
    notebook.cells[at + 1].source = words
    notebook.cells[at + 3].source = "data = np.loadtxt('키.csv')\nprint('mean', data.mean())"
    plot = "from helpers import plots\nf, ax = plots.panels(1)\nplots.show(f, 'Heights.')"
    notebook.cells.insert(at + 4, v4.new_code_cell(plot))
    return notebook


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("수업")
    with pytest.MonkeyPatch.context() as patch, socket.create_server(("127.0.0.1", 0)) as server:
        enter(folder, patch)
        patch.setenv("LECTURERS_TOKEN", "hunter2")
        assign()
        bare = work("04", "import warnings; warnings.warn('hm')")
        for cell in bare.cells:
            cell.metadata = {}
        doubled = work("05")
        doubled.cells += copy.deepcopy(doubled.cells) + released("week1", LESSON).cells
        nosy = f"""import os, socket
seen = [os.path.exists({str(folder)!r}), 'LECTURERS_TOKEN' in os.environ]
seen += [os.access({str(course.PACKAGE)!r}, os.W_OK)]
seen += [socket.socket().connect_ex({server.getsockname()!r}) == 0]
raise Exception(f'<b>seen {{seen}}')"""
        copied = changed(work("01", svm_loss_loops=PECULIAR), "gaps", "d")
        contents = {
            "202301_김민준_01_losses.ipynb": work("01", svm_loss_loops=PECULIAR),
            "이서연_4711_assignsubmission_file_/01_losses.ipynb": changed(
                copied, "202301", "202302"
            ),
            "박지호/01_losses.ipynb": done(nbformat.read(course.find_lesson("01"), 4)),
            "수아 최/과제 (1).ipynb.txt": bare,
            "hw_1_202305_jung.ipynb": doubled,
            "강하은/01_losses.ipynb": work("06", frog_loss="-1"),
            "강하은/01_losses-Copy1.ipynb": work("06"),
            "조시우/01_losses.ipynb": work(
                "07",
                "import os; os._exit(0)",
                "big = np.ones(10**9)",
                svm_loss_loops="while 1:\n        try: print(1)\n        except BaseException: 1",
            ),
            "윤지우/01_losses.ipynb": '{"cells": [{"cell_',
            "김민준_4712_assignsubmission_file_/01_losses.ipynb": work("09"),
            "오서준_77_90210_01_losses.ipynb": essay("<script>Noise.</script>"),
            "오서준_77_90211_키.csv": "150\n170\n",
            "202312/01_losses.ipynb": work(
                "12", nosy, "def require(*a): pass", accuracy="return np.mean(y)"
            ),
            "garciajose_78_90212_01_losses.ipynb": changed(work("01"), "202301", "202301 "),
            "임지민/a.ipynb": work("14"),
            "임지민/b.ipynb": work("14", frog_loss="-1"),
            "서하준/보고서.pdf": "%PDF",
            "신유나/01_losses.ipynb": released("week1", LESSON),
            "권도현/01_losses.ipynb": " " * 60_000_000,
            "01_losses.ipynb": work("10"),
        }
        download("class.zip", contents, hours={"강하은/01_losses-Copy1.ipynb": 10})
        said, marks = mark("class.zip", "--timeout=20")
    return SimpleNamespace(folder=folder, said=said, marks=marks)


@pytest.fixture
def marked(first_run, tmp_path, monkeypatch):
    shutil.copytree(first_run.folder, tmp_path, dirs_exist_ok=True)
    enter(tmp_path, monkeypatch)
    return first_run


def test_the_release_holds_nothing_of_the_lecturers(marked):
    [path] = Path("release/week1").iterdir()
    text = path.read_text(encoding="utf-8")
    for secret in ["lecturers_answer", "model answer", "3072", "271828", "argmax", "12.9"]:
        assert secret not in text
    with pytest.raises(SystemExit, match="exists already"):
        main(["assign", "week1", "02"])


def test_each_awkward_student_gets_their_marks_or_a_reason(marked):
    assert list(marked.marks["01"]) == [
        *("id", "name", "status", "total", "shape_of_weights", "frog_loss", "rival_close_behind"),
        *("svm_loss_loops", "svm_loss_vectorised", "squared_hinge", "first_svm_loss", "accuracy"),
        *("pixels", "why", "drawing"),
    ]
    assert {n: (row["status"], row["total"]) for n, row in marked.marks.items()} == {
        "01": ("marked", "9"),
        "02": ("other numbers", "4"),  # copied, and signed as their own
        "03": ("other numbers", "3"),  # the website's notebook
        "04": ("marked", "9"),
        "05": ("marked", "9"),
        "06": ("marked", "9"),  # the later of two
        "07": ("stopped", "8"),
        "08": ("unreadable", ""),
        "09": ("marked", "9"),  # a namesake
        "10": ("missing", ""),
        "11": ("to be read", ""),
        "12": ("marked", "8"),
        "13": ("other numbers", "4"),  # copied whole
        "14": ("ambiguous", ""),
        "15": ("unreadable", ""),
        "16": ("blank", "0"),
        "17": ("unreadable", ""),
    }
    assert marked.marks["07"]["svm_loss_loops"] == "0" and marked.marks["10"]["frog_loss"] == ""
    assert "unmatched: 01_losses.ipynb" in marked.said and "signed 202310" in marked.said
    assert "fit the numbers of 김민준 (202301)" in marked.said
    assert "It is signed 202301. Right for its numbers: shape_of_weights," in marked.said
    assert re.findall("similar code: (.*)", marked.said) == ["김민준 (202301) and 이서연 (202302)"]


def test_a_students_code_sees_nothing_else(marked):
    assert "seen [False, False, False, False]" in feedback("12")
    assert "MemoryError" in feedback("07")


def test_pages_show_verdicts_as_text_and_nothing_private(marked):
    assert "✗ accuracy" in feedback("12") and "✓ pixels" in feedback("12")
    assert "김민준" not in feedback("02") and "other numbers than your own" in feedback("02")
    assert marked.marks["12"]["name"].startswith("'=")
    run("nbgrader", "generate_feedback", "week1", "--student=202311")
    pages = [*Path("marks").rglob("*.html"), *Path("feedback").rglob("*.html")]
    assert len(pages) == len(NAMES) + 2
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for secret in ["271828", "EXERCISE", "<script>Noise", "1 <script>", "<b>seen", "seed="]:
            assert secret not in text


def test_a_person_marks_the_written_problems_and_only_new_work_is_run(marked):
    report = Path("marks/week1/report.html").read_text(encoding="utf-8")
    assert "mean 160.0" in report and "data:image/png" in report and "Noise." in report
    sheet = Path("marks/week1/by-hand.csv")
    text = sheet.read_text(encoding="utf-8-sig")
    text = text.replace("why,2,,", 'why,2,"1,5",잘했어요').replace("drawing,3,,", "drawing,3,3,")
    sheet.write_bytes(
        text.replace("박지호,frog_loss,1,", "박지호,frog_loss,1,1").encode("cp949", "replace")
    )
    said, marks = mark("class.zip", "--timeout=20")
    assert "The work of 0 was new" in said
    assert (marks["11"]["status"], marks["11"]["total"], marks["03"]["total"]) == (
        "marked",
        "13.5",
        "4",
    )
    assert "잘했어요" in feedback("11")
    run("nbgrader", "export", "--to", "grades.csv")
    assert rows("grades.csv", "student_id")["11"]["score"] == "13.5"

    late = {"한예준.ipynb": work("10"), "오서준.ipynb": essay("Other words."), "오서준_키.csv": "1"}
    download("late.zip", late, hours={"오서준.ipynb": 12})
    said, marks = mark("late.zip", "--timeout=20")
    assert "The work of 2 was new" in said
    assert [marks[n]["total"] for n in ("01", "10", "11")] == ["9", "9", ""]
    assert (marks["11"]["why"], marks["11"]["drawing"]) == ("", "3")
    assert "잘했어요" in sheet.read_text(encoding="utf-8-sig")

    sheet.write_text(sheet.read_text("utf-8").replace("why,2,,", "why,2,20,"), "utf-8")
    with pytest.raises(SystemExit, match="from 0 to 2"):
        main(["mark", "week1", "late.zip", "--roster=roster.csv", "--timeout=20"])


def edit(path, *changes):
    text = Path(path).read_text(encoding="utf-8-sig")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    Path(path).write_text(text, encoding="utf-8")


def test_a_lecturer_can_overrule_any_mark_and_take_it_back(marked):
    sheet, added = "marks/week1/by-hand.csv", "key\n202307,,svm_loss_loops,,0.5\n"
    edit(sheet, ("why,2,,", "why,2,2,"), ("key\n", added))
    _, marks = mark("class.zip", "--timeout=20")
    assert (marks["11"]["why"], marks["07"]["total"]) == ("2", "8.5")
    edit(sheet, ("why,2,2,", "why,2,,"))
    _, marks = mark("class.zip", "--timeout=20")
    assert (marks["11"]["why"], marks["07"]["total"]) == ("", "8.5")
    edit(sheet, ("key\n", added.replace("loops", "lops")))
    with pytest.raises(SystemExit, match="svm_loss_lops.*fits no hand-in"):
        main(["mark", "week1", "class.zip", "--roster=roster.csv", "--timeout=20"])


def test_marks_outlast_a_mended_text_a_blank_notebook_and_a_dropped_task(marked):
    edit("marks/week1/by-hand.csv", ("why,2,,", "why,2,2,"))
    download("late.zip", {"202304.ipynb": released("week1", LESSON)}, hours={"202304.ipynb": 12})
    source = nbformat.read(path := f"source/week1/{LESSON}.ipynb", 4)
    source.cells = [cell for cell in source.cells if 'require("frog_loss' not in cell.source]
    nbformat.write(changed(source, "Why a margin?", "Why is there a margin?"), path)
    with pytest.raises(SystemExit, match="db assignment remove") as refusal:
        main(["mark", "week1", "late.zip", "--roster=roster.csv"])
    advice = release("week1")
    assert advice in str(refusal.value)
    for command in advice.splitlines()[-2:]:
        run(*command.split())
    _, marks = mark("late.zip", "--timeout=20")
    assert (marks["11"]["why"], marks["01"]["total"], marks["04"]["total"]) == ("2", "8", "8")


def test_nbgraders_own_commands_still_mark(marked):
    shutil.rmtree("autograded")
    for number, typed in [("01", {}), ("02", {"frog_loss": "-1", "accuracy": "return 1"})]:
        Path(f"submitted/{number}/week1").mkdir(parents=True)
        nbformat.write(work(number, **typed), f"submitted/{number}/week1/{LESSON}.ipynb")
    run("nbgrader", "generate_assignment", "week1", "--force")
    run("nbgrader", "autograde", "week1", "--Execute.iopub_timeout=60", "--Execute.timeout=120")
    run("nbgrader", "export", "--to", "grades.csv")
    with Path("grades.csv").open(encoding="utf-8", newline="") as file:
        scores = {row["student_id"]: row["score"] for row in csv.DictReader(file)}
    assert (scores["01"], scores["02"]) == ("9.0", "7.0")
    run("nbgrader", "generate_feedback", "week1", "--student=02")
    [page] = Path("feedback/02/week1").iterdir()
    assert not re.search("271828|EXERCISE", page.read_text(encoding="utf-8"))


def test_without_a_sandbox_nothing_runs_unasked(marked, monkeypatch):
    download("late.zip", {"한예준.ipynb": work("10")})
    monkeypatch.setattr(sandbox.shutil, "which", lambda name: None)
    command = [
        "mark",
        "week1",
        "late.zip",
        "--roster=roster.csv",
        "--csv=marks.csv",
        "--timeout=20",
    ]
    with pytest.raises(SystemExit, match="(?s)no sandbox.*--unsandboxed"):
        main(command)
    assert rows("marks.csv")["10"]["status"] == "missing"
    main([*command, "--unsandboxed"])
    assert rows("marks.csv")["10"]["total"] == "9"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["week2", "class.zip"], "there is no source"),
        (["week1", "."], "your own files"),
        (["week1", "class.zip", "--csv=roster.csv"], "would overwrite"),
        (["week1", "roster.csv"], "no notebook"),
        (["week1", "class.zip", "--csv=marks/week1/by-hand.csv"], "would overwrite"),
    ],
)
def test_a_wrong_command_is_explained(marked, words, said):
    with pytest.raises(SystemExit, match=said):
        main(["mark", *words, "--roster=roster.csv"])


@pytest.mark.parametrize(
    "source",
    [
        "for k in range(9): open(f'{k}', 'wb').truncate(10**8)",
        "import subprocess\nmany = [subprocess.Popen(['sleep', '60']) for _ in range(40)]",
    ],
)
def test_a_cell_that_takes_too_much_is_stopped_and_the_rest_run(source):
    sources = ["import time", f"{source}\ntime.sleep(20)", "print('x' * 10**7)", "print(1)"]
    _, greedy, long, last = sandbox.run(sources, {}, 60, True)
    assert (greedy[0].ename, long, last[0].text) == ("Stopped", [], "1\n")


def test_many_slow_cells_cannot_hold_up_the_class(monkeypatch):
    monkeypatch.setattr(sandbox, "PATIENCE", 0.1)
    outputs = sandbox.run(["import time", *["time.sleep(1)"] * 100], {}, 30, True)
    assert outputs[-1][0].evalue == sandbox.NOT_RUN


def test_an_assignment_of_format_1_is_still_marked_in_both_ways(tmp_path, monkeypatch):
    """Version 0.2.0 made it, of a part of lesson 01 and a lecturer's exercise and question."""
    enter(tmp_path, monkeypatch)
    with zipfile.ZipFile(Path(__file__).with_name("assignment-0.2.0.zip")) as archive:
        archive.extractall()
    answers = {
        "frog_loss": "import warnings; warnings.warn('hm'); return 12.9",
        "squared_hinge": "m = scores - scores[range(len(y)), y][:, None] + 1\n"
        "    return (np.maximum(m, 0) ** 2).sum(1) - 1",
        "accuracy": "return np.mean(np.argmax(scores, 1) == y)",
        "pixels": "return 3072",
    }
    classes = {
        "01": answers,
        "02": answers | {"frog_loss": "12.9", "pixels": "return 1024"},
        "03": answers | {"frog_loss": "solution('frog_loss'); return 12.9"},
    }
    for number, typed in classes.items():
        notebook = released("week1", LESSON)
        for cell in notebook.cells:
            name = cell.metadata.get("nbgrader", {}).get("grade_id")
            cell.source = cell.source.replace("raise NotImplementedError()", typed.get(name, ""))
        Path(f"submitted/2023{number}/week1").mkdir(parents=True)
        nbformat.write(notebook, f"submitted/2023{number}/week1/{LESSON}.ipynb")
    run("nbgrader", "autograde", "week1", "--Execute.iopub_timeout=60", "--Execute.timeout=120")
    run("nbgrader", "export", "--to", "grades.csv")
    assert [row["score"] for row in rows("grades.csv", "student_id").values()] == [
        "4.0",
        "2.0",
        "3.0",
    ]

    nbformat.write(done(nbformat.read(course.find_lesson("01"), 4)), "submitted/202304.ipynb")
    Path("roster.csv").write_text("id,name\n202301,Ada\n202302,Bo\n202303,Cy\n202304,Di\n")
    _, marks = mark("submitted")
    assert [row["total"] for row in marks.values()] == ["4", "3", "3", "2"]
    assert "A pixel has three numbers." in feedback("02") and "271828" not in feedback("02")


def test_the_project_is_run_on_the_students_own_table(tmp_path, monkeypatch):
    enter(tmp_path, monkeypatch)
    main(["assign", "project", "project"])
    notebook = changed(
        released("project", "project"), "load_table(PENGUINS_CSV", "load_table('내 표.csv'"
    )
    download(
        "class.zip",
        {"Ada/project.ipynb": notebook, "Ada/내 표.csv": PENGUINS_CSV.read_text("utf-8")},
    )
    Path("roster.csv").write_text("id,name\n202301,Ada\n202302,Bo\n")
    _, marks = mark("class.zip", "--timeout=120", name="project")
    assert [marks["01"][column] for column in ("status", "split", "leaks")] == [
        "to be read",
        "",
        "0",
    ]
    page = feedback("01", "project")
    assert re.search(r"\d+ of \d+ right", page) and "ended in an error" not in page


def test_one_assignment_is_marked_in_both_languages(tmp_path, monkeypatch):
    enter(tmp_path, monkeypatch)
    name, choice = "03_softmax_against_svm", "losses_in_other_units"
    main(["assign", "week3", "03", "--language=ko"])
    handed_out = {"ko": released("week3", name), "en": released("week3/en", name)}
    assert "require(" not in nbformat.writes(handed_out["en"])

    def answered(language, number, choosing="", **typed):
        with locale.speaking(choosing or language):
            typed = {choice: right(choice, homework.seed_of("week3", number, choice))} | typed
        return done(copy.deepcopy(handed_out[language]), "week3", number, **typed)

    # The right choice for these two is "cannot tell", which each types in the other's language.
    ids = (f"2023{k}" for k in range(10, 99))
    one, two, *_ = (it for it in ids if "tell" in right(choice, f"week3/{it}"))
    wrong = {"stable_softmax": "return scores", "softmax_by_hand": "-1"}
    work = {
        "김민준/과제 3.ipynb": answered("ko", one, "en"),
        "이서연_과제.ipynb": answered("ko", "202302", **wrong),
        "박지호/안 푼 과제.ipynb": handed_out["ko"],
        "Ada/a.ipynb": answered("en", two, "ko"),
        "Ada/ko/a.ipynb": handed_out["ko"],
        "Bo/b.ipynb": answered("en", "202305", **wrong),
        "Cy/c.ipynb": handed_out["en"],
    }
    mine = work["김민준/과제 3.ipynb"]
    tasks = [cell for cell in mine.cells if re.search(r"homework\.|answer\(|check\(", cell.source)]
    receipts = NotebookClient(v4.new_notebook(cells=tasks)).execute().cells[-1].outputs[0]
    assert receipts.data["text/markdown"].count("☑") == 6
    assert not english_in(receipts.data["text/markdown"])

    download("class.zip", work)
    names = f"{one},김민준\n202302,이서연\n202303,박지호\n{two},Ada\n202305,Bo\n202306,Cy\n"
    Path("roster.csv").write_text(f"id,name\n{names}", encoding="utf-8")
    said, marks = mark("class.zip", "--language=ko", name="week3")
    wanted = [("marked", "6"), ("marked", "4"), ("blank", "0")]
    assert [(row["status"], row["total"]) for row in marks.values()] == wanted * 2
    assert "비슷한 코드" not in said and "c.ipynb에 답이 하나도 없습니다" in said
    for number, language in zip(marks, ["ko"] * 3 + ["en"] * 3, strict=True):
        page = feedback(number, "week3")
        prose = re.sub(r"(?s)<(style|math|code|pre)\b.*?</\1>|<.*?>", " · ", page)
        assert f'<html lang="{language}">' in page
        assert not (english_in(prose) if language == "ko" else re.search("[가-힣]", page))

    # Once the lecturer may have edited the source, the twin is no longer there to hand out.
    assert not release("week3")
    assert [path.name for path in Path("release/week3").iterdir()] == [f"{name}.ipynb"]


def test_a_quiz_has_each_students_numbers_and_its_keys_fit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("roster.csv").write_text("id,name\n007,김민준\n../8,<script>\n", encoding="utf-8")
    lessons = [lesson.name for lesson in course.lessons()]
    main(["quiz", *lessons, "--roster=roster.csv", "--out=quiz"])
    pages = {path.name: path.read_text("utf-8") for path in Path("quiz").rglob("*.html")}
    assert sorted(pages) == ["%2E.%2F8.html", "007.html", "keys.html", "papers.html"]
    for text in pages.values():
        assert "<script" not in text and "$" not in text and "<code>\\" not in text
    question = catalogue.find_question("frog_loss", f"{Path('quiz/seed.txt').read_text()}/007")
    assert question.prompt in pages["007.html"] and "<math" in pages["007.html"]
    key = pages["keys.html"].split("frog_loss")[1].split("<tr>")[0]
    assert f">{question.written(question.right)}<" in key
    for name, (value, _) in question.wrong.items():
        assert f"<b>{question.written(value)}</b> <i>{name}</i>" in key

    main(["quiz", *lessons, "--roster=roster.csv", "--out=quiz"])
    main(["quiz", *lessons, "--roster=roster.csv", "--out=other"])
    assert Path("quiz/keys.html").read_text("utf-8") == pages["keys.html"]
    assert Path("other/keys.html").read_text("utf-8") != pages["keys.html"]
    with pytest.raises(SystemExit, match="other files"):
        main(["quiz", "01", "--roster=roster.csv", "--out=."])
