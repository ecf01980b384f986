"""The declared versions: the same for conda-forge as for PyPI, and fit to be mixed."""

import tomllib
from pathlib import Path

import openpyxl
import pandas as pd
import yaml
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
ENVIRONMENT = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
CONDA_NAMES = {"matplotlib": "matplotlib-base"}


def bounds(lines):
    """Less those that only steer some computers to a wheel, since conda builds for them all."""
    everywhere = [r for r in map(Requirement, lines) if "==" not in str(r.marker)]
    return {CONDA_NAMES.get(r.name, r.name): r.specifier for r in everywhere}


def test_both_routes_ask_for_the_same_packages_and_versions():
    project = PYPROJECT["project"]
    wanted = [*project["dependencies"], *PYPROJECT["dependency-groups"]["test"]]
    wanted += project["optional-dependencies"]["site"]
    wanted += ["python" + project["requires-python"]]
    listed = [entry for entry in ENVIRONMENT["dependencies"] if isinstance(entry, str)]
    assert bounds(listed) == bounds(wanted)


def test_this_pandas_accepts_the_oldest_openpyxl_that_we_allow(tmp_path, monkeypatch):
    allowed = bounds(PYPROJECT["project"]["dependencies"])["openpyxl"]
    [oldest] = [bound.version for bound in allowed if bound.operator == ">="]
    pd.DataFrame({"x": [7]}).to_excel(tmp_path / "table.xlsx", index=False)
    monkeypatch.setattr(openpyxl, "__version__", oldest)
    assert pd.read_excel(tmp_path / "table.xlsx")["x"].tolist() == [7]


def test_everything_but_the_course_comes_from_conda_forge():
    assert ENVIRONMENT["channels"] == ["conda-forge", "nodefaults"]
    from_pip = [entry for entry in ENVIRONMENT["dependencies"] if isinstance(entry, dict)]
    assert from_pip == [{"pip": ["--editable ."]}]
