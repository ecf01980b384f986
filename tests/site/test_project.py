"""The project, from a table of one's own to the notebook that is handed in."""

import nbformat
from playwright.sync_api import expect

from helpers.datasets import PENGUINS_CSV
from tests.support import reader


def test_the_project_is_done_downloaded_and_loaded_on_another_device(new_reader, url, tmp_path):
    page, other = new_reader(), new_reader()
    page.goto(f"{url}14_in_scikit_learn.html")
    page.get_by_role("link", name="The project notebook").click()
    (table := tmp_path / "birds.csv").write_bytes(PENGUINS_CSV.read_bytes())
    page.locator(".drop input").set_input_files(table)
    expect(cell := reader.cell(page, "load_table(")).to_contain_text('load_table("birds.csv",')
    assert "birds.csv" in reader.check(cell)
    expect(boxes := page.get_by_role("textbox", name="Your answer")).to_have_count(3)
    boxes.first.fill("A ranger, on the beach.")
    with page.expect_download() as download:
        page.get_by_role("button", name="Notebook with my answers").click()
    download.value.save_as(path := tmp_path / "project.ipynb")
    nbformat.validate(notebook := nbformat.read(path, 4))
    texts = {cell.id: cell.source for cell in notebook.cells if cell.cell_type == "markdown"}
    assert texts["project-question"] == "A ranger, on the beach."
    assert texts["project-leaks"] == "*Your answer.*"

    other.goto(f"{url}ko/project.html")
    other.locator("[data-ready]").first.wait_for(state="attached")
    (boxes := other.locator("textarea")).first.fill("Newer words.")
    other.locator(".bar input").set_input_files(path)
    other.locator("textarea + .actions button").first.click()
    assert [box.input_value() for box in boxes.all()] == ["A ranger, on the beach.", "", ""]
