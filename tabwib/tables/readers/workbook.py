"""Reading one sheet of a workbook: the values of its cells, each with its own type."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import cell_text
from tabwib.tables.origin import Origin
from tabwib.tables.readers import header, sheet_cells
from tabwib.tables.readers.sheet_cells import Cells
from tabwib.tables.readers.workbook_xml import ods_merges, read_details
from tabwib.tables.stream import BATCH_ROWS, ReadOptions, TableStream, blank_rows_note
from tabwib.wording import counted

_ADVICE = "Save it as CSV, which has no such limit."
_COMMENTS = "Comments on cells are not part of the table. Only .xlsx to .xlsx keeps them."
_HIJRI = "Dates shown as Hijri are read as Gregorian. Only .xlsx to .xlsx keeps their look."


def read_workbook(path: Path, options: ReadOptions) -> TableStream:
    with _named_errors(path.name):
        book = _Book(path)
        sheet = _Sheet(book, _choose_sheet(book, path.name, options.sheet))
        rows, formulas = sheet_cells.with_bare_formulas(sheet.rows(), sheet.details)
    sheet_cells.show_zeros(rows, sheet.details)
    sample = rows[: header.SAMPLE_ROWS + max(options.header_row or 0, 0)]
    found = header.find_header(_texts(sample), path.name, options.header_row)
    data = [at for at in range(found.rows_taken, len(rows)) if not sheet_cells.is_blank(rows[at])]
    sheet_cells.fill_merged(rows, data, sheet.merges)
    columns = [
        sheet_cells.as_column([rows[row][at] for row in data]) for at in range(len(found.names))
    ]
    # A table may start anywhere on its sheet, and a title may be wider than it.
    used = [at for at, name in enumerate(found.names) if name or columns[at].type != pa.null()]
    kept = slice(used[0], used[-1] + 1)
    table = pa.Table.from_arrays(columns[kept], found.names[kept])

    # Only programs make or see a very hidden sheet.
    others = {each.name for each in book.sheets if each.visible != SheetVisibleEnum.VeryHidden}
    notes = [*found.notes, *blank_rows_note(len(rows) - found.rows_taken - len(data))]
    left_out = [note for note in notes if note.startswith("Left out")]
    asides = [_COMMENTS] * sheet.details.has_comments
    asides += [_HIJRI] * sheet_cells.has_hijri_dates(sheet.details)
    if others - {sheet.name}:
        notes.append(f'Read only the sheet "{sheet.name}".')
    if formulas:
        notes.append(f"Read {counted(formulas, 'formula')} with no saved result as text.")
    places = [at + 1 for at in data]
    origin = Origin(
        book.content, sheet.name, found.rows_taken, used[0] + 1, places, table, left_out + asides
    )
    batches = (table.slice(start, BATCH_ROWS) for start in range(0, len(table), BATCH_ROWS))
    return TableStream(table.schema, batches, notes + asides, origin=origin)


class _Book:
    def __init__(self, path: Path) -> None:
        # Before it is opened, since running out of memory there ends the process.
        limits.check_size(path.stat().st_size, limits.WORKBOOK_BYTES, path.name, _ADVICE)
        if zipfile.is_zipfile(path):
            limits.check_unpacked(path, limits.WORKBOOK_BYTES, _ADVICE)
        self.name, self.content = path.name, path.read_bytes()
        # From its content, as the suffix of a workbook is often that of another kind.
        self.cells = CalamineWorkbook.from_filelike(io.BytesIO(self.content))
        self.sheets = self.cells.sheets_metadata


class _Sheet:
    def __init__(self, book: _Book, name: str) -> None:
        self.name = name
        # First, as it refuses a sheet that is too large to load.
        self.details = read_details(book.content, name, book.name)
        try:
            self._cells = book.cells.get_sheet_by_name(name, load_merged_cells=True)
            self.merges = [(first, last[0]) for first, last in self._cells.merged_cell_ranges]
        except MergedCellsNotSupported:
            self._cells = book.cells.get_sheet_by_name(name, load_merged_cells=False)
            self.merges = list(ods_merges(book.content, name))

    def rows(self, count: int | None = None) -> Cells:
        return self._cells.to_python(
            skip_empty_area=False, nrows=count, preserve_errors=True, empty_as_none=True
        )


@contextmanager
def _named_errors(name: str) -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise InputError(f"{name} has a password. Save a copy without one.") from error
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        SyntaxError,
    ) as error:
        raise InputError(f"{name} is not a workbook, or is damaged: {error}.") from error


def _choose_sheet(book: _Book, name: str, wanted: str | None) -> str:
    sheets = [sheet for sheet in book.sheets if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None:
        found = [sheet for sheet in names if sheet == wanted]
        found += [
            sheet for sheet in names if column_names.plain(sheet) == column_names.plain(wanted)
        ]
        found += [sheet for number, sheet in enumerate(names, 1) if str(number) == wanted]
        if not found:
            raise InputError(f'{name} has no sheet "{wanted}". It has: {", ".join(names)}.')
        return found[0]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    if not visible:
        raise InputError(f"{name} has no sheet with cells.")
    if len(visible) == 1:
        return visible[0]
    tops = {sheet: _texts(_Sheet(book, sheet).rows(header.SAMPLE_ROWS)) for sheet in visible}
    used = [sheet for sheet in visible if any(map(header.filled, tops[sheet]))]
    with_texts = [sheet for sheet in used if _has_text_column(tops[sheet])]
    # A sheet of several sentences under another heading could just as well be the one meant.
    others = [sheet for sheet in used if sheet not in with_texts and _has_sentences(tops[sheet])]
    if len(used) > 1 and (len(with_texts) != 1 or others):
        raise InputError(f"{name} has several sheets: {', '.join(used)}. Choose one with --sheet.")
    return (with_texts or used or visible)[0]


def _has_text_column(rows: list[list[str]]) -> bool:
    return any(map(column_names.names_text, rows[header.likely_header(rows)]))


def _has_sentences(rows: list[list[str]]) -> bool:
    return sum(any(len(cell[:200].split()) > 6 for cell in row) for row in rows) >= 3


def _texts(rows: Cells) -> list[list[str]]:
    return [[cell_text(sheet_cells.value_of(cell)) for cell in row] for row in rows]
