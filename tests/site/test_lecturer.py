"""A lecturer builds the site from their own lessons, and later builds it again."""

import gzip
import lzma

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from PIL import Image
from playwright.sync_api import expect

from helpers.site.build import build
from tests.support import reader

HOSTILE = "</script><img src=x onerror=alert(1)>"
QUESTION = """
from helpers.exercises.question import Question

QUESTIONS = {
    "legs": Question(right=2, wrong={}, why="It is a bird."),
    "exam": Question(right=7, wrong={}, why="Next week's secret."),
}
"""
VARIED = """
from helpers.exercises.question import Question, varied

@varied
def wings(pick):
    return Question(2 * pick(3, range(9)), {}, "Two each.")

@varied
def final(pick):
    return Question(7, {}, "Next week's secret.")

QUESTIONS = {"wings": wings, "final": final}
"""
LAB = """
from helpers.labs.shell import Readout, Slider, open_lab
from helpers.scenes import Axis, Line, Panel, Scene

def NAME(**settings):
    draw = lambda a: Scene([Panel(Axis(0, 1), Axis(0, 9)).add(Line([0, 1], [0, a]))])
    describe = lambda a: Readout({"twice": str(2 * a)}, "A line.")
    controls = [Slider("a", "slope", 1, [1, 2, 3])]
    presets = {"Steep": {"a": 3}}
    return open_lab("NAME", settings, controls, presets, lambda a: a, draw, describe, "")
"""
CELLS = [
    new_markdown_cell("# 01 · Birds\n\n![A square](square.png) See the [terms](docs/glossary.md)."),
    new_code_cell(f"print({HOSTILE!r})", outputs=[new_output("stream", text=HOSTILE)]),
    new_code_cell("from helpers.datasets import load_table\nfrom helpers.exercises import answer"),
    new_code_cell('birds = load_table("birds.csv", label="kind")'),
    new_code_cell("from helpers.labs import sgd_lab\n\nsgd_lab(data=birds)"),
    new_code_cell("from helpers.labs import path_lab\n\npath_lab(step_size=-1)"),
    new_code_cell("from flight import glide\n\nglide()"),
    new_code_cell(LAB.replace("NAME", "dive") + "dive(a=2)"),
    new_code_cell("import sklearn\n\nkind = sklearn.__name__"),
    new_code_cell("print(kind)", outputs=[new_output("stream", text="sklearn")]),
    new_code_cell('answer("wings", ...)'),
    new_code_cell('answer("legs", 1 + 1)'),
]


def test_own_lessons_and_a_new_version_of_them(page, server, need, tmp_path):
    need("npm")
    site, url = server.root / "birds", f"{server.url}birds/01_birds.html"
    rows = [
        f"{k * 37 % 41 / 8},{k * k % 29 / 4},{['<b>hen</b>', 'duck'][k % 2]}" for k in range(40)
    ]
    (tmp_path / "birds.csv").write_text("\n".join(["bill,wing,kind", *rows]))
    (tmp_path / "quiz.py").write_text(QUESTION)
    (tmp_path / "more.py").write_text(VARIED)
    (tmp_path / "flight.py").write_text(LAB.replace("NAME", "glide"))
    (tmp_path / "marks.py").write_text("# Next week's secret.")
    (tmp_path / "index.md").write_text("# Birds & <Bees>\n\nAll about them.")
    Image.new("RGB", (8, 8)).save(tmp_path / "square.png")
    for name in ("01_birds", "02_dropped", "exam", "project"):
        cells = CELLS[: 1 if name == "02_dropped" else None]
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{name}.ipynb")

    warnings = "\n".join(build(site, tmp_path))
    assert "01_birds.ipynb, path_lab stays a still picture. ValueError: step_size" in warnings
    assert "keeps its stored output. The browser has no sklearn." in warnings
    assert warnings.count("stays a still") == 1
    assert list(site.rglob("exam*")) == list(site.rglob("*.csv")) == []
    assert list(site.rglob("project*")) == []  # since no lesson links to it
    [package] = site.rglob("course-*.bin")
    published = (
        lzma.decompress(gzip.decompress(package.read_bytes()))
        + (site / "notebooks/01_birds.ipynb").read_bytes()
    )
    assert [word in published for word in (b"Two each", b"week's secret", b"bill,wing")] == [
        True,
        False,
        False,
    ]
    assert b"1 + 1" not in (site / "notebooks/01_birds.ipynb").read_bytes()
    page.goto(url)
    assert page.title() == "01 · Birds - Birds & <Bees>"
    assert "<b>hen</b>" in reader.live_lab(page, "sgd_lab").text_content()
    assert page.locator(".printed").first.text_content() == HOSTILE
    assert page.get_by_alt_text("A square").evaluate("image => image.naturalWidth") == 8
    for name in ("glide", "dive"):
        reader.live_lab(page, name).get_by_role("slider").press("End")
        expect(page.locator(f"#{name} .margins-numbers")).to_have_text("twice 6")
    reader.check(later := reader.cell(page, "print(kind)"))
    expect(later.locator(".note")).to_contain_text(
        "needs kind, from a cell above that needs sklearn"
    )
    expect(later.locator(".stored")).to_have_text("sklearn", use_inner_text=True)
    assert "Two each." in reader.check(reader.task(page, "wings"), "6")
    assert "It is a bird." in reader.check(reader.task(page, "legs"), "4/2")

    (tmp_path / "02_dropped.ipynb").unlink()
    (site / "CNAME").write_text("birds.example")
    moved = [new_markdown_cell("# 01 · More birds"), CELLS[2], new_code_cell(CELLS[-1].source)]
    nbformat.write(new_notebook(cells=moved), tmp_path / "01_birds.ipynb")
    build(site, tmp_path)
    assert (list(site.rglob("02_*")), (site / "CNAME").exists()) == ([], True)
    page.reload()
    assert page.locator("h1").inner_text().startswith("01 · More birds")
    assert reader.task(page, "legs").get_by_role("textbox").input_value() == "4/2"
    assert page.locator(".current-page .progress").text_content() == "✓ 1/1"
