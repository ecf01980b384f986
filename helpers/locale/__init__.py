"""Say things in the reader's language. The English text is the key into a gettext catalogue.

The language is that of the folder in which Python started, unless `use` chooses another.
"""

import gettext
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
LANGUAGES = {"en": "English", "ko": "한국어"}
ENGLISH = "en"
MARKER = ".margins-language"  # a file that holds the code of its folder's language
RECORD = ".margins.json"  # in every folder of lessons: which editions of each file it was given
DATA = "data"  # the context of the names in the course's own data sets


def language_of(folder: Path) -> str:
    """That of the nearest folder of lessons, at or above this one. English needs no marker."""
    for each in (folder, *folder.parents):
        with suppress(OSError):
            code = (each / MARKER).read_text("utf-8-sig", "replace").strip()
            return code if code in LANGUAGES else ENGLISH
        if os.path.lexists(each / RECORD):
            break
    return ENGLISH


_usual = language_of(Path().resolve())
_for_now: ContextVar[str] = ContextVar("language")


def language() -> str:
    return _for_now.get(_usual)


def use(code: str) -> None:
    """Speak this language from now on: "en" or "ko"."""
    global _usual
    if code not in LANGUAGES:
        raise ValueError(f"The language must be one of {list(LANGUAGES)}, but is {code!r}.")
    _usual = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak this language for a while, in this thread."""
    token = _for_now.set(code)
    try:
        yield
    finally:
        _for_now.reset(token)


def say(text: str, /, **values: object) -> str:
    """The text in the reader's language, with the values in its {places}."""
    said = text and _catalogue(language()).gettext(text)
    return said.format(**values) if values else said


def say_count(one: str, several: str, /, count: int, **values: object) -> str:
    """As `say`, for a sentence that changes with its {count}."""
    return _catalogue(language()).ngettext(one, several, count).format(count=count, **values)


def phrase(text: str) -> str:
    """Mark a constant for the catalogue. It stays English until it is given to `say`."""
    return text


class OurNames(list[str]):
    """The classes or the features of one of the course's own data sets. Code uses the English."""


def say_names(names: Iterable[str]) -> list[str]:
    """`OurNames` as they are shown. A reader's own stay as they are."""
    if not isinstance(names, OurNames):
        return list(names)
    return [_catalogue(language()).pgettext(DATA, name) for name in names]


def spellings(text: str) -> Iterator[str]:
    """The text in each language, for a choice that may be typed in any."""
    return (_catalogue(code).gettext(text) if text else text for code in LANGUAGES)


def for_script(name: str) -> dict[str, str]:
    """What one part of the JavaScript ("view", "web" or "deck") says, by its English."""
    if language() == ENGLISH:
        return {}
    return json.loads((HERE / language() / f"{name}.json").read_bytes())


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    with (HERE / code / "messages.mo").open("rb") as file:
        return gettext.GNUTranslations(file)
