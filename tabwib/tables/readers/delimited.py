"""Reading CSV and TSV. Every cell is text, so that none is changed by being read."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables.buffers import literal
from tabwib.tables.readers import header
from tabwib.tables.readers.decoding import Block, file_blocks, last_line_end
from tabwib.tables.stream import ReadOptions, TableStream, blank_rows_note

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_NAMED = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "none": _NO_SEPARATOR}
_EXCEL_HINT = re.compile(rb'"?sep=([,;|\t])"?(?:\r\n?|\n)', re.IGNORECASE)
_CLOSING_FENCE = re.compile(rb"^```\s*\Z", re.MULTILINE)


@dataclass(frozen=True)
class _Dialect:
    separator: str
    quoted: bool = True
    padded: bool = False
    """Whether a space follows each separator, as in a file typed by hand."""

    def rows(self, data: bytes) -> Any:
        csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.ROW_BYTES))
        return csv.reader(
            io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=""),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
            skipinitialspace=self.padded,
        )

    def sound_until(self, data: bytes, end: int) -> int:
        """Where the first quoted cell starts that is not properly closed before `end`.

        CSV parsers, Arrow's included, let such a cell swallow the rows after it without a word.
        """
        if not self.quoted:
            return end
        edge = re.escape(self.separator) + r"\r\n"
        opens = rf"(?:(?<![^{edge}])|(?<=[{edge}] ))" if self.padded else rf"(?<![^{edge}])"
        cell = rf'{opens}"[^"]*+(?:""[^"]*+)*+"(?![^{edge}])'
        match = re.compile(rf'(?:[^"]++|{cell}|(?!{opens})"++)*+'.encode()).match(data, 0, end)
        return match.end() if match else 0


def read_delimited(path: Path, options: ReadOptions) -> TableStream:
    notes: list[str] = []
    blocks = file_blocks(path, options.encoding, notes)
    first = next(blocks, Block(b"", 1))
    separator = _given_separator(options.separator)
    if hint := _EXCEL_HINT.match(first.data):
        separator, first = separator or hint[1].decode(), first.split(hint.end())[1]
    dialect = _dialect(first.data, separator or guess_separator(first.data, options.header_row))
    is_tsv = dialect.separator == "\t" or path.suffix.lower() == ".tsv"
    if is_tsv and not _quotes_are_sound(path, options, dialect):
        dialect = _Dialect(dialect.separator, quoted=False)
    found = header.find_header(
        _sample(first.data, dialect, options.header_row), path.name, options.header_row
    )
    notes += found.notes
    if not dialect.quoted:
        notes.append("Read every quotation mark as text, since some do not enclose a cell.")
    rows = dialect.rows(first.data)
    list(islice(rows, found.rows_taken))
    taken = re.match(rb"(?:[^\r\n]*+(?:\r\n?|\n|$)){%d}" % rows.line_num, first.data)
    above, first = first.split(taken.end() if taken else 0)
    broken = dialect.sound_until(above.data, len(above.data))
    if broken < len(above.data) and rows.line_num > found.rows_taken:
        raise _unclosed(above, broken, path.name)
    schema = pa.schema([(name, pa.string()) for name in found.names])
    whole = _whole_rows(chain([first], blocks), dialect, path.name)
    if above.data.lstrip().startswith(b"```"):
        whole = (Block(_CLOSING_FENCE.sub(b"", each.data), each.first_line) for each in whole)
    return TableStream(schema, _batches(whole, dialect, schema, path.name, notes), notes)


def guess_separator(data: bytes, header_row: int | None = None) -> str:
    """The one that gives most rows as many cells as the header, if any does."""

    def fit(separator: str) -> tuple[float, int]:
        rows = _sample(data, _dialect(data, separator), header_row)
        if not any(map(header.filled, rows)):
            return 0, 0
        at = header.likely_header(rows) if header_row is None else max(header_row - 1, 0)
        names = rows[at] if at < len(rows) else []
        below = [len(row) for row in rows[at + 1 :] if header.filled(row)]
        if len(names) < 2:
            return 0, 0
        share = below.count(len(names)) / len(below) if below else float(not any(rows[:at]))
        if header.could_be_names(names) and header.has_usual_name(names):
            return 1 + share, len(names)
        # Commas in the sentences of a single column can pass for separators.
        alone = any(len(row) == 1 and header.has_usual_name(row) for row in rows[:at])
        prose = all(cell.startswith(" ") for cell in names[1:]) and (alone or share < 1)
        return 0 if prose else share, len(names)

    score, separator = max((fit(separator), separator) for separator in _SEPARATORS)
    return separator if score[0] >= 0.5 else _NO_SEPARATOR


def has_columns(data: bytes) -> bool:
    """Whether a .txt file is a table, as Excel saves "Unicode Text"."""
    if guess_separator(data) != "\t":
        return False
    rows = _sample(data, _Dialect("\t"), None)
    names = rows[header.likely_header(rows)]
    return header.filled(names) > 1 and header.could_be_names(names)


def _given_separator(given: str | None) -> str | None:
    separator = given and _NAMED.get(given.lower(), given)
    if separator and (len(separator.encode()) > 1 or separator in '"\r\n\0'):
        raise InputError(f"--separator takes one sign, or tab or none, not {given!r}.")
    return separator


def _dialect(data: bytes, separator: str) -> _Dialect:
    rows = [row for row in _sample(data, _Dialect(separator), None) if len(row) > 1]
    # Spaces are part of the cells, unless they stand between a separator and a quoted cell.
    before_quote = any(cell.startswith(' "') for row in rows for cell in row[1:])
    return _Dialect(separator, padded=before_quote and all(row[1][:1] == " " for row in rows))


def _sample(data: bytes, dialect: _Dialect, header_row: int | None) -> list[list[str]]:
    return list(islice(dialect.rows(data), header.SAMPLE_ROWS + max(header_row or 0, 0)))


def _quotes_are_sound(path: Path, options: ReadOptions, dialect: _Dialect) -> bool:
    """Many programs write TSV with no quoting, so that a quotation mark is just a character."""
    try:
        for _ in _whole_rows(file_blocks(path, options.encoding, []), dialect, path.name):
            pass
    except _UnclosedQuote:
        return False
    return True


class _UnclosedQuote(InputError):
    pass


def _unclosed(block: Block, offset: int, name: str) -> InputError:
    return _UnclosedQuote(
        f"A cell on line {block.line_at(offset):,} of {name} opens with a quotation mark and does "
        'not end with one. Put the whole cell in quotes and double those inside it ("").'
    )


def _whole_rows(blocks: Iterator[Block], dialect: _Dialect, name: str) -> Iterator[Block]:
    """Blocks cut where no quoted cell is open."""
    rest = Block(b"", 1)
    for block in blocks:
        if rest.data:
            block = Block(rest.data + block.data, rest.first_line)
        end = len(block.data)
        while (sound := dialect.sound_until(block.data, end)) < end:
            if re.compile(rb'"[^"]*+(?:""[^"]*+)*+"').match(block.data, sound, end):
                raise _unclosed(block, sound, name)
            end = last_line_end(block.data, sound)
        whole, rest = (block, Block(b"", 1)) if end == len(block.data) else block.split(end)
        what = f"The row on line {rest.first_line:,} of {name}"
        limits.check_size(len(rest.data), limits.ROW_BYTES, what, "Is a quotation mark missing?")
        yield whole
    if rest.data:
        raise _unclosed(rest, dialect.sound_until(rest.data, len(rest.data)), name)


def _batches(
    blocks: Iterator[Block], dialect: _Dialect, schema: pa.Schema, name: str, notes: list[str]
) -> Iterator[pa.Table]:
    blank = 0
    for block in blocks:
        columns = _parse(block, dialect, len(schema)) or _parse_uneven(block, dialect, schema, name)
        table = pa.Table.from_arrays(columns, schema=schema)
        kept = _without_blank_rows(table)
        blank += len(table) - len(kept)
        if len(kept):
            yield kept
    notes += blank_rows_note(blank)


def _parse(block: Block, dialect: _Dialect, width: int) -> list[pa.ChunkedArray] | None:
    """None unless every row has `width` cells, which is all that Arrow reads."""
    # Arrow would drop a U+FEFF that starts the block, though here it is part of a cell.
    if dialect.padded or block.data.startswith(codecs.BOM_UTF8):
        return None
    names = [str(place) for place in range(width)]
    try:
        return pyarrow.csv.read_csv(
            pa.BufferReader(block.data),
            pyarrow.csv.ReadOptions(
                use_threads=False, block_size=len(block.data) + 1, column_names=names
            ),
            pyarrow.csv.ParseOptions(
                delimiter=dialect.separator,
                quote_char='"' if dialect.quoted else False,
                ignore_empty_lines=False,
            ),
            pyarrow.csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.string()),
                strings_can_be_null=width == 1,
                quoted_strings_can_be_null=False,
                null_values=[""],
            ),
        ).columns
    except pa.ArrowInvalid:
        return None


def _parse_uneven(block: Block, dialect: _Dialect, schema: pa.Schema, name: str) -> list[pa.Array]:
    """Programs leave out a row's last cells when they are empty, or add empty ones."""
    width, rows = len(schema), []
    reader = dialect.rows(block.data)
    for row in reader:
        if header.filled(row[width:]):
            raise InputError(
                f"Line {block.first_line + reader.line_num - 1:,} of {name} has {len(row)} cells, "
                f"and the header has {width}. Put a cell that holds {dialect.separator!r} in "
                "quotes, or check --separator and --header-row."
            )
        rows.append(row + [None if width == 1 else ""] * (width - len(row)))
    return [pa.array([row[at] for row in rows], pa.string()) for at in range(width)]


def _without_blank_rows(table: pa.Table) -> pa.Table:
    """In a single column, a blank line is null. An empty cell was quoted on purpose, and stays."""
    if table.num_columns == 1:
        return table.drop_null()
    blank = None
    for column in table.columns:
        empty = pc.or_(pc.equal(column, literal("")), pc.ascii_is_space(column))
        blank = empty if blank is None else pc.and_(blank, empty)
        if not pc.any(blank).as_py():
            return table
    return table.filter(pc.invert(blank))
