import gc
import json
import tracemalloc
import weakref
from pathlib import Path

import ipywidgets
import pytest
from PIL import Image

from helpers import labs
from helpers.labs.shell import Readout, Slider, open_lab
from helpers.scenes import Axis, Dots, Panel, Scene
from helpers.widgets import host


def make(runs=None, **settings):
    def compute(x, y):
        if runs is not None:
            runs.append((x, y))
        return x / (y - 3)

    return open_lab(
        "toy_lab",
        settings,
        [Slider("x", "x", 1, [0, 1, 2]), Slider("y", "y", 1, [0, 1, 2, 3])],
        {"Both": {"x": 2, "y": 2}},
        compute,
        lambda result: Scene([Panel(Axis(-4, 4), Axis(-4, 4)).add(Dots(result, 0))]),
        lambda result: Readout({"result": f"{result}"}, "Fine."),
        "A dot.",
    )


def send(lab, name, *steps):
    """Deliver a request as the kernel does, and return what the page then holds."""
    lab._handle_custom_msg({"id": name, "steps": steps}, [])
    return json.loads(lab.style.get_state("state")["state"])


def test_a_request_is_answered_with_its_scene_and_can_be_observed():
    lab, seen = make(), []
    lab.observe(lambda change: seen.append(change.new), "settings")
    state = send(lab, "a", {"set": {"x": 2}})
    assert state["answers"] == "a" and state["scene"]["rows"][0][0]["marks"][0]["x"] == [1500]
    assert seen == [{"x": 2, "y": 1}] and ipywidgets.HBox([lab]).children == (lab,)


def test_many_steps_compute_once_and_a_repeated_request_not_at_all():
    lab = make(runs := [], x=0.5)
    first, again = (send(lab, "a", {"preset": "Both"}, {"set": {"y": 0}}) for _ in range(2))
    assert first != again and first["scene"] == again["scene"]
    assert send(lab, "b", {"reset": True})["controls"]["x"]["text"] == "0.5"
    assert runs == [(0.5, 1), (2, 0), (0.5, 1)]


def test_reset_returns_to_what_the_reader_first_saw():
    lab = make()
    lab.preset("Both")
    lab._repr_mimebundle_()
    lab.set(x=0)
    assert send(lab, "a", {"reset": True})["preset"] == "Both"


def test_an_error_is_shown_in_place_and_the_lab_recovers():
    lab = make()
    state = send(lab, "a", {"set": {"y": 3}})
    assert state["failed"] and "ZeroDivisionError" in state["sentence"] and not state["numbers"]
    assert not send(lab, "b", {"set": {"y": 2}})["failed"]
    with pytest.raises(ZeroDivisionError):
        lab.set(y=3)
    assert lab.style.state["failed"]


def test_bad_settings_change_nothing():
    lab = make()
    with pytest.raises(ValueError, match="y must be from 0 to 3"):
        lab.set(x=2, y=9)
    with pytest.raises(ValueError, match="no setting 'z'. It has: x, y"):
        lab.set(z=1)
    assert lab.call == "toy_lab(x=1, y=1)" and not lab.style.state["failed"]


def test_a_slide_has_the_dot_where_the_scene_has_it(tmp_path):
    def middle_of_the_ink(x):
        make(x=x, y=2).save(tmp_path / "slide.png")
        slide = Image.open(tmp_path / "slide.png").convert("L").crop((200, 300, 2100, 560))
        left, _, right, _ = slide.point(lambda grey: grey < 60).getbbox()
        return (left + right) / 2

    zero, one, two = map(middle_of_the_ink, [0, 1, 2])
    assert zero - one == pytest.approx(one - two, abs=2) and zero - one > 200


def test_the_bundle_has_a_widget_a_still_that_explains_itself_and_fixed_text(monkeypatch):
    captions, figure_of = [], host.figure_of
    monkeypatch.setattr(host, "figure_of", lambda s, c: captions.extend(c) or figure_of(s, c))
    data, metadata = make()._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} < set(data)
    assert data["text/plain"] == "toy_lab(x=1, y=1)\nresult -0.5\nFine."
    assert metadata["image/png"]["alt"] == "A dot. Fine."
    assert captions[:2] == ["result -0.5", "Fine."] and "still picture" in captions[-1]


def test_closing_frees_the_lab_and_every_widget():
    registry = ipywidgets.widgets.widget._instances
    before = len(registry)
    lab = make()
    scene = weakref.ref(lab.scene)
    lab.close()
    gc.collect()
    assert scene() is None and len(registry) == before and "closed" in repr(lab)


@pytest.mark.slow
def test_memory_stays_level_however_many_moves_are_made():
    lab, sizes = labs.scale_lab(), []
    tracemalloc.start()
    for k in range(300):
        send(lab, k, {"set": {"lam": 1 + k}})
        if k in (99, 299):
            gc.collect()
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 50_000


def test_the_documented_lab_works():
    page = (Path(__file__).parents[2] / "docs/contributing.md").read_text(encoding="utf-8")
    exec(page.split("## Add a lab")[1].split("```")[1].removeprefix("python"), names := {})
    lab = names["cloud_lab"]()
    assert send(lab, 1, {"preset": "Loose"})["call"] == "cloud_lab(noise=0.8)"
