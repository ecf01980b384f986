"""Write into a folder that others are writing to, and lose nothing.

An editor may save, another `margins` may run, and this one may be killed, between any two lines
here. So a file is never written over: it is moved aside and judged there, and its name is taken
only if still free. Its successor waits beside it until then, for `recover` to find.
"""

import itertools
import os
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = re.compile(r"\.(?P<name>.+)\.[0-9a-f]{8}\.(?P<state>part|whole)")


def read(path: Path) -> bytes:
    """Its content, which is empty unless it is a file. One that is locked is a PermissionError."""
    with suppress(FileNotFoundError):
        if path.is_file():
            return path.read_bytes()
    return b""


def create(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    with _draft(path, content) as draft:
        _publish(draft, path, content)


def overwrite(path: Path, content: bytes) -> None:
    """For files that hold nothing of the reader's. The last writer wins."""
    if read(path) != content:
        with _draft(path, content) as draft, suppress(FileNotFoundError):
            draft.replace(path)


def renew(
    copy: Path, content: bytes, shelf: Path, worthless: Callable[[bytes], bool]
) -> list[Path]:
    """Put `content` in the copy's place. Return where the copy went, if it was worth keeping."""
    with _draft(copy, content) as draft:  # First, so that a full disk leaves the copy in place.
        place = _move_aside(copy, shelf)
        _publish(draft, copy, content)
    if place and read(place) != content and not worthless(read(place)):
        return [place]
    if place:
        place.unlink()
    with suppress(OSError):
        shelf.rmdir()  # only if it is empty
    return []


def recover(folder: Path) -> list[Path]:
    """Finish the writing that was cut short here, clear its drafts, and return the mended files."""
    mended = []
    for draft in list(folder.glob(".*")):
        if not (found := DRAFT.fullmatch(draft.name)):
            continue
        path = folder / found["name"]
        if found["state"] == "whole" and (content := read(draft)):
            if not os.path.lexists(path):
                _publish(draft, path, content)
                mended.append(path)
            elif _is_cut_short(path, content):
                with suppress(FileNotFoundError):
                    draft.replace(path)
                    mended.append(path)
        with suppress(PermissionError):  # On Windows, another `margins` is writing it.
            draft.unlink(missing_ok=True)
    return mended


def _is_cut_short(path: Path, content: bytes) -> bool:
    with suppress(OSError):
        return path.stat().st_size < len(content) and content.startswith(path.read_bytes())
    return False


def _move_aside(copy: Path, shelf: Path) -> Path | None:
    """Move a copy to the shelf, if it is still there."""
    place = _claim_place(copy, shelf)
    try:
        return copy.replace(place)
    except OSError as error:
        place.unlink()
        if isinstance(error, FileNotFoundError):
            return None
        raise


def _claim_place(copy: Path, shelf: Path) -> Path:
    """Take the first free number on the shelf by creating its file, which only one process can."""
    numbers = itertools.count(1)
    while True:
        place = shelf / f"{copy.stem}.{next(numbers)}{copy.suffix}"
        shelf.mkdir(exist_ok=True)  # Each time: another `margins` removes it when empty.
        with suppress(FileExistsError, FileNotFoundError):
            place.touch(exist_ok=False)
            return place


@contextmanager
def _draft(path: Path, content: bytes) -> Iterator[Path]:
    """A whole file under a private name: half a lesson would pass for an edit ever after.

    After a failure it stays, for `recover`. Another command's `recover` may take it at any time.
    """
    part = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    whole = part.with_suffix(".whole")
    part.write_bytes(content)
    with suppress(FileNotFoundError):
        part.replace(whole)
    yield whole
    whole.unlink(missing_ok=True)


def _publish(draft: Path, path: Path, content: bytes) -> None:
    """Give the draft its real name, unless a file has appeared there meanwhile."""
    with suppress(FileExistsError):
        try:
            os.link(draft, path)
        except OSError:  # Memory sticks and some network drives have no hard links.
            with path.open("xb") as file:
                file.write(content)
