"""Where a table stands in its workbook, so that columns can be written into a copy of that."""

from dataclasses import dataclass

import pyarrow as pa


@dataclass(frozen=True)
class Origin:
    """Rows and columns are counted from 1, as a sheet counts them."""

    content: bytes
    sheet: str
    header_row: int
    """The last row of the header, or 0 if there is none."""
    first_column: int
    rows: list[int]
    """The sheet's row for each of the table's."""
    table: pa.Table
    """As it was read."""
    left_out: list[str]
    """The reader's notes on what is not part of the table, and yet stays in a copy."""
