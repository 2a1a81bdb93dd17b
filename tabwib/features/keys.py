"""Counting keys and looking them up, a whole batch at a time."""

import numpy as np
from scipy.sparse import csc_array

from tabwib.arrays import Indices, Keys, Mask
from tabwib.errors import LimitError
from tabwib.text.hashing import ROW_BITS


def _run_starts(values: Keys) -> Indices:
    """Where each run of equal values starts, and where the last one ends."""
    edges = np.ones(len(values) + 1, np.bool_)
    np.not_equal(values[1:], values[:-1], out=edges[1:-1])
    return np.flatnonzero(edges)


def with_rows(keys: Keys, rows: Indices) -> Keys:
    """Each key and its row as one integer, for `tally`. It overwrites `keys`."""
    keys <<= ROW_BITS
    return np.bitwise_or(keys, rows, out=keys, dtype=np.uint64, casting="unsafe")


def tally(parts: list[Keys], n_rows: int) -> tuple[Keys, csc_array]:
    """The distinct keys in order, and how often each row has each. It empties `parts`."""
    if n_rows > 1 << ROW_BITS:
        raise LimitError(f"One batch takes at most {1 << ROW_BITS:,} rows, not {n_rows:,}.")
    keys = np.concatenate(parts)
    parts.clear()
    keys.sort()
    cell_rows = keys.astype(np.int32)
    cell_rows &= (1 << ROW_BITS) - 1
    keys >>= ROW_BITS
    columns = _run_starts(keys)
    distinct = keys.take(columns[:-1])
    del keys
    counts = csc_array(
        (np.ones(len(cell_rows), np.float32), cell_rows, columns.astype(np.int32)),
        shape=(n_rows, len(columns) - 1),
    )
    counts.has_sorted_indices = True
    counts.sum_duplicates()
    return distinct, counts


def find(keys: Keys, known: Keys) -> tuple[Indices, Mask]:
    """Each key's place among the sorted `known` ones, and whether it is there at all."""
    if not len(known):
        return np.zeros(len(keys), np.int64), np.zeros(len(keys), np.bool_)
    places = np.searchsorted(known, keys).clip(max=len(known) - 1)
    return places, known.take(places) == keys


class BloomFilter:
    """With one hash, the key's own high bits. Far quicker than `find` on unsorted keys."""

    _LOW_BITS = np.uint64(18)

    def __init__(self, keys: Keys) -> None:
        marks = np.zeros(1 << (64 - ROW_BITS - int(self._LOW_BITS)), np.bool_)
        marks[(keys >> self._LOW_BITS).view(np.int64)] = True
        # As bits, they stay in the processor's cache.
        self._bits = np.packbits(marks, bitorder="little")

    def may_have(self, keys: Keys) -> Mask:
        places = (keys >> self._LOW_BITS).view(np.int64)
        shifts = places.astype(np.uint8) & 7
        places >>= 3
        return (self._bits.take(places) >> shifts & 1).view(np.bool_)
