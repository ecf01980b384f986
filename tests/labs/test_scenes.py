"""What each lab draws, against the mathematics worked out again here."""

from dataclasses import replace

import numpy as np
import pytest
from matplotlib.path import Path
from pytest import approx
from scipy.special import logsumexp, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from helpers import labs
from helpers.datasets import load_images
from helpers.labs import regularization, scale
from helpers.scenes import Area, Axis, Dots, Line, Panel, Scene, Text
from helpers.scenes.export import export

RNG = np.random.default_rng(0)


def places(mark):
    xy = np.column_stack([np.ravel(mark.x), np.ravel(mark.y)]).astype(float)
    return xy[~np.isnan(xy[:, 0])]


def marks(panel, kind):
    return [mark for mark in panel.marks if isinstance(mark, kind)]


def points(panel):
    return next(mark for mark in marks(panel, Dots) if mark.classes is not None)


def shading(panel, X):
    """The class whose colour lies under each point."""
    found = np.full(len(X), -1)
    for area in marks(panel, Area):
        if area.colour.startswith("class"):
            xy = np.column_stack([area.x, area.y])
            rings = [
                r[~np.isnan(r[:, 0])] for r in np.split(xy, np.flatnonzero(np.isnan(xy[:, 0])))
            ]
            inside = sum((Path(r).contains_points(X) for r in rings if len(r)), 0 * found) % 2 == 1
            found[inside] = int(area.colour[5:])
            if area.outside:
                found[~inside] = int(area.outside[5:])
    return found


def anywhere(panel):
    return RNG.uniform(panel.corners[0], panel.corners[2], (500, 2))


def hinge(scores, y):
    return np.maximum(0, scores - scores[range(len(y)), y][:, None] + 1).sum(axis=1) - 1


def test_hinge_lab():
    left, right = labs.hinge_lab(cat=1, car=2.5, frog=0.5, delta=2, squared=True).scene.panels
    assert [places(bar)[2, 1] for bar in marks(left, Area)] == [1, 2.5, 0.5]
    assert places(points(right)) == approx(np.array([[-1.5, 3.5**2], [0.5, 1.5**2]]))
    lead, paid = places(marks(right, Line)[0]).T
    assert paid == approx(np.maximum(0, 2 - lead) ** 2)


@pytest.mark.parametrize(
    ("x", "texts"), [([0.5], ["↑ 40"]), ([0.1, 0.9], ["↑ 40", "↑ 40"]), ([0.5, 0.55], ["↑", "↑"])]
)
def test_what_is_off_the_scale_says_so_and_gives_its_value_if_there_is_room(x, texts):
    panel = Panel(Axis(0, 1), Axis(0, 1)).add(Dots(x, [40] * len(x)))
    drawn = export(Scene([panel]))["rows"][0][0]["marks"]
    assert [mark["text"] for mark in drawn if mark["kind"] == "text"] == texts


def test_the_squared_frog_is_on_the_scale():
    right = labs.hinge_lab(cat=2.2, car=2.5, frog=-3.1, right="frog", squared=True).scene.panels[1]
    assert marks(right, Dots)[0].y == pytest.approx([39.69, 43.56]) and right.y.high == 50


@pytest.mark.parametrize("values", [[], [0.5], [7, np.nan, np.inf], [-0.03, 1e17], [20.0001]])
@pytest.mark.parametrize("scale", ["linear", "symlog"])
def test_an_axis_stretches_only_as_far_as_it_must(scale, values):
    axis, finite = Axis(0, 5, scale=scale).holding(values), [*filter(np.isfinite, values), 0, 5]
    assert 2.5 * min(finite) <= axis.low <= min(finite)
    assert max(finite) <= axis.high <= 2.5 * max(finite)
    assert 2 <= len(axis.labelled_ticks()) <= 8


def test_weights_lab():
    lab = labs.weights_lab(w01=-1.2, b1=0.4)
    (left, right), data = lab.scene.panels, lab.result.data
    W, b = np.array([[-1.2, 0], [0.5, 0], [0, 0.2]]), [0, 0.4, -0.5]
    X, losses = anywhere(left), hinge(data.X @ W.T + b, data.y)
    assert (shading(left, X) == np.argmax(X @ W.T + b, axis=1)).all()
    assert places(lab.scene.find("has a loss")) == approx(data.X[losses > 1e-9])
    assert sorted(points(right).y) == approx(sorted(losses))


