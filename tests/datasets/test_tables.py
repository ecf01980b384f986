import csv
import gzip
import io
import subprocess
import sys
import unicodedata
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from helpers.datasets import PENGUINS_CSV, load_table, penguins
from helpers.datasets.tables import text_files
from helpers.datasets.tables.numerals import short_numbers
from helpers.datasets.tables.table import MAX_BYTES, MAX_CELLS

HEADER = "length,mass,kind\n"
BODY = "5.1,3750,a\n4.9,950,a\n6.3,3750,b\n5.8,4100,b\n7.25,1200,a\n6.6,980,b\n"
PLAIN = HEADER + BODY
X = [[5.1, 3750], [4.9, 950], [6.3, 3750], [5.8, 4100], [7.25, 1200], [6.6, 980]]
Y = [0, 0, 1, 1, 0, 1]
ROWS = [["length", "mass", "kind"], *([*x, "ab"[y]] for x, y in zip(X, Y, strict=True))]


@pytest.fixture
def read(tmp_path):
    def read(content, label="kind", **options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_table(path, label=label, **options)

    return read


@pytest.fixture
def workbook(tmp_path):
    def workbook(**sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return workbook


def report(data):
    return "\n".join(data.notes)


def each_line(change, content=PLAIN):
    return "".join(change(k, line) + "\n" for k, line in enumerate(content.splitlines()))


def with_column(name, values, first=False):
    """A table sorted by class, with one real measurement and this column."""
    n = len(values)
    frame = pd.DataFrame({"x": np.sin(range(n)), "kind": np.arange(n) * 2 // n})
    frame.insert(0 if first else 1, name, values)
    return frame.to_csv(index=False, quoting=csv.QUOTE_NONNUMERIC)


SAME_TABLE = {
    "plain": (PLAIN, ""),
    "compressed": (gzip.compress(PLAIN.encode(), mtime=0), ""),
    "tabs": (PLAIN.replace(",", "\t"), ""),
    "aligned with spaces": (PLAIN.replace(",", "   "), ""),
    "old Mac line ends": (PLAIN.replace("\n", "\r"), ""),
    "padded": (PLAIN.replace(",", " , "), ""),
    "trailing separators": (PLAIN.replace("\n", ",\r\n") + ",,,\n", ""),
    "decimal commas": (PLAIN.replace(",", ";").replace(".", ","), ""),
    "pipes": (PLAIN.replace(",", "|").replace(".", ","), ""),
    "thousands": (PLAIN.replace("3750", '"3,750"'), "“3,750” as 3750"),
    "German thousands": (
        PLAIN.replace(",", ";").replace(".", ",").replace("3750", "3.750"),
        "“3.750” as 3750",
    ),
    "each line quoted whole": (each_line(lambda k, s: '"' + s.replace(",a", ',""a""') + '"'), ""),
    "French thousands": (PLAIN.replace("3750", "3\u202f750"), ""),
    "units": (PLAIN.replace("0,", "0 g,"), "its unit, “g”"),
    "titles": ("My birds,,\nSamples:,6\n\n" + PLAIN, "Skipped lines 1, 2"),
    "Excel's sep line": ("sep=;\n" + PLAIN.replace(",", ";"), "Skipped line 1"),
    "row of units": (HEADER + "cm,g,\n" + BODY, "line 2"),
    "footnote": (PLAIN + "\nSource: my notebook\n", "line 9"),
    "header again": (PLAIN.replace("5.8", HEADER + "5.8"), "line 5: a header"),
    "total": (each_line(lambda k, s: f"r{k},{s}") + "Total,35.95,14730,\n", "a total"),
    "subtotal": (PLAIN.replace("6.3", "10,4700,a total\n6.3"), "a total"),
    "mean": (each_line(lambda k, s: f"r{k},{s}") + "Mean,5.99,2455,\n", "line 8"),
    "a pupil called Max": (each_line(lambda k, s: f"{'Max' if k == 6 else 'Al' * k},{s}"), "ID"),
    "R's row names": (each_line(lambda k, s: f'"{k or ""}",{s}'), "an ID"),
    "R's short header": (each_line(lambda k, s: f'"{k}",{s}' if k else s), "“row name”"),
    "a remark beside it": (each_line(lambda k, s: s + "," + "odd" * (k == 2)), "“column 3”"),
    "too many cells": (PLAIN + "5,5,900,a\n", "line 8: more cells"),
    "no label": (PLAIN + "5.5,900,\n", "line 8: no label"),
    "label spelling": (PLAIN.replace("980,b", "980, B "), "Counted “B” as “b”"),
}


@pytest.mark.parametrize(("content", "note"), SAME_TABLE.values(), ids=SAME_TABLE)
@pytest.mark.parametrize("by_name", [True, False])
def test_the_same_table_however_it_was_saved(read, content, note, by_name):
    position = 3 if ",length" in str(content) or note == "“row name”" else 2
    data = read(content, label="kind" if by_name else position)
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    assert (data.feature_names, data.class_names) == (["length", "mass"], ["a", "b"])
    assert note in report(data)


@pytest.mark.parametrize(
    ("name", "kind", "legacy"),
    [
        ("꽃잎길이", "세토사", "cp949"),
        ("키", "남", "cp949"),
        ("가격", "똠양꿍", "cp949"),
        ("나이", "여", "cp949"),
        ("Größe", "a", "cp1252"),
        ("précision", "élevé", "cp1252"),
        ("año", "pequeño", "cp1252"),
        ("temp (°C)", "Adélie", "cp1252"),
        ("price €", "men’s", "cp1252"),
        ("età", "Nuë Täsä-Diçtäsö", "cp1252"),
    ],
)
def test_encodings(read, name, kind, legacy):
    content = (PLAIN + BODY * 30).replace("length", name).replace(",a\n", f",{kind}\n")
    for encoding in ["utf-8", "utf-8-sig", "utf-16", legacy]:
        data = read(content.encode(encoding))
        assert data.feature_names[0] == name and kind in data.class_names
        assert ("encoding" in report(data)) == (encoding == legacy)


def test_another_encoding_can_be_named(read):
    data = read(PLAIN.replace("length", "длина").encode("cp1251"), encoding="cp1251")
    assert data.feature_names[0] == "длина"


@pytest.mark.parametrize("cell", ["", "NA", "?", "No_data", "inf", "3 kg", "#DIV/0!", "-999"])
def test_a_gap_costs_no_row(read, cell):
    data = read(PLAIN + f"{cell},900,a\n")
    assert data.X.tolist() == [*X, [pytest.approx(6.05), 900]]
    assert np.argwhere(data.gaps).tolist() == [[6, 0]] and "1 in “length”" in report(data)
    assert cell in ("", "NA", "?") or cell in report(data)


def test_the_penguins_file_gives_the_penguins():
    data = load_table(PENGUINS_CSV, label="species", features=[2, 3, 4, "Body mass g"])
    measured = data.with_rows(~data.gaps.any(axis=1))
    assert np.array_equal(measured.X, penguins().X) and np.array_equal(measured.y, penguins().y)
    assert data.notes[0] == "Kept 344 of 344 rows."
    assert PENGUINS_CSV.parent.name not in repr(data)


def test_no_header(read):
    assert read(BODY + "\n", label=-1).X.tolist() == X
    data = read("10,.28,7\n2,.3,9\n10,.26,7\n2,.5,1\n", label=0)
    assert (data.class_names, data.X[0].tolist()) == (["2", "10"], [0.28, 7])


def test_numbers_as_names(read):
    content = "2023,2024,kind\n" + BODY
    assert read(content).feature_names == ["2023", "2024"]
    with pytest.raises(ValueError, match="header=True"):
        read(content, label=2)
    assert read(content, label=2, header=True).X.tolist() == X


def test_two_rows_of_names(read):
    assert read("body,,kind\nlength,mass,\n" + BODY).feature_names == ["body length", "mass"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("$1,234.50", 1234.5),
        ("1.234,5 €", 1234.5),
        ("1'234.5", 1234.5),
        ("12.5%", 12.5),
        ("\\1,200", 1200),
        ("84.5㎡", 84.5),
        ("24.5 kg/m²", 24.5),
        ("−2.5", -2.5),
        ("(2.5)", -2.5),
        ("2.5-", -2.5),
        ("1,5E-03", 0.0015),
        ("0,125", 0.125),
        ("３９．１", 39.1),
        ("TRUE", 1),
    ],
)
def test_ways_to_write_a_number(read, cell, value):
    assert read(with_column("v", [cell] * 4), features=["v"]).X[0, 0] == value


def test_a_thousand_or_a_fraction(read):
    content = "v;kind\n1.250;a\n3.500;a\n2.125;b\n950;b\n"
    with pytest.raises(ValueError, match="“1.250” could be 1.25 or 1250. Pass decimal="):
        read(content)
    assert read(content, decimal=",").X[0, 0] == 1250
    assert read(content, decimal=".").X[0, 0] == read(content.replace(";", ",")).X[0, 0] == 1.25


def test_money_has_no_thousandths(read):
    for content in ['v,kind\n"$17,600",a\n$950,b\n', "v;kind\n17.600 €;a\n950 €;b\n"]:
        assert read(content + content.split("\n", 1)[1]).X[:2, 0].tolist() == [17600, 950]


def test_a_late_cell_is_read_as_an_early_one_would_be(read):
    content = "v;kind\n" + "950;a\n7;b\n" * 300 + "1.250;a\n"
    with pytest.raises(ValueError, match="could be 1.25 or 1250"):
        read(content)
    assert read(content + "2,5;b\n", missing={"v": []}).X[-2:, 0].tolist() == [1250, 2.5]


@pytest.mark.parametrize("name", ["None", "NA", "null", "Average", "Total loss", "<b>$5$</b>"])
def test_odd_names_are_classes(read, name):
    data = read(PLAIN.replace(",b\n", f",{name}\n"))
    assert name in data.class_names and len(data.y) == 6


def test_a_label_that_marks_gaps_elsewhere_is_a_gap(read):
    content = PLAIN + "5.5,900,NA\n5.6,910,NA\nNA,920,a\n"
    assert read(content).class_names == ["a", "b"]
    assert "NA" in read(content, missing=[]).class_names


def test_case_may_matter_in_short_labels(read):
    content = PLAIN.replace(",a\n", ",Aa\n").replace(",b\n", ",aa\n")
    with pytest.raises(ValueError, match="match_case=True"):
        read(content)
    assert read(content, match_case=True).class_names == ["Aa", "aa"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "empty"),
        (HEADER, {}, "only one line"),
        (PLAIN, {"label": "sort"}, "“length”, “mass”, “kind”"),
        (PLAIN, {"label": 3}, "from 0 to 2"),
        (PLAIN, {"label": ["kind"]}, "Give one name"),
        (PLAIN, {"label": "length"}, "in 6 rows.*not an ID or a measurement"),
        (PLAIN.replace(",b", ",a"), {}, "holds “a”, in 6 rows.*two classes"),
        (PLAIN.replace("mass", "kind"), {}, "2 columns have that name"),
        (PLAIN.replace(",", ":"), {}, "sep="),
        (PLAIN.replace(".", ","), {}, "3 names, but most rows have 4"),
        (PLAIN.replace("4.9", '"4.9'), {}, "line 3 runs on"),
        (PLAIN + "mass,length,sort\n" + BODY, {}, "second table.*skip=7"),
        ("name,kind\nAl,a\nBo,a\nCy,b\n", {}, "No column is left.*“name”: codes or free text"),
        (with_column("v", list("pqpq")), {"numbers": ["v"]}, "holds no numbers"),
        (PLAIN, {"features": ["kind"]}, "holds the label"),
        (PLAIN, {"features": []}, "No column is left"),
        (PLAIN, {"header": 0}, "True or False"),
        (PLAIN, {"encoding": "klingon"}, "encoding="),
        (gzip.compress(PLAIN.encode(), mtime=0)[:30], {}, "compressed, and damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(500), {}, "Save the table as .xlsx"),
        (PLAIN.encode("utf-16-le"), {}, "not plain text"),
        (b"PK\3\4 cut off", {}, "not a readable .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_messages_name_the_cause(read, content, options, message):
    with pytest.raises(ValueError, match=message):
        read(content, **options)


def test_a_missing_file_lists_its_neighbours(read, tmp_path):
    read(PLAIN)
    with pytest.raises(FileNotFoundError, match="“tabel.csv”.*table.csv") as caught:
        load_table(tmp_path / "tabel.csv", label=0)
    assert str(tmp_path) not in str(caught.value)


def test_too_large_is_refused_before_it_is_parsed(read, monkeypatch):
    monkeypatch.delattr(text_files, "_blocks")
    monkeypatch.delattr(openpyxl, "load_workbook")
    with zipfile.ZipFile(book := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr("xl/worksheets/sheet1.xml", bytes(2 * MAX_BYTES + 1))
    packed = [book.getvalue(), gzip.compress(bytes(MAX_BYTES + 1), 1)]
    shapes = ["1,2\n" * MAX_CELLS, ("1 " * 99 + "2\n") * (MAX_CELLS // 99), "1," * 2 * MAX_CELLS]
    for content in [bytes(MAX_BYTES + 1), *packed, *shapes]:
        with pytest.raises(ValueError, match="too large"):
            read(content, label=0)
    with pytest.raises(ValueError, match="too large"):
        load_table(np.zeros((MAX_CELLS, 2)), label=0)


def test_merged_labels_fill_their_rows_and_hidden_rows_are_reported(workbook):
    path = workbook(Birds=ROWS)
    book = openpyxl.load_workbook(path)
    book.active.merge_cells("C2:C3")
    book.active.merge_cells("C4:C5")
    book.active.row_dimensions[6].hidden = True
    book.save(path)
    data = load_table(path, label="kind")
    assert (data.X.tolist(), data.y.tolist()) == (X, Y) and "hidden row 6" in report(data)


def test_a_format_on_a_far_cell_does_not_make_a_workbook_too_large(workbook):
    book = openpyxl.load_workbook(path := workbook(Birds=ROWS))
    book.active["Z1048576"].number_format = "0.0"
    book.save(path)
    assert load_table(path, label="kind").X.tolist() == X


def test_a_broken_installation_is_not_blamed_on_the_workbook(workbook, monkeypatch):
    def broken(*_, **__):
        raise ImportError("too old")

    path = workbook(Birds=ROWS)
    monkeypatch.setattr(openpyxl, "load_workbook", broken)
    with pytest.raises(ImportError, match="too old"):
        load_table(path, label="kind")


def test_a_table_of_categories_with_and_without_a_header(read):
    body = "p,x,s\ne,x,y\ne,b,s\np,b,y\n" * 3
    for content, first in [("type,cap,skin\n" + body, "cap = b"), (body, "column 1 = b")]:
        data = read(content, label=0)
        assert data.X.shape == (12, 4) and data.feature_names[0] == first


def test_a_workbook_with_notes_and_an_offset_table(workbook):
    rows = [["My birds"], [], *([None, *row] for row in ROWS)]
    data = load_table(workbook(About=[["Measured in May"]], Birds=rows), label="kind")
    assert data.X.tolist() == X and "sheet “Birds”" in report(data)


def test_several_sheets_need_a_choice(workbook):
    path = workbook(May=ROWS, June=ROWS[:5])
    with pytest.raises(ValueError, match="'May', 'June'.*sheet='May'"):
        load_table(path, label="kind")
    assert len(load_table(path, label="kind", sheet="June").y) == 4
    assert len(load_table(path, label="kind", sheet=0).y) == 6
    with pytest.raises(ValueError, match="Choose one of the sheets"):
        load_table(path, label="kind", sheet="July")


def test_arrays():
    for data in [load_table(X, label=Y), load_table(np.column_stack([X, Y]), label=-1)]:
        assert (data.X.tolist(), data.y.tolist(), data.class_names) == (X, Y, ["0", "1"])
    assert load_table(np.array(X)[:, 0], label=Y).X.tolist() == [row[:1] for row in X]
    assert load_table(X, label=Y, missing=np.array([950])).gaps.sum() == 1
    with pytest.raises(ValueError, match="each of 6 rows"):
        load_table(X, label=Y[1:])
    with pytest.raises(ValueError, match="two-dimensional"):
        load_table(np.zeros((2, 2, 2)), label=0)


def test_a_data_frame_is_read_and_left_unchanged():
    frame = pd.DataFrame(ROWS[1:], columns=ROWS[0]).astype({"mass": "Int64", "kind": "category"})
    frame["when"] = pd.date_range("2024-01-01", periods=6)
    frame.loc[5, "mass"] = pd.NA
    before = frame.copy()
    for data in [
        load_table(frame, label="kind"),
        load_table(frame.set_index("kind"), label="kind"),
        load_table(frame.drop(columns="kind"), label=frame["kind"]),
    ]:
        assert (data.X.tolist(), data.y.tolist()) == ([*X[:5], [6.6, 3750]], Y)
        assert "“when”: dates" in report(data)
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("size", [4, 20])
def test_total_is_a_class_when_it_has_more_rows_than_subtotals_would(read, size):
    kinds = ["Total", "Partial", "None"] * size
    data = read("x,kind\n" + "".join(f"{k * 1.5},{kind}\n" for k, kind in enumerate(kinds)))
    assert data.class_names == ["None", "Partial", "Total"] and len(data.y) == 3 * size


def test_a_subtotal_for_each_class_is_skipped(read):
    parts = ["".join(f"{k}.5,{kind}\n" for k in range(8)) + "32,Total\n" for kind in "ab"]
    data = read("x,kind\n" + "".join(parts) + "64,Total\n")
    assert data.class_names == ["a", "b"] and "lines 10, 19, 20" in report(data)


@pytest.mark.parametrize("sep", ",\t;")
def test_a_survey_is_not_split_at_the_spaces_in_its_timestamps(read, sep):
    rows = [["타임스탬프", "통학 수단", "운동을 하나요?", "아침 식사"]] + [
        [
            f"2024. 3. 4 오후 1:{k + 10}:53",
            ["버스", "도보"][k % 2],
            "가끔" * (k % 3),
            "예아"[k % 5 > 1],
        ]
        for k in range(40)
    ]
    data = read("\n".join(map(sep.join, rows)), label="아침 식사")
    assert len(data.y) == 40 and {*data.columns} == {"통학 수단", "운동을 하나요?"}
    assert "“타임스탬프”: dates or times" in report(data)


def test_spaces_separate_numbers_with_decimal_commas(read):
    assert read(PLAIN.replace(",", " ").replace(".", ",")).X.tolist() == X


def test_questions_above_their_options_name_the_columns(read):
    head = "RespondentID,Rank these,,,,,,Gender\n,I,II,III,IV,V,VI,Response\n"
    ranks = np.random.default_rng(0).integers(1, 7, (20, 6))
    body = [f"{900 - k},{','.join(map(str, row))},{'FM'[k % 2]}" for k, row in enumerate(ranks)]
    data = read(head + "\n".join(body), label="Gender")
    assert data.feature_names == ["Rank these I", "II", "III", "IV", "V", "VI"]
    assert data.X.tolist() == ranks.tolist()


@pytest.mark.parametrize("content", [PLAIN, BODY])
def test_the_last_column_is_the_last_that_holds_anything(read, content):
    data = read(content.replace("\n", ",\n"), label=-1)
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize(("stored", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_file_is_found_however_its_name_is_stored(tmp_path, stored, typed):
    (tmp_path / unicodedata.normalize(stored, "체력.csv")).write_text(PLAIN, encoding="utf-8")
    data = load_table(tmp_path / unicodedata.normalize(typed, "체력.csv"), label="kind")
    assert data.X.tolist() == X and data.name == "체력.csv"


def test_a_name_may_hold_a_line_break(read):
    assert read(PLAIN.replace("length", '"length\n(cm)"')).feature_names[0] == "length (cm)"


def test_long_ids_are_not_rounded_into_one_group(read):
    rows = [f"{10**17 + k // 2},{k}.5,{'ab'[k % 2]}" for k in range(40)]
    assert len({*read("id,x,kind\n" + "\n".join(rows)).groups}) == 20


@pytest.mark.parametrize("seed", range(8))
def test_a_long_file_reads_the_same_wherever_its_blocks_end(read, monkeypatch, seed):
    """numpy parses the regular blocks and csv the rest. With one long block, csv does it all."""
    rng = np.random.default_rng(seed)
    lines = [f"{rng.normal():.2f},{k % 7},{'ab'[k % 2]},{'pq'[k % 3 > 0]}" for k in range(300)]
    odd = ["", ",,,", "NA,1,a,p", "x,1,a,p", "1,2,a", "1,2,a,p,9", '1,2,a,"p\nq"', '1,2, "a",p']
    for row, line in zip(rng.choice(range(20, 300), len(odd), replace=False), odd, strict=True):
        lines[row] = line
    content = "\n".join(["u,v,kind,w", *lines])
    whole = read(content)
    monkeypatch.setattr(text_files, "BLOCK", 3 + seed)
    pieces = read(content)
    assert len(whole.y) == 297 and repr(pieces) == repr(whole)
    assert np.array_equal(pieces.X, whole.X) and np.array_equal(pieces.y, whole.y)


@pytest.mark.parametrize("mark", ".,")
def test_short_numbers_are_exactly_what_float_gives(mark):
    rng = np.random.default_rng(0)
    good = [f"{x:.{k % 10}f}" for k, x in enumerate(rng.normal(0, 1000, 2000))]
    good += ["5.", ".5", "-.5", "007", "9" * 15, "." + "3" * 14]
    odd = ["-", ".", "1.2.3", "1-2", "--1", "1e3", "1 2", "1,2", "9" * 16, "İ", "모름"]
    swap = str.maketrans("." + mark, mark + ".")
    cells = np.array([cell.translate(swap) for cell in [*good, *odd, "", "NA"]], "U16")
    expected = [*map(float, good), *[np.inf] * len(odd), np.nan, np.nan]
    np.testing.assert_array_equal(short_numbers(cells, mark), expected)


@pytest.mark.parametrize("form", ["{!r}", "{:.18e}", " {!r}"])
@pytest.mark.parametrize("first", [0.5, 0.1 + 0.2])
def test_long_numbers_keep_every_digit(read, form, first):
    values = [first, *np.random.default_rng(0).normal(size=20).tolist()]
    lines = [f"{'ab'[k % 2]},{form.format(x)}" for k, x in enumerate(values)]
    assert read("kind,x\n" + "\n".join(lines)).X[:, 0].tolist() == values


def test_a_plain_file_needs_numpy_alone():
    code = (
        "import sys; from helpers.datasets import PENGUINS_CSV, load_table;"
        "load_table(PENGUINS_CSV, label='species').split(0.2);"
        "assert not {'pandas', 'scipy', 'openpyxl', 'chardet', 'matplotlib'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
