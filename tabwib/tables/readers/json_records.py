"""Reading JSON and JSON Lines: one object to a row."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from tabwib import limits
from tabwib.errors import InputError
from tabwib.tables import column_names
from tabwib.tables.cells import MIXED, OPTIONAL, PATH, column_of, to_json, type_of
from tabwib.tables.readers.decoding import file_lines, file_text
from tabwib.tables.readers.json_nesting import Record, Row, flat_rows, has_text, inner_lists
from tabwib.tables.stream import ReadOptions, TableStream

_BATCH_ROWS = 4_096


def read_json(path: Path, options: ReadOptions) -> TableStream:
    limits.check_size(path.stat().st_size, limits.JSON_BYTES, path.name, "Save it as JSON Lines.")
    notes: list[str] = []
    text = file_text(path, options.encoding, notes)
    if not text.strip():
        raise InputError(f"{path.name} is empty.")
    if re.match(r"\s*\{[^\n]*\}[ \t\r]*\n\s*\{", text):
        return read_json_lines(path, options)
    content = _loads(text, 1, path.name)
    key = _list_key(content, path.name, options.sheet, notes)
    rows = content[key] if key is not None else content if isinstance(content, list) else [content]
    records = [_record(row, f"Row {at:,} of {path.name}") for at, row in enumerate(rows, 1)]
    return _stream(lambda: records, key or "parent", path.name, notes)


def read_json_lines(path: Path, options: ReadOptions) -> TableStream:
    """Read twice, since the last line may bring a new key or a new type."""
    notes: list[str] = []

    def lines() -> Iterator[tuple[int, str]]:
        numbered = enumerate(file_lines(path, options.encoding, notes), 1)
        return ((at, line.rstrip("\r\n")) for at, line in numbered if not line.isspace())

    def records() -> Iterator[Record]:
        for at, line in lines():
            yield _record(_loads(line, at, path.name), f"Line {at:,} of {path.name}")

    if next(lines(), (1, ""))[1].lstrip().startswith("["):
        return read_json(path, options)
    return _stream(records, "parent", path.name, notes)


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


def _list_key(content: Any, name: str, key: str | None, notes: list[str]) -> str | None:
    """The key of the rows. None if the content is itself the list of them, or the only row."""
    if isinstance(content, list):
        return None
    if not isinstance(content, dict):
        raise InputError(f"{name} holds no rows. It should be a list of objects, or of texts.")
    lists = [found for found, value in content.items() if isinstance(value, list)]
    if not lists and not any(isinstance(value, dict) for value in content.values()):
        return None
    if key is None and has_text(content) and not any(_lists_texts(k, content[k]) for k in lists):
        notes += [f"Read {name} as one row. --sheet takes one of its lists."] if lists else []
        return None
    choice = [each for each in lists if column_names.is_made_of(each, column_names.TEXTS)] or lists
    if key not in lists and (key is not None or len(choice) != 1):
        advice = f"Choose one of its lists with --sheet: {', '.join(lists)}." if lists else ""
        raise InputError(f"{name} should be a list of objects, one to a row. {advice}".strip())
    key = key or choice[0]
    notes += [f'Read only the list "{key}".'] if len(content) > 1 else []
    return key


def _lists_texts(key: str, items: list[Any]) -> bool:
    """Rather than one text's tags or grades."""
    first = [item for item in items[:1] if isinstance(item, dict)]
    return column_names.names_text(key) or any(map(has_text, first)) or bool(inner_lists(first))


def _stream(
    records: Callable[[], Iterable[Record]], place: str, name: str, notes: list[str]
) -> TableStream:
    """`place` names the records' own fields, where their texts lie in lists within them."""
    inner = inner_lists(list(islice(records(), 100)))
    notes += [f'Read a row for each item of "{".".join(inner)}".'] if inner else []

    def batches() -> Iterator[list[Row]]:
        rows = (row for record in records() for row in flat_rows(record, inner, (place,)))
        return iter(lambda: list(islice(rows, _BATCH_ROWS)), [])

    types: dict[tuple[str, ...], set[pa.DataType]] = {}
    with_nulls = set()
    for rows in batches():
        paths = dict.fromkeys(path for row in rows for path in row)
        limits.check_columns(len(types.keys() | paths), name)
        for path in paths:
            values = [row[path] for row in rows if path in row]
            types.setdefault(path, set()).add(type_of(values))
            with_nulls.update([path] if None in values else [])
    if not types:
        raise InputError(f"{name} is empty.")
    schema = pa.schema(_field(path, found, path in with_nulls) for path, found in types.items())
    return TableStream(schema, (_table(rows, types, schema) for rows in batches()), notes)


def _field(path: tuple[str, ...], types: set[pa.DataType], has_nulls: bool) -> pa.Field:
    found = types - {pa.null()} or types
    marks = ({} if has_nulls else OPTIONAL) | ({PATH: to_json(path).encode()} if path[1:] else {})
    type_ = MIXED if len(found) > 1 else next(iter(found))
    return pa.field(".".join(path), type_, metadata=marks or None)


def _table(rows: list[Row], paths: Iterable[tuple[str, ...]], schema: pa.Schema) -> pa.Table:
    columns = [
        column_of([row.get(path) for row in rows], field.type)
        for path, field in zip(paths, schema, strict=True)
    ]
    return pa.Table.from_arrays(columns, schema=schema)
