import datetime
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest

from tabwib import limits
from tabwib.errors import InputError, LimitError
from tabwib.tables.reading import open_table
from tabwib.tables.writers import workbook as workbook_writing
from tabwib.tables.writing import write_table
from tests.tables.whole_table import read_table

CASES = Path(__file__).parents[2] / "cases"
DAY = datetime.datetime(2024, 3, 11)
ROWS = [
    ("id", "text", "number", "when", "mixed", None, "number"),
    ("007", "الصلاة\nعلى وقتها", 3, DAY, 1, "NA", True),
    ("008", " fast ", 2.5, DAY.replace(hour=9), "1a", None, False),
    (None, "pray", None, None, DAY, "#N/A", None),
]


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_every_cell_keeps_its_value_and_type(tmp_path):
    untidy = [["Musnad, part one"], [], ROWS[0], ROWS[1], [], *ROWS[2:]]
    write_table(read_table(workbook(tmp_path / "in.xlsx", data=untidy)), tmp_path / "out.xlsx")
    written = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)
    assert written == ROWS
    assert [list(map(type, row)) for row in written] == [list(map(type, row)) for row in ROWS]


def test_a_formula_that_was_never_worked_out_is_not_lost(tmp_path):
    rows = [["text", "n"], ['=A1&"<ق>"', 1], ["pray", 2], [None, "=1+1"]]
    path = workbook(tmp_path / "t.xlsx", notes=[["=2+2"]], data=rows)
    assert read_table(path).to_pydict() == {"text": [rows[1][0], "pray", None], "n": [1, 2, "=1+1"]}


def test_a_number_shown_with_leading_zeros_keeps_them(tmp_path):
    rows = [["id", "code", "price"], [7, 7, 7], [1234, "008", 2.5], ["7a", 9, None]]
    book = openpyxl.load_workbook(workbook(tmp_path / "in.xlsx", notes=[], data=rows))
    for cell in ["A1", "A2", "A3", "A4", "B2", "C3", "E9"]:
        book["data"][cell].number_format = "000"
    book.save(tmp_path / "in.xlsx")
    table = read_table(tmp_path / "in.xlsx")
    write_table(table, tmp_path / "out.csv")
    lines = (tmp_path / "out.csv").read_text("utf-8-sig").replace('"', "").splitlines()
    assert lines[1:] == ["007,007,7", "1234,008,2.5", "7a,9,"]


def test_a_reference_keeps_its_last_zero():
    refs = read_table(CASES / "formatted.xlsx")["ref"].to_pylist()
    assert refs == ["2.10", "3.10", "4.10", "5.10", "6.10", "7.10"]


@pytest.mark.parametrize(
    ("code", "is_hijri"),
    [
        *[(code, True) for code in ["B2dd/mm/yyyy", "[$-1060401]d/m/yy", "[$-1970000]B2d/m/yyyy"]],
        *[(code, True) for code in ["[$-ar-SA,106]d/m/yyyy", "[$-,197]d/m/yyyy"]],
        *[(code, False) for code in ["d/m/yyyy", "[$-1010401]d/m/yyyy", "[$-406]d/m/yyyy"]],
    ],
)
def test_hijri_dates_do_not_turn_gregorian_in_silence(tmp_path, code, is_hijri):
    book = openpyxl.load_workbook(workbook(tmp_path / "t.xlsx", data=ROWS))
    book.active["D2"].number_format = code
    book.save(tmp_path / "t.xlsx")
    assert ("Hijri" in str(open_table(tmp_path / "t.xlsx").notes)) == is_hijri


def test_a_merged_label_covers_its_rows():
    labels = read_table(CASES / "merged_labels.xlsx").column(0).to_pylist()
    assert labels == ["fasting"] * 3 + ["trade"] * 3


def test_a_merge_makes_no_rows_and_fills_no_other_column(tmp_path):
    rows = [["label", "text"], ["a", "fast"], [], ["A heading"], [None, "pray"]]
    book = openpyxl.load_workbook(workbook(tmp_path / "t.xlsx", data=rows))
    for cells in ["A2:A3", "B2:B3", "A4:B4"]:
        book.active.merge_cells(cells)
    book.save(tmp_path / "t.xlsx")
    expected = {"label": ["a", "A heading", None], "text": ["fast", None, "pray"]}
    assert read_table(tmp_path / "t.xlsx").to_pydict() == expected


def test_a_merged_label_in_an_open_document():
    labels = read_table(CASES / "merged_labels.ods").column(0).to_pylist()
    assert labels == ["fasting"] * 3 + ["trade"] * 3


