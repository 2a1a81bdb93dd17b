"""Arrow's values made by buffer: given Python's or NumPy's, Arrow would import pandas."""

from functools import cache

import numpy as np
import pyarrow as pa

from tabwib.arrays import Mask
from tabwib.text.strings import to_arrow


@cache
def literal(text: str) -> pa.Scalar:
    return to_arrow([text])[0]


def array_of(values: np.ndarray, valid: Mask | None = None) -> pa.Array:
    """NumPy's numbers or flags, null wherever they are not `valid`."""
    data = _bits(values) if values.dtype == np.bool_ else pa.py_buffer(np.ascontiguousarray(values))
    buffers = [None if valid is None else _bits(valid), data]
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), buffers)


def _bits(flags: Mask) -> pa.Buffer:
    return pa.py_buffer(np.packbits(flags, bitorder="little"))
