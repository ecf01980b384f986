"""The labs in Korean: no English is left, and nothing but the words has changed."""

import json
import re
from dataclasses import replace

import pytest

from helpers import labs, locale
from helpers.datasets import load_images, penguins
from tests.labs.sampling import wander
from tests.support.korean import need_all_translated

SHOWN = {"label", "title", "text", "alt", "sentence", "note", "settings", "numbers", "classes"}
NAMES = r"SVM|SGD|RBF|XOR|ROC|AUC|Adam|NaN|float\d\d|[TF][PN]|max|wx|cW|CN|mm|log"


def open_lab(name):
    given = []
    if name == "image_lab":
        data = load_images()[1].with_rows(slice(30))
        given = [replace(data, X=data.X - data.X.mean(axis=0))] * 2
    return getattr(labs, name)(*given)._lab


def tour(name):
    """The outline, and the state at each preset and at some random settings."""
    lab = open_lab(name)
    seen = [lab.outline()]
    for preset in list(lab.presets)[: 1 if name == "image_lab" else None]:
        lab.preset(preset)
        seen.append(lab.state())
    return seen + [lab.state() for _ in wander(lab, 4, leave=["batch_size"] * lab._slow)]


def without_words(data, words, key=""):
    """The data with whatever a reader would see moved into `words`."""
    if key == "tips":
        words += data
        return list(data.values())
    if key in ("ticks", "stops"):
        words += [text for _, text in data]
        return [place for place, _ in data]
    if isinstance(data, dict):
        return {k: without_words(value, words, k) for k, value in data.items()}
    if isinstance(data, list):
        return [without_words(value, words, key) for value in data]
    if isinstance(data, str) and key in SHOWN:
        return words.append(data)
    return data


def english_words(text):
    need_all_translated()
    return re.findall(r"[A-Za-z]{2,}", re.sub(NAMES, "", text))


@pytest.mark.parametrize("name", labs.__all__)
def test_a_lab_says_all_in_korean_and_changes_nothing_else(name):
    english, words = tour(name), []
    with locale.speaking("ko"):
        korean = json.loads(json.dumps(tour(name)))
    assert (english[0].pop("language"), english[0].pop("words")) == ("en", {})
    assert korean[0].pop("language") == "ko"
    shown = korean[0].pop("words")
    assert shown["Reset"] == "초기화"
    assert without_words(korean, words) == without_words(json.loads(json.dumps(english)), [])
    menus = [control for control in korean[0]["controls"] if control["kind"] == "menu"]
    names = korean[0]["presets"] + [option for menu in menus for option in menu["options"]]
    words += [shown.get(name, name) for name in names]
    assert not {text for text in words if english_words(text)}


@pytest.mark.parametrize("language", locale.LANGUAGES)
def test_a_choice_may_be_typed_in_either_language(language):
    with locale.speaking(language):
        ours, theirs = (
            labs.sgd_lab(),
            labs.sgd_lab(data="펭귄", loss="소프트맥스", batch_size="전체"),
        )
        ours.set(data="penguins", loss="softmax", batch_size="all")
        assert ours.call == theirs.call and "batch_size='all'" in ours.call
        theirs.preset("발산")
        assert theirs.state()["preset"] == "Diverge"


def test_english_choices_need_no_catalogue(monkeypatch):
    catalogue = locale._catalogue
    monkeypatch.setattr(locale, "_catalogue", lambda code: {"en": catalogue("en")}[code])
    labs.sgd_lab(data="penguins", loss="squared SVM", batch_size="all").preset("Strong λ")


@pytest.mark.parametrize(
    "settings",
    [{"loss": "hinge"}, {"decay": 1}, {"step": 999}, {"pinned": 3}, {"speed": 1}, {"data": 3}],
)
def test_a_bad_setting_is_refused_in_korean(korean, settings):
    with pytest.raises(ValueError, match="니다"):
        labs.sgd_lab(**settings)


@pytest.mark.parametrize(
    "loss",
    [
        lambda scores, y: None,
        lambda scores, y: 1 / 0,
        lambda scores, y: (y, ...),
        lambda scores, y: (0, scores),
        lambda scores, y: (1 + scores[:, 0] ** 2, scores),
    ],
)
def test_the_readers_own_loss_is_judged_in_korean(korean, loss):
    sentence = labs.sgd_lab(loss=loss).readout.sentence
    assert "니다" in sentence and "Your" not in sentence


def test_the_courses_names_are_shown_in_korean_and_a_readers_are_left_alone(korean):
    data = penguins().with_features("bill length (mm)", "body mass (g)")
    state = labs.kernel_lab(data=data).state()
    assert state["scene"]["classes"] == ["아델리", "턱끈"] and "“턱끈”" in state["sentence"]
    assert state["scene"]["rows"][0][0]["x"]["label"] == "부리 길이(mm)"
    assert "classes=('Adelie', 'Chinstrap')" in state["call"]

    own = replace(data, feature_names=["loss", "step"], class_names=["start", "{all}", "z"])
    scene = labs.kernel_lab(data=own).state()["scene"]
    assert (scene["classes"], scene["rows"][0][0]["x"]["label"]) == (["start", "{all}"], "loss")
