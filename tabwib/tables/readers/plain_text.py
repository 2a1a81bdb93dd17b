"""Reading plain text: one text to a line."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import pyarrow as pa

from tabwib.tables.readers.decoding import file_lines
from tabwib.tables.readers.delimited import SAMPLE_LINES, read_delimited
from tabwib.tables.readers.separators import has_columns
from tabwib.tables.stream import ReadOptions, TableStream, blank_rows_note, text_batches


def read_plain_text(path: Path, options: ReadOptions) -> TableStream:
    notes: list[str] = []
    lines = file_lines(path, options.encoding, notes)
    start = list(islice(lines, SAMPLE_LINES))
    one_column = (options.separator or "").lower() == "none"
    if options.header_row or (not one_column and (options.separator or has_columns(start))):
        return read_delimited(path, options)

    def rows() -> Iterator[list[str]]:
        blank = 0
        for line in chain(start, lines):
            if line.isspace():
                blank += 1
            else:
                yield [line.rstrip("\r\n")]
        notes.extend(blank_rows_note(blank))

    schema = pa.schema([("text", pa.string())])
    return TableStream(schema, text_batches(rows(), schema), notes)
