"""What a student costs on JupyterHub: a real hub, and a server and a kernel for each of them."""

import os
import random
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import numpy as np
import psutil

from tests.support import hub
from tests.support.kernels import Kernel

LESSON, LAB = "05_sgd.ipynb", "sgd_lab"
MOVES, PAUSE = 30, 2.0  # a student's moves in each round, and the mean seconds between two
CLASS, OPEN_LESSONS = 120, 3


class Reader:
    """A student who runs a lesson, and then walks its main lab's first slider up."""

    kernel: Kernel

    def __init__(self, student: hub.Student, kernels: ExitStack) -> None:
        self.student, self.kernels, self.random = student, kernels, random.Random(student.name)

    def log_in(self) -> list[float]:
        return [timed(self.student.log_in)]

    def run_the_lesson(self) -> list[float]:
        start, notebook = time.perf_counter(), self.student.read(LESSON)
        self.kernel = self.kernels.enter_context(self.student.kernel(LESSON))
        outlines = {
            lab: self.kernel.models[lab]["outline"] for lab in self.kernel.run_all(notebook)
        }
        self.student.save(LESSON, notebook)
        self.lab = next(lab for lab, outline in outlines.items() if outline["name"] == LAB)
        self.slider = outlines[self.lab]["controls"][0]
        self.stops = iter(self.slider["stops"])  # each one new, since a lab remembers old runs
        return [time.perf_counter() - start]

    def move(self, pause: float) -> list[float]:
        seconds = []
        for _ in range(MOVES):
            time.sleep(self.random.uniform(0, 2 * pause))
            setting = {self.slider["name"]: next(self.stops)[0]}
            seconds.append(timed(partial(self.kernel.move, self.lab, set=setting)))
            if (state := self.kernel.state(self.lab))["failed"]:
                raise RuntimeError(state["sentence"])
        return seconds


def timed(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def cpu_seconds(processes: Iterable[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes)  # with ended children's


def megabytes(processes: Iterable[psutil.Process]) -> float:
    """PSS shares out the pages that processes have in common, so it can be added up."""
    return sum(process.memory_full_info().pss for process in processes) / 1e6


def together(
    running: hub.Hub, readers: list[Reader], title: str, act: Callable[[Reader], list[float]]
) -> float:
    """Let all act at once. Return the CPU seconds for one action, the hub's share included."""
    before = cpu_seconds(running.process.children(recursive=True))
    with ThreadPoolExecutor(len(readers)) as pool:
        waits = np.concatenate(list(pool.map(act, readers)))
    cpu = (cpu_seconds(running.process.children(recursive=True)) - before) / len(waits)
    median, slow = np.percentile(waits, [50, 95])
    print(f"{title:<28}{cpu:8.3f}{median:10.3f}{slow:10.3f}", flush=True)
    return cpu


def measure(running: hub.Hub, readers: list[Reader]) -> None:
    print(f"{'Seconds for each':<28}{'CPU':>8}{'median':>10}{'95%':>10}")
    everyone = partial(together, running, readers)
    start = everyone("first login", Reader.log_in)
    start += everyone("lesson, run and saved", Reader.run_the_lesson)
    move = everyone(f"move, one in {PAUSE:g} s", partial(Reader.move, pause=PAUSE))
    everyone("move, without a pause", partial(Reader.move, pause=0))

    theirs = [process for student in running.students for process in running.processes(student)]
    kernels = [process for process in theirs if "ipykernel_launcher" in process.cmdline()]
    kernel = megabytes(kernels) / len(readers)
    server, shared = megabytes(theirs) / len(readers) - kernel, megabytes(running.processes())
    print(f"MB: {server:.0f} a server, {kernel:.0f} a kernel, {shared:.0f} for the hub's own parts")

    print(f"It follows, for {CLASS} students:")
    for lessons in (1, OPEN_LESSONS):
        gigabytes = (shared + CLASS * (server + lessons * kernel)) / 1000
        print(f"  {gigabytes:.0f} GB if each has {lessons} of the lessons open")
    print(f"  {CLASS * move / PAUSE:.1f} cores kept busy by a move each in {PAUSE:g} s")
    print(f"  {CLASS * start / 60:.0f} core-minutes for all to log in and run the lesson")


def main(count: int) -> None:
    if not hub.POSSIBLE:
        print(f"Skipped: a hub needs {hub.NEEDS}.")
        return
    print(f"{count} students on {os.cpu_count()} cores, whose load was {os.getloadavg()[0]:.1f}")
    names = [f"student{number}" for number in range(count)]
    with hub.installed() as course, hub.serve(course, names) as running, ExitStack() as kernels:
        measure(running, [Reader(student, kernels) for student in running.students])
