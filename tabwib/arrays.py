"""The kinds of array that pass between modules, and runs within an array."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.integer]
Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]
Keys = NDArray[np.uint64]

_BLOCK_BYTES = 1 << 19


def offsets_of(lengths: Indices) -> Indices:
    """Where each of consecutive runs starts, and where the last one ends."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """`arange(start, start + length)` for each pair, joined."""
    offsets = offsets_of(lengths)
    return np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], lengths)


def in_blocks(values: Indices, offsets: Indices) -> Iterator[tuple[int, Indices, Indices]]:
    """Whole runs, few enough to stay in the processor's cache: their first, values and offsets."""
    step = _BLOCK_BYTES // values.itemsize
    starts = sorted(set(np.searchsorted(offsets, range(step, len(values), step)).tolist()))
    for start, end in pairwise([0, *starts, len(offsets) - 1]):
        own = offsets[start : end + 1]
        yield start, values[own[0] : own[-1]], own - own[0]


def indicators(rows: Sequence[Sequence[str]], labels: Sequence[str]) -> Mask:
    """Whether each row has each of `labels`."""
    place = {label: column for column, label in enumerate(labels)}
    marks = np.zeros((len(rows), len(labels)), np.bool_)
    for row, own in enumerate(rows):
        marks[row, [place[label] for label in own if label in place]] = True
    return marks
