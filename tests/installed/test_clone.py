"""The README's commands in a new clone, under a name that is not ASCII."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    clone = tmp_path_factory.mktemp("Users") / "김민준 José"
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, encoding="utf-8")
    for name in filter(None, listed.split("\0")):
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, clone / name)
    run(clone, "margins", "copy")
    return clone


def run(folder, *command):
    student = {"CI": "", "VIRTUAL_ENV": "", "UV_PYTHON": sys.executable, "PYTHONUTF8": "1"}
    return subprocess.check_output(
        ["uv", "run", *command], cwd=folder, env=os.environ | student, encoding="utf-8"
    )


def test_the_live_files_are_found_without_any_pth_file(clone):
    files = "from importlib.metadata import files; print(*files('losses-and-margins'))"
    assert ".pth" not in run(clone, "python", "-c", files)
    (clone / "helpers/pulled.py").write_text("print('new')", encoding="utf-8")
    assert run(clone / "my-lessons", "python", "-c", "import helpers.pulled").strip() == "new"


def test_a_student_gets_no_contributors_tools(clone):
    names = "from importlib.metadata import distributions as d; print(*(x.name for x in d()))"
    installed = set(run(clone, "python", "-c", names).lower().split())
    assert {"pandas", "scikit-learn", "nbval"} <= installed
    assert not installed & {"playwright", "selenium", "mypy", "ruff", "sphinx"}


def test_without_them_the_browser_tests_skip_and_say_why(clone):
    said = run(clone, "pytest", "-n", "0", "-m", "browser")
    assert "playwright: uv sync --group dev" in said and " skipped" in said
