"""The `margins` command. Each subcommand imports what is slow only when it runs."""

import importlib.util
import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from helpers import course, locale, workspace
from helpers.locale import help_pages, phrase, say
from helpers.workspace import words

FOR_A_SERVER = {"ignore_unknown_options": True}
REOPEN = phrase(
    "If one of them is open in JupyterLab, choose File > Reload Notebook from Disk.\n"
    "Overwriting it from that tab would bring the old text back."
)
LOCKED = phrase(
    "These are open in another program, or you may not change them, so they stay as they are.\n"
    "Close that program, and run this command again:"
)
NO_SITE_TOOLS = phrase(
    "building the website needs the `site` extra. In the course's folder, run\n"
    "  uv run --extra site margins site FOLDER\n"
    'or install the course again with [site] after its path, as in: pip install ".[site]"'
)
NO_MARKING_TOOLS = phrase(
    "this needs the `marks` extra, which brings nbgrader. In the course's folder, put\n"
    "  uv run --extra marks\n"
    'before the command, or install the course again, as in: pip install ".[marks]"'
)
NO_SANDBOX = phrase(
    "marking runs students' code, and there is no sandbox for it here: {problem}\n"
    "On Linux, or in Windows' WSL, install one: sudo apt install bubblewrap\n"
    "Or add --unsandboxed. Their code can then read and change all that you can, including\n"
    "each other's work and the marks, so use an account that holds nothing else."
)
DAMAGED = phrase("{name} was damaged, and is written afresh. Your work is not in it.")
NO_ROSTER = phrase(
    "Without --roster, a student whose files are named differently has several rows."
)
SET_ALREADY = phrase(
    "{source} exists already. Remove it, or after editing it run: "
    "nbgrader generate_assignment {name} --force"
)
NAME = r"\w[\w-]*"  # of an assignment
ROSTER = "A table of the class, with the columns id and name."
COPIES = "Your lessons, if not in my-lessons."
OLD_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


def main(argv: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A folder's name may hold letters that this console cannot show.
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    before, click.Context.formatter_class = locale.language(), help_pages.Formatter
    try:
        locale.use(locale.language_of(workspace.default_folder()))
        chosen, arguments = words.split_language(sys.argv[1:] if argv is None else argv)
        locale.use(chosen or locale.language())
        margins.main(_with_a_command(arguments), "margins", standalone_mode=False, obj=chosen)
    except click.ClickException as error:
        sys.exit(f"margins: {error.format_message()}")
    except OSError as error:
        sys.exit(f"margins: {error}")
    except click.Abort:
        sys.exit(130)
    finally:
        locale.use(before)


def _with_a_command(arguments: list[str]) -> list[str]:
    match arguments:
        case ["help", *topic]:
            return [*topic, "--help"]
        case [first, *_] if first in [*margins.commands, "--help", "-h", "--version"]:
            return arguments
    return ["open", *arguments]


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="losses-and-margins", message="%(version)s")
def margins() -> None:
    """Losses and Margins, a course on linear classifiers.

    Without a command, `margins [FOLDER] [OPTIONS]` opens the lessons. FOLDER is my-lessons unless
    you name another, and nothing that you wrote in it is ever lost. For more, try
    `margins help COMMAND`.

    Every command takes `--language ko` for Korean (한국어), or `--language en`. A folder remembers
    its language, and a change of language keeps your answers.
    """


@margins.command("open", context_settings=FOR_A_SERVER, options_metavar="")
@click.argument("arguments", nargs=-1, metavar="[FOLDER] [OPTIONS]")
def study(arguments: tuple[str, ...]) -> None:
    """Copy the lessons to FOLDER, and open them in JupyterLab.

    OPTIONS, such as --no-browser or --port 8899, go to JupyterLab.
    """
    from helpers.server import servers

    names, options = words.split_options(arguments, servers.switches(presenting=False))
    words.refuse_a_mistyped_command(names, [*margins.commands, "help"])
    servers.study(_fill(words.folder(names)), options)


@margins.command(context_settings=FOR_A_SERVER, options_metavar="")
@click.argument("arguments", nargs=-1, metavar="[FOLDER] [OPTIONS]")
def present(arguments: tuple[str, ...]) -> None:
    """Show FOLDER's classroom notebook, without its code.

    OPTIONS, such as --port 8899 or --theme=dark, go to Voila.
    """
    from helpers.server import servers

    names, options = words.split_options(arguments, servers.switches(presenting=True))
    servers.present(_fill(words.folder(names)), options)


