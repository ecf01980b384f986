"""Answer a page's jobs. JSON comes in, and JSON goes out."""

import json
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from helpers import optional
from helpers.labs.shell import Lab
from helpers.locale import say, use
from helpers.site.kernel import cells, later
from helpers.site.kernel.outputs import Outputs, stand_in_for_ipython

Job = dict[str, Any]
made: dict[str, dict[str, Any]] = {}  # each cell's variables
labs: dict[str, tuple[Lab, dict[str, Any]]] = {}  # each cell's lab, and the variables around it
compact = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def begin(language: str, contents: str = "") -> None:
    use(language)
    stand_in_for_ipython()
    # A cell that asks for a package which is not here then fares as one that imports it.
    optional.installed = lambda package: bool(import_module(package))
    sys.path.insert(0, str(Path.cwd()))  # where a lecturer's own modules are
    if contents:  # in a rehearsal, nothing is to come
        later.expect(json.loads(contents))


def handle(text: str, on_print: Callable[[str], object] = len) -> str:
    job, reply = json.loads(text), {}
    later.wanted.clear()
    try:
        if job["kind"] == "practice":
            from helpers.site.kernel.questions import posed  # here, so that no lab waits for it

            reply = posed(job["name"], job["seed"])
        else:
            reply = run(job, on_print) if job["kind"] == "run" else move(job)
    except later.NotYetHere:
        pass
    except Exception as error:
        reply = {"error": f"{type(error).__name__}: {error}"}
    return json.dumps(reply | {"wanted": later.wanted[:1]})


def run(job: Job, on_print: Callable[[str], object]) -> Job:
    """Run a cell after those `above` it, or else alone, after its `prelude`."""
    above = {k: v for cell in job.get("above", []) for k, v in made.get(cell, {}).items()}
    if "prelude" in job:
        above = cells.run(job["prelude"], {}, Outputs(len)).made
    done = cells.run(job["source"], above, Outputs(on_print), job.get("skip", False))
    if "prelude" not in job:
        made[job["cell"]] = done.made
    reply = {
        "outputs": done.outputs.shown,
        "verdicts": {verdict.name: verdict.status for verdict in done.verdicts},
        "reads": sorted(done.reads),
        "changes": sorted(done.made.keys() - done.imported | done.altered),
        "alters": bool(done.altered),
        "binds": bool(done.made),
    }
    if done.trouble and (done.needs or done.trouble.why != "error"):
        reply["skipped"] = done.trouble._asdict() | {"name": done.needs}
    if done.verdicts and done.verdicts[-1].mended:
        from helpers.exercises.guidance import mending

        reply["mend"] = mending(done.verdicts[-1].mended)
    displays = [output for output in done.outputs.shown if "data" in output]
    for output, lab in zip(displays, done.outputs.values, strict=True):
        if isinstance(lab, Lab) and "lab" not in reply:
            lab.begin()
            labs[job["cell"]] = lab, above | done.made
            output["metadata"]["lab"] = True
            reply["lab"] = {"outline": lab.outline(), **shown(lab)}
    return reply


def move(job: Job) -> Job:
    """Pass a lab a link's settings, or the view's request."""
    lab, variables = labs[job["cell"]]
    cells.enter(variables)
    if job["settings"] != compact(lab.settings):  # it was opened again, in a new Python perhaps
        theirs, ours = json.loads(job["settings"]), json.loads(compact(lab.settings))
        lab.set(**{name: value for name, value in theirs.items() if value != ours[name]})
    lab.veiled &= job["veiled"]
    refused = _take(lab, job["shared"]) if "shared" in job else ""
    if "request" in job:
        lab.respond(job["request"])
    return {"refused": refused, **shown(lab)}


def _take(lab: Lab, text: str) -> str:
    """Set what the text says, or else leave the lab as it was and return why.

    The text may come from anyone's link. It is only ever read as JSON, and each control then
    checks its own value.
    """
    before, veiled = lab.settings, lab.veiled
    try:
        if not isinstance(settings := json.loads(text), dict):
            raise ValueError(say("They must be names with values."))
        lab.set(**settings)
    except Exception as error:
        lab.set(**before)
        lab.veiled = veiled
        is_cut = isinstance(error, json.JSONDecodeError)
        return say("It is incomplete.") if is_cut else str(error)[:300]
    return ""


def shown(lab: Lab) -> Job:
    """Both as text. The settings may hold infinity, which only Python's JSON has a word for."""
    return {"state": compact(lab.state()), "settings": compact(lab.settings)}
