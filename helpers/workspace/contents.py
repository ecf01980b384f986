"""What a reader's folder gets: the lessons, and in `docs/` the pages that they need."""

import re
from pathlib import Path

from helpers import course
from helpers.course import links, notebooks
from helpers.locale import ENGLISH, LANGUAGES

# With every page that these or the lessons link to.
PAGES = ["glossary", "exercises", "tables", "data", "reference", "scikit-learn"]
PAGES += ["install", "teaching", "class"]


def copies(language: str = ENGLISH) -> dict[str, bytes]:
    """Each file's content, by its name in the folder."""
    files, docs = {}, course.docs_folder()
    # A page in the reader's language takes the place of the English one.
    sources = sorted((docs / language).glob("*.md")) + [docs / f"{page}.md" for page in PAGES]
    for lesson in course.lessons(language):
        files[lesson.name] = content = _for_the_folder(lesson)
        text = "\n\n".join(cell["source"] for cell in notebooks.read(content)["cells"])
        linked = map(Path, links.paths(text))
        sources += [docs / path.name for path in linked if path.parent == Path("docs")]

    def move(path: str) -> str | None:
        source = links.file(path, docs)
        if path.startswith("../notebooks/"):
            return f"../{source.name}"
        if not source.is_file() or not (source.parent == docs or path.startswith("../helpers/")):
            return None
        sources.append(source)  # JupyterLab opens nothing outside the reader's folder.
        return source.name

    for source in sources:  # The list grows as we go.
        if source.is_file() and (name := f"docs/{source.name}") not in files:
            files[name] = source.read_bytes()
            if source.suffix == ".md":
                files[name] = links.rewrite(files[name].decode(), move).encode()
    return files


def translations(name: str) -> dict[str, bytes]:
    """The lesson of this name, by its language."""
    found = ((language, path) for language in LANGUAGES for path in course.lessons(language))
    return {language: _for_the_folder(path) for language, path in found if path.name == name}


def _for_the_folder(lesson: Path) -> bytes:
    return re.sub(rb"\.\./(?:\.\./)?docs/(?:\w\w/)?", b"docs/", lesson.read_bytes())
