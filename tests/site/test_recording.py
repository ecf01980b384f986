"""The Axes that record, against matplotlib's own."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers.plots import recording

X = np.array([1.0, 2.0, 8.0])


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.plot(X**2),
        lambda ax: (ax.plot(X, np.outer(X, [1, -1]), "o--"), ax.axhline(20)),
        lambda ax: (ax.plot(X, X), ax.set(xscale="log", ylim=(0, None))),
        lambda ax: (ax.scatter(X, -X), ax.set_xlim(-3, 9)),
        lambda ax: ax.bar(X, X, 0.5),
        lambda ax: ax.bar(X, -X),
        lambda ax: ax.barh(["a", "b", "c"], X - 2),
        lambda ax: ax.imshow(np.outer(X, [1, 2]), cmap="Blues"),
        lambda ax: (ax.plot(X, X), ax.set_xticks([0, 5, 10])),
    ],
)
def test_the_limits_are_matplotlibs(draw):
    ours, theirs = recording.Axes(), Figure().subplots()
    draw(ours), draw(theirs)
    assert ours.get_xlim() + ours.get_ylim() == pytest.approx(theirs.get_xlim() + theirs.get_ylim())


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.hist(X),
        lambda ax: ax.plot(X, X, X, -X),
        lambda ax: ax.plot(X, drawstyle="steps"),
        lambda ax: ax.scatter(X, X, c=X),
        lambda ax: ax.bar(X, X, bottom=X),
        lambda ax: ax.annotate("here", (0, 0), xytext=(1, 1)),
        lambda ax: ax.imshow(np.eye(2)),
        lambda ax: ax.set(yscale="logit"),
    ],
)
def test_what_a_scene_cannot_show_is_refused(draw):
    with pytest.raises(recording.Unrecorded):
        draw(recording.Axes())
