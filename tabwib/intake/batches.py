"""The texts that a caller gives, in any of the usual containers."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

import pyarrow as pa

from tabwib.errors import InputError
from tabwib.limits import check_texts
from tabwib.text.texts import Texts

TextsLike: TypeAlias = str | Iterable[str | None] | pa.Array | pa.ChunkedArray | Texts
Column: TypeAlias = list[str | None] | pa.Array | pa.ChunkedArray


def as_texts(texts: TextsLike, first_row: int = 1) -> Texts:
    """A batch, of one if a lone string is given, with no text past the limit on length."""
    batch = texts if isinstance(texts, Texts) else Texts(as_column(texts))
    check_texts(batch.raw, first=first_row)
    return batch


def as_column(texts: TextsLike) -> Column:
    if isinstance(texts, Texts):
        return texts.raw
    if isinstance(texts, pa.Array | pa.ChunkedArray):
        return texts
    if isinstance(texts, bytes | Mapping) or not isinstance(texts, Iterable):
        raise InputError(f"Give a text or a list of texts, not {type(texts).__name__}.")
    if getattr(texts, "ndim", 1) != 1:
        raise InputError("Give one column of texts, not a table.")
    if hasattr(texts, "notna"):
        return list(texts.to_numpy(object, na_value=None))  # type: ignore[union-attr]
    return [texts] if isinstance(texts, str) else list(texts)
