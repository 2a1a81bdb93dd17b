"""Reading plain text: one text to a line."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import pyarrow as pa

from tabwib.tables.readers import decoding
from tabwib.tables.readers.delimited import has_columns, read_delimited
from tabwib.tables.stream import ReadOptions, TableStream, blank_rows_note
from tabwib.text.strings import to_arrow


def read_plain_text(path: Path, options: ReadOptions) -> TableStream:
    notes: list[str] = []
    blocks = decoding.file_blocks(path, options.encoding, notes)
    first = next(blocks, decoding.Block(b"", 1))
    one_column = (options.separator or "").lower() == "none"
    if options.header_row or (not one_column and (options.separator or has_columns(first.data))):
        return read_delimited(path, options)
    schema = pa.schema([("text", pa.large_string())])

    def batches() -> Iterator[pa.Table]:
        blank = 0
        for lines in (block.lines() for block in chain([first], blocks)):
            if texts := list(filter(str.strip, lines)):
                yield pa.Table.from_arrays([to_arrow(texts)], schema=schema)
            blank += len(lines) - len(texts)
        notes.extend(blank_rows_note(blank))

    return TableStream(schema, batches(), notes)
