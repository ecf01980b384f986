"""Write what every page shares: Python for the browser, the scripts and the style sheet.

Each is named after its content, so that a browser may keep it, and never mixes two versions.
"""

import gzip
import io
import json
import lzma
import re
import zipfile
from collections.abc import Callable
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

from helpers import locale
from helpers.course import PACKAGE
from helpers.site.editions import Edition
from helpers.site.kernel.jobs import compact
from helpers.site.packages import HERE, PYODIDE, fetched, fingerprint, package_files, program, run

LARGE = 200_000  # bytes. A larger file of the course is fetched only when some code opens it.
HANGUL = locale.HERE / "ko/hangul.otf"
TOOLS = {"axe-core", "esbuild"}  # in package.json, and no part of the site
NOTICE = re.compile("licen[cs]e|copying", re.IGNORECASE)
BUNDLE = """
const options = JSON.parse(require("fs").readFileSync(0, "utf8"));
const { outputs } = require("esbuild").buildSync(options).metafile;
console.log(JSON.stringify(Object.keys(outputs).filter((name) => outputs[name].entryPoint)));
"""


def write_assets(app: Path, editions: list[Edition]) -> list[str]:
    """Fill the folder `app`, and return the names of the pages' script and style sheet."""
    app.mkdir(parents=True)
    (app / "licences.txt").write_text(_licences(), encoding="utf-8")
    worker = _bundle(app, "worker.js", RUNTIME=_write_python(app, editions))
    folders = {it.language: it.folder for it in editions}
    return [_bundle(app, "main.js", WORKER=worker, EDITIONS=folders), _bundle(app, "site.css")]


def write_language(app: Path, source: Path, edition: Edition, contents: list[Any]) -> list[str]:
    """What only this edition's pages load: its contents and words, and for Korean its styles."""

    def write(name: str, content: bytes) -> str:
        (app / (name := name.replace(".", f"-{fingerprint(content)}."))).write_bytes(content)
        return name

    words = compact(locale.for_script("web"))
    script = write("edition.js", f"var LESSONS={compact(contents)},TRANSLATIONS={words}".encode())
    if edition.language == locale.ENGLISH:
        return [script]
    paths = [HANGUL.with_name("messages.mo"), *HANGUL.parent.glob("*.json"), *source.rglob("*.md")]
    text = "".join(path.read_text("utf-8", "ignore") for path in paths)
    text += "".join(content.decode(errors="ignore") for content in edition.own.values())
    style = (HERE / "web/korean.css").read_text(encoding="utf-8")
    font = write("hangul.woff", _subset(text + "".join(locale.LANGUAGES.values())))
    return [script, write("korean.css", style.replace("hangul.woff", font).encode())]


def _subset(text: str) -> bytes:
    font, cutter = TTFont(HANGUL, recalcTimestamp=False), Subsetter()
    cutter.populate(text=text)
    cutter.subset(font)
    font.flavor = "woff"
    font.save(packed := io.BytesIO())
    return packed.getvalue()


def _write_python(app: Path, editions: list[Edition]) -> dict[str, Any]:
    """Each file is gzipped here, and is named .bin, so that no web server needs any setting."""
    files, later = {}, {}

    def write(name: str, packed: bytes) -> None:
        files[name] = {
            "url": f"{name.replace('.', '-')}-{fingerprint(packed)}.bin",
            "size": len(packed),
        }
        (app / str(files[name]["url"])).write_bytes(packed)

    for name in [*PYODIDE, *(path.name for path in sorted(fetched().glob("*.zip")))]:
        write(name, (fetched() / f"{name}.gz").read_bytes())
        if name.startswith("later-"):
            with zipfile.ZipFile(fetched() / name) as archive:
                paths = [path for path in archive.namelist() if path.endswith((".pyc", ".so"))]
            later[name] = [
                p.split(".")[0].removesuffix("/__init__").replace("/", ".") for p in paths
            ]

    # A language's archive comes with its pages, or else when some code asks for its catalogue.
    archives: dict[str, dict[str, bytes]] = {code: {} for code in locale.LANGUAGES}
    for it in editions:
        archives[it.language] |= {f"lessons/{it.language}/{k}": v for k, v in it.own.items()}
    course = archives.pop(locale.ENGLISH) | {f"lessons/{it.language}/": b"" for it in editions}
    for code, own in archives.items():
        later[f"{code}.zip"] = ["messages.mo", "view.json"]
        for name in later[f"{code}.zip"]:
            own[f"helpers/locale/{code}/{name}"] = (locale.HERE / code / name).read_bytes()
        write(f"{code}.zip", _packed(own))
    for path in package_files():
        inside, content = path.relative_to(PACKAGE.parent).as_posix(), path.read_bytes()
        if len(content) > LARGE:
            write(path.name, _packed({inside: content}, squeeze=bytes))
            later[path.name] = [path.name]
        else:
            course[inside] = content
    write("course.zip", _packed(course | {"later.json": json.dumps(later).encode()}))
    lock = json.loads((fetched() / "node_modules/pyodide/pyodide-lock.json").read_bytes())
    return {"files": files, "lock": {"info": lock["info"], "packages": {}}}


def _packed(files: dict[str, bytes], squeeze: Callable[[bytes], bytes] = lzma.compress) -> bytes:
    with zipfile.ZipFile(plain := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return gzip.compress(squeeze(plain.getvalue()), mtime=0)


def _bundle(app: Path, entry: str, **constants: Any) -> str:
    options = {
        "entryPoints": [str(HERE / "web" / entry)],
        "outdir": str(app),
        "entryNames": "[name]-[hash]",
        "nodePaths": [str(fetched() / "node_modules")],
        "define": {name: json.dumps(value) for name, value in constants.items()},
        "loader": {".woff2": "file"},
        "external": ["*.woff", "*.ttf"],  # every browser that runs the site takes woff2
        "format": "esm",
        "target": ["es2022", "safari16"],
        **dict.fromkeys(["bundle", "splitting", "minify", "metafile"], True),
    }
    made = run(program("node"), "-e", BUNDLE, folder=fetched(), text=json.dumps(options))
    names = (Path(path).name for path in json.loads(made))
    return next(name for name in names if name.startswith(f"{Path(entry).stem}-"))


def _licences() -> str:
    """The notices of all that the site hands out."""
    texts = {path.stem: [path.read_bytes()] for path in sorted((HERE / "licences").glob("*.txt"))}
    for name in ("losses-and-margins", "Sphinx", "Furo"):
        files = [path for path in distribution(name).files or [] if NOTICE.search(path.name)]
        texts[name] = [path.read_binary() for path in files]
    for wheel in sorted(fetched().glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            names = filter(NOTICE.search, archive.namelist())
            texts[wheel.name.split("-")[0]] = list(dict.fromkeys(map(archive.read, names)))
    for name in sorted(
        json.loads((HERE / "package.json").read_bytes())["dependencies"].keys() - TOOLS
    ):
        found = (fetched() / "node_modules" / name).iterdir()
        texts[name] = [path.read_bytes() for path in found if NOTICE.match(path.name)]
    texts["Margins Hangul"] = [HANGUL.with_suffix(".txt").read_bytes()]
    texts["Pyodide"].insert(0, b"Its source is at https://github.com/pyodide/pyodide.")
    parts = (b"\n\n".join([f"==== {name}".encode(), *each]) for name, each in texts.items() if each)
    return b"\n\n\n".join(parts).decode(errors="replace")
