"""Reading one sheet of a workbook: the values of its cells, each with its own type."""

import datetime
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

import pyarrow as pa
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import PADDED, cell_text, column_of, type_of
from tabwib.tables.readers import header, workbook_xml
from tabwib.tables.stream import BATCH_ROWS, ReadOptions, TableStream, blank_rows_note
from tabwib.wording import counted

Cells = list[list[Any]]


def read_workbook(path: Path, options: ReadOptions) -> TableStream:
    with _opened(path) as book:
        sheet = _choose_sheet(book, path.name, options.sheet)
        rows = _cells(book, sheet)
        formulas = workbook_xml.formulas_without_results(path, sheet)
        padded = _pad(rows, workbook_xml.padded_cells(path, sheet))
        has_comments = workbook_xml.has_comments(path, sheet)
        # Only programs make or see a very hidden sheet.
        others = {
            each.name
            for each in book.sheets_metadata
            if each.visible != SheetVisibleEnum.VeryHidden
        } - {sheet}
    rows = _with_cells(rows, formulas) if formulas else rows
    sample = rows[: header.SAMPLE_ROWS + max(options.header_row or 0, 0)]
    found = header.find_header(_texts(sample), path.name, options.header_row)
    data = [row for row in rows[found.rows_taken :] if not _is_blank(row)]
    notes = [f'Read only the sheet "{sheet}".'] if others else []
    if has_comments:
        notes.append("Left out the comments on cells. Put them in a column to keep them.")
    if formulas:
        notes.append(f"Read {counted(len(formulas), 'formula')} with no saved result as text.")
    notes += blank_rows_note(len(rows) - found.rows_taken - len(data))
    columns = [_column([row[at] for row in data]) for at in range(len(found.names))]
    # A table may start anywhere on its sheet, and a title may be wider than it.
    used = [at for at, name in enumerate(found.names) if name or columns[at].type != pa.null()]
    kept = slice(used[0], used[-1] + 1)
    fields = [
        pa.field(name, columns[at].type, metadata=PADDED if at in padded else None)
        for at, name in enumerate(found.names)
    ]
    table = pa.Table.from_arrays(columns[kept], schema=pa.schema(fields[kept]))
    batches = (table.slice(start, BATCH_ROWS) for start in range(0, len(table), BATCH_ROWS))
    return TableStream(table.schema, batches, found.notes + notes)


@contextmanager
def _opened(path: Path) -> Iterator[CalamineWorkbook]:
    try:
        workbook_xml.check_limits(path)
        # From its content, as the suffix of a workbook is often that of another kind.
        with path.open("rb") as file:
            yield CalamineWorkbook.from_filelike(file)
    except PasswordError as error:
        raise InputError(f"{path.name} has a password. Save a copy without one.") from error
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        ParseError,
    ) as error:
        raise InputError(f"{path.name} is not a workbook, or is damaged: {error}.") from error


def _choose_sheet(book: CalamineWorkbook, name: str, wanted: str | None) -> str:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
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
    tops = {sheet: _texts(_cells(book, sheet, header.SAMPLE_ROWS)) for sheet in visible}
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


def _cells(book: CalamineWorkbook, sheet: str, count: int | None = None) -> Cells:
    return book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(
        skip_empty_area=False, nrows=count, preserve_errors=True, empty_as_none=True
    )


def _with_cells(rows: Cells, cells: dict[tuple[int, int], str]) -> Cells:
    height = max(len(rows), 1 + max(row for row, _ in cells))
    width = max(len(rows[0]) if rows else 0, 1 + max(column for _, column in cells))
    grid = [row + [None] * (width - len(row)) for row in rows + [[]] * (height - len(rows))]
    for (row, column), value in cells.items():
        grid[row][column] = value
    return grid


def _pad(rows: Cells, digits: dict[tuple[int, int], int]) -> set[int]:
    """Give numbers their leading zeros. Returns the columns with no other text of digits."""
    columns = {column for _, column in digits if rows and column < len(rows[0])}
    mixed = {at for at in columns for row in rows if type(row[at]) is str and row[at].isdigit()}
    for (row, column), width in digits.items():
        value = _value(rows[row][column]) if row < len(rows) and column in columns else None
        if type(value) is int and value >= 0:
            rows[row][column] = str(value).zfill(width)
    return columns - mixed


def _texts(rows: Cells) -> list[list[str]]:
    return [[cell_text(_value(cell)) for cell in row] for row in rows]


def _is_blank(row: list[Any]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in row)


def _value(cell: Any) -> Any:
    """Workbooks have one type of number, and errors such as #N/A."""
    if type(cell) is float and cell.is_integer() and abs(cell) <= 2**53:
        return int(cell)
    return cell.value if isinstance(cell, CellError) else cell


def _column(cells: list[Any]) -> pa.Array:
    if set(map(type, cells)) <= {str, type(None)}:
        return column_of(cells, type_of(cells))
    values = [_value(cell) for cell in cells]
    if {type(value) for value in values} - {type(None)} == {datetime.date, datetime.datetime}:
        # A time of midnight is read as a bare date.
        midnight = datetime.time()
        values = [
            datetime.datetime.combine(value, midnight) if type(value) is datetime.date else value
            for value in values
        ]
    return column_of(values, type_of(values))
