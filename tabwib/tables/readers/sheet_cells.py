"""A sheet's cells as the person who typed them sees them."""

import datetime
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import pyarrow as pa
from python_calamine import CellError

from tabwib.tables.cells import column_of, type_of
from tabwib.tables.readers.workbook_xml import Details, Place

Cells = list[list[Any]]

_FIXED_DIGITS = re.compile(r"(0+)(?:\.(0+))?")
# B2, or a locale with calendar 06 or 17 (Umm al-Qura), in the three ways that they are written.
_HIJRI = re.compile(r"B2|\[\$-(?:\w*(?:0?6|17)[0-9A-F]{4}|[\w-]*,\w*(?:6|17|97))\]|\[~hijri", re.I)


def with_bare_formulas(rows: Cells, details: Details) -> tuple[Cells, int]:
    """Scripts write formulas with no result, which would be read as empty. Also their number."""
    bare = {at: f.text for at, f in details.formulas.items() if f.text and f.result is None}
    if not bare:
        return rows, 0
    height = max(len(rows), 1 + max(row for row, _ in bare))
    width = max(len(rows[0]) if rows else 0, 1 + max(column for _, column in bare))
    grid = [row + [None] * (width - len(row)) for row in rows + [[]] * (height - len(rows))]
    for (row, column), text in bare.items():
        grid[row][column] = "=" + text
    return grid, len(bare)


def show_zeros(rows: Cells, details: Details) -> None:
    """A number shown as 007 or 2.10 is a reference, and becomes that text. No digit is lost."""
    for (row, column), code in details.formats.items():
        digits = _fixed_digits(code)
        if digits and row < len(rows) and column < len(rows[row]):
            number, (whole, decimals) = rows[row][column], digits
            if type(number) in (int, float) and number >= 0:
                shown = f"{number:0{whole + (decimals and decimals + 1)}.{decimals}f}"
                rows[row][column] = shown if float(shown) == number else str(number)


def has_hijri_dates(details: Details) -> bool:
    return any(map(_HIJRI.search, set(details.formats.values())))


def fill_merged(rows: Cells, used: list[int], merges: Iterable[tuple[Place, int]]) -> None:
    """A cell merged downwards, such as a label, covers its rows among those that are `used`."""
    for (top, column), bottom in merges:
        covered = used[bisect_left(used, top) : bisect_right(used, bottom)]
        if covered[:1] == [top] and column < len(rows[top]):
            for row in covered[1:]:
                rows[row][column] = rows[top][column]


def is_blank(row: list[Any]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in row)


def value_of(cell: Any) -> Any:
    """Workbooks have one type of number, and errors such as #N/A."""
    if type(cell) is float and cell.is_integer() and abs(cell) <= 2**53:
        return int(cell)
    return cell.value if isinstance(cell, CellError) else cell


def as_column(cells: list[Any]) -> pa.Array:
    if set(map(type, cells)) <= {str, type(None)}:
        return column_of(cells, type_of(cells))
    values = [value_of(cell) for cell in cells]
    if {type(value) for value in values} - {type(None)} == {datetime.date, datetime.datetime}:
        # A time of midnight is read as a bare date.
        midnight = datetime.time()
        values = [
            datetime.datetime.combine(value, midnight) if type(value) is datetime.date else value
            for value in values
        ]
    return column_of(values, type_of(values))


@lru_cache
def _fixed_digits(code: str) -> tuple[int, int] | None:
    """How many a format shows before and after the point."""
    found = _FIXED_DIGITS.fullmatch(code)
    return (len(found[1]), len(found[2] or "")) if found and code != "0" else None
