"""In a real kernel: how long each lesson takes, and whether a lab's memory stays level."""

import time
from pathlib import Path
from typing import Any

from jupyter_client.manager import run_kernel

from helpers import course
from tools.refresh_notebooks import execute

MEMORY = "gc.collect(); print(psutil.Process().memory_info().rss / 1e6)"
REDRAWS = "for k in range({}): lab.set(step_size=0.01 + random.random())"


def memory() -> None:
    client: Any
    with run_kernel() as client:
        client.session.metadata = {"cellId": "lab"}  # as JupyterLab sends it

        def run(code: str) -> str:
            outputs: list[dict] = []
            reply = client.execute_interactive(code, output_hook=outputs.append)
            if reply["content"]["status"] != "ok":
                raise RuntimeError(reply["content"]["evalue"])
            return "".join(output["content"].get("text", "") for output in outputs)

        run("import gc, random, psutil; from helpers.labs import sgd_lab; lab = sgd_lab()")
        for name, code, repeats in [
            ("1,000 redraws", REDRAWS.format(100), 10),
            ("50 runs of the cell", "sgd_lab()", 50),
        ]:
            run(code)
            readings = [float(run(MEMORY))]
            for _ in range(2):
                for _ in range(repeats):
                    run(code)
                readings.append(float(run(MEMORY)))
            print(f"MB before, after {name}, and after as many again:", *map(round, readings))


def seconds(path: Path) -> float:
    start = time.perf_counter()
    execute(path)
    return time.perf_counter() - start


def main() -> None:
    for paths in zip(course.lessons(), course.lessons("ko"), strict=True):
        english, korean = map(seconds, paths)
        print(f"{paths[0].stem:<36}{english:5.1f} s; in Korean {korean / english:.2f} times that")
    memory()