@margins.command()
@click.argument("names", nargs=-1, metavar="[FOLDER]")
def copy(names: tuple[str, ...]) -> None:
    """Copy the lessons to FOLDER, and open nothing."""
    _fill(words.folder(names))


@margins.command()
@click.argument("names", nargs=-1, metavar="[FOLDER]")
def update(names: tuple[str, ...]) -> None:
    """Take the course's new text, with your answers in place.

    Your own cells stay too, and your old copies move to FOLDER/kept.
    """
    _fill(words.filled_folder(names, "update"), merging=True)


@margins.command()
@click.argument("names", nargs=-1, metavar="[FOLDER] [LESSON ...]")
def reset(names: tuple[str, ...]) -> None:
    """Start lessons afresh, and keep your old copies.

    Name a lesson as 03, or name none to reset them all. The old copies move to FOLDER/kept.
    """
    named = (
        bool(names) and not course.find_lesson(names[0]) and Path(names[0]).expanduser().is_dir()
    )
    chosen = [words.lesson(name) for name in names[named:]] or course.lessons()
    folder = words.filled_folder(names[:named], "reset")
    _speak_as(folder)
    with _writing_to(folder):
        report = workspace.reset(folder, chosen)
    _list(say("Fresh in {folder}:", folder=folder), report.updated)
    _list(say("Your old copies are kept:"), report.kept)
    if report.updated:
        print(say(REOPEN))
    _fail_if_locked(report)


@margins.command()
@click.argument("paths", nargs=-1, metavar="[FOLDER ...]", type=click.Path(True, path_type=Path))
@click.option("--roster", type=OLD_FILE, help=ROSTER)
@click.option("--csv", type=NEW_FILE, help="Save a table too.")
@click.option("--page", type=NEW_FILE, default="class-progress.html", help="A class's picture.")
def progress(paths: tuple[Path, ...], roster: Path | None, csv: Path | None, page: Path) -> None:
    """Show which exercises and questions are done.

    Given several students' folders, a folder of them, or a learning platform's download, show a
    table by student and the commonest mistakes, and write a page that pictures them. It reads saved
    verdicts and runs no code, so it is for teaching, and not for marks.
    """
    from helpers.classes import progress

    _refuse_to_overwrite(csv, b"student,00_start_here,")
    _refuse_to_overwrite(page, b'content="margins"')
    paths = paths or (words.filled_folder((), "progress"),)
    if (paths[0] / workspace.RECORD).exists() and len(paths) == 1:
        _speak_as(paths[0])
    found = progress.read(list(paths), _students(roster) if roster else [])
    if not found.students:
        raise click.UsageError(say("there are no notebooks in {path}.", path=paths[0]))
    alone = len(found.students) == 1
    encoding = sys.stdout.encoding or "utf-8"
    lines = progress.for_a_student(found, encoding) if alone else progress.for_a_class(found)
    print(*lines, sep="\n")
    _list(say("Skipped:"), map(progress.printable, found.skipped))
    if alone and (paths[0] / workspace.RECORD).exists():
        _announce(paths[0], workspace.outdated(paths[0]))
    if csv:
        progress.write_csv(found, csv)
        print(say("The table is in {path}", path=csv))
    if not alone:
        if not roster:
            print(say(NO_ROSTER))
        progress.write_page(found, page)
        print(say("The picture of the class is in {path}", path=page))


@margins.command()
@click.argument("name")
@click.argument("lessons", nargs=-1, required=True, metavar="LESSON ...")
@click.option("--from", "folder", metavar="FOLDER", help=COPIES)
def assign(name: str, lessons: tuple[str, ...], folder: str | None) -> None:
    """Make an assignment of some lessons.

    Run it in nbgrader's course folder: it writes source/NAME and release/NAME. A LESSON is a number
    such as 03, for your copy if you have one, or the path of any notebook.
    """
    _need_the_extra("nbgrader")
    from helpers.classes import assignment, papers

    if not re.fullmatch(NAME, name) or (course.find_lesson(name) and name not in lessons):
        raise click.UsageError(say("first name the assignment, as in: margins assign week1 01 02"))
    if (source := Path("source", name)).exists():
        raise click.UsageError(say(SET_ALREADY, source=source, name=name))
    with _explaining():
        drafts = assignment.write(name, _notebooks(lessons, folder, "assign"))
    for draft in drafts:
        print(say("Took {path}", path=draft.lesson))
        _list(say("A lab shows the answers to these, so they earn no mark:"), draft.unmarked)
        _list(
            say("Your own code in these cells is left out. To release one, tag it `given`:"),
            draft.left_out,
        )
    if log := assignment.release(name):
        problem = say("{source} is written, but nbgrader cannot release it.", source=source)
        raise click.ClickException(f"{problem}\n{log}")
    print(say("Read {path}, and hand it out.", path=Path("release", name)))
    for other in locale.LANGUAGES.keys() - {locale.language()}:
        if edited := [draft.lesson for draft in drafts if not draft.has_twin(other)]:
            _list(say("It is in one language, since these differ from the course's own:"), edited)
        else:
            assignment.write_twin(drafts, other)
            path = Path("release", name, other)
            print(say("The same assignment, in the other language, is in {path}", path=path))
    papers.read(name)  # which notes the cells that were handed out


