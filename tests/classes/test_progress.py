"""`margins progress`, on the real lessons and real verdicts."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unicodedata import normalize

import nbformat
import numpy as np
import pytest
from nbformat import v4

from helpers import course
from helpers.classes import progress
from helpers.classes.roster import Student
from helpers.cli import main
from helpers.exercises import answer, catalogue, check
from helpers.exercises.verdict import Verdict, saved_verdicts

LESSON = "02_regularization.ipynb"
RIGHT = check("penalties", lambda W: (np.sum(W**2), np.sum(np.abs(W))))
WRONG = check("penalties", lambda W: (np.sum(W**2), np.sum(W)))
[MISTAKE] = WRONG.mistakes


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(path, *verdicts):
    cells = [v4.new_code_cell("open('ran', 'w')") for _ in verdicts]
    for cell, verdict in zip(cells, verdicts, strict=True):
        data = {"text/plain": repr(verdict), "text/html": verdict._repr_html_()}
        cell.outputs = [v4.new_output("execute_result", data=data)]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(v4.new_notebook(cells=cells), path)


def states(*paths, students=()):
    found = progress.read(list(map(Path, paths)), students).students
    return {who.name: {n: v.status for n, v in work.items()} for who, work in found.items()}


def test_the_saved_form_of_a_verdict_never_changes():
    saved = 'data-verdict="[&quot;margin&quot;, &quot;wrong&quot;, [&quot;no_min&quot;]]"'
    assert saved in Verdict("margin", "wrong", ("Any words.",), ("no_min",))._repr_html_()
    [verdict] = saved_verdicts(f"<div {saved}>", "In another language.")
    assert (verdict.name, verdict.status, verdict.mistakes) == ("margin", "wrong", ("no_min",))


def test_printed_verdicts_are_read_too():
    found = saved_verdicts("", f"hello\n{WRONG}\n{RIGHT}\n{check('nothing', abs)}")
    assert [verdict.status for verdict in found] == ["wrong", "right"]


def test_fresh_lessons_list_every_task_and_hold_nothing_of_the_students():
    main(["copy"])
    found = progress.read([Path("my-lessons")])
    assert states("my-lessons") == {"my-lessons": {}}
    assert set(found.tasks) == {*catalogue.names(), *catalogue.all_questions()}


def test_a_student_sees_what_is_done_and_what_comes_next(capsys):
    main(["copy"])
    first, second, *_ = progress.read([]).tasks
    save("my-lessons/scratch/mine.ipynb", Verdict(first, "right", ()), WRONG)
    main(["progress"])
    said = capsys.readouterr().out
    assert "00_start_here: 1 of" in said and f"✓ {first}" in said and "✗ penalties" in said
    assert f"Next: {second}, in 00_start_here" in said
    assert not Path("ran").exists()


def test_released_verdicts_are_read_with_their_mistakes(released):
    [work] = progress.read([released]).students.values()
    assert {name: (verdict.status, verdict.mistakes) for name, verdict in work.items()} == {
        "svm_loss_loops": ("right", ()),
        "squared_hinge": ("wrong", ("counts_right_class",)),
    }


def test_the_best_verdict_counts_but_not_in_old_copies():
    save(f"ada/{LESSON}", RIGHT, WRONG)
    save(f"bo/{LESSON}", WRONG)
    save("bo/notes.ipynb", WRONG, Verdict("margin, seed 3", "right", ()))
    Path("bo/.margins.json").write_text("{}")
    save("bo/kept/02_regularization.1.ipynb", RIGHT)
    save("bo/.ipynb_checkpoints/02_regularization-checkpoint.ipynb", RIGHT)
    assert states("ada", "bo") == {"ada": {"penalties": "right"}, "bo": {"penalties": "wrong"}}


@pytest.mark.parametrize(
    "layout",
    [
        "{name}/{lesson}",
        "{name}/my-lessons/{lesson}",
        "submissions/{name}/{lesson}",
        "section {n}/{name}/{lesson}",
        "{name}_{lesson}",
        "{name}.ipynb.txt",
        "hw_1_{n}_{name}.ipynb",
        "{name} Kim_9{n}_assignsubmission_file_/{lesson}",
        "Week 1_{n}_attempt_2026-10-01-09-30-00_{lesson}",
    ],
)
def test_a_download_is_sorted_by_student_zipped_or_not(layout):
    students = [Student("4711", "ada"), Student("4712", "민준")]
    for student, verdict in zip(students, [RIGHT, WRONG], strict=True):
        save(Path("class", layout.format(name=student.name, n=student.id, lesson=LESSON)), verdict)
    shutil.make_archive("class", "zip", "class")
    shutil.make_archive("wrapped", "zip", ".", "class")
    ada, minjun = {"penalties": "right"}, {"penalties": "wrong"}
    for paths in (["class"], ["class.zip"], ["wrapped.zip"], [*Path("class").rglob("*.ipynb*")]):
        assert states(*paths, students=students) == {"ada": ada, "민준": minjun}
        assert list(states(*paths).values()) == [ada, minjun]


def test_without_a_roster_nobody_is_merged_on_a_guess():
    for name in ["ada_", "bo_", ""]:
        save(f"class/{name}{LESSON}", WRONG)
    save("class/02_regularization (1).ipynb", RIGHT)
    save("class/Ada_01_losses-Copy1.ipynb", RIGHT)
    assert sorted(states("class")) == ["(1)", ".", "Ada", "bo"]


def test_with_a_roster_two_weeks_are_one_student_and_the_rest_is_listed(capsys):
    Path("roster.csv").write_text("ID;Name\n01;김민준\n02;Bo\n03;Cy\n", encoding="utf-8")
    save(f"week1/김민준_4711_assignsubmission_file_/{LESSON}", RIGHT)
    save(normalize("NFD", "week2/민준 김_5922_/a.ipynb"), Verdict("margin", "right", ()))
    save("week2/bo and cy.ipynb", RIGHT)
    save(f"week2/{LESSON}", RIGHT)
    main(["progress", "week1", "week2", "--roster", "roster.csv"])
    table, skipped = capsys.readouterr().out.split("Skipped:")
    assert "2  김민준 (01)" in table and "0  Bo (02)" in table
    assert "more than one student: Bo (02), Cy (03)" in skipped and "no ID or name" in skipped


def test_folders_of_one_name_are_told_apart():
    for name in ("ada", "bo"):
        save(f"home/{name}/my-lessons/{LESSON}", RIGHT)
    assert list(states(*Path("home").glob("*/my-lessons"))) == ["ada", "bo"]
    assert list(states(*Path("home").glob("*/*/*.ipynb"))) == ["ada", "bo"]


def test_a_zip_that_a_student_handed_in_is_opened():
    save(f"work/{LESSON}", RIGHT)
    shutil.make_archive("class/Ada_1_assignsubmission_file_/work", "zip", "work")
    found = states(shutil.make_archive("class", "zip", "class"), students=[Student("7", "Ada")])
    assert found == {"Ada": {"penalties": "right"}}


def test_the_lecturer_gets_a_table_the_commonest_mistakes_and_a_csv(capsys):
    name, question = next(iter(catalogue.all_questions().items()))
    misconception, (value, _) = next(iter(question.wrong.items()))
    save(f"class/=1+1/{LESSON}", WRONG, WRONG, answer(name, value))
    save(f"class/김, 민준/{LESSON}", RIGHT, Verdict("accuracy", "right", ()))
    save(f"class/bo\u202e/{LESSON}", WRONG)  # which would turn the rest of a line around
    main(["progress", "class", "--csv", "class.csv"])
    said = capsys.readouterr().out
    assert f"2  penalties: {MISTAKE}\n1  {name}: {misconception}\n" in said
    assert "2  김, 민준" in said and "not for marks" in said and "\u202e" not in said
    with Path("class.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert rows["'=1+1"]["penalties"] == f"wrong {MISTAKE}"
    wanted = {"02_regularization": "1", "other": "1", "all": "2", "margin": "unattempted"}
    assert rows["김, 민준"].items() >= wanted.items()
    stuck = Path("class-progress.html").read_text(encoding="utf-8").split("stuck where")[1]
    assert stuck.index("penalties") < stuck.index("=1+1, bo") < stuck.index(name)
    assert "민준" not in stuck


def cell_with(output):
    return json.dumps({"cells": [{"cell_type": "code", "source": "x", "outputs": [output]}]})


@pytest.mark.parametrize(
    "content",
    ["", "<html>", "[]", '{"cells": [3]}', '{"cells": [{"cell_', "[" * 100_000, cell_with(3)]
    + [cell_with({"data": {"text/html": f'data-verdict="{saved}"'}}) for saved in ("{", "3")],
    ids=range(9),
)
def test_a_damaged_file_is_listed_and_skipped(content, capsys):
    save(f"class/ada/{LESSON}", RIGHT)
    Path("class/ada/01_losses.ipynb").write_text(content)
    Path("class/bo.zip").write_text(content)
    main(["progress", "class"])
    table, skipped = capsys.readouterr().out.split("Skipped:")
    assert "1  ada" in table and "0  bo" in table
    assert "01_losses.ipynb" in skipped and "bo.zip" in skipped


def test_a_link_that_leads_back_is_not_followed():
    save(f"class/ada/{LESSON}", RIGHT)
    save(f"class/bo/{LESSON}", WRONG)
    try:
        Path("class/bo/again").symlink_to("..")
    except OSError:
        pytest.skip("Windows lets few users make links.")
    assert states("class")["bo"] == {"penalties": "wrong"}


def test_a_name_cannot_steer_the_terminal():
    assert progress.printable("bo\x1b[2J") == "bo [2J"


@pytest.mark.parametrize("encoding", ["cp949", "cp1252"])
def test_piped_progress_is_plain_in_a_legacy_locale(encoding):
    save(f"ada/{LESSON}", RIGHT, Verdict("margin", "wrong", ()))
    command = [sys.executable, "-c", "from helpers.cli import main; main()", "progress", "ada"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": encoding}, stdout=subprocess.PIPE
    )
    said = done.stdout.decode(encoding)
    assert "+ penalties: correct" in said and "x margin: not right yet" in said
    assert "\\" not in said


def test_a_students_exercise_file_is_not_run():
    save(LESSON, Verdict("mine", "wrong", ()))
    Path(LESSON).write_bytes(Path(LESSON).read_bytes().replace(b"data-verdict", b"x"))
    imports = "from helpers.exercises.exercise import Exercise"
    Path("mine.py").write_text(f"{imports}\nEXERCISE = open('ran', 'w')")
    assert list(states(".").values()) == [{"mine": "wrong"}]
    assert not Path("ran").exists()


@pytest.mark.parametrize("option", ["--csv=grades.csv", "--page=index.html"])
def test_only_the_commands_own_files_are_replaced(option):
    save(f"class/ada/{LESSON}", RIGHT)
    save(f"class/bo/{LESSON}", RIGHT)
    for _ in range(2):
        main(["progress", "class", option])
    Path(option.partition("=")[2]).write_text("student,midterm\nada,90\n", encoding="utf-8")
    with pytest.raises(SystemExit, match="would overwrite"):
        main(["progress", "class", option])


def test_the_originals_hold_no_verdict_of_a_student():
    assert list(states(*course.lessons()).values()) == [{}]
