"""Students keep the lessons that they edited, so every released notebook must go on working.

released/VERSION/ holds the code cells of that version's notebooks. Those files never change.
"""

import re
from pathlib import Path

import pytest

from helpers.server.save_hook import LAB_BUNDLE

RELEASED = Path(__file__).parent / "released"
# Results on which the prose of the student's copy relies, as patterns.
RESULTS = {
    "0.1.0": {
        "00_start_here": ["The course is installed"],
        "01_losses": [r"mean 5\.27", r"10 classes: 9\.0"],
        "02_regularization": [r"We choose λ = 0\.1\."],
        "03_softmax_against_svm": [r"SVM 1\.5800 +softmax 1\.0402"],
        "04_gradient_checking": ["huge λ: +Passed", "λ = 0: +Failed", "λ = 1: +Failed"],
        "05_sgd": [r"B = 256 .* noise 0\.11"],
        "06_margin_geometry": [r"margin 0\.99 mm, held by 3 of 274", "No line separates"],
        "07_soft_margin": [r"primal 3\.013969, dual 3\.013969", "3 points on a kerb"],
        "08_kernels": ["RBF, hard +training error +0%"],
        "09_real_images": ["The hardest class: Shirt", r"Test accuracy: 8\d%"],
        "10_your_own_data": ["row number alone: 100%", r"test rows right: (9\d|100)\.\d%"],
        "classroom": [],
    },
    "0.2.0": {
        "00_start_here": [r"\[41 52 63\]"],
        "01_losses": [r"mean 5\.27", r"10 classes: 9\.0"],
        "02_regularization": [r"We choose λ = 0\.1\. Its test accuracy is 90%"],
        "03_softmax_against_svm": [r"SVM 1\.5800 +softmax 1\.0402"],
        "04_gradient_checking": ["huge λ: +Passed", "λ = 0: +Failed", "λ = 1: +Failed"],
        "05_sgd": [r"B = 256 .* noise 0\.11"],
        "06_margin_geometry": [r"margin 0\.99 mm, held by 3 of 274", "No line separates"],
        "07_soft_margin": [r"primal 3\.013969, dual 3\.013969", "3 points on a kerb"],
        "08_kernels": ["RBF, hard +training error +0%", "has both labels"],
        "09_real_images": ["The hardest class: Shirt", r"Test accuracy: 8\d%"],
        "10_your_own_data": ["row number alone: 100%", r"test rows right: (9\d|100)\.\d%"],
        "11_momentum_and_adam": ["κ = 1000 +descent 2303 steps +momentum 164"],
        "12_from_a_line_to_a_network": ["W1 Passed", "Accuracy: 33%"],
        "classroom": [],
    },
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "name"), [(version, name) for version in RESULTS for name in RESULTS[version]]
)
def test_a_released_notebook_still_works(version, name, run_cells):
    code = (RELEASED / version / f"{name}.txt").read_text(encoding="utf-8")
    everything = ""
    for cell in run_cells(code.split("# %%\n")[1:]):
        assert "stderr" not in [output.get("name") for output in cell.outputs], cell
        shown = [output.get("data") or {"text/plain": output.text} for output in cell.outputs]
        said = "\n".join(data["text/plain"] for data in shown)
        if "_lab(" in cell.source:
            assert any(set(data) >= LAB_BUNDLE for data in shown), cell.source
        if "plots.show(" in cell.source:
            assert any("image/png" in data for data in shown), cell.source
        if 'check("' in cell.source and name != "00_start_here":  # whose attempt has a slip
            assert "not attempted yet" in said, cell.source
        everything += said + "\n"
    for pattern in RESULTS[version][name]:
        assert re.search(pattern, everything)