@margins.command()
@click.argument("name")
@click.argument("handins", type=click.Path(exists=True, path_type=Path))
@click.option("--roster", type=OLD_FILE, required=True, help=ROSTER)
@click.option("--csv", type=NEW_FILE, help="The marks, if not marks/NAME/marks.csv.")
@click.option(
    "--timeout", type=click.IntRange(1), default=30, help="Seconds for a cell, if not 30."
)
@click.option("--unsandboxed", is_flag=True, help="Let students' code do all that you can.")
def mark(
    name: str, handins: Path, roster: Path, csv: Path | None, timeout: int, unsandboxed: bool
) -> None:
    """Mark what was handed in for an assignment.

    Run it where you ran `margins assign`. HANDINS is a learning platform's download, as a zip or a
    folder. It writes the marks, a page for each student, and a report for you.
    """
    _need_the_extra("nbgrader", "latex2mathml")
    _refuse_to_overwrite(csv, b"id,name,status,total,")
    if not re.fullmatch(NAME, name):
        raise click.UsageError(say("first name the assignment, as in: margins mark week1 HANDINS"))
    if Path.cwd().is_relative_to(handins.resolve()):
        raise click.UsageError(
            say("{path} holds your own files too. Name the download alone.", path=handins)
        )
    students, folder = _students(roster), Path("marks", name).absolute()
    from helpers.classes import gradebook, marks, papers, progress, reports, sandbox

    with _explaining():
        assignment = papers.read(name)
        gradebook.check(assignment)
        if not unsandboxed and (problem := sandbox.problem()):
            raise click.ClickException(say(NO_SANDBOX, problem=problem))
        marking = marks.Marking(assignment, handins, folder, timeout, not unsandboxed)
        marking.mark(students)
        gradebook.save(marking)
    print(*map(progress.printable, reports.write(marking, csv or folder / "marks.csv")), sep="\n")


@margins.command()
@click.argument("lessons", nargs=-1, required=True, metavar="LESSON ...")
@click.option("--roster", type=OLD_FILE, required=True, help=ROSTER)
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="A new folder."
)
@click.option("--from", "folder", metavar="FOLDER", help=COPIES)
def quiz(lessons: tuple[str, ...], roster: Path, out: Path, folder: str | None) -> None:
    """Write a quiz to print, with each student's own numbers."""
    _need_the_extra("latex2mathml")
    from helpers.classes import quiz

    with _explaining():
        count = quiz.write(_notebooks(lessons, folder, "quiz"), _students(roster), out)
    papers, keys, seed = out / "papers.html", out / "keys.html", out / quiz.SEED
    print(
        say(
            "Each paper has {count} questions. Print {papers} from a browser.",
            count=count,
            papers=papers,
        )
    )
    print(say("Keep {keys} and {seed} to yourself.", keys=keys, seed=seed))


@margins.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--lessons", type=click.Path(path_type=Path), metavar="FOLDER", help="Your own notebooks."
)
@click.option("--title", help="The site's name.")
@click.option(
    "--serve",
    type=int,
    is_flag=False,
    flag_value=8000,
    metavar="[PORT]",
    help="Show it on this computer, until Ctrl+C.",
)
def site(folder: Path, lessons: Path | None, title: str | None, serve: int | None) -> None:
    """Build the course as a website in FOLDER.

    It needs the package's `site` extra, and Node.js 20 or newer.
    """
    if not all(
        map(importlib.util.find_spec, ["furo", "hatchling", "myst_parser", "pip", "sphinx"])
    ):
        raise click.UsageError(say(NO_SITE_TOOLS))
    from helpers.exercises.catalogue import UnknownExerciseError
    from helpers.exercises.own import BrokenFileError
    from helpers.site import SiteError
    from helpers.site.build import build
    from helpers.site.server import Server

    try:
        for warning in build(folder, lessons, title):
            print(say("Warning: {warning}", warning=warning), file=sys.stderr)
        print(say("The site is in {folder}", folder=folder))
        if serve is not None:
            with Server(folder, serve) as server, suppress(KeyboardInterrupt):
                print(say("Open {url} and stop with Ctrl+C.", url=server.url))
                server.serve_forever()
    except (SiteError, BrokenFileError, UnknownExerciseError) as error:
        raise click.ClickException(str(error)) from error


