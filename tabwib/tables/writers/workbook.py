"""Writing a workbook in which text is always a text cell, and nothing is cut short."""

import datetime
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from tabwib.errors import LimitError
from tabwib.tables.cells import PADDED, cell_text, values_of

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CHARACTERS = 32_767

_INSTEAD = "Write .csv or .parquet instead."
_SAMPLE_ROWS = 50
_NARROWEST, _WIDEST = 18, 60
_DIGITS = re.compile("[0-9]{1,15}")
_TIME_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


@contextmanager
def new_sheet(path: Path, schema: pa.Schema) -> Iterator["Sheet"]:
    book = xlsxwriter.Workbook(
        path, {"constant_memory": True, "tmpdir": str(path.parent), "use_zip64": True}
    )
    sheet = Sheet(book, schema)
    try:
        yield sheet
        sheet.add_filter()
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
    finally:
        # Left open, its scratch file would complain of a full disk a second time, at exit.
        with suppress(OSError):
            sheet.cells.row_data_fh.close()


class Sheet:
    def __init__(self, book: xlsxwriter.Workbook, schema: pa.Schema) -> None:
        names = schema.names
        if len(names) > EXCEL_COLUMNS:
            raise LimitError(f"An Excel sheet holds {EXCEL_COLUMNS:,} columns. {_INSTEAD}")
        self.cells = book.add_worksheet()
        self._names = names
        self._row = 0
        self._formats = {
            kind: book.add_format({"num_format": code}) for kind, code in _TIME_FORMATS.items()
        }
        self._padded = {at for at, field in enumerate(schema) if field.metadata == PADDED}
        self._zeros = cache(lambda digits: book.add_format({"num_format": "0" * digits}))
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
            self._write_row(row)

    def add_filter(self) -> None:
        """So that the rows to review, or those of one topic, are a click away."""
        self.cells.autofilter(0, 0, self._row - 1, len(self._names) - 1)

    def _widen(self, sample: pa.Table) -> None:
        for place, column in enumerate(sample.columns):
            longest = max(map(len, map(cell_text, values_of(column))), default=0)
            self.cells.set_column(place, place, min(max(longest, _NARROWEST), _WIDEST))

    def _write_row(self, values: Any) -> None:
        for column, value in enumerate(values):
            if value is None:
                continue
            if column in self._padded and isinstance(value, str) and _DIGITS.fullmatch(value):
                self.cells.write_number(self._row, column, int(value), self._zeros(len(value)))
            elif isinstance(value, str):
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


def _fits_number(value: Any) -> bool:
    """Excel keeps 15 digits, so a longer identifier is safe only as text."""
    if isinstance(value, Decimal):
        return len(value.normalize().as_tuple().digits) <= 15
    if isinstance(value, int):
        return abs(value) < 10**15
    return isinstance(value, float) and math.isfinite(value)


def _fits_date(value: Any) -> bool:
    """Excel has no time zones, and nothing before 1900: a Hijri year stays as text."""
    return getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900
