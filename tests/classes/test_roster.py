"""Who is in the class, whose a file is, and what a download holds."""

import io
import zipfile
from pathlib import Path, PurePosixPath

import pandas as pd
import pytest
from nbformat import v4

from helpers.classes import files, roster, sheets
from helpers.classes.roster import Student
from tests.support.homework import download

CLASS = {
    **{"20231234": "김민준", "20231235": "김민준", "2023123": "김민", "s-77": "Ada Kim"},
    **{"1": "Ada", "01": "José O'Neil", "10": "Min-jun Park", "ada2": "남궁 민수"},
}


@pytest.mark.parametrize(
    ("path", "ids"),
    [
        ("20231234김민준.ipynb", ["20231234"]),
        ("김민준/01_losses.ipynb", ["20231234", "20231235"]),
        ("민준 김_20231235/a.ipynb", ["20231235"]),
        ("김민/a.ipynb", ["2023123"]),
        ("20231234_Ada Kim.ipynb", ["20231234", "s-77"]),
        ("kimada_LATE_4711_90210_01_losses.ipynb", ["s-77"]),
        ("S77.ipynb", ["s-77"]),
        ("ADA/01_losses-Copy1.ipynb", ["1"]),
        ("ada2/a.ipynb", ["ada2"]),
        ("남궁민수.ipynb", ["ada2"]),
        ("oneiljose_4_5_a.ipynb", ["01"]),
        ("week1_Park Minjun_attempt_2026-10-01-09-30-00_01_losses.ipynb", ["10"]),
        ("week1/01_losses (1).ipynb", []),
        ("canada/202312345.ipynb", []),
    ],
)
def test_a_file_belongs_to_whoever_its_path_names(path, ids):
    students = [Student(*each) for each in CLASS.items()]
    assert [one.id for one in roster.owners(PurePosixPath(path), students, ["week1"])] == ids


def test_a_namesakes_data_goes_with_their_notebook(tmp_path):
    def signed(student):
        return v4.new_notebook(cells=[v4.new_code_cell(f'homework.sign("{student}")')])

    contents = {"김민준_7/a.ipynb": signed("20231235"), "김민준_7/data/b.csv": ""}
    contents |= {"김민준_8_a.ipynb": signed("20231234"), "김민준_8_b.csv": ""}
    contents |= {"김민준_9_a.ipynb": signed("20231235")}
    found = list(files.under(download(tmp_path / "a.zip", contents)))
    named = roster.share_out(found, [Student(*each) for each in CLASS.items()]).values()
    assert ["".join(one.id[-1] for one in its) for its in named] == ["5", "5", "4", "45", "5"]


def test_a_sheet_is_read_as_it_was_written(tmp_path):
    sheets.write(path := tmp_path / "a.csv", [["id", "comment"], ["0071", "- too short"]])
    assert "'- too short" in path.read_text(encoding="utf-8-sig")
    assert sheets.read(path, "id", "comment") == [{"id": "0071", "comment": "- too short"}]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp949", "utf-16", "xlsx"])
def test_a_roster_is_read_as_people_save_it(tmp_path, encoding):
    table = pd.DataFrame(
        {"Name": ["김민준", "이서연 "], "year": [1, 2], "ID": ["0071", "20231234"]}
    )
    if encoding == "xlsx":
        table.to_excel(path := tmp_path / "roster.xlsx", index=False)
    else:
        table.to_csv(path := tmp_path / "roster.csv", index=False, encoding=encoding)
    assert roster.read(path) == [Student("0071", "김민준"), Student("20231234", "이서연")]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "headings id, name"),
        ("number,name\n1,Ada\n", "headings id, name"),
        ("id,name\nada,Ada\nADA,Bo\n", "2 students have the ID ada"),
        ("id,name\n1,Cy\n2,Di\n,Ada\n", "Ada needs an ID"),
        ("id,name\n1,Cy\n2,Di\n3,Kim, Ada\n4,Bo\n", "line 4"),
        ("id,name\n2.02312E+11,Cy\n2.02313E+11,Di\n", "rounded"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(tmp_path, text, said):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=said):
        roster.read(tmp_path / "roster.csv")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("cp949", "김민준"), ("utf-8", "김민준"), ("cp850", "José García"), ("cp850", "Müller")],
)
def test_names_are_read_from_a_zip_that_does_not_say_its_encoding(tmp_path, encoding, name):
    contents = {f"..\\{name}\\a.ipynb": "1", f"__MACOSX/{name}/._a.ipynb": "2"}
    [file] = files.under(download(tmp_path / "a.zip", contents, encoding))
    assert (str(file.path), file.read()) == (f"{name}/a.ipynb", b"1")


def test_one_students_zip_is_enough_to_tell_its_encoding(tmp_path):
    folder = "민준 김_4714_assignsubmission_file_"
    contents = {f"{folder}/{name}": "" for name in ["01_losses.ipynb", "02.ipynb", "data.csv"]}
    found = files.under(download(tmp_path / "a.zip", contents, "cp949"))
    assert {str(file.path) for file in found} == {*contents}


def test_a_file_that_is_too_large_or_too_deep_costs_only_itself(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LARGEST", 2000)
    deep = b""
    for _ in range(5):
        with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
            archive.writestr("a.zip", deep)
        deep = buffer.getvalue()
    contents = {"big.ipynb": " " * 3000, "deep.zip": deep, "small.ipynb": "1"}
    big, nested, small = files.under(download(Path(tmp_path, "a.zip"), contents))
    assert small.read() == b"1"
    for file, said in [(big, "larger than"), (nested, "too many zips")]:
        with pytest.raises(ValueError, match=said):
            file.read()
