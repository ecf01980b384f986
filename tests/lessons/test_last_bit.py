"""What a lesson says, and what it prints, must not rest on one computer's rounding."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TRAINING = ["00", "01", "05", "07", "09", "11", "12", "classroom"]


@pytest.mark.slow
def test_the_claims_and_outputs_survive_a_change_in_the_last_bit():
    notebooks = [next(ROOT.glob(f"notebooks/{start}*.ipynb")) for start in TRAINING]
    claims = [*ROOT.glob("tests/lessons/test_claims*.py"), ROOT / "tests/lessons/test_folded.py"]
    claims += [ROOT / f"tests/labs/test_{lab}.py" for lab in ("momentum", "network")]
    # A kernel runs PYTHONSTARTUP before its first cell.
    startup = {"PYTHONSTARTUP": str(ROOT / "tests/support/last_bit.py")}
    options = ["-q", "-n0", "-m", "", "-p", "tests.support.last_bit", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options, *claims, *notebooks],
        cwd=ROOT,
        env=os.environ | startup | {"PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout[-5000:]
