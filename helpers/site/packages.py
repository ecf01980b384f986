"""Fetch other people's packages, at pinned versions, into a cache outside the repository."""

import ast
import gzip
import hashlib
import lzma
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import pooch

from helpers.course import PACKAGE, code
from helpers.locale import say
from helpers.site import SiteError

HERE = Path(__file__).parent
# These must suit the version of Pyodide in package.json.
WHEELS = ["numpy==2.6.0", "contourpy==1.4.0"]
WHEELS += ["chardet==7.8.0", "openpyxl==3.1.5", "et_xmlfile==2.0.0"]  # for `load_table`
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"]
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
# What the browser's Python has no use for. Of the site, it gets only the kernel.
LEFT_OUT = {"classes", "cli.py", "server", "site", "widgets", "workspace"}
LEFT_OUT |= {"docs", "notebooks"}  # which are inside an installed package
# Python and numpy import these only when they are used, which every lab or check does.
SOON = {
    "_ast_unparse",
    "contourpy",
    "encodings.cp437",
    "encodings.utf_8_sig",
    "lzma",
    "tokenize",
    "zipfile",
}
SOON |= {"numpy.ma", "numpy.random", "numpy.typing"}
RECIPE = [HERE / "package.json", HERE / "precompile.js", Path(__file__)]


def run(*command: str | Path, folder: Path | None = None, text: str = "") -> str:
    """What a program prints, when it is given `text`."""
    done = subprocess.run(command, cwd=folder, input=text, capture_output=True, encoding="utf-8")
    if done.returncode:
        failure = say("This failed: {command}", command=" ".join(map(str, command)))
        raise SiteError(f"{failure}\n{done.stderr[-3000:]}")
    return done.stdout


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise SiteError(
        say(
            "Building the website needs {name}, which is not on the PATH, and which pip does not "
            "install. Get Node.js 20 or newer, with npm, from nodejs.org or your package manager.",
            name=name,
        )
    )


@cache
def fetched() -> Path:
    """A folder with node_modules, and with the browser's Python libraries as archives."""
    npm, node = program("npm"), program("node")
    sources = (p.read_text(encoding="utf-8") for p in package_files() if p.suffix == ".py")
    used = {name for source in sources for name in imports(source)}
    first = " ".join(sorted(SOON | {m for m in used if m.split(".")[0] in sys.stdlib_module_names}))
    recipe = fingerprint(b"".join(path.read_bytes() for path in RECIPE) + first.encode())
    folder = pooch.os_cache("losses-and-margins") / "site" / recipe
    if folder.exists():
        return folder
    print(say("Fetching Pyodide, numpy, KaTeX and CodeMirror. This happens once."), flush=True)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        new = Path(scratch, "new")  # renamed at the end, so that no half of a cache is ever used
        new.mkdir()
        for name in ("package.json", "precompile.js"):
            shutil.copy(HERE / name, new)
        run(npm, "install", "--ignore-scripts", "--no-audit", "--no-fund", folder=new)
        only_these = ["--only-binary=:all:", "--no-deps", *PLATFORM, *WHEELS]
        run(sys.executable, "-m", "pip", "download", *only_these, folder=new)
        run(node, "precompile.js", first, folder=new)
        for path in [
            *new.glob("*.zip"),
            *(new / "node_modules/pyodide" / name for name in PYODIDE),
        ]:
            # Python is running by the time that numpy comes, and can undo a tighter packing.
            content = (lzma.compress if path.name == "wheels.zip" else bytes)(path.read_bytes())
            (new / f"{path.name}.gz").write_bytes(gzip.compress(content, mtime=0))
        if not folder.exists():  # another build may have been quicker
            new.rename(folder)
    return folder


def package_files() -> list[Path]:
    """The course's own files that the browser's Python gets."""
    found = [path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.*") if path.is_file()]
    found = [path for path in found if path.parts[0] != "locale" or path.suffix == ".py"]
    wanted = [PACKAGE / p for p in found if p.parts[0] not in LEFT_OUT and not is_litter(p)]
    return sorted([*wanted, HERE / "__init__.py", HERE / "words.py", *HERE.glob("kernel/*.py")])


def is_litter(path: Path) -> bool:
    return any(part == "__pycache__" or part.startswith(".") for part in path.parts)


def imports(source: str) -> set[str]:
    """The modules that this code imports."""
    found = set()
    for node in (node for each in code.statements(source) for node in ast.walk(each)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            found.add(node.module or "")
    return found


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
