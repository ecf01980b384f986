"""A process that plays the browser's Python for rehearsal.py, with only its packages."""

import json
import os
import sys
from copy import copy
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from helpers import locale


def keep_to(modules: list[str], without: list[str]) -> None:
    """Hide every other installed package, and these parts of ours."""
    allowed = {*sys.stdlib_module_names, *modules, "helpers"}

    class Finder(PathFinder):
        @classmethod
        def find_spec(cls, name: str, path: Any = None, target: Any = None) -> Any:
            top, part, *_ = *name.split("."), ""
            # Python's build settings, and chardet's compiled half, have names of their own.
            is_there = top in allowed or top.startswith("_sysconfigdata") or top.endswith("__mypyc")
            is_left_out = top == "helpers" and part in without
            return super().find_spec(name, path, target) if is_there and not is_left_out else None

    sys.meta_path[sys.meta_path.index(PathFinder)] = Finder


def play(job: dict[str, Any]) -> dict[str, Any]:
    """The kernel's reply. For a lab, also what each button shows before Python is there."""
    from helpers.site.kernel import jobs

    reply = jobs.run(job, len)
    if "lab" in reply:
        lab, _ = jobs.labs[job["cell"]]
        steps = [{"set": {}}, {"reset": True}, *({"preset": name} for name in lab.presets)]
        ahead = reply["lab"]["ahead"] = {}
        for step in steps if lab.veiled else steps[1:]:
            (twin := copy(lab)).respond({"id": "", "steps": [step]})
            ahead[jobs.compact(step)] = jobs.shown(twin)
    return reply


def as_code(variables: dict[str, Any]) -> str:
    from helpers.site.own import literal

    lines = ["from helpers.datasets import Dataset"]
    for name, value in variables.items():
        if isinstance(value, ModuleType):
            lines.append(f"import {value.__name__} as {name}")
        elif getattr(value, "__module__", "__main__") != "__main__" and hasattr(value, "__name__"):
            lines.append(f"from {value.__module__} import {value.__name__} as {name}")
        else:
            lines.append(f"{name} = {literal(value)}")
    return "\n".join(lines)


def main() -> None:
    stage = json.load(sys.stdin)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # which is quicker, on matrices this small
    sys.dont_write_bytecode = True
    if "modules" in stage:
        keep_to(stage["modules"], stage["without"])
    from helpers.site.kernel import jobs

    sys.path.insert(0, stage["folder"])
    if "modules" in stage:
        jobs.begin(stage["language"])
        replies: list[Any] = list(map(play, stage["jobs"]))
    else:  # with all that the notebook has, for the variables that are `wanted`
        locale.use(stage["language"])
        for job in stage["jobs"]:
            jobs.run(job, len)
        made = {name: value for cell in jobs.made.values() for name, value in cell.items()}
        replies = [as_code({name: made[name] for name in stage["wanted"] if name in made})]
    print("\n" + json.dumps(replies), end="")


if __name__ == "__main__":
    main()
