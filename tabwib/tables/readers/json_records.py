"""Reading JSON and JSON Lines: one object to a row."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.json

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import MIXED, OPTIONAL, column_of, type_of
from tabwib.tables.readers import decoding
from tabwib.tables.readers.decoding import Block
from tabwib.tables.stream import BATCH_ROWS, ReadOptions, TableStream

# Apart, as each is quick to find by its first character.
_DEEP = [re.compile(rb"\[\s*[\[{]"), re.compile(rb':\s*\{\s*"')]
_NULL = re.compile(rb"null\s*[,}]")

Record = dict[str, Any]


def read_json(path: Path, options: ReadOptions) -> TableStream:
    limits.check_size(path.stat().st_size, limits.JSON_BYTES, path.name, "Save it as JSON Lines.")
    notes: list[str] = []
    blocks = decoding.file_blocks(path, options.encoding, notes, longest_line=limits.JSON_BYTES)
    data = b"".join(block.data for block in blocks)
    if not data.strip():
        raise InputError(f"{path.name} is empty.")
    if re.match(rb"\s*\{[^\n]*\}[ \t\r]*\n\s*\{", data):
        return read_json_lines(path, options)
    rows, left_out = _rows(_loads(Block(data, 1), path.name), path.name, options.sheet)
    records = [_record(row, f"Row {at:,} of {path.name}") for at, row in enumerate(rows, 1)]
    starts = range(0, len(records), BATCH_ROWS)
    notes += left_out
    return _stream(lambda: (records[at : at + BATCH_ROWS] for at in starts), path.name, notes)


def read_json_lines(path: Path, options: ReadOptions) -> TableStream:
    """Read twice, since the last line may bring a new key or a new type."""
    notes: list[str] = []

    def blocks() -> Iterator[Block]:
        found = decoding.file_blocks(path, options.encoding, notes)
        return (block for block in found if block.data and not block.data.isspace())

    if next(blocks(), Block(b"", 1)).data[:4096].lstrip().startswith(b"["):
        return read_json(path, options)
    schema = _arrow_schema(blocks())
    if schema is None:
        return _stream(
            lambda: (_line_records(block, path.name) for block in blocks()), path.name, notes
        )
    return TableStream(schema, (_parse(block, schema) for block in blocks()), notes)


def _parse(block: Block, schema: pa.Schema | None = None) -> pa.Table:
    table = pyarrow.json.read_json(
        pa.BufferReader(block.data),
        pyarrow.json.ReadOptions(use_threads=False, block_size=len(block.data) + 1),
        pyarrow.json.ParseOptions(explicit_schema=schema),
    )
    return table if schema is None else pa.Table.from_arrays(table.columns, schema=schema)


def _arrow_schema(blocks: Iterator[Block]) -> pa.Schema | None:
    """None if Arrow would refuse a value or change one."""
    schema, has_nulls = pa.schema([]), False
    try:
        for block in blocks:
            if _is_nested(block):
                return None
            table = _parse(block)
            if not all(map(_is_kept_whole, table.columns)):
                return None
            table.validate(full=True)
            # Arrow turns strings that look like dates into dates.
            fields = [
                field.with_type(pa.string()) if pa.types.is_timestamp(field.type) else field
                for field in table.schema
            ]
            schema = pa.unify_schemas([schema, pa.schema(fields)])
            has_nulls = has_nulls or _NULL.search(block.data) is not None
    except (pa.ArrowInvalid, pa.ArrowTypeError, pa.ArrowNotImplementedError):
        return None
    if not 0 < len(schema) <= limits.COLUMNS:
        return None
    return schema if has_nulls else pa.schema(field.with_metadata(OPTIONAL) for field in schema)


def _is_nested(block: Block) -> bool:
    """Asked first, since Arrow recurses into a value until the stack is spent."""
    is_object = block.data[:4096].lstrip().startswith(b"{")
    return not is_object or any(pattern.search(block.data) for pattern in _DEEP)


def _is_kept_whole(column: pa.ChunkedArray) -> bool:
    if pa.types.is_floating(column.type):
        return (pc.max(pc.abs(column)).as_py() or 0) < 2**53
    if pa.types.is_list(column.type):
        return column.type.value_type in (pa.string(), pa.int64())
    return not pa.types.is_nested(column.type)


def _loads(block: Block, name: str) -> Any:
    try:
        return json.loads(block.data.decode(), strict=False, object_pairs_hook=_distinct_keys)
    except json.JSONDecodeError as error:
        line = block.first_line + error.lineno - 1
        raise InputError(f"Line {line:,} of {name} is not valid JSON: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        where = f"from line {block.first_line:,}"
        raise InputError(f"The JSON of {name} {where} cannot be read: {error}.") from error


def _distinct_keys(pairs: list[tuple[str, Any]]) -> Record:
    record = dict(pairs)
    if len(record) < len(pairs):
        raise ValueError("an object has the same key twice")
    return record


def _line_records(block: Block, name: str) -> list[Record]:
    return [
        _record(_loads(Block(line, number), name), f"Line {number:,} of {name}")
        for number, line in enumerate(block.data.splitlines(), block.first_line)
        if line.strip()
    ]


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
