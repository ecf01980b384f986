"""Run the code of docs/scikit-learn.md."""

import re
from pathlib import Path

import numpy as np
import pytest

PAGE = (Path(__file__).parents[2] / "docs" / "scikit-learn.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(
    "swaps",
    [
        {},
        # The variants that the page gives only in words.
        {
            "rbf\n": "polynomial\n",
            "rbf(0.5)": "polynomial(3)",
            '"rbf", gamma=0.5': '"poly", degree=3, gamma=1, coef0=1',
            "batch_objective(svm_loss": "batch_objective(softmax_loss",
            '"hinge"': '"log_loss"',
        },
    ],
)
def test_ours_and_theirs_agree_in_every_example(swaps):
    assert EXAMPLES and all(old in "".join(EXAMPLES) for old in swaps)
    names = {}
    for example in EXAMPLES:
        for old, new in swaps.items():
            example = example.replace(old, new)
        exec(example, names)
        ours, theirs = names.pop("ours"), names.pop("theirs")
        np.testing.assert_allclose(ours, theirs, rtol=1e-3, atol=1e-4, err_msg=example)
