"""The checker: how often it names or places a slip, how often it misleads, and how long it takes.

The answers are data, in `answers/`. A blank line parts them, and a line that begins with #! is a
wrong version of the line above. More slips are planted by changing or dropping one token at random.
All are model-written. The checker was tuned on `tuned`, and never on `held_out`.
"""

import ast
import itertools
import linecache
import math
import random
import re
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from helpers.exercises import check, load
from helpers.exercises.checker.running import run

TOKEN = r"\*\*|[-+*/<>=!]=|\.T\b|\d+\.?\d*(?:e-\d+)?|[A-Za-z_]\w*|[-+*/@<>&|=]"
ALIKE = [
    "+ - * / ** @",
    "= += -= *= /=",
    "< > <= >= == !=",
    "& |",
    "and or",
    "0 1 2 3 0.5 10",
    "True False",
    "sum mean max min prod std",
    "maximum minimum add",
    "exp log sqrt abs square log2",
    "zeros ones",
    "continue break pass",
]
_cells = itertools.count()


class Attempt(NamedTuple):
    name: str
    lines: list[str]
    slips: dict[int, str]  # a line's position, and its wrong version

    @property
    def source(self) -> str:
        return "\n".join(self.slips.get(i, line) for i, line in enumerate(self.lines)) + "\n"

    def function(self) -> Any:
        """As a notebook's cell would define it."""
        path, cell = f"<cell {next(_cells)}>", {"np": np, "math": math}
        linecache.cache[path] = 0, None, self.source.splitlines(keepends=True), path
        exec(compile(self.source, path, "exec"), cell)
        return cell[self.name]


def answers(name: str) -> str:
    return (Path(__file__).parent / f"answers/{name}.txt").read_text(encoding="utf-8")


def read(text: str) -> Iterator[tuple[Attempt, list[Attempt]]]:
    """Each right answer, and the slips that were written for it."""
    for block in text.strip().split("\n\n"):
        right = Attempt(re.findall(r"^def (\w+)", block, re.MULTILINE)[-1], [], {})
        written = []
        for line in block.splitlines():
            if "#! " in line:
                written.append(
                    right._replace(slips={len(right.lines) - 1: line.replace("#! ", "")})
                )
            else:
                right.lines.append(line)
        yield right, written


def planted(right: Attempt) -> Iterator[Attempt]:
    """Every change of one token for one of its kind, and every loss of one or two tokens."""
    nodes = ast.walk(ast.parse(right.source))
    names = sorted({n.id for n in nodes if isinstance(n, ast.Name)} - {"np", "math"})
    for i, line in enumerate(right.lines):
        tokens = [] if line.lstrip().startswith(("def ", '"')) else list(re.finditer(TOKEN, line))
        for token, following in zip(tokens, [*tokens[1:], *tokens[-1:]], strict=True):
            kind = next(
                (k.split() for k in ALIKE if token[0] in k.split()), names * (token[0] in names)
            )
            start, end = token.span()
            for new, stop in [*((new, end) for new in kind), ("", end), ("", following.end())]:
                if new != token[0]:
                    yield right._replace(slips={i: line[:start] + new + line[stop:]})


def is_silent(attempt: Attempt) -> bool:
    """Whether it returns wrong numbers on the exercise's cases, and never raises."""
    lines = iter(range(100_000))

    def limit(*_: Any) -> Any:
        next(lines)  # which raises in an endless loop
        return limit

    try:
        function, exercise, is_wrong = attempt.function(), load(attempt.name), False
        for case in exercise.cases:
            pair = [run(function, case, tracer=limit).value, run(exercise.solution, case).value]
            for got, wanted in zip(*pair, strict=True) if exercise.returns[1:] else [pair]:
                got = np.asarray(got) + 0.0
                is_wrong |= got.size != np.size(wanted) or not np.allclose(got, wanted, 1e-3, 1e-4)
    except Exception:
        return False
    return is_wrong


def attempts(text: str, each: int, seed: int) -> dict[str, list[Attempt]]:
    """The right answers, their written slips, and for each some planted slips and some pairs."""
    rng, found = random.Random(seed), dict[str, list[Attempt]]()

    def some(candidates: list[Attempt]) -> list[Attempt]:
        return list(
            itertools.islice(filter(is_silent, rng.sample(candidates, len(candidates))), each)
        )

    for right, written in read(text):
        written, tokens = list(filter(is_silent, written)), some(list(planted(right)))
        pairs = [
            right._replace(slips=a.slips | b.slips)
            for a, b in itertools.combinations(written + tokens, 2)
            if a.slips.keys() != b.slips.keys()
        ]
        kinds = {"right": [right], "written": written, "planted": tokens, "double": some(pairs)}
        for kind, these in kinds.items():
            found.setdefault(kind, []).extend(these)
    return found


class Outcome(NamedTuple):
    passed: bool
    helped: bool  # a listed mistake is named, or a wrong line is quoted
    all_placed: bool  # every wrong line is quoted
    misled: bool  # lines are quoted, and all of them are good
    quoted: int
    seconds: float
    processor: float


def outcome(attempt: Attempt) -> Outcome:
    function, wall, processor = attempt.function(), time.perf_counter(), time.process_time()
    verdict = check(attempt.name, function)
    times = time.perf_counter() - wall, time.process_time() - processor
    quoted = {int(n) - 1 for n in re.findall(r"^ +line (\d+), in ", verdict.message, re.MULTILINE)}
    named = any(mistake.name in verdict.mistakes for mistake in load(attempt.name).mistakes)
    placed = quoted & set(attempt.slips)
    misled = bool(quoted) and not placed
    return Outcome(
        verdict.passed,
        named or bool(placed),
        placed == set(attempt.slips),
        misled,
        len(quoted),
        *times,
    )


def report(text: str, each: int, measure: Callable[[Attempt], Outcome] = outcome) -> None:
    print("kind      count  passed  helped  all placed  misled  lines   90%, most: wall; processor")
    for kind, these in attempts(text, each, seed=0).items():
        table = np.array([measure(attempt) for attempt in these], dtype=float)
        passed, helped, placed, misled, lines = table[:, :5].mean(axis=0)
        times = "  ".join(f"{s:.2f}" for s in np.percentile(table[:, 5:], [90, 100], axis=0).T.flat)
        print(
            f"{kind:<9}{len(these):6}{passed:8.1%}{helped:8.1%}{placed:12.1%}{misled:8.1%}"
            f"{lines:7.1f}   {times}"
        )


def on_the_website(text: str, each: int, root: Path) -> None:
    """`root` holds a built site. This file is pasted into one of its editors, with a last line."""
    from helpers.site.server import Server
    from tests.support import browser, reader

    own = Path(__file__).read_text(encoding="utf-8").partition("\ndef report")[0]
    with Server(root) as server, browser.chromium() as chromium:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page(chromium)
        page.goto(f"{server.url}site/11_momentum_and_adam.html")
        form = reader.task(page, "momentum_step")

        def measure(attempt: Attempt) -> Outcome:
            form.get_by_role("textbox").press("ControlOrMeta+a")  # even what is out of sight
            page.keyboard.insert_text(f"{own}\nprint('Got', tuple(outcome({attempt!r})))")
            return Outcome(*ast.literal_eval(re.findall("Got (.*)", reader.check(form))[0]))

        report(text, each, measure)
        server.shutdown()


def main() -> None:
    from helpers.site.build import build

    for name in ("tuned", "held_out"):
        print(name)
        report(text := answers(name), each=4)
    print("held_out, on the website")
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder) / "site")
        on_the_website(text, 1, Path(folder))
