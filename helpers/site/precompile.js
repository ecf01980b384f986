// Turn Python's library and the wheels into bytecode once, so that no reader's browser has to, and
// part what a first lab imports from the rest. Only Pyodide's own Python can do either.
/* global process */

import { loadPyodide } from "pyodide";

const python = await loadPyodide();
python.mountNodeFS("/cache", ".");
python.runPython(`
import sys
for wheel in __import__("glob").glob("/cache/*wasm32.whl"):
    __import__("zipfile").ZipFile(wheel).extractall(__import__("site").getsitepackages()[0])
for name in "${process.argv[2]}".split():
    try:
        __import__(name)
    except ImportError:
        pass
FIRST = set(sys.modules)

import importlib.util, marshal, re, zipfile
from itertools import filterfalse
from pathlib import Path

UNUSED = re.compile(r"(^|/)(tests|bin|f2py|include|_examples|_pyinstaller)/|\\.(pyi|pxd|a)$|-info/|/$")
archives = {}

def pack(source, first, rest):
    source = zipfile.ZipFile(source)
    for path in filterfalse(UNUSED.search, source.namelist()):
        module = path.partition(".")[0].removesuffix("/__init__").replace("/", ".")
        name, content = first if module in FIRST else rest, source.read(path)
        if path.endswith(".py"):
            # numpy's docstrings stay for help(), and Pyodide reads its own.
            level = 2 if first == "library" and "pyodide" not in path else 0
            code = marshal.dumps(compile(content, path, "exec", dont_inherit=True, optimize=level))
            path, content = f"{path}c", importlib.util.MAGIC_NUMBER + bytes(12) + code
        if name not in archives:
            archives[name] = zipfile.ZipFile(f"/cache/{name}.zip", "w")
        archives[name].writestr(zipfile.ZipInfo(path), content)

pack("/cache/node_modules/pyodide/python_stdlib.zip", "library", "later-library")
for wheel in sorted(Path("/cache").glob("*.whl")):
    pack(wheel, "wheels", f"later-{wheel.name.partition('-')[0]}")
for archive in archives.values():
    archive.close()
`);
