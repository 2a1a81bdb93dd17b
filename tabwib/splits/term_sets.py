"""Each text as the set of its words and word pairs, by which texts are compared."""

from collections.abc import Iterator

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tabwib.arrays import Indices, offsets_of
from tabwib.text.strings import from_integers, integers
from tabwib.text.tokens import Tokens

# Rows compared at once, so that memory does not grow with the number of pairs.
BLOCK = 4000
# A term in more rows than this is ignored, which also bounds the pairs that are compared.
RARE = 50
# The weight of a term that occurs once falls from this, in the smallest table, to 0 in a large one.
LONE_WEIGHT, LARGE_TABLE = 0.6, 20_000
_PARTS = 6


def term_sets(tokens: Tokens) -> csr_array:
    """One row per text, with a 1 for each word and each pair of adjacent words that it has.

    The columns of the pairs come after those of `tokens.words`.
    """
    numbers = np.concatenate([_pair_numbers(block) for _, block in tokens.blocks()])
    pairs = pc.dictionary_encode(from_integers(numbers))
    shape = len(tokens), len(tokens.words) + len(pairs.dictionary)
    coded = integers(pairs.indices) + len(tokens.words)
    words = _marked(tokens.ids.copy(), tokens.offsets, shape)
    return words + _marked(coded, offsets_of(np.maximum(tokens.lengths - 1, 0)), shape)


def _pair_numbers(tokens: Tokens) -> Indices:
    ids, rows = tokens.ids.astype(np.int64), tokens.rows
    return (ids[:-1] * len(tokens.words) + ids[1:])[rows[1:] == rows[:-1]]


def _marked(columns: Indices, offsets: Indices, shape: tuple[int, int]) -> csr_array:
    marks = csr_array((np.ones(len(columns), np.bool_), columns, offsets.astype(np.int32)), shape)
    marks.sum_duplicates()
    return marks


def lone_weight(size: int) -> float:
    """What a term that occurs once counts for, in a table of `size` rows.

    In a large table it is a quirk of wording. In a small one it is most of what sets a text apart.
    """
    return LONE_WEIGHT * max(0, 1 - size / LARGE_TABLE)


def overlaps(sets: csr_array, pairs: Indices) -> tuple[Indices, NDArray[np.floating]]:
    """How many terms each pair of rows shares, and the cosine of their two sets."""
    shared = np.zeros(len(pairs), np.int64)
    for start in range(0, len(pairs), BLOCK):
        first, second = pairs[start : start + BLOCK].T
        shared[start : start + BLOCK] = np.diff(sets[first].multiply(sets[second]).indptr)
    sizes = np.diff(sets.indptr)[pairs].prod(axis=1, dtype=np.int64)
    return shared, shared / np.sqrt(np.maximum(sizes, 1))


def products(vectors: csr_array, least: float) -> Iterator[tuple[Indices, NDArray]]:
    """In blocks, the pairs of rows whose dot product is `least` or more, and that product."""
    size = vectors.shape[0]
    step = max(BLOCK, -(-size // _PARTS))
    # A pair need be found only from its earlier row, so each part skips the rows before it.
    for first in range(0, size, step):
        later = vectors[first:].T.tocsr()
        for start in range(first, min(first + step, size), BLOCK):
            block = vectors[start : min(start + BLOCK, first + step)] @ later
            kept = np.flatnonzero(block.data >= least)
            rows = np.searchsorted(block.indptr, kept, side="right") - 1 + start
            pairs = np.column_stack([rows, block.indices[kept] + first])
            ascending = pairs[:, 0] < pairs[:, 1]
            yield pairs[ascending], block.data[kept[ascending]]


def distinct_pairs(found: list[Indices], size: int) -> Indices:
    """Each pair once and in order, with its lower row first."""
    pairs = np.sort(np.concatenate([np.empty((0, 2), np.int64), *found]), axis=1)
    # np.unique hashes, which is several times slower on millions of keys.
    keys = np.sort(pairs[:, 0] * size + pairs[:, 1])
    return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], size))
