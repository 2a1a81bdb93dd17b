"""What every format's reader is given, and what it gives back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import pyarrow as pa

from tabwib.tables.layouts import Layout
from tabwib.tables.origin import Origin
from tabwib.text.strings import to_arrow
from tabwib.wording import counted

BATCH_ROWS = 16_384
BATCH_BYTES = 16 * 1024 * 1024


@dataclass(frozen=True)
class ReadOptions:
    """What a user can say about a file when it does not speak for itself."""

    sheet: str | None = None
    """A workbook's sheet, or the key under which a JSON object holds its rows."""
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    """The row with the column names, counted from 1. With 0, there is none."""
    layout: Layout | None = None
    """Where each hadith of a book starts."""


AS_FOUND = ReadOptions()


@dataclass
class TableStream:
    """A table in batches of one schema. Column names may be blank or repeated."""

    schema: pa.Schema
    batches: Iterator[pa.Table]
    notes: list[str] = field(default_factory=list)
    """What the user should be told of how it was read. Complete once the batches are spent."""
    origin: Origin | None = None

    def read_all(self) -> pa.Table:
        parts = [part for batch in self.batches for part in batch.to_batches()]
        return pa.Table.from_batches(parts, self.schema)


def text_batches(rows: Iterable[Sequence[str]], schema: pa.Schema) -> Iterator[pa.Table]:
    """Rows of texts, gathered into batches of a bounded size."""
    rows = iter(rows)
    while True:
        batch, size = [], 0
        for row in rows:
            batch.append(row)
            size += sum(map(len, row))
            if size >= BATCH_BYTES or len(batch) >= BATCH_ROWS:
                break
        if not batch:
            return
        yield pa.Table.from_arrays(list(map(to_arrow, zip(*batch, strict=True))), schema=schema)


def blank_rows_note(count: int) -> list[str]:
    return [f"Left out {counted(count, 'blank row')}."] if count else []
