"""Find code that is unusually alike. It is a reason to read both, and proves nothing."""

import inspect
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import TypeVar

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, String

from helpers.exercises import catalogue

Who = TypeVar("Who")
FRAME = re.compile(r"^(?:def |(?:homework\.\w+|check|answer)\().*", re.MULTILINE)  # not their own
RUN = 12  # tokens in a row
FEWEST = 40  # unusual runs in common, which is about four lines
SHARE = 0.7  # of the unusual runs of whoever has fewer


def pairs(work: Mapping[Who, str], given: Iterable[str]) -> list[tuple[Who, Who, float]]:
    """Those who share most of what is unusual in their code, and how much. The most alike first.

    What was given out, the course's solutions, and what many students write are no evidence.
    """
    solutions = [inspect.getsource(catalogue.load(n).solution) for n in catalogue.course_names()]
    known = set().union(*map(_runs, [*given, *solutions]))
    runs = {who: _runs(source) - known for who, source in work.items()}
    writers = Counter(run for its in runs.values() for run in its)
    many = max(3, len(work) // 20)
    unusual = {who: {run for run in its if writers[run] <= many} for who, its in runs.items()}
    found = []
    for (one, mine), (other, theirs) in combinations(unusual.items(), 2):
        shared = len(mine & theirs)
        if shared >= FEWEST and (share := shared / min(len(mine), len(theirs))) >= SHARE:
            found.append((one, other, share))
    return sorted(found, key=lambda pair: -pair[2])


def _runs(source: str) -> set[tuple[str, ...]]:
    """Without what a copier changes first: the names of variables, comments and spacing."""
    runs = set()
    for piece in FRAME.split(source):
        tokens: list[str] = []
        for kind, text in get_lexer_by_name("python").get_tokens(piece):
            if text.strip() and kind not in Comment and kind not in String:
                tokens.append("name" if kind is Name and tokens[-1:] != ["."] else text)
        runs |= {tuple(tokens[k : k + RUN]) for k in range(len(tokens) - RUN + 1)}
    return runs
