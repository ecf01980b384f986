import io

import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.colors import to_rgb

from helpers import plots
from helpers.plots import style
from helpers.scenes.colours import LIGHT


@pytest.mark.parametrize("seed", range(10))
def test_each_place_is_shaded_for_the_class_with_the_highest_score(seed):
    rng = np.random.default_rng(seed)
    W, b, X = rng.normal(size=(5, 2)), rng.normal(size=5), rng.uniform(-4, 4, (300, 2))
    _, ax = plots.panels()
    ax.set(xlim=(-4, 4), ylim=(-4, 4))
    plots.regions(ax, W, b)
    shaded = np.full(len(X), -1)
    for patch in ax.patches:
        label = [to_rgb(LIGHT[f"class{k}"]) for k in range(5)].index(patch.get_facecolor()[:3])
        shaded[patch.get_path().contains_points(X)] = label
    assert (shaded == np.argmax(X @ W.T + b, axis=1)).all()


def test_a_street_has_its_lines_at_minus_one_zero_and_one():
    _, ax = plots.panels()
    ax.set(xlim=(-4, 4), ylim=(-4, 4))
    plots.street(ax, np.array([0.6, 0.8]), 0.5)
    heights = sorted((line.get_xydata() @ [0.6, 0.8] + 0.5).tolist() for line in ax.lines)
    np.testing.assert_allclose(heights, [[-1, -1], [0, 0], [1, 1]], atol=1e-12)


def test_a_figure_carries_its_alt_text_as_text(monkeypatch):
    shown = []
    monkeypatch.setattr(style, "display", lambda data, **_: shown.append(data))
    plots.show(plots.panels()[0], 'A "<b>" tag.')
    assert BeautifulSoup(shown[0]["text/html"], "html.parser").img["alt"] == 'A "<b>" tag.'


def test_a_name_in_another_script_is_drawn_in_a_font_that_has_it():
    figure, ax = plots.panels()
    plots.heatmap(ax, np.eye(2), ["품종", "adélia $"], ["a", "b"])
    style.settle(figure)
    korean, latin = ax.get_yticklabels()
    assert (korean.get_text(), latin.get_text()) == ("품종", "adélia $")
    figure.savefig(io.BytesIO())  # a missing letter would warn, and so fail
