"""Writing a table's new and changed columns into the sheet that it was read from."""

from collections.abc import Sequence
from copy import copy
from typing import Any

import pyarrow as pa
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Protection
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import TableColumn

from tabwib.errors import LimitError
from tabwib.tables.cells import cell_text, values_of
from tabwib.tables.origin import Origin
from tabwib.tables.writers.workbook import EXCEL_COLUMNS, EXCEL_ROWS, list_name, width_of

_SAMPLE_ROWS, _WIDEST = 200, 40


class SourceSheet:
    def __init__(self, book: Workbook, origin: Origin) -> None:
        self._book, self._sheet, self._origin = book, book[origin.sheet], origin
        self._last_own = origin.first_column + origin.table.num_columns - 1
        self._places: dict[str, int] = {}

    def write(self, table: pa.Table) -> None:
        """A column that the sheet has by that name is changed where it differs, else added."""
        unmatched: list[str | None] = [*self._origin.table.column_names]
        added = []
        for name, column in zip(table.column_names, table.columns, strict=True):
            if name not in unmatched:
                added.append((name, column))
                continue
            at = unmatched.index(name)
            unmatched[at] = None
            self._places[name] = self._origin.first_column + at
            if not column.equals(before := self._origin.table.column(at)):
                self._change(self._places[name], values_of(before), values_of(column))
        first = self._first_free()
        if first + len(added) - 1 > EXCEL_COLUMNS:
            raise LimitError("The sheet has no room for more columns. Write .csv or .parquet.")
        for place, (name, column) in enumerate(added, first):
            self._add(place, name, values_of(column))
        if added:
            self._extend_filter(first + len(added) - 1)

    def offer(self, column: str, values: Sequence[str]) -> None:
        """Give a column a drop-down list, in place of one that an earlier run gave it."""
        place = self._places[column]
        name, letter = list_name(place), get_column_letter(place)
        if name in self._book:
            del self._book[name]
        listed = self._book.create_sheet(name)
        listed.sheet_state = "veryHidden"
        for row, value in enumerate(values, 1):
            _put(listed.cell(row, 1), value)
        self._book.defined_names[name] = DefinedName(
            name, attr_text=f"{name}!$A$1:$A${len(values)}"
        )
        cells = f"{letter}{self._origin.header_row + 1}:{letter}{EXCEL_ROWS}"
        rules = self._sheet.data_validations
        rules.dataValidation = [
            rule for rule in rules.dataValidation if rule.formula1 != name and rule.sqref != cells
        ]
        if not any(cells.split(":")[0] in rule for rule in rules.dataValidation):
            rules.append(DataValidation("list", name, sqref=cells, showErrorMessage=False))

    def _change(self, place: int, before: list[Any], after: list[Any]) -> None:
        rows = self._origin.rows
        changed = {
            row
            for row, old, new in zip(rows, before, after, strict=True)
            if cell_text(old) != cell_text(new)
        }
        for merge in list(self._sheet.merged_cells.ranges):
            covered = range(merge.min_row, merge.max_row + 1)
            if merge.min_col <= place <= merge.max_col and not changed.isdisjoint(covered):
                self._sheet.unmerge_cells(merge.coord)
                changed.update(covered)
        for row, value in zip(rows, after, strict=True):
            if row in changed:
                _put(self._sheet.cell(row, place), value)

    def _first_free(self) -> int:
        top = self._origin.header_row
        # The public ways over a sheet's cells would first make all the empty ones.
        cells = self._sheet._cells.items()
        filled = [column for (row, column), cell in cells if row >= top and cell.value is not None]
        merged = [merge.max_col for merge in self._sheet.merged_cells if merge.max_row >= top]
        return 1 + int(max([self._last_own, *filled, *merged]))

    def _add(self, place: int, name: str, values: list[Any]) -> None:
        self._places[name] = place
        self._show(place, min(width_of(name, values[:_SAMPLE_ROWS]), _WIDEST))
        title = self._sheet.cell(self._origin.header_row, place)
        title._style = copy(self._sheet.cell(title.row, self._origin.first_column)._style)
        _put(title, name)
        if not values:
            return
        # Unlocked, so that it can be corrected on a protected sheet.
        first = self._sheet.cell(self._origin.rows[0], place)
        first.number_format, first.protection = "General", Protection(locked=False)
        first.alignment = Alignment(
            vertical=self._sheet.cell(first.row, place - 1).alignment.vertical
        )
        for row, value in zip(self._origin.rows, values, strict=True):
            cell = self._sheet.cell(row, place)
            cell._style = copy(first._style)
            _put(cell, value)

    def _show(self, place: int, width: int) -> None:
        """One setting may span many columns, and hide all that are past a table."""
        columns = self._sheet.column_dimensions
        for span in list(columns.values()):
            if span.min and span.min <= place < span.max:
                rest = columns[get_column_letter(place + 1)] = copy(span)
                rest.index, rest.min = get_column_letter(place + 1), place + 1
            if span.min and span.min <= place <= span.max:
                span.max = max(place - 1, span.min)
        own = columns[get_column_letter(place)]
        own.width, own.hidden = width, False

    def _extend_filter(self, last: int) -> None:
        """Sorting by a filter or a table moves only its own columns, and would part the rows."""
        sheet, top = self._sheet, self._origin.header_row
        bottom = max(self._origin.rows, default=top)
        whole = CellRange(None, self._origin.first_column, top, last, bottom)
        tables = [
            table for table in sheet.tables.values() if not whole.isdisjoint(CellRange(table.ref))
        ]
        if len(tables) == 1 and CellRange(tables[0].ref).min_row == top:
            self._extend_table(tables[0], last)
        elif not tables:
            sheet.auto_filter.ref = _widened(sheet.auto_filter.ref or whole.coord, last)

    def _extend_table(self, table: Any, last: int) -> None:
        for place in range(CellRange(table.ref).max_col + 1, last + 1):
            # Excel takes a table whose header is not distinct texts for damage.
            title = self._sheet.cell(self._origin.header_row, place)
            name = str(title.value or f"Column{place}")
            if name.casefold() in (each.name.casefold() for each in table.tableColumns):
                name = f"{name}{place}"
            _put(title, name)
            number = 1 + max(each.id for each in table.tableColumns)
            table.tableColumns.append(TableColumn(id=number, name=name))
        table.ref = _widened(table.ref, last)
        if table.autoFilter:
            table.autoFilter.ref = _widened(table.autoFilter.ref, last)


def _widened(cells: str, last: int) -> str:
    area = CellRange(cells)
    area.expand(right=max(last - area.max_col, 0))
    return str(area.coord)


def _put(cell: Any, value: Any) -> None:
    if value is None or isinstance(value, bool | int | float):
        cell.value = value
        return
    # As Excel itself writes a control code.
    text = ILLEGAL_CHARACTERS_RE.sub(lambda code: f"_x{ord(code[0]):04X}_", cell_text(value))
    cell.value = text or None
    if text:
        cell.data_type = "s"  # Never a formula or an error, however it starts.
