"""Hangul in matplotlib's figures, on a computer that has no font but matplotlib's own."""

import io
import re
from contextlib import nullcontext
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.font_manager import fontManager, get_font
from PIL import Image

from helpers import labs, locale, plots
from helpers.plots import scenes, style
from helpers.widgets import host

FONT = locale.HERE / "ko" / "hangul.otf"


@pytest.fixture(autouse=True)
def no_system_fonts(monkeypatch):
    own = [it for it in fontManager.ttflist if Path(it.fname).is_relative_to(mpl.get_data_path())]
    monkeypatch.setattr(fontManager, "ttflist", own)
    caches = style._hangul_font, style._font_with, fontManager._findfont_cached
    for cache in caches:
        cache.cache_clear()
    with mpl.rc_context():
        yield
    for cache in caches:
        cache.cache_clear()


def pixels(figure):
    figure.savefig(png := io.BytesIO(), dpi=50)
    return np.asarray(Image.open(png))


def bars(name):
    figure, ax = plots.panels()
    ax.barh([name], [1])
    return figure


def test_the_font_has_every_syllable_and_is_small():
    assert {*range(ord("가"), ord("힣") + 1), ord("ㄱ"), ord("ㅣ")} <= {
        *get_font(FONT).get_charmap()
    }
    assert FONT.stat().st_size < 2e6


def test_an_english_reader_loads_the_font_only_for_a_korean_name():
    plots.use_style()
    style.settle(bars("adélie λ"))
    assert str(FONT) not in [font.fname for font in fontManager.ttflist]
    figures = bars("품종"), bars("무게")
    for figure in figures:
        style.settle(figure)
    assert not np.array_equal(*map(pixels, figures))  # as two boxes would be


def test_a_students_own_figure_has_hangul_and_no_warning(korean, caplog):
    plots.use_style()
    figures = bars("품종"), bars("무게")
    for figure in figures:
        figure.suptitle("제목", weight="bold")
    assert not np.array_equal(*map(pixels, figures)) and not caplog.records


def test_a_saved_lab_carries_its_letters_with_it(korean, tmp_path, monkeypatch):
    monkeypatch.setattr(host, "boxes_for_missing_letters", nullcontext)  # a box must fail
    lab = labs.street_lab()
    for kind in ("png", "svg", "pdf"):
        lab.save(tmp_path / f"lab.{kind}")
    svg = (tmp_path / "lab.svg").read_text("utf-8")
    assert "<text" not in svg and len(re.findall('<path id="MarginsHangul', svg)) > 20
    assert b"MarginsHangul" in (tmp_path / "lab.pdf").read_bytes()


def test_a_korean_caption_and_legend_stay_inside_the_figure(korean):
    scene = labs.sgd_lab(data="penguins", pinned={}).state()["scene"]
    scene["key"] = [entry | {"label": entry["label"] * 2} for entry in scene["key"]]
    picture = pixels(scenes.figure_of(scene, ["가나다라마바사아자차 " * 20]))
    assert (picture[:, [0, -1]] == 255).all()