def _need_the_extra(*modules: str) -> None:
    if not all(map(importlib.util.find_spec, modules)):
        raise click.UsageError(say(NO_MARKING_TOOLS))


def _notebooks(lessons: tuple[str, ...], folder: str | None, command: str) -> list[Path]:
    default = workspace.default_folder()
    copies = words.filled_folder([folder], f"{command} --from") if folder else default
    _speak_as(copies)
    return list(dict.fromkeys(words.notebook(lesson, copies) for lesson in lessons))


def _students(path: Path) -> list[Any]:
    from helpers.classes import roster

    with _explaining():
        return roster.read(path)


def _refuse_to_overwrite(path: Path | None, opening: bytes) -> None:
    """Unless the file is what this command writes, which has that near its start."""
    if path and not path.parent.is_dir():
        said = phrase("there is no folder {folder} to hold {name}.")
        raise click.UsageError(say(said, folder=path.parent, name=path.name))
    if path and path.is_file() and (old := path.read_bytes()) and opening not in old[:200]:
        said = phrase("that would overwrite {path}, which this command did not write.")
        raise click.UsageError(say(said, path=path))


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise click.UsageError(str(error)) from error


def _speak_as(folder: Path) -> None:
    """Take the folder's language, unless --language names one."""
    locale.use(click.get_current_context().obj or workspace.language_of(folder))


def _fill(folder: Path, *, merging: bool = False) -> Path:
    _speak_as(folder)
    if course.holds_the_originals(folder):
        said = phrase(
            "{folder} holds the course's originals. What you save there changes the course."
        )
        print(say(said, folder=folder))
        return folder
    language = locale.language()
    is_changed = workspace.holds_lessons(folder) and workspace.language_of(folder) != language
    merging |= is_changed
    with _writing_to(folder):
        report = workspace.refresh(folder, merging=merging, language=language)
    print(say("Your lessons are in {folder}", folder=folder))
    if report.record_was_damaged:
        print(say(DAMAGED, name=workspace.RECORD))
    _list(say("An earlier command was cut short. These are now in place:"), report.recovered)
    if is_changed:
        print(say("Their language is now {language}.", language=locale.LANGUAGES[language]))
    else:
        _list(say("Updated to the newest version:"), report.updated)
    _list(say("Updated, with your answers and your own cells in place:"), report.merged)
    for name, remarks in report.merged.items():
        _list(say("Look at these cells of {name}:", name=name), remarks)
    _list(say("Your old copies are kept:"), report.kept)
    _list(say("These stay as they are:"), map(": ".join, report.unknown.items()))
    if foreign := list(filter(course.find_lesson, report.unknown)):
        print(say("To take the course's version of one, and keep yours as well:"))
        print(f'  margins reset "{folder}" {Path(foreign[0]).stem}')
    _announce(folder, report.outdated)
    if not merging:
        _list(say(LOCKED), report.locked)
    elif report.updated or report.merged or report.recovered:
        print(say(REOPEN))
    elif not report.locked:
        print(say("There was nothing to update."))
    if merging:
        _fail_if_locked(report)
    return folder


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        path = Path(error.filename2 or error.filename or folder)
        ours = workspace.RECORD, workspace.NOTICE, locale.MARKER
        if isinstance(error, PermissionError) and path.name in ours:
            raise click.ClickException(f"{say(LOCKED)}\n  {path}") from error
        said = phrase("cannot write to {folder} ({why}). Name another folder: margins FOLDER")
        raise click.UsageError(say(said, folder=folder, why=error.strerror)) from error


def _fail_if_locked(report: workspace.Report) -> None:
    if report.locked:
        _list(say(LOCKED), report.locked)
        sys.exit(1)


def _announce(folder: Path, outdated: list[str]) -> None:
    if outdated:
        _list(
            say("You changed these, so they stay as they are, but have a newer version:"), outdated
        )
        print(say("To take it, and keep your work:"), f'margins update "{folder}"', sep="\n  ")


def _list(heading: str, items: Iterable[object]) -> None:
    if items := list(items):
        print(heading, *items, sep="\n  ")
