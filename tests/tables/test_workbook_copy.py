import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pytest
import xlsxwriter
from PIL import Image

from tabwib.tables.reading import open_table
from tabwib.tables.stream import ReadOptions
from tabwib.tables.writing import write_table
from tests.tables.whole_table import read_table

CASES = Path(__file__).parents[1] / "cases"
CHOICES = {"topic": ["=a", "b"]}


@pytest.fixture
def add_topics(tmp_path):
    def add_topics(source, **options):
        stream = open_table(source, ReadOptions(**options))
        table = stream.read_all()
        table = table.append_column("topic", pa.array(["=a"] * len(table)))
        notes = write_table(table, tmp_path / "out.xlsx", CHOICES, stream.origin)
        return openpyxl.load_workbook(tmp_path / "out.xlsx", rich_text=True), notes

    return add_topics


@pytest.fixture
def made(tmp_path):
    """By another library than the one that copies it."""

    def made(decorate):
        with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
            sheet = book.add_worksheet("Hadith")
            for at, row in enumerate([["n", "text"], [1, "fast"], [2, "pray"]]):
                sheet.write_row(at, 0, row)
            decorate(book, sheet)
        return tmp_path / "in.xlsx"

    return made


def test_all_that_the_editor_made_is_still_there(add_topics):
    def look(cell):
        link, comment = cell.hyperlink, cell.comment
        style = cell.number_format, cell.fill.fgColor.rgb
        return cell.value, style, link and link.target, comment and comment.text

    before = openpyxl.load_workbook(CASES / "formatted.xlsx")
    after, notes = add_topics(CASES / "formatted.xlsx")
    assert notes == ["The copy of the workbook lacks: the size and fonts of comments."]
    assert [each.title for each in after if each.sheet_state == "visible"] == ["Hadith", "About"]
    for sheet in before:
        for cell in (cell for row in sheet for cell in row):
            assert look(after[sheet.title][cell.coordinate]) == look(cell)
    sheet = after["Hadith"]
    assert [sheet.column_dimensions[at].hidden for at in "DE"] == [True, False]
    assert [cell.value for cell in sheet["E"]] == [None, "topic", *["=a"] * 6]
    assert {cell.data_type for cell in sheet["E"][1:]} == {"s"}


def test_formulas_keep_their_results(made, add_topics, tmp_path):
    def decorate(book, sheet):
        sheet.write_formula("A3", "=A2+1", None, 2)
        sheet.write_formula("B3", '="pr"&"ay"', None, "pray")

    book, _ = add_topics(made(decorate))
    assert book.active["A3"].value == "=A2+1"
    assert read_table(tmp_path / "out.xlsx").to_pylist()[1] == {
        "n": 2,
        "text": "pray",
        "topic": "=a",
    }


@pytest.mark.filterwarnings("ignore:Cell A3 is marked as a date")
def test_dates_mixed_fonts_and_odd_texts_are_as_they_were(made, add_topics, tmp_path):
    def decorate(book, sheet):
        hijri = book.add_format({"num_format": "[$-1970000]B2dd/mm/yyyy;@"})
        sheet.write_datetime("A2", datetime.date(2024, 3, 11), hijri)
        sheet.write_number("A3", 14450901, hijri)
        bold = book.add_format({"bold": True})
        sheet.write_rich_string("B2", bold, "قال", " ", bold, "صوموا")
        sheet.write_string("B3", "=not a formula\r\n pray ")

    book, _ = add_topics(source := made(decorate))
    assert read_table(tmp_path / "out.xlsx").select([0, 1]) == read_table(source)
    assert book.active["A2"].number_format == "[$-1970000]B2dd/mm/yyyy;@"
    assert book.active["B2"].value[0].font.b


def test_pictures_and_charts_stay_and_what_is_lost_is_named(made, add_topics, tmp_path):
    def decorate(book, sheet):
        Image.new("RGB", (4, 4)).save(picture := io.BytesIO(), "png")
        sheet.insert_image("F1", "seal.png", {"image_data": picture})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Hadith!$A$2:$A$3"})
        sheet.insert_chart("F5", chart)
        sheet.insert_textbox("F20", "A note")
        sheet.add_sparkline("F30", {"range": "A2:A3"})

    _, (note,) = add_topics(made(decorate))
    assert note.endswith("shapes and text boxes; some of the look of charts; sparklines.")
    with zipfile.ZipFile(tmp_path / "out.xlsx") as parts:
        assert {"xl/media/image1.png", "xl/charts/chart1.xml"} <= set(parts.namelist())


def test_sorting_cannot_part_a_row_from_its_topic(made, add_topics):
    book, _ = add_topics(made(lambda _, sheet: sheet.autofilter("A1:B3")))
    assert book.active.auto_filter.ref == "A1:C3"
    columns = {"columns": [{"header": "n"}, {"header": "text"}]}
    book, _ = add_topics(made(lambda _, sheet: sheet.add_table("A1:B3", columns)))
    (table,) = book.active.tables.values()
    assert (table.ref, table.autoFilter.ref, book.active.auto_filter.ref) == (
        "A1:C3",
        "A1:C3",
        None,
    )
    assert table.column_names == ["n", "text", "topic"]


def test_a_new_column_can_be_seen_and_corrected(made, add_topics):
    def decorate(book, sheet):
        sheet.set_column("C:XFD", None, None, {"hidden": True})
        sheet.protect()

    sheet = add_topics(made(decorate))[0].active
    spans = [(each.min, each.max, each.hidden) for each in sheet.column_dimensions.values()]
    assert spans == [(3, 3, False), (4, 16384, True)]
    assert (sheet["B2"].protection.locked, sheet["C2"].protection.locked) == (True, False)


def test_a_column_that_is_there_is_changed_in_place(add_topics, tmp_path):
    add_topics(CASES / "merged_labels.xlsx")
    stream = open_table(tmp_path / "out.xlsx")
    table = stream.read_all().set_column(2, "topic", pa.array([None, "b", *["=a"] * 4]))
    labels = ["fasting", "other", "fasting", "trade", "trade", "trade"]
    table = table.set_column(0, table.column_names[0], pa.array(labels))
    write_table(table, tmp_path / "again.xlsx", CHOICES, stream.origin)
    assert read_table(tmp_path / "again.xlsx").to_pylist() == table.to_pylist()
    book = openpyxl.load_workbook(tmp_path / "again.xlsx")
    assert (len(book.sheetnames), len(book.active.data_validations)) == (2, 1)
    assert str(book.active.merged_cells) == "A5:A7"


@pytest.mark.parametrize(
    ("name", "options", "advice"),
    [("merged_labels.ods", {}, "as .xlsx"), ("merged_labels.xlsx", {"header_row": 0}, "names")],
)
def test_what_cannot_be_copied_is_written_anew_with_a_note(add_topics, name, options, advice):
    book, (note,) = add_topics(CASES / name, **options)
    assert advice in note
    assert book.active["C7"].value == "=a"
