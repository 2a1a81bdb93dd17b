"""A batch as CSV, or as JSON objects."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from tabwib.tables.buffers import literal
from tabwib.tables.cells import OPTIONAL, PATH, as_text, to_json, values_of

_FORMULA = r"^[=+\-@]"
_SIGNED_NUMBER = r"^[+-](\d+([.,]\d+)*\.?|\.\d+)([eE][+-]?\d+)?%?$"
_DIGITS_IN_A_FLOAT = 15


def write_rows(file: BinaryIO, columns: list[pa.Array], separator: str) -> int:
    """Returns how many cells got an apostrophe to keep them from becoming formulas."""
    written, guarded = [], 0
    for column in columns:
        if not _is_bare(column.type):
            column = as_text(column)
            if pc.any(formulas := pc.match_substring_regex(column, _FORMULA)).as_py():
                formulas = pc.and_not(formulas, pc.match_substring_regex(column, _SIGNED_NUMBER))
                marked = pc.binary_join_element_wise(literal("'"), column, literal(""))
                column = pc.if_else(formulas, marked, column)
                guarded += formulas.true_count
        written.append(column)
    options = pyarrow.csv.WriteOptions(include_header=False, delimiter=separator)
    pyarrow.csv.write_csv(pa.Table.from_arrays(written, [""] * len(written)), file, options)
    return guarded


def json_objects(table: pa.Table, keys: list[str]) -> Iterator[str]:
    marks = [field.metadata or {} for field in table.schema]
    paths = [
        json.loads(mark[PATH]) if PATH in mark else [key]
        for key, mark in zip(keys, marks, strict=True)
    ]
    optional = [OPTIONAL.keys() <= mark.keys() for mark in marks]
    for row in zip(*map(_json_values, table.columns), strict=True):
        record: dict[str, Any] = {}
        for path, cell, is_optional in zip(paths, row, optional, strict=True):
            if cell is not None or not is_optional:
                _put(record, path, cell)
        yield to_json(record)


def _put(record: dict[str, Any], path: list[str], cell: Any) -> None:
    """A key may hold an object in one row and a value in another, so null displaces neither."""
    key, *rest = path
    if record.get(key) is None:
        record[key] = {} if rest else cell
    elif not rest and cell is not None:
        record[key] = cell
    if rest and isinstance(record[key], dict):
        _put(record[key], rest, cell)


def _json_values(column: pa.ChunkedArray) -> list[Any]:
    type_ = column.type
    if pa.types.is_nested(type_):
        return values_of(column)
    shown = pc.is_finite(column) if pa.types.is_floating(type_) else pc.is_valid(column)
    read = json.loads if _is_bare(type_) else str
    if pa.types.is_decimal(type_) and type_.precision > _DIGITS_IN_A_FLOAT:
        read = str
    cells = zip(as_text(column).to_pylist(), shown.to_pylist(), strict=True)
    return [read(text) if is_shown else None for text, is_shown in cells]


def _is_bare(type_: pa.DataType) -> bool:
    """Whether its values stand without quotes."""
    kinds = (pa.types.is_integer, pa.types.is_floating, pa.types.is_decimal, pa.types.is_boolean)
    return any(is_kind(type_) for is_kind in kinds)
