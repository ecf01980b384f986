"""The reader's own folder of lessons: fill it, keep it current, and lose nothing in it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from helpers import course, locale
from helpers.course import lessons, notebooks
from helpers.locale import ENGLISH, MARKER, RECORD, phrase, say
from helpers.workspace import files
from helpers.workspace.contents import copies, translations
from helpers.workspace.editions import Edition, Record, edition, origin, read_record, released
from helpers.workspace.merge import merge

FIRST_LESSON = "00_start_here.ipynb"
DEFAULT_NAME = "my-lessons"
KEPT = "kept"  # the subfolder for copies that were replaced
NOTICE = "NEW-VERSION.md"  # there for as long as an edited lesson is outdated
NOTICE_TEXT = phrase("""\
# The course has a new version

You have worked in these lessons, so they still have the old text:

{lessons}

To get the new text, with your answers and your own cells in place:

1. Save these lessons, and close their tabs.
2. In JupyterLab, choose **File ▸ New ▸ Terminal**.
3. Run `margins update` there.

Or, where you start the course, run `margins update FOLDER` with this folder's name. With uv, that
is `uv run margins update FOLDER`.

Your old copies will be kept in `kept/`, and this page will go. Until then, you can carry on as
before. [More about updates](docs/install.md#your-work-and-new-versions).
""")


@dataclass
class Report:
    """What a command did, as lists of file names."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    merged: dict[str, list[str]] = field(default_factory=dict)  # with what could not be placed
    outdated: list[str] = field(default_factory=list)  # edited, and the course has moved on
    unknown: dict[str, str] = field(default_factory=dict)  # with why we cannot tell its version
    locked: list[str] = field(default_factory=list)  # could not be read or moved
    recovered: list[str] = field(default_factory=list)  # an earlier command was cut short
    kept: list[Path] = field(default_factory=list)  # where replaced copies went
    record_was_damaged: bool = False


def holds_lessons(folder: Path) -> bool:
    return any((folder / name).exists() for name in [RECORD, *(each.name for each in lessons())])


def default_folder() -> Path:
    """The reader's folder if we are in it, and otherwise `my-lessons`, here or in our checkout."""
    here = Path.cwd()
    above = [here, *here.parents]
    for folder in above:
        if folder.name == DEFAULT_NAME or (folder / RECORD).exists():
            return folder
    # Jupyter tells its terminals which folder it shows, wherever their shell has gone.
    if (shown := os.environ.get("JUPYTER_SERVER_ROOT")) and Path(shown, RECORD).exists():
        return Path(shown)
    checkout = course.lessons_folder().parent
    return (checkout if checkout in above else here) / DEFAULT_NAME


def language_of(folder: Path) -> str:
    """A copy of a folder may lack the hidden files. Then its first lesson tells."""
    if not any((folder / name).exists() for name in (RECORD, MARKER)):
        ours = {edition(content): code for code, content in translations(FIRST_LESSON).items()}
        with suppress(OSError):
            if found := origin(edition(files.read(folder / FIRST_LESSON)), [*reversed(ours)]):
                return ours[found]
    return locale.language_of(folder)


def refresh(folder: Path, *, merging: bool = False, language: str = "") -> Report:
    """Add what is missing, and renew what the reader has not edited, or with `merging` all.

    Another `language` is just another version of each lesson.
    """
    folder.mkdir(parents=True, exist_ok=True)
    report, language = Report(recovered=_recover(folder)), language or language_of(folder)
    record = _record(folder, report)
    if language == ENGLISH:
        (folder / MARKER).unlink(missing_ok=True)
    else:
        files.overwrite(folder / MARKER, f"{language}\n".encode())
    for name, content in copies(language).items():
        copy, latest, given = folder / name, edition(content), record.get(name, [])
        if copy.parent.resolve() == course.docs_folder() or copy.parent.is_file():
            continue  # The name `docs` is taken.
        known = _known(copy, name, latest, given)
        with _unless_locked(folder, name, report):
            match _state(copy, known, given):
                case "missing":
                    files.create(copy, content)
                    report.added.append(name)
                case "outdated" if not merging:
                    report.outdated.append(name)
                    continue
                case "outdated" if latest.cells:
                    _merge(folder, name, content, known, report)
                case "unedited" | "outdated":  # A page has no cells to carry across.
                    report.kept += _renew(folder, name, content, known)
                    report.updated.append(name)
                case "unknown":
                    report.unknown[name] = _why_unknown(copy)
                    continue
            _remember(record, name, latest)
    _finish(folder, record, outdated(folder) if report.locked else report.outdated)
    return report


def outdated(folder: Path) -> list[str]:
    """The edited files that have a new version. Nothing is changed."""
    record, found = _record(folder, Report()), []
    for name, content in copies(language_of(folder)).items():
        given = record.get(name, [])
        known = _known(folder / name, name, edition(content), given)
        with suppress(PermissionError):
            if _state(folder / name, known, given) == "outdated":
                found.append(name)
    return found


def reset(folder: Path, chosen: list[Path]) -> Report:
    """Give the reader fresh copies of the chosen lessons."""
    report = Report(recovered=_recover(folder))
    record, fresh = _record(folder, report), copies(language_of(folder))
    for name in (lesson.name for lesson in chosen):
        latest = edition(fresh[name])
        with _unless_locked(folder, name, report):
            if files.read(folder / name) != fresh[name]:
                report.kept += _renew(folder, name, fresh[name], [latest])
            report.updated.append(name)
            _remember(record, name, latest)
    _finish(folder, record, outdated(folder))
    return report


def _known(copy: Path, name: str, latest: Edition, given: list[Edition]) -> list[Edition]:
    """The editions that a copy may come from. With no record, it may be in any language."""
    others = translations(name).values() if os.path.lexists(copy) and not given else ()
    return [latest, *released().get(name, []), *map(edition, others), *given]


def _recover(folder: Path) -> list[str]:
    mended = [*files.recover(folder), *files.recover(folder / "docs")]
    return [path.name for path in mended if path.suffix == ".ipynb"]


def _record(folder: Path, report: Report) -> Record:
    try:
        return read_record(folder / RECORD)
    except ValueError:
        report.record_was_damaged = True
        return {}  # Then whatever differs from every release counts as the reader's.


@contextmanager
def _unless_locked(folder: Path, name: str, report: Report) -> Iterator[None]:
    """On Windows, a file that another program has open cannot be moved, and perhaps not read."""
    try:
        yield
    except PermissionError as error:
        if Path(error.filename or "") != folder / name:
            raise
        report.locked.append(name)
        _recover(folder)


def _why_unknown(copy: Path) -> str:
    if copy.suffix == ".ipynb":
        try:
            notebooks.read(files.read(copy))
        except ValueError as error:
            return str(error)
    return say("it was not made from the course's file")


def _state(copy: Path, known: list[Edition], given: list[Edition]) -> str:
    """Judged by the copy itself, since an editor may save an old version over a new one."""
    if not os.path.lexists(copy):
        return "missing"
    found, latest = edition(files.read(copy)), known[0]
    if found.file != latest.file and found.file in {each.file for each in known}:
        return "unedited"
    if found.writing == latest.writing:
        return "current"  # perhaps with the reader's own outputs
    if found.writing in [each.writing for each in known]:
        return "unedited"
    source = origin(found, known) if latest.cells else next(reversed(given), None)
    if source is None:
        return "unknown"
    return "current" if source.writing == latest.writing else "outdated"


def _renew(folder: Path, name: str, content: bytes, known: list[Edition]) -> list[Path]:
    def worthless(old: bytes) -> bool:
        return any(map(edition(old).looks_like, known))

    return files.renew(folder / name, content, folder / KEPT, worthless)


def _merge(folder: Path, name: str, content: bytes, known: list[Edition], report: Report) -> None:
    mine, made = files.read(folder / name), []
    while source := origin(edition(mine), known):
        merged, remarks = merge(mine, source, content, [*translations(name).values()])
        made.append(edition(merged))
        kept = _renew(folder, name, merged, [known[0], *made])
        report.merged[name] = remarks
        report.kept += kept
        if kept and files.read(kept[0]) != mine:
            mine = files.read(kept[0])  # The reader saved meanwhile.
        elif files.read(folder / name) != content or merged == content:
            return  # Otherwise another `margins` saw the gap, and put a fresh copy in it.


def _remember(record: Record, name: str, latest: Edition) -> None:
    earlier = [each for each in record.get(name, []) if each.writing != latest.writing]
    record[name] = [*earlier, latest]


def _finish(folder: Path, record: Record, outdated: list[str]) -> None:
    files.overwrite(folder / RECORD, json.dumps(record).encode())
    if listed := [f"- [{name}]({name})" for name in outdated if name.endswith(".ipynb")]:
        files.overwrite(folder / NOTICE, say(NOTICE_TEXT, lessons="\n".join(listed)).encode())
    else:
        (folder / NOTICE).unlink(missing_ok=True)
