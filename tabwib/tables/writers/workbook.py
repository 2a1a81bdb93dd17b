"""Writing a workbook in which text is always a text cell, and nothing is cut short."""

import datetime
import math
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from tabwib.errors import LimitError
from tabwib.tables.cells import cell_text, values_of

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CHARACTERS = 32_767

_INSTEAD = "Write .csv or .parquet instead."
_SAMPLE_ROWS = 50
_NARROWEST, _WIDEST = 10, 80
_FILTER_BUTTON = 4
_WORDS_IN_A_LINE, _LINE_HEIGHT, _TALLEST = 14, 15, 409
# Each height stays in memory until the end.
_FITTED_ROWS = 100_000
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


@contextmanager
def new_sheet(path: Path, schema: pa.Schema) -> Iterator["Sheet"]:
    options = {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    book = xlsxwriter.Workbook(path, {**options, "default_format_properties": {"valign": "top"}})
    sheet = Sheet(book, schema)
    try:
        yield sheet
        sheet.add_filter()
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
    finally:
        # Left open, a scratch file would complain of a full disk a second time, at exit.
        for cells in book.worksheets():
            with suppress(OSError):
                cells.row_data_fh.close()


class Sheet:
    def __init__(self, book: xlsxwriter.Workbook, schema: pa.Schema) -> None:
        names = schema.names
        if len(names) > EXCEL_COLUMNS:
            raise LimitError(f"An Excel sheet holds {EXCEL_COLUMNS:,} columns. {_INSTEAD}")
        self.cells = book.add_worksheet()
        self._book = book
        self._names = names
        self._row = 0
        self._wrapped: list[int] = []
        self._formats = {
            kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()
        }
        if _starts_in_arabic("".join(names)):
            self.cells.right_to_left()
        self.cells.freeze_panes(1, 0)
        self.cells.set_row(0, None, book.add_format({"bold": True}))
        self.cells.set_column(0, len(names) - 1, _NARROWEST)
        self._write_row(names)

    def write(self, table: pa.Table) -> None:
        if self._row + len(table) > EXCEL_ROWS:
            raise LimitError(f"An Excel sheet holds {EXCEL_ROWS - 1:,} rows of data. {_INSTEAD}")
        if self._row == 1:
            self._widen(table.slice(0, _SAMPLE_ROWS))
        for row in zip(*map(values_of, table.columns), strict=True):
            self._heighten(row)
            self._write_row(row)

    def add_filter(self) -> None:
        """So that the rows to review, or those of one topic, are a click away."""
        self.cells.autofilter(0, 0, self._row - 1, len(self._names) - 1)

    def offer(self, column: str, values: Sequence[str]) -> None:
        """Give a column a drop-down list. Any other value can still be typed."""
        place = self._names.index(column)
        # A list that is not on a sheet may have only 255 characters.
        listed = self._book.add_worksheet(name := list_name(place + 1))
        listed.very_hidden()
        for row, value in enumerate(values):
            listed.write_string(row, 0, value)
        self._book.define_name(name, f"={name}!$A$1:$A${len(values)}")
        rule = {"validate": "list", "source": f"={name}", "show_error": False}
        self.cells.data_validation(1, place, EXCEL_ROWS - 1, place, rule)

    def _widen(self, sample: pa.Table) -> None:
        # On one line, all that shows of a hadith is its chain of narrators.
        wrapped = self._book.add_format({"text_wrap": True})
        for place, column in enumerate(sample.columns):
            width = width_of(self._names[place], values_of(column))
            style = wrapped if width > _WIDEST else None
            self.cells.set_column(place, place, min(width, _WIDEST), style)
            self._wrapped += [place] if style else []

    def _heighten(self, values: Sequence[Any]) -> None:
        """LibreOffice does not fit a row to its text."""
        texts = [values[place] for place in self._wrapped if isinstance(values[place], str)]
        lines = max(map(_lines, texts), default=1)
        if lines > 1 and self._row <= _FITTED_ROWS:
            self.cells.set_row(self._row, min(lines * _LINE_HEIGHT, _TALLEST))

    def _write_row(self, values: Any) -> None:
        for column, value in enumerate(values):
            if value is None:
                continue
            if isinstance(value, str):
                self._write_text(column, value)
            elif isinstance(value, bool):
                self.cells.write_boolean(self._row, column, value)
            elif _fits_number(value):
                self.cells.write_number(self._row, column, value)
            elif isinstance(value, tuple(_TIME_FORMATS)) and _fits_date(value):
                kind = next(kind for kind in _TIME_FORMATS if isinstance(value, kind))
                self.cells.write_datetime(self._row, column, value, self._formats[kind])
            elif value == value:
                self._write_text(column, cell_text(value))
        self._row += 1

    def _write_text(self, column: int, text: str) -> None:
        # Excel counts a character outside the basic plane as two.
        if (
            len(text) > EXCEL_CHARACTERS // 2
            and len(text.encode("utf-16-le")) > 2 * EXCEL_CHARACTERS
        ):
            raise LimitError(
                f'The cell in data row {self._row:,} under "{self._names[column][:60]}" is longer '
                f"than the {EXCEL_CHARACTERS:,} characters that an Excel cell holds. {_INSTEAD}"
            )
        if text.startswith("<r>") and text.endswith("</r>"):
            # XlsxWriter would take it for its own markup, and write it unescaped.
            self.cells.write_rich_string(self._row, column, text[0], text[1], text[2:])
        elif text:
            self.cells.write_string(self._row, column, text)


def list_name(column: int) -> str:
    """Of the hidden sheet and the range that hold a column's drop-down list."""
    # Excel moves a rule that names another sheet directly to where openpyxl cannot keep it.
    return f"tabwib_list_{column}"


def width_of(name: str, sample: Sequence[Any]) -> int:
    longest = max(map(len, map(cell_text, sample)), default=0)
    return max(longest + 2, len(name) + _FILTER_BUTTON, _NARROWEST)


def _lines(text: str) -> int:
    """By its words, since vowel marks take no room."""
    return sum(part.count(" ") // _WORDS_IN_A_LINE + 1 for part in text.split("\n"))


def _starts_in_arabic(text: str) -> bool:
    return unicodedata.bidirectional(next(filter(str.isalpha, text), "a")) == "AL"


def _fits_number(value: Any) -> bool:
    """Excel keeps 15 digits, so a longer identifier is safe only as text."""
    if isinstance(value, Decimal):
        return len(value.normalize().as_tuple().digits) <= 15
    if isinstance(value, int):
        return abs(value) < 10**15
    return isinstance(value, float) and math.isfinite(value)


def _fits_date(value: Any) -> bool:
    """Excel has no time zones, negative durations or years before 1900, such as Hijri ones."""
    if isinstance(value, datetime.timedelta):
        return value.days >= 0
    return getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900
