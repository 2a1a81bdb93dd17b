"""Columns of any type: building them from cells, and reading them as text."""

import datetime
import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.errors import InputError
from tabwib.tables.buffers import array_of, literal
from tabwib.tables.rich_values import is_rich, python_value
from tabwib.text.strings import from_bytes, to_arrow

_TYPES: dict[type, pa.DataType] = {
    str: pa.string(),
    int: pa.int64(),
    float: pa.float64(),
    bool: pa.bool_(),
    datetime.date: pa.date32(),
    datetime.datetime: pa.timestamp("us"),
    datetime.time: pa.time64("us"),
    datetime.timedelta: pa.duration("us"),
    bytes: pa.binary(),
}
_DTYPES = {pa.int64(): np.int64, pa.float64(): np.float64, pa.bool_(): np.bool_}
_CODES = {kind: code for code, kind in enumerate(_TYPES)}
MIXED = pa.dense_union([pa.field(kind.__name__, type_) for kind, type_ in _TYPES.items()])
"""Each cell keeps its own type. Lists, objects and huge integers are held as JSON bytes."""
OPTIONAL = {b"tabwib.optional": b"true"}
"""Marks a column whose empty cells were keys left out, and are to be left out again."""
PATH = b"tabwib.path"
"""The key of the metadata that lists, in JSON, the keys under which a column's values lay."""


def type_of(values: Sequence[Any]) -> pa.DataType:
    """The plain type that holds these values unchanged, or `MIXED`."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds != {str}:
        kinds = {_kind(value) for value in values if value is not None}
    if kinds == {int, float}:
        return pa.float64()
    if len(kinds) > 1 or bytes in kinds:
        return MIXED
    return _TYPES[kinds.pop()] if kinds else pa.null()


def column_of(values: Sequence[Any], type_: pa.DataType) -> pa.Array:
    if type_ != MIXED:
        return _plain_column(values, type_)
    children: list[list[Any]] = [[] for _ in _TYPES]
    codes, places = [], []
    for value in values:
        kind = _kind(value)
        codes.append(_CODES[kind])
        places.append(len(children[codes[-1]]))
        children[codes[-1]].append(to_json(value).encode() if kind is bytes else value)
    return pa.UnionArray.from_dense(
        pa.array(codes, pa.int8()),
        pa.array(places, pa.int32()),
        [pa.array(child, type_) for child, type_ in zip(children, _TYPES.values(), strict=True)],
        [field.name for field in MIXED],
    )


def values_of(column: pa.Array | pa.ChunkedArray) -> list[Any]:
    """The cells as Python values."""
    if is_rich(column.type):
        return [python_value(cell) for cell in column]
    values = column.to_pylist()
    if column.type != MIXED:
        return values
    return [json.loads(value) if isinstance(value, bytes) else value for value in values]


def is_text(type_: pa.DataType) -> bool:
    if pa.types.is_dictionary(type_):
        return is_text(type_.value_type)
    return type_ in (pa.string(), pa.large_string(), pa.string_view())


def as_text(column: pa.Array | pa.ChunkedArray) -> pa.LargeStringArray:
    """Each cell as it would stand in a CSV file. An empty one is "", never null."""
    type_ = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    # Arrow can write nanoseconds, and quickly, where they are a plain date or time.
    is_local_time = pa.types.is_temporal(type_) and not getattr(type_, "tz", None)
    if (
        pa.types.is_nested(type_)
        or pa.types.is_duration(type_)
        or (is_rich(type_) and not is_local_time)
    ):
        return to_arrow([cell_text(value) for value in values_of(column)])
    try:
        text = column.cast(pa.large_string())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
        raise InputError(f"A column of type {column.type} cannot be turned into text.") from error
    if isinstance(text, pa.ChunkedArray):
        text = text.chunk(0) if text.num_chunks == 1 else pa.concat_arrays(text.chunks or [_NONE])
    if pa.types.is_temporal(column.type):
        text = pc.replace_substring_regex(text, r"\.0+$", "")
    return pc.coalesce(text, literal("")) if text.null_count else text


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    return to_json(value) if isinstance(value, bool | list | dict) else str(value)


def to_json(value: Any) -> str:
    """JSON has no NaN and no infinity, so they become null."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    if "NaN" in text or "Infinity" in text:
        return json.dumps(json.loads(text, parse_constant=lambda _: None), ensure_ascii=False)
    return text


def _plain_column(values: Sequence[Any], type_: pa.DataType) -> pa.Array:
    """The usual types go by buffer, as `pa.array` would import pandas."""
    if type_ == pa.null():
        return pa.nulls(len(values))
    if type_ != pa.string() and type_ not in _DTYPES:
        return pa.array(values, type_)
    valid = np.array([value is not None for value in values], np.bool_)
    if type_ in _DTYPES:
        numbers = [0 if value is None else value for value in values]
        return array_of(np.array(numbers, _DTYPES[type_]), valid)
    texts = from_bytes((value or "").encode() for value in values).cast(type_)
    return pa.Array.from_buffers(
        type_, len(texts), [array_of(valid).buffers()[1], *texts.buffers()[1:]]
    )


def _kind(value: Any) -> type:
    if value is None:
        return str
    if type(value) not in _TYPES or (type(value) is int and abs(value) > 2**53):
        return bytes
    return type(value)


_NONE = to_arrow([])
