"""What the words after `margins` stand for. A word that is in doubt makes no folder."""

import difflib
from collections.abc import Sequence
from pathlib import Path

from click import UsageError

from helpers import course, locale, workspace
from helpers.locale import phrase, say

MISTYPED = phrase("did you mean `margins {command}`? For a new folder of lessons, write ./{word}")
TOO_MANY = phrase("expected one folder, but got {words}. Put a name with spaces in quotes.")
A_LESSON = phrase("{word} is a lesson. For a folder of that name, write ./{word}")
A_FILE = phrase("{path} is a file. Name a folder for the lessons: margins FOLDER")
NO_LESSONS = phrase("{path} has no lessons. Name your folder: margins {command} FOLDER")
UNKNOWN = phrase("there is no folder or lesson {name!r}. The lessons are {known}.")


def split_language(arguments: list[str]) -> tuple[str, list[str]]:
    """The code after --language, wherever that stands, and the other arguments."""
    for k, argument in enumerate(arguments):
        option, equals, code = argument.partition("=")
        if option == "--language":
            code = (code if equals else "".join(arguments[k + 1 : k + 2])).lower()
            if code not in locale.LANGUAGES:
                known = ", ".join(f"{each} ({name})" for each, name in locale.LANGUAGES.items())
                raise UsageError(say("--language must be one of: {known}.", known=known))
            return code, [*arguments[:k], *arguments[k + (1 if equals else 2) :]]
    return "", arguments


def split_options(arguments: Sequence[str], switches: set[str]) -> tuple[list[str], list[str]]:
    """Part our words from the server's options. In `--port 8899`, the 8899 is no folder."""
    words, options = [], []
    value_is_due = False
    for argument in arguments:
        is_option = argument.startswith("-")
        if is_option or value_is_due:
            options.append(argument)
        else:
            words.append(argument)
        value_is_due = is_option and "=" not in argument and argument.lstrip("-") not in switches
    return words, options


def refuse_a_mistyped_command(words: Sequence[str], commands: list[str]) -> None:
    if not words or not _is_new(words[0]):
        return
    word = words[0].lower()
    near = difflib.get_close_matches(word, commands, cutoff=0.75)
    near += [command for command in commands if len(word) > 2 and command.startswith(word)]
    if near:
        raise UsageError(say(MISTYPED, command=near[0], word=words[0]))


def folder(words: Sequence[str]) -> Path:
    if len(words) > 1:
        raise UsageError(say(TOO_MANY, words=words))
    if words and _is_new(words[0]) and course.find_lesson(words[0]):
        raise UsageError(say(A_LESSON, word=words[0]))
    path = Path(words[0]).expanduser().resolve() if words else workspace.default_folder()
    if path.exists() and not path.is_dir():
        raise UsageError(say(A_FILE, path=path))
    return path


def filled_folder(words: Sequence[str], command: str) -> Path:
    """A folder that holds the reader's lessons already."""
    path = folder(words)
    if course.holds_the_originals(path):
        raise UsageError(say("{path} holds the originals, and not a copy of your own.", path=path))
    if not workspace.holds_lessons(path):
        raise UsageError(say(NO_LESSONS, path=path, command=command))
    return path


def lesson(name: str) -> Path:
    if found := course.find_lesson(name):
        return found
    known = ", ".join(each.stem for each in course.lessons())
    raise UsageError(say(UNKNOWN, name=name, known=known))


def notebook(word: str, copies: Path) -> Path:
    """A notebook by its path, or a lesson in the present language: the copy, or the original."""
    for path in (Path(word).expanduser(), copies / word):
        if path.is_file():
            return path.resolve()
    name, language = lesson(word).name, locale.language()
    if (copies / name).is_file() and workspace.language_of(copies) == language:
        return copies / name
    return course.in_language(course.lessons_folder(), language) / name


def _is_new(word: str) -> bool:
    """Whether this is a bare word, which no folder has for its name yet."""
    return Path(word).name == word and not Path(word).expanduser().is_dir()