def test_scale_lab():
    scene, (X, y) = labs.scale_lab(c=0.5, lam=0.3).scene, (scale.DATA.X, scale.DATA.y)
    for c, total in places(scene.find("their sum")):
        W = c * scale.W
        assert total == approx(hinge(X @ W.T, y).mean() + 0.3 * (W**2).sum())
    assert places(scene.find("has a loss")) == approx(X[hinge(0.5 * X @ scale.W.T, y) > 1e-9])


def test_regularization_lab():
    lab = labs.regularization_lab(lam=0.02, penalty="L1")
    (plane, weights, _), model = lab.scene.panels, lab.result.model
    X, held = anywhere(plane), regularization.VALIDATION
    assert np.mean(shading(plane, X) == model.predict(regularization.expand(X))) > 0.99
    assert marks(weights, Dots)[0].y == approx(model.W[1] - model.W[0])
    error = dict(places(lab.scene.find("validation")))[0.02]
    assert error == approx(100 * np.mean(shading(plane, held.X.clip(-4, 4)) != held.y), abs=1)


def test_nudge_lab():
    scene = labs.nudge_lab(cat=1, car=2, frog=-1).scene
    assert [places(bar)[2, 1] for bar in marks(scene.panels[0], Area)] == approx(
        softmax([1, 2, -1])
    )
    for (cat, svm), (_, soft) in zip(
        *map(places, map(scene.find, ["SVM", "softmax"])), strict=True
    ):
        assert [svm, soft] == approx(
            [max(0, 3 - cat) + max(0, -cat), logsumexp([cat, 2, -1]) - cat]
        )


def test_compare_lab():
    lab = labs.compare_lab()
    lab.preset("An outlier")
    data, C = lab.result.points, 1 / (0.2 * 8)
    oracles = SVC(kernel="linear", tol=1e-9), LogisticRegression(tol=1e-10)
    for panel, oracle in zip(lab.scene.panels, oracles, strict=True):
        boundary = next(line for line in marks(panel, Line) if line.label == "boundary")
        oracle.fit(data.X, data.y, sample_weight=np.full(len(data.y), C))
        assert oracle.decision_function(places(boundary)) == approx([0, 0], abs=1e-4)


def test_difference_lab():
    scene, f = labs.difference_lab(h=0.5).scene, lambda s: np.logaddexp(0, -s)
    assert places(scene.find("centred difference")) == approx(
        np.c_[[0.499, 1.499], f(np.r_[0.499, 1.499])]
    )
    exact = -1 / (1 + np.exp(0.999))
    slopes = np.array([f(1.499) - f(0.499), 2 * (f(1.499) - f(0.999))])
    errors = abs(slopes - exact) / np.maximum(abs(slopes), -exact)
    assert [dot.y for dot in marks(scene.panels[1], Dots)] == approx(errors)


def test_bug_lab():
    left, right = labs.bug_lab(case="E", lam=0).scene.panels
    numerical, analytic = places(points(right)).T
    assert analytic == approx(-numerical) and {text.text for text in marks(left, Text)} == {"2"}
    left, _ = labs.bug_lab(case="B", examples="only the first").scene.panels
    assert [text.y for text in marks(left, Text) if text.text != "✓"] == [0] * 4


def test_path_lab():
    lab = labs.path_lab(step_size=0.7, step=9)
    X, y, w = lab.result.data.X, lab.result.data.signs, np.array([-2.0, 1.8])

    def gradient(w):
        return -(y / (1 + np.exp(y * (X @ w)))) @ X / len(y) + 0.1 * w

    drawn = places(lab.scene.find("the steps"))
    assert len(drawn) == 10 and drawn[0] == approx(w)
    assert drawn[1:] == approx(np.array([w - 0.7 * gradient(w) for w in drawn[:-1]]))
    assert gradient(places(lab.scene.find("lowest point"))[0]) == approx([0, 0], abs=1e-4)


def test_sgd_lab():
    lab = labs.sgd_lab(step=40, lam=0.1)
    (_, plane), data, (W, b) = (
        lab.scene.panels,
        lab.result.data,
        lab.result.training.run.history[40],
    )
    X, losses = anywhere(plane), hinge(data.X @ W.T + b, data.y)
    assert (shading(plane, X) == np.argmax(X @ W.T + b, axis=1)).all()
    assert points(plane).tips["loss"] == approx(losses)
    assert places(lab.scene.find("all data"))[-1] == approx(
        [40, losses.mean() + 0.1 * (W**2).sum()]
    )
    assert len(places(lab.scene.find("in the batch"))) == 32


