"""The modules and the large files that come only when some code first asks for them.

Python cannot wait for a download. So the job is given up, and done again once the file is there.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

from helpers import locale

HOME = Path(__file__).parents[3]  # where the worker unpacks every archive
archives: dict[str, str] = {}  # by the name of a module or of a file, until it has come
wanted: list[str] = []


class NotYetHere(BaseException):
    """No `except Exception` mistakes it for a failure."""


def want(name: Any) -> bool:
    if name in archives:
        wanted.append(archives[name])
    return name in archives


class Finder:
    """Comes last, and so is asked only for a module that was not found."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if want(name):
            raise NotYetHere
        # The rest of a package such as `encodings` lies apart from its first modules.
        return PathFinder.find_spec(name, [str(HOME.joinpath(*name.split(".")[:-1]))])


def expect(contents: dict[str, list[str]]) -> None:
    archives.update({name: archive for archive, names in contents.items() for name in names})
    sys.meta_path.append(Finder)
    read = locale._catalogue  # An English page needs one only to read a name given in Korean.

    def catalogue(code: str) -> Any:
        if code != locale.ENGLISH and want("messages.mo"):
            raise NotYetHere
        return read(code)

    vars(locale)["_catalogue"] = catalogue


def arrived(archive: str) -> None:
    for name in [name for name in archives if archives[name] == archive]:
        del archives[name]
    sys.path_importer_cache.clear()
