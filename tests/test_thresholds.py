import numpy as np
import pytest
from sklearn import metrics

from helpers.exercises import load
from helpers.thresholds import auc, average_precision, precision_recall_curve, roc_curve


@pytest.mark.parametrize("seed", range(12))
def test_the_curves_and_their_areas_agree_with_scikit_learn_with_and_without_ties(seed):
    rng = np.random.default_rng(seed)
    y = np.r_[0, 1, rng.random(rng.integers(60)) < 0.3].astype(int)
    f = (y + rng.normal(size=len(y))).round(seed % 3 * 4)
    expected = metrics.roc_curve(y, f, drop_intermediate=False)[:2]
    np.testing.assert_allclose(roc_curve(f, y), expected)
    np.testing.assert_allclose(load("roc_points").solution(f, y), expected)
    precision, recall, thresholds = metrics.precision_recall_curve(y, f)
    np.testing.assert_allclose(precision_recall_curve(f, y), [precision[-2::-1], recall[-2::-1]])
    assert load("precision_recall").solution(f, y, thresholds[-1]) == (precision[-2], recall[-2])
    assert auc(f, y) == pytest.approx(metrics.roc_auc_score(y, f))
    assert average_precision(f, y) == pytest.approx(metrics.average_precision_score(y, f))


@pytest.mark.parametrize(
    ("y", "message"), [([1, 1], "only one class"), ([-1, 1], "out of range"), ([1], "1 entries")]
)
def test_bad_labels(y, message):
    with pytest.raises(ValueError, match=message):
        auc([0.1, 0.2], y)
