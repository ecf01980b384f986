"""Find the course's own files. The modules below read a lesson's cells, code and links."""

from pathlib import Path

from helpers.locale import ENGLISH, LANGUAGES

PACKAGE = Path(__file__).resolve().parents[1]
LESSON = "[0-9][0-9][_a-z]*.ipynb"  # a letter puts a lesson between two others


def lessons_folder() -> Path:
    """The course's own notebooks: inside an installed package, or beside it in a checkout."""
    installed = PACKAGE / "notebooks"
    return installed if installed.is_dir() else PACKAGE.parent / "notebooks"


def in_language(folder: Path, language: str) -> Path:
    """A translation is a subfolder, named by its language."""
    return folder if language == ENGLISH else folder / language


def lessons(language: str = ENGLISH) -> list[Path]:
    folder = in_language(lessons_folder(), language)
    return [
        *sorted(folder.glob(LESSON)),
        *folder.glob("project.ipynb"),
        *folder.glob("classroom.ipynb"),
    ]


def find_lesson(name: str) -> Path | None:
    """The lesson that `3`, `03`, `classroom` or a file's name stands for."""
    for lesson in lessons():
        if name.zfill(2) in (lesson.name, lesson.stem, lesson.stem.partition("_")[0]):
            return lesson
    return None


def holds_the_originals(folder: Path) -> bool:
    ours = (in_language(lessons_folder(), language) for language in LANGUAGES)
    return folder.exists() and any(each.exists() and folder.samefile(each) for each in ours)


def docs_folder() -> Path:
    return lessons_folder().with_name("docs")
