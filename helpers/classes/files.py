"""The files in a folder or a download, and in any zip inside. None is read until it is wanted."""

import io
import os
import time
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from helpers import workspace
from helpers.course import notebooks
from helpers.datasets.tables.text_files import encoding_of
from helpers.locale import say

LARGEST = 50_000_000  # bytes in one file
MOST_ZIPS = 3  # one inside another
MOST_FILES = 2000  # in a zip that is inside a zip
HAS_UTF8_NAME = 0x800
ENCODINGS = ["utf-8", "cp949", "cp850"]  # of the other names: a Mac's, and two of Windows'


@dataclass(frozen=True)
class File:
    path: PurePosixPath  # as the lecturer would find it
    load: Callable[[], bytes] = bytes
    size: int = 0
    time: float = 0
    problem: str = ""  # why it cannot be read

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.path.name.lower()  # A browser may add .txt or .json.

    def read(self) -> bytes:
        """The content, or else a ValueError that says why not."""
        if self.problem:
            raise ValueError(self.problem)
        if self.size > LARGEST:
            raise ValueError(say("it is larger than {size} MB", size=LARGEST // 10**6))
        try:
            return self.load()
        except Exception as error:  # Each kind of compression has errors of its own.
            raise ValueError(_why(error)) from None

    def cells(self) -> list[notebooks.Cell]:
        return notebooks.read(self.read())["cells"]


def under(place: Path, shown: str = "") -> Iterator[File]:
    """Every file but hidden ones and old copies, with a path that begins with `shown`."""
    path = PurePosixPath(normalize("NFC", shown))
    try:
        if place.is_dir():
            for entry in sorted(filter(lambda entry: _is_work(entry.name), place.iterdir())):
                name = str(path / entry.name)
                if entry.is_symlink():  # It could lead to a classmate's work.
                    yield File(path / entry.name, problem=say("it is a link"))
                else:
                    yield from under(entry, name)
        elif place.suffix.lower() == ".zip":
            archive = zipfile.ZipFile(place)
            yield from _in_zip(path, lambda: archive, 1)
        elif place.is_file():
            facts = place.stat()
            named = path if path.name else path / place.name
            yield File(named, place.read_bytes, facts.st_size, facts.st_mtime)
    except (OSError, ValueError, NotImplementedError, zipfile.error) as error:
        yield File(path if path.name else path / place.name, problem=_why(error))


def everywhere(places: list[Path]) -> list[File]:
    """The files of several places. What all their paths begin with says nothing of whose one is."""
    parts = [Path(os.path.abspath(place)).parts for place in places]  # noqa: PTH100
    start = shared_start(parts)
    shown = ["/".join(each[start:]) for each in parts]
    found = (file for pair in zip(places, shown, strict=True) for file in under(*pair))
    return sorted(found, key=lambda file: str(file.path).casefold())


def shared_start(paths: list[tuple[str, ...]]) -> int:
    """How many of their first parts these paths all have in common."""
    are_same = [len(set(parts)) == 1 for parts in zip(*paths, strict=False)]
    return [*are_same, False].index(False)


def _in_zip(path: PurePosixPath, opened: Callable[[], zipfile.ZipFile], depth: int) -> list[File]:
    entries = [entry for entry in opened().infolist() if not entry.is_dir()]
    if depth > MOST_ZIPS or (depth > 1 and len(entries) > MOST_FILES):
        raise ValueError(say("it holds too many files, or too many zips inside one another"))
    found = []
    for entry, name in zip(entries, _names(entries), strict=True):
        parts = [part for part in name.replace("\\", "/").split("/") if part not in ("", ".", "..")]
        if not parts or not all(map(_is_work, parts)):
            continue
        load = partial(lambda entry: opened().read(entry), entry)
        saved = time.mktime((max(entry.date_time[0], 1980), *entry.date_time[1:], 0, 0, -1))
        file = File(path.joinpath(*parts), load, entry.file_size, saved)
        if file.path.suffix.lower() != ".zip":
            found.append(file)
            continue
        try:
            found += _in_zip(file.path, partial(_unzipped, file), depth + 1)
        except (ValueError, NotImplementedError, zipfile.error) as error:
            found.append(replace(file, problem=_why(error)))
    return found


@lru_cache(maxsize=8)  # A class's zips would not all fit in memory.
def _unzipped(file: File) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(file.read()))


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """A zip says when a name is in UTF-8, and otherwise does not say what it is in."""
    raw = {e: e.orig_filename.encode("cp437") for e in entries if not e.flag_bits & HAS_UTF8_NAME}
    joined = b" ".join(raw.values())
    encoding = (not joined.isascii() and encoding_of(joined, ENCODINGS)) or "utf-8"
    names = (raw[e].decode(encoding, "replace") if e in raw else e.filename for e in entries)
    return [normalize("NFC", name) for name in names]


def _is_work(name: str) -> bool:
    return name == workspace.RECORD or not (name.startswith((".", "__")) or name == workspace.KEPT)


def _why(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)
