"""A notebook shows only a cell's last value. Any other verdict is shown when its cell ends."""

import sys
from collections import deque

from helpers.exercises.verdict import Verdict

_given: deque[Verdict] = deque(maxlen=100)


def sooner_or_later(verdict: Verdict) -> Verdict:
    _given.append(verdict)
    # If IPython is not imported, it is not running. The website has only a stand-in for it.
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if shell and _show_the_rest not in shell.events.callbacks["post_execute"]:
        shell.events.register("post_execute", _show_the_rest)
    return verdict


def take() -> list[Verdict]:
    """The verdicts that were given since the last call."""
    return [_given.popleft() for _ in range(len(_given))]


def _show_the_rest() -> None:
    from IPython.display import display

    for verdict in take():
        if not verdict.was_shown:
            display(verdict)
