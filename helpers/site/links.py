"""Point the links of a lesson or a page of the docs at their places on the site."""

import os
import shutil
from pathlib import Path

from helpers.course import links
from helpers.site.packages import fingerprint


def relink(text: str, home: Path, page: Path, source: Path, pages: set[str]) -> str:
    """`text` was written in the folder `home`, and becomes `page` among the `pages` of `source`.

    Any other file that it links to, such as a picture, is copied.
    """

    def move(path: str) -> str:
        file = links.file(path, home)
        name = {".ipynb": file.stem, ".md": f"docs/{file.stem}"}.get(file.suffix)
        if name in pages:
            target = source / f"{name}.md"
        elif file.is_file() and file.suffix != ".md":
            target = source / "files" / fingerprint(file.read_bytes()) / file.name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
        elif file.name == "README.md":
            target = source / "index.md"
        else:
            return path  # Sphinx will warn of it
        return Path(os.path.relpath(target, page.parent)).as_posix()

    return links.rewrite(text, move)