@pytest.mark.parametrize("make", [labs.sgd_lab, labs.path_lab])
def test_the_timeline_ends_where_the_run_did_and_the_explosion_is_on_the_scale(make):
    lab = make()
    lab.preset("Diverge")
    timeline = lab.state()["controls"]["step"]
    assert timeline["step"] == timeline["last"] == int(lab.readout.numbers["step"]) < 60
    panel = next(panel for panel in lab.scene.panels if panel.y.scale == "symlog")
    assert 1e7 < marks(panel, Dots)[-1].y[0] < panel.y.high


def test_line_lab():
    lab = labs.line_lab(angle=90, offset=0.5, length=7)
    (left, right), data = lab.scene.panels, lab.result.data
    X = anywhere(left)
    assert (shading(left, X) == (X[:, 1] > 0.5)).all()
    assert points(right).y == approx(data.signs * (data.X[:, 1] - 0.5))


@pytest.mark.parametrize("seed", range(4))
def test_street_lab(seed):
    y = np.arange(12) % 2
    X = (np.random.default_rng(seed).uniform(-1.5, 1.5, (12, 2)) + np.outer(y - 0.5, [4, 1])).round(
        2
    )
    scene, oracle = (
        labs.street_lab(points=np.c_[X, y]).scene,
        SVC(kernel="linear", C=1e7, tol=1e-9).fit(X, y),
    )
    heights = [oracle.decision_function(places(line)) for line in marks(scene.panels[0], Line)]
    assert np.sort(heights, axis=None) == approx([-1, -1, 0, 0, 1, 1], abs=1e-4)
    assert places(scene.find("support vector")) == approx(X[sorted(oracle.support_)])
    assert places(points(scene.panels[0])) == approx(X)


def test_soft_margin_lab():
    lab = labs.soft_margin_lab(C=0.3)
    (left, right), data = lab.scene.panels, lab.result.points
    oracle = SVC(kernel="linear", C=0.3, tol=1e-9).fit(data.X, data.y)
    yf = data.signs * oracle.decision_function(data.X)
    assert places(points(right)) == approx(np.c_[yf, np.maximum(0, 1 - yf)], abs=1e-4)
    assert places(lab.scene.find("has slack: α = C")) == approx(data.X[yf < 1 - 1e-4])
    assert places(lab.scene.find("on a kerb: 0 ≤ α ≤ C")) == approx(data.X[abs(yf - 1) < 1e-4])
    assert points(left).tips["α"][oracle.support_] == approx(abs(oracle.dual_coef_[0]), abs=1e-4)


def test_lift_lab():
    lab = labs.lift_lab(data="XOR", height="x₁ x₂", lift=0.5, turn=0)
    (left, right), data = lab.scene.panels, lab.result.data
    x1, x2 = data.X.T
    assert (shading(left, data.X) == data.y).all()
    assert places(points(right)) == approx(np.c_[x1, 0.17 * x2 + 0.45 * 0.5 * x1 * x2])


def test_kernel_lab():
    lab = labs.kernel_lab(C=3, gamma=1)
    (left, right), (data, held, _) = lab.scene.panels, lab.result
    oracle, X = SVC(C=3, gamma=1, tol=1e-9).fit(data.X, data.y), anywhere(left)
    assert np.mean(shading(left, X) == oracle.predict(X)) > 0.99
    assert places(lab.scene.find("support vector")) == approx(data.X[sorted(oracle.support_)])
    crosses = next(mark for mark in marks(right, Dots) if mark.label == "wrong")
    assert places(crosses) == approx(held.X[oracle.predict(held.X) != held.y])


def test_image_lab():
    data = load_images()[1]
    data = replace(data, X=data.X - data.X.mean(axis=0))
    lab = labs.image_lab(data, data.with_rows(slice(300)))
    run = lab.result.run
    assert [panel.title for panel in lab.scene.gallery] == data.class_names
    for panel, row in zip(lab.scene.gallery, run.W, strict=True):
        red, _, blue, opacity = panel.marks[0].pixels.reshape(-1, 4).T
        assert np.corrcoef(np.sign(red - blue) * opacity, row)[0, 1] > 0.97
    right = np.argmax(data.X[:300] @ run.W.T + run.b, axis=1) == data.y[:300]
    assert lab.scene.find("validation accuracy").y[-1] == approx(100 * right.mean())


def test_a_line_from_far_away_crosses_the_panel_where_it_should():
    line = Line([-1e7, 1e7, 1e7], [0.25 - 1e6, 0.25 + 1e6, 1e9])
    (drawn,) = export(Scene([Panel(Axis(0, 1), Axis(0, 1)).add(line)]))["rows"][0][0]["marks"]
    assert (drawn["x"], drawn["y"]) == ([-4000, 8000, None], [600, 1800, None])
