"""Reading CSV and TSV. Every cell is text, so that none is changed by being read."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables.readers import header, separators
from tabwib.tables.readers.decoding import file_lines
from tabwib.tables.stream import ReadOptions, TableStream, blank_rows_note, text_batches

SAMPLE_LINES = 1_000
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[\r\n]*', re.IGNORECASE)
_CODE_FENCE = ["```"]

csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_BYTES))

Numbered = Iterator[tuple[int, list[str]]]
"""Rows, each with the line on which it starts."""


def read_delimited(path: Path, options: ReadOptions) -> TableStream:
    notes: list[str] = []
    lines = file_lines(path, options.encoding, notes)
    start = list(islice(lines, SAMPLE_LINES + max(options.header_row or 0, 0)))
    separator, first_line = separators.given_separator(options.separator), 1
    if start and (hint := _EXCEL_HINT.fullmatch(start[0])):
        separator, start, first_line = separator or hint[1], start[1:], 2
    separator = separator or separators.guess_separator(start, options.header_row)
    dialect = separators.dialect_of(start, separator)
    if separator == "\t" or path.suffix.lower() == ".tsv":
        try:
            deque(csv.reader(file_lines(path, options.encoding, []), strict=True, **dialect), 0)
        except csv.Error:  # Many programs write TSV with no quoting.
            dialect["quoting"] = csv.QUOTE_NONE
            notes.append("Read every quotation mark as text, since some do not enclose a cell.")
    sample = separators.first_rows(start, dialect, options.header_row)
    found = header.find_header(sample, path.name, options.header_row)
    notes += found.notes
    rows = islice(
        _rows(chain(start, lines), first_line, dialect, path.name), found.rows_taken, None
    )
    schema = pa.schema([(name, pa.string()) for name in found.names])
    even = _even_rows(rows, len(schema), path.name, notes)
    return TableStream(schema, text_batches(even, schema), notes)


def _rows(lines: Iterable[str], first_line: int, dialect: dict[str, Any], name: str) -> Numbered:
    """Strictly, since a cell whose quotation mark is not closed would swallow the rows after it."""
    reader, line = csv.reader(lines, strict=True, **dialect), first_line
    try:
        for row in reader:
            yield line, row
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(
            f"A cell in the row on line {line:,} of {name} opens with a quotation mark and does "
            'not end with one. Put the whole cell in quotes and double those inside it ("").'
        ) from error


def _even_rows(rows: Numbered, width: int, name: str, notes: list[str]) -> Iterator[list[str]]:
    """Programs leave out a row's last cells when they are empty, or add empty ones."""
    blank = 0
    for line, row in rows:
        # In a single column, an empty cell was quoted on purpose.
        if not (any(map(str.strip, row)) or len(row) == width == 1):
            blank += 1
        elif len(row) > width and header.filled(row[width:]):
            raise InputError(
                f"Line {line:,} of {name} has {len(row)} cells, and the header has {width}. Put a "
                "cell that holds the separator in quotes, or check --separator and --header-row."
            )
        elif row != _CODE_FENCE:
            yield row if len(row) == width else (row + [""] * width)[:width]
    notes += blank_rows_note(blank)
