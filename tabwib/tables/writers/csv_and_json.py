"""A batch as the bytes of CSV or JSON lines, a column at a time.

Arrow has no JSON writer, and its CSV writer would put every cell that was read as text in quotes.
"""

import json
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Mask
from tabwib.tables.buffers import array_of, literal
from tabwib.tables.cells import OPTIONAL, as_text, to_json, values_of
from tabwib.text.strings import from_buffer, integers, to_arrow, to_buffer

_FORMULA_STARTS = np.frombuffer(b"=+-@", np.uint8)
_SIGNED_NUMBER = r"^[+-](\d+([.,]\d+)*\.?|\.\d+)([eE][+-]?\d+)?%?$"
_QUOTE, _BACKSLASH = b'"\\'

Part: TypeAlias = pa.Array | pa.Scalar


def delimited_lines(columns: list[pa.Array], separator: str) -> tuple[memoryview, int]:
    """The lines, and how many cells got an apostrophe to keep them from becoming formulas."""
    parts: list[Part] = []
    guarded = 0
    for column in columns:
        texts = as_text(column)
        data, offsets = to_buffer(texts)
        formulas = _formulas(texts) if not _is_number(column.type) else np.zeros(0, np.bool_)
        guarded += int(formulas.sum())
        # The other separators too, lest a reader that guesses take one of them for the file's.
        signs = np.flatnonzero(_among(data, f'{separator};\t"\r\n'.encode()))
        quoted = np.zeros(len(texts), np.bool_)
        quoted[np.searchsorted(offsets, signs, "right") - 1] = True
        if len(columns) == 1:
            quoted |= offsets[1:] == offsets[:-1]
        if len(quotes := signs[data[signs] == _QUOTE]):
            # Three times as quick as Arrow's replace_substring.
            doubled = data.tobytes().replace(b'"', b'""')
            texts = from_buffer(doubled, offsets + quotes.searchsorted(offsets))
        quote = _where(quoted, '"')
        parts += [*quote, *_where(formulas, "'"), texts, *quote, literal(separator)]
    return _joined([*parts[:-1], literal("\n")]), guarded


def json_lines(table: pa.Table, keys: list[str], before: str, after: str) -> memoryview:
    """One object for each row, between `before` and `after`."""
    parts: list[Part] = [literal(before + "{")]
    earlier = np.zeros(len(table), np.bool_)
    for key, field, column in zip(keys, table.schema, table.columns, strict=True):
        values, present = _json_values(column)
        shown = present if field.metadata == OPTIONAL else np.ones(len(table), np.bool_)
        parts += [*_where(earlier & shown, ", "), *_where(shown, f"{to_json(key)}: ")]
        parts += [*values, *_where(shown & ~present, "null")]
        earlier |= shown
    return _joined([*parts, _repeated("}" + after, len(table))])


def _json_values(column: pa.ChunkedArray) -> tuple[list[Part], Mask]:
    if pa.types.is_nested(column.type):
        values = values_of(column)
        texts = to_arrow(["" if value is None else to_json(value) for value in values])
        return [texts], np.array([value is not None for value in values], np.bool_)
    if pa.types.is_floating(column.type):  # JSON has no NaN and no infinity.
        column = pc.if_else(pc.is_finite(column), column, pa.nulls(len(column), column.type))
    present, texts = _flags(pc.is_valid(column)), as_text(column)
    if _is_number(column.type) or pa.types.is_boolean(column.type):
        return [texts], present
    data, _ = to_buffer(texts)
    found = np.unique(data[(data < 32) | _among(data, b'"\\')]).tolist()
    for code in sorted(found, key=lambda code: code != _BACKSLASH):
        texts = pc.replace_substring(texts, chr(code), json.dumps(chr(code))[1:-1])
    quote = _where(present, '"')
    return [*quote, texts, *quote], present


def _is_number(type_: pa.DataType) -> bool:
    return pa.types.is_integer(type_) or pa.types.is_floating(type_) or pa.types.is_decimal(type_)


def _formulas(texts: pa.LargeStringArray) -> Mask:
    data, offsets = to_buffer(texts)
    found = offsets[1:] > offsets[:-1]
    found[found] = np.isin(data[offsets[:-1][found]], _FORMULA_STARTS)
    if found.any():
        signed = texts.filter(array_of(found))
        found[found.copy()] = ~_flags(pc.match_substring_regex(signed, _SIGNED_NUMBER))
    return found


def _among(data: np.ndarray, signs: bytes) -> Mask:
    found = np.zeros(len(data), np.bool_)
    # In pieces that stay in the processor's cache for all the comparisons.
    for start in range(0, len(data), 1 << 18):
        piece, marks = data[start : start + (1 << 18)], found[start : start + (1 << 18)]
        for sign in set(signs):
            marks |= piece == sign
    return found


def _flags(flags: pa.Array | pa.ChunkedArray) -> Mask:
    bytes_ = flags.cast(pa.int8())
    whole = pa.concat_arrays(bytes_.chunks) if isinstance(bytes_, pa.ChunkedArray) else bytes_
    return integers(whole).astype(np.bool_)


def _where(rows: Mask, text: str) -> list[Part]:
    """`text` in the given rows and nothing in the others."""
    if not rows.any():
        return []
    return [
        literal(text) if rows.all() else to_arrow(["", text]).take(array_of(rows.view(np.int8)))
    ]


def _repeated(text: str, count: int) -> pa.Array:
    return to_arrow([text]).take(array_of(np.zeros(count, np.int8)))


def _joined(parts: list[Part]) -> memoryview:
    return to_buffer(pc.binary_join_element_wise(*parts, literal("")))[0].data
