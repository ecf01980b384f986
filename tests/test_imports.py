"""Imports point one way, and nothing in the package needs the tests or the tools."""

import ast

from helpers.course import PACKAGE

# Each part imports only from those before it. "numerics" is helpers/*.py, solvers and datasets.
ORDER = ["locale", "numerics", "scenes", "plots", "widgets", "course", "exercises", "labs"]
ORDER += ["workspace", "classes", "server", "site", "cli"]


def rank(name):
    if name not in ("solvers", "datasets") and ((PACKAGE / name).is_dir() or name == "cli"):
        return ORDER.index(name)
    return ORDER.index("numerics")


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{path} has a relative import"
            for alias in node.names:
                yield f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")


def test_imports_point_one_way():
    wrong, seen = [], 0
    for path in PACKAGE.rglob("*.py"):
        here = rank(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for top, *below in imports(path):
            ours = top == "helpers" and bool(below)
            seen += ours
            if top in ("tests", "tools") or (ours and rank(below[0]) > here):
                wrong.append(f"{path.relative_to(PACKAGE)} imports {'.'.join([top, *below])}")
    assert seen > 100
    assert wrong == []
