"""Time `margins mark` on a class, against `nbgrader autograde` on a few of the same notebooks."""

import csv
import importlib.util
import os
import random
import sys
import sysconfig
import tempfile
import time
from collections import Counter
from contextlib import chdir, suppress
from pathlib import Path

import nbformat
import psutil

from helpers.exercises import catalogue, homework
from tests.support.homework import body, done, download, released

STUDENTS, SAMPLE = 120, 4
LESSON = "01_losses"
EXERCISES = ["svm_loss_loops", "svm_loss_vectorised", "squared_hinge"]
QUESTIONS = ["shape_of_weights", "frog_loss", "rival_close_behind", "first_svm_loss"]


def timed(*command: str) -> tuple[float, float]:
    """Wall and CPU seconds. A kernel is killed, so its CPU time must be read while it lives."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    start, used = time.perf_counter(), {}
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(command, env=os.environ | {"PATH": path}, stdout=log, stderr=log)
        while process.poll() is None:
            with suppress(psutil.Error):
                for each in [process, *process.children(recursive=True)]:
                    used[each] = sum(each.cpu_times()[:2])
            time.sleep(0.1)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
    return time.perf_counter() - start, sum(used.values())


def work(student: str) -> nbformat.NotebookNode:
    """A quarter of the answers have a slip."""
    rng, typed = random.Random(student), {}
    for name in EXERCISES:
        typed[name] = body(name).replace("+", "-" if rng.random() < 0.25 else "+")
    for name in filter(lambda _: rng.random() < 0.25, QUESTIONS):
        question = catalogue.all_questions()[name].fresh(homework.seed_of("week1", student, name))
        typed[name] = question.written(rng.choice(list(question.wrong.values()))[0])
    return done(released("week1", LESSON), "week1", student, **typed)


def main() -> None:
    if not importlib.util.find_spec("nbgrader"):
        return print("This part needs the marks extra.")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        timed("margins", "assign", "week1", "01")
        ids = [str(20230000 + k) for k in range(STUDENTS)]
        Path("roster.csv").write_text("id,name\n" + "".join(f"{k},Student\n" for k in ids))
        download("class.zip", {f"{k}/{LESSON}.ipynb": work(k) for k in ids})
        mark = ["margins", "mark", "week1", "class.zip", "--roster=roster.csv", "--csv=marks.csv"]
        first = timed(*mark)
        print("margins mark, {} students: {:.0f} s, and {:.0f} s of CPU".format(STUDENTS, *first))
        print("The same again: {:.0f} s, and {:.0f} s of CPU".format(*timed(*mark)))
        with Path("marks.csv").open(encoding="utf-8-sig") as file:
            print("Statuses:", dict(Counter(row["status"] for row in csv.DictReader(file))))

        for k in ids[:SAMPLE]:
            Path("submitted", k, "week1").mkdir(parents=True)
            nbformat.write(work(k), Path("submitted", k, "week1", f"{LESSON}.ipynb"))
        patience = ["--Execute.iopub_timeout=60", "--Execute.timeout=120"]
        idle = timed("nbgrader", "autograde", "week1")  # It skips them, so this is its start-up.
        busy = timed("nbgrader", "autograde", "week1", "--force", *patience)
    wall, cpu = (a + (b - a) * STUDENTS / SAMPLE for a, b in zip(idle, busy, strict=True))
    print(f"nbgrader autograde, scaled from {SAMPLE}: {wall:.0f} s, and {cpu:.0f} s of CPU")
    print(f"That is {cpu / first[1]:.1f} times the CPU of margins mark.")
