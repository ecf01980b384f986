"""The wheel of the very package that builds the site, for a reader who wants to install it."""

import base64
import hashlib
import sys
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from helpers.course import PACKAGE
from helpers.locale import MARKER
from helpers.site.packages import is_litter, run

INSTALLERS = {
    "INSTALLER",
    "RECORD",
    "REQUESTED",
    "direct_url.json",
    "uv_cache.json",
    "uv_build.json",
}


def write_wheel(folder: Path) -> str:
    """Build it from a clone, or else pack the installed files up again. Return its name."""
    installed = distribution("losses-and-margins")
    stem = f"losses_and_margins-{installed.version}"
    if not (PACKAGE / "notebooks").is_dir():
        run(
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "-t",
            "wheel",
            "-d",
            folder,
            folder=PACKAGE.parent,
        )
        return next(folder.glob("*.whl")).name

    files = {}
    for path in installed.files or []:
        is_wanted = path.name == MARKER or not (path.name in INSTALLERS or is_litter(Path(path)))
        if path.parts[0] != ".." and is_wanted:
            files[path.as_posix()] = path.read_binary()
        elif "etc" in path.parts:  # Jupyter's settings. An installer writes the command itself.
            files["/".join([f"{stem}.data/data", *path.parts[path.parts.index("etc") :]])] = (
                path.read_binary()
            )
    record = f"{stem}.dist-info/RECORD"
    lines = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[record] = "\n".join([*lines, f"{record},,\n"]).encode()
    with zipfile.ZipFile(
        wheel := folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED
    ) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return wheel.name


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
