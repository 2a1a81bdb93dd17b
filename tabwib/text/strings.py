"""Between Python's strings and Arrow's, by buffer: `pyarrow.array` would import pandas."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import repeat

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices, offsets_of

# For Arrow's large results. NumPy can reuse this memory, and fresh memory is slow to get.
POOL = pa.system_memory_pool()


def from_buffer(data: bytes | Indices, offsets: Indices) -> pa.LargeStringArray:
    """The UTF-8 strings that lie in `data` between consecutive offsets."""
    bounds = pa.py_buffer(np.ascontiguousarray(offsets, np.int64))
    return pa.LargeStringArray.from_buffers(len(offsets) - 1, bounds, pa.py_buffer(data))


def to_buffer(strings: pa.LargeStringArray) -> tuple[Indices, Indices]:
    """The reverse of `from_buffer`: a view of the bytes, and offsets that start at 0."""
    if not len(strings):
        return np.empty(0, np.uint8), np.zeros(1, np.int64)
    _, bounds, data = strings.buffers()
    offsets = np.frombuffer(bounds, np.int64)[strings.offset :][: len(strings) + 1]
    start, end = offsets[0], offsets[-1]
    return np.frombuffer(data, np.uint8)[start:end], offsets - start if start else offsets


def from_bytes(encoded: Iterable[bytes]) -> pa.LargeStringArray:
    """Written one by one, so that a batch is never held twice."""
    data = BytesIO()
    lengths = np.fromiter(map(data.write, encoded), np.int64)
    return from_buffer(data.getvalue(), offsets_of(lengths))


def to_arrow(texts: Sequence[str]) -> pa.LargeStringArray:
    """A lone surrogate, which UTF-8 cannot hold, becomes a question mark."""
    return from_bytes(map(str.encode, texts, repeat("utf-8"), repeat("replace")))


def integers(array: pa.Array) -> Indices:
    """A view of an Arrow array of signed integers that has no nulls."""
    dtype = np.dtype(f"i{array.type.byte_width}")
    if not len(array):
        return np.empty(0, dtype)
    return np.frombuffer(array.buffers()[1], dtype, len(array), array.offset * dtype.itemsize)


def from_integers(values: Indices) -> pa.Array:
    """The reverse of `integers`."""
    data = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, data])
