"""Reading JSON and JSON Lines: one object to a row."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import MIXED, OPTIONAL, column_of, type_of
from tabwib.tables.readers.decoding import file_lines, file_text
from tabwib.tables.stream import BATCH_ROWS, ReadOptions, TableStream

_BATCH_LINES = 4_096

Record = dict[str, Any]


def read_json(path: Path, options: ReadOptions) -> TableStream:
    limits.check_size(path.stat().st_size, limits.JSON_BYTES, path.name, "Save it as JSON Lines.")
    notes: list[str] = []
    text = file_text(path, options.encoding, notes)
    if not text.strip():
        raise InputError(f"{path.name} is empty.")
    if re.match(r"\s*\{[^\n]*\}[ \t\r]*\n\s*\{", text):
        return read_json_lines(path, options)
    rows, left_out = _rows(_loads(text, 1, path.name), path.name, options.sheet)
    records = [_record(row, f"Row {at:,} of {path.name}") for at, row in enumerate(rows, 1)]
    starts = range(0, len(records), BATCH_ROWS)
    notes += left_out
    return _stream(lambda: (records[at : at + BATCH_ROWS] for at in starts), path.name, notes)


def read_json_lines(path: Path, options: ReadOptions) -> TableStream:
    """Read twice, since the last line may bring a new key or a new type."""
    notes: list[str] = []

    def lines() -> Iterator[tuple[int, str]]:
        numbered = enumerate(file_lines(path, options.encoding, notes), 1)
        return ((at, line.rstrip("\r\n")) for at, line in numbered if not line.isspace())

    def batches() -> Iterator[list[Record]]:
        name, every = path.name, lines()
        records = (_record(_loads(line, at, name), f"Line {at:,} of {name}") for at, line in every)
        return iter(lambda: list(islice(records, _BATCH_LINES)), [])

    if next(lines(), (1, ""))[1].lstrip().startswith("["):
        return read_json(path, options)
    return _stream(batches, path.name, notes)


def _loads(text: str, first_line: int, name: str) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"Line {line:,} of {name} is not valid JSON: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        where = f"from line {first_line:,}"
        raise InputError(f"The JSON of {name} {where} cannot be read: {error}.") from error


def _distinct_keys(pairs: list[tuple[str, Any]]) -> Record:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("an object has the same key twice")
    return record


_DECODER = json.JSONDecoder(strict=False, object_pairs_hook=_distinct_keys)


def _record(row: Any, place: str) -> Record:
    if not isinstance(row, dict | str):
        raise InputError(f"{place} is neither a JSON object nor a text.")
    return row if isinstance(row, dict) else {"text": row}


def _rows(content: Any, name: str, key: str | None) -> tuple[list[Any], list[str]]:
    if isinstance(content, list):
        return content, []
    if not isinstance(content, dict):
        raise InputError(f"{name} holds no rows. It should be a list of objects, or of texts.")
    lists = [found for found, value in content.items() if isinstance(value, list)]
    if not lists and not any(isinstance(value, dict) for value in content.values()):
        return [content], []
    if key is None and _has_text(content) and not any(_lists_texts(k, content[k]) for k in lists):
        return [content], [
            f"Read {name} as one row. --sheet takes one of its lists."
        ] if lists else []
    if key not in lists and (key is not None or len(lists) != 1):
        choice = f"Choose one of its lists with --sheet: {', '.join(lists)}." if lists else ""
        raise InputError(f"{name} should be a list of objects, one to a row. {choice}".strip())
    key = key or lists[0]
    return content[key], [f'Read only the list "{key}".'] if len(content) > 1 else []


def _has_text(row: Any) -> bool:
    return isinstance(row, dict) and any(
        isinstance(value, str) and column_names.names_text(key) for key, value in row.items()
    )


def _lists_texts(key: str, items: list[Any]) -> bool:
    """Rather than one text's tags or grades."""
    return column_names.names_text(key) or any(map(_has_text, items[:1]))


def _stream(
    batches: Callable[[], Iterator[list[Record]]], name: str, notes: list[str]
) -> TableStream:
    types: dict[str, set[pa.DataType]] = {}
    with_nulls: set[str] = set()
    for records in batches():
        keys = dict.fromkeys(key for record in records for key in record)
        limits.check_columns(len(types.keys() | keys), name)
        for key in keys:
            values = [record[key] for record in records if key in record]
            types.setdefault(key, set()).add(type_of(values))
            with_nulls.update([key] if None in values else [])
    if not types:
        raise InputError(f"{name} is empty.")
    schema = pa.schema(
        pa.field(key, _common(found), metadata=None if key in with_nulls else OPTIONAL)
        for key, found in types.items()
    )
    return TableStream(schema, (_table(records, schema) for records in batches()), notes)


def _common(types: set[pa.DataType]) -> pa.DataType:
    found = types - {pa.null()} or types
    return next(iter(found)) if len(found) == 1 else MIXED


def _table(records: list[Record], schema: pa.Schema) -> pa.Table:
    columns = [
        column_of([record.get(field.name) for record in records], field.type) for field in schema
    ]
    return pa.Table.from_arrays(columns, schema=schema)
