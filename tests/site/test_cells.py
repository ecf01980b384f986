"""Any cell can be edited and run, and gives what a run from the top would."""

import io

import nbformat
import numpy as np
import openpyxl
from playwright.sync_api import expect

from tests.support import reader


def test_an_edit_is_run_marked_saved_downloaded_and_undone(page, url):
    page.goto(f"{url}00_start_here.html")
    first, later = reader.cell(page, "scores = np.array"), reader.cell(page, "scores.sum(axis=0)")
    reader.write(first, edited := reader.code(first).replace("60]", "61]"))
    expect(first.locator(".note")).to_contain_text("before your last change")
    expect(later.locator(".note")).to_contain_text("A cell above has changed")
    assert reader.check(later).strip() == "[41 52 64] [  6 151] 157"
    page.reload()
    expect(later.locator(".outputs")).to_contain_text("157")
    expect(later.locator(".note")).to_be_hidden()
    with page.expect_download() as download:
        page.get_by_role("button", name="Notebook with my answers").click()
    nbformat.validate(notebook := nbformat.read(download.value.path(), as_version=4))
    cells = {cell.id: cell for cell in notebook.cells}
    assert (cells["00-03"].source, cells["00-axis-code"].outputs[0].text[-4:]) == (edited, "157\n")
    first.get_by_role("button", name="Undo my changes").click()
    expect(later.locator(".stored")).to_contain_text("156", use_inner_text=True)
    assert page.locator(".note:visible").count() == 0


def test_added_cells_compute_what_a_run_from_the_top_does(page, url):
    page.goto(f"{url}00_start_here.html")
    made = reader.add_cell(reader.cell(page, "scores = np.array"))
    reader.write(made, "rng, X = np.random.default_rng(0), np.arange(6)")
    reader.write(shuffled := reader.add_cell(made), "rng.shuffle(X)")
    last = reader.add_cell(shuffled)
    (rng := np.random.default_rng(0)).shuffle(X := np.arange(6))
    expected = f"{X} {rng.random()}"
    for _ in range(2):
        assert reader.check(last, "print(X, rng.random())").strip() == expected
    page.once("dialog", lambda dialog: dialog.accept())
    shuffled.get_by_role("button", name="Remove this cell").click()
    assert reader.check(last, "print(X)").strip() == "[0 1 2 3 4 5]"

    assert "0.5" in reader.check(last, "import statistics\nstatistics.mean([0, 1])")  # fetched late
    reader.check(last, "for k in range(5000): print(k)")
    assert last.bounding_box()["height"] < 600
    reader.check(last, "from helpers import plots\nplots.panels()[1].pie([1, 2])")
    expect(last.locator(".note")).to_contain_text("cannot draw with matplotlib's pie")
    reader.check(last, "from helpers.exercises import solution\nsolution('penalties')")
    expect(last.locator(".outputs pre code")).to_contain_text("def penalties")


def test_deleting_the_relu_straightens_the_figure(page, url):
    page.goto(f"{url}12_from_a_line_to_a_network.html")
    cell = reader.cell(page, "delete this line")
    lines = reader.code(cell).splitlines()
    before = cell.locator(".stored svg svg path").last.get_attribute("d")
    reader.check(cell, "\n".join(line for line in lines if "delete this line" not in line))
    assert (
        cell.locator(".outputs svg svg path").last.get_attribute("d").count("L")
        < before.count("L") / 2
    )
    expect(cell.locator(".stored")).to_be_hidden()


def test_the_readers_own_table_is_studied_and_never_sent(page, url):
    rng = np.random.default_rng(0)
    rows = [["키", "몸무게", "반"]]
    rows += [
        [*rng.normal(k % 2 * 5, size=2).round(2).tolist(), ["토끼", "거북이"][k % 2]]
        for k in range(60)
    ]
    book, packed = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(packed)
    text = "\n".join(",".join(map(str, row)) for row in rows).encode("cp949")

    methods = set()
    page.context.on("request", lambda request: methods.add(request.method))
    page.goto(f"{url}10_your_own_data.html")
    cell = reader.cell(page, "table = load_table")
    reader.write(cell, reader.code(cell).replace('"species"', '"반"'))
    for name, content in [("체력.csv", text), ("체력.xlsx", packed.getvalue())]:
        page.locator(".drop input").set_input_files(
            {"name": name, "mimeType": "", "buffer": content}
        )
        expect(cell).to_contain_text(f'path = "{name}"')
        assert "거북이" in reader.check(cell)
    page.reload()
    reader.run_all(page)
    assert page.locator(".note:visible").count() == 0
    expect(page.locator(".outputs").filter(has_text="test rows right")).to_contain_text("12 of 12")
    assert "거북이" in reader.live_lab(page, "sgd_lab").inner_text()
    assert methods == {"GET"}
