"""The one reader of a lesson's cells, code and links."""

import ast
import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers.course import PACKAGE, code, links, notebooks


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("import a, b as c", ["import a", "import b as c"]),
        ("%%time\ndef f(): return 1", ["def f():\n    return 1"]),
        ("%time a = f()\nnp.sum?\n?a", ["a = f()"]),
        ("a = !ls\nif a:\n    !pwd", ["a = None", "if a:\n    pass"]),
        ("a = (7\n% 2)", ["a = 7 % 2"]),
        ("def broken(", []),
        ("(" * 5000, []),
    ],
    ids=range(7),
)
def test_statements_are_read_around_ipythons_magics(source, expected):
    assert list(map(ast.unparse, code.statements(source))) == expected


def test_a_task_is_found_in_a_broken_cell_but_not_in_a_comment():
    source = 'def f(:\n# check("old", f)\ncheck("f", f)\nanswer(name=\'q\', value=1)'
    assert code.tasks(source) == {"f": "check", "q": "answer"}


@pytest.mark.parametrize(
    ("text", "moved", "unlinked"),
    [
        ("[a](b.md#c)", "[a](new/b.md#c)", "a"),
        ('![a](my%20b.png "c")', '![a](new/my%20b.png "c")', "a"),
        ("[`X[0]`](b.md)", "[`X[0]`](new/b.md)", "`X[0]`"),
        ("[![a](b.png)](c.md)", "[![a](new/b.png)](new/c.md)", "a"),
        ("in [0, 1), [a](b.md)", "in [0, 1), [a](new/b.md)", "in [0, 1), a"),
    ],
)
def test_a_link_is_moved_or_leaves_its_words(text, moved, unlinked):
    assert links.rewrite(text, lambda path: f"new/{path}") == moved
    assert links.rewrite(text, lambda path: None) == unlinked


def test_code_and_addresses_are_not_links_to_files():
    assert links.paths("`f[0](x)` [a](https://b.c) [d](#e)\n```\ng[1](y)\n```\n[h](i)") == ["i"]


def test_a_link_into_the_package_is_followed_wherever_the_docs_are(tmp_path):
    assert links.file("../helpers/losses.py", tmp_path) == PACKAGE / "losses.py"


@pytest.mark.parametrize("depth", [101, 400, 900, 100_000])
def test_deep_nesting_is_refused_with_its_cause(depth):
    cell = {"cell_type": "code", "source": "", "metadata": {"a": "DEEP"}}
    text = json.dumps({"cells": [cell]})
    assert notebooks.read(text.replace('"DEEP"', "[" * 90 + "]" * 90).encode())
    with pytest.raises(ValueError, match="nested more than 100 levels"):
        notebooks.read(text.replace('"DEEP"', "[" * depth + "]" * depth).encode())


def test_cells_can_be_read_on_several_threads_at_once():
    class Litter:
        """Collecting one runs Python, so another thread can take over in the middle of a parse."""

        def __del__(self):
            time.sleep(0)

    def read(depth):
        if depth:
            return read(depth - 1)
        litter = Litter()
        litter.cycle, litter = litter, None
        return len(code.statements("x = [f(a, b) + 1 for a in c]\n" * 100))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(read, [0, 3, 6, 9] * 15)) == {100}
