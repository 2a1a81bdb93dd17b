"""Words, their parts and their pairs as 40-bit keys, the same in every batch and on every machine.

Saved models hold these keys, so they must not change.
"""

import numpy as np

from tabwib.arrays import Indices, Keys, ranges

# The rest of a 64-bit integer is left for a row number, so that one sort counts a whole batch.
ROW_BITS = 24
_ODD = np.uint64(0x9E3779B97F4A7C15)
_EDGES = np.array([ord("<"), ord(">")])


def word_keys(letters: Indices, offsets: Indices) -> Keys:
    """A key for the code points between each two offsets."""
    places = ranges(np.ones(len(offsets) - 1, np.int64), np.diff(offsets)).astype(np.uint64)
    totals = np.zeros(len(letters) + 1, np.uint64)
    np.cumsum(_scramble(letters.astype(np.uint64) | places << np.uint64(32)), out=totals[1:])
    return _scramble(np.diff(totals[offsets])) >> np.uint64(ROW_BITS)


def pair_keys(first: Keys, second: Keys | np.uint64) -> Keys:
    """A key for each ordered pair of keys."""
    keys = first * _ODD
    keys += second
    keys *= _ODD
    keys >>= ROW_BITS
    return keys


def gram_keys(letters: Indices, offsets: Indices, sizes: tuple[int, ...]) -> tuple[Keys, Indices]:
    """The keys of the words' runs of letters, edges marked, and the word that each is from."""
    count = len(offsets) - 1
    marked = np.insert(letters, offsets.repeat(2)[1:-1], np.tile(_EDGES, count)).astype(np.uint64)
    owners = np.repeat(np.arange(count), np.diff(offsets) + 2)
    keys, rows = [marked[:0]], [owners[:0]]
    running = _scramble(marked)
    for size in range(2, max(sizes, default=0) + 1):
        running = _scramble(running[:-1] + marked[size - 1 :])
        if size in sizes:
            starts = np.flatnonzero(owners[size - 1 :] == owners[: len(running)])
            keys.append(running[starts] >> np.uint64(ROW_BITS))
            rows.append(owners[starts])
    return np.concatenate(keys), np.concatenate(rows)


def _scramble(values: Keys) -> Keys:
    values = values * _ODD
    values ^= values >> np.uint64(29)
    values *= _ODD
    return values