def test_a_written_sheet_can_be_filtered_and_its_texts_have_room(tmp_path):
    write_table(pa.table({"id": [1, 2], "text": ["a", "word " * 99]}), tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert sheet.auto_filter.ref == "A1:B3"
    assert sheet.column_dimensions["B"].width > 3 * sheet.column_dimensions["A"].width


def test_a_table_may_start_anywhere(tmp_path):
    path = workbook(
        tmp_path / "t.xlsx", data=[[], [None, "Title"], [None, "id", "text"], [None, 1, "a"]]
    )
    assert read_table(path).to_pydict() == {"id": [1], "text": ["a"]}


def test_the_only_sheet_with_texts_is_chosen(tmp_path):
    path = workbook(tmp_path / "t.xlsx", notes=[["Made in March"]], empty=[], data=ROWS)
    assert len(read_table(path)) == 3


def test_two_likely_sheets_ask_for_the_option(tmp_path):
    path = workbook(tmp_path / "t.xlsx", first=ROWS, second=ROWS[:2])
    with pytest.raises(InputError, match=r"first, second\. Choose one with --sheet"):
        read_table(path)
    assert len(read_table(path, sheet="Second")) == len(read_table(path, sheet="2")) == 1
    with pytest.raises(InputError, match='no sheet "third"'):
        read_table(path, sheet="third")


def test_text_never_becomes_a_formula_or_markup(tmp_path):
    texts = ["=1+1", "+x", "-x", "@x", "{=A1}", "<r>a & b</r>", "http://example.org", "12"]
    assert write_table(pa.table({"=text": texts}), tmp_path / "t.xlsx") == []
    cells = openpyxl.load_workbook(tmp_path / "t.xlsx").active["A"]
    assert [(c.value, c.data_type) for c in cells] == [(t, "s") for t in ["=text", *texts]]


def test_what_excel_would_round_or_refuse_is_kept_as_text(tmp_path):
    table = pa.table({"id": [12345678901234567], "day": [datetime.date(1445, 9, 1)]})
    write_table(table, tmp_path / "t.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "t.xlsx").active.values)
    assert rows[1] == ("12345678901234567", "1445-09-01")


def test_nothing_is_cut_to_fit_excel(tmp_path, monkeypatch):
    with pytest.raises(LimitError, match='data row 2 under "text"'):
        write_table(pa.table({"text": ["a" * 32_767, "a" * 32_768]}), tmp_path / "t.xlsx")
    monkeypatch.setattr(workbook_writing, "EXCEL_ROWS", 3)
    with pytest.raises(LimitError, match="holds 2 rows"):
        write_table(pa.table({"text": ["a", "b", "c"]}), tmp_path / "t.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_a_stray_cell_far_away_is_refused_by_name(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "stray"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(LimitError, match=r"t\.xlsx reaches to cell XFD1048576"):
        read_table(tmp_path / "t.xlsx")


def test_the_unpacked_size_is_limited(tmp_path, monkeypatch):
    path = workbook(tmp_path / "t.xlsx", data=ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding.xml", " " * 2_000_000)
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", 1_000_000)
    with pytest.raises(LimitError, match=r"Unpacked, t\.xlsx is over the limit of 1 MB"):
        read_table(path)


@pytest.mark.parametrize(("name", "right_to_left"), [("النص", True), ("text", False)])
def test_long_texts_wrap_on_a_sheet_that_runs_as_its_header_does(tmp_path, name, right_to_left):
    write_table(pa.table({name: ["قال " * 50], "n": ["short"]}), tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert bool(sheet.sheet_view.rightToLeft) == right_to_left
    assert [bool(cell.alignment.wrap_text) for cell in sheet[2]] == [True, False]
    assert sheet.row_dimensions[2].height == 60


def test_a_drop_down_list_is_no_part_of_the_table(tmp_path):
    table, path = pa.table({"saying": ["pray"], "topic": ["a"]}), tmp_path / "t.xlsx"
    write_table(table, path, {"topic": ["a", "=b"]})
    book = openpyxl.load_workbook(path)
    (rule,) = book.active.data_validations.dataValidation
    ((sheet, cells),) = book.defined_names[rule.formula1].destinations
    assert [cell.value for (cell,) in book[sheet][cells]] == ["a", "=b"]
    assert ("B2" in rule.sqref, rule.showErrorMessage) == (True, False)
    assert (read_table(path).to_pydict(), open_table(path).notes) == (table.to_pydict(), [])


def test_comments_are_not_left_out_silently(tmp_path):
    book = openpyxl.load_workbook(workbook(tmp_path / "t.xlsx", data=ROWS))
    book.active["B2"].comment = openpyxl.comments.Comment("Check the wording", "")
    book.save(tmp_path / "noted.xlsx")
    assert open_table(tmp_path / "t.xlsx").notes == []
    assert "Comments" in open_table(tmp_path / "noted.xlsx").notes[0]
