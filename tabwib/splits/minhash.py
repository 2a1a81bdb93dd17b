"""Rows that repeat one another almost word for word, found by MinHash and banding (LSH)."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Indices
from tabwib.splits.term_sets import BLOCK, distinct_pairs, overlaps

OVERLAP = 0.8
# Shorter texts can be one translator's formula for different originals, such as "as above".
TERMS_THAT_SUFFICE = 40
_HASHES, _BAND = 24, 3
# Copies share about 16 hashes or more. Rows that share fewer than this are not compared.
_FEW = 7
_MOST_ROWS = 2**29


def copies(languages: Sequence[csr_array]) -> Indices:
    """Pairs of rows whose term sets overlap in every language that both have, or at length in one.

    Copies are linked in chains, so the pairs grow only as the rows do. Exact copies are always
    found, and the others nearly always.
    """
    hashes = [_signatures(sets) for sets in languages]
    exact_together = np.lexsort([each[-1] for each in hashes])
    found = [pairs for each in hashes for pairs in _candidates(each[:-1], exact_together)]
    pairs = distinct_pairs(found, languages[0].shape[0])
    pairs = pairs[np.any([_shared_hashes(each, pairs) >= _FEW for each in hashes], axis=0)]
    agree, long = np.ones(len(pairs), np.bool_), np.zeros(len(pairs), np.bool_)
    for sets in languages:
        shared, overlap = overlaps(sets, pairs)
        agree &= (overlap >= OVERLAP) | (np.diff(sets.indptr)[pairs] == 0).any(axis=1)
        long |= (overlap >= OVERLAP) & (shared >= TERMS_THAT_SUFFICE)
    return pairs[agree | long]


def _signatures(sets: csr_array) -> Indices:
    """MinHash signatures: a line per hash, and a column per row. All are 0 for an empty row.

    Two rows share each hash about as often as they share terms, but the last line only if they
    share all.
    """
    factors = np.random.default_rng(0).integers(2**32, size=_HASHES + 1, dtype=np.uint32) | 1
    hashes = np.zeros((_HASHES + 1, sets.shape[0]), np.uint32)
    filled = np.flatnonzero(np.diff(sets.indptr))
    for start in range(0, len(filled), BLOCK):
        rows = filled[start : start + BLOCK]
        starts, end = sets.indptr[rows], sets.indptr[rows[-1] + 1]
        terms = (sets.indices[starts[0] : end].astype(np.uint32) + 1) * factors[-1]
        terms ^= terms >> 15
        for line, factor in zip(hashes, factors[:-1], strict=False):
            line[rows] = np.minimum.reduceat(terms * factor, starts - starts[0])
        hashes[-1, rows] = np.add.reduceat(terms, starts - starts[0], dtype=np.uint32)
    return hashes


def _shared_hashes(hashes: Indices, pairs: Indices) -> Indices:
    shared, (first, second) = np.zeros(len(pairs), np.uint8), pairs.T.copy()
    for line in hashes[:-1]:
        shared += line.take(first) == line.take(second)
    return shared


def _candidates(hashes: Indices, rows: Indices) -> Iterator[Indices]:
    """Each row and the next, in the order of `rows`, that has the same band of hashes."""
    rows = rows[hashes[0, rows] > 0]
    hashes, places = hashes.take(rows, axis=1), np.arange(len(rows))
    for first in range(_HASHES):
        band = sum(hashes[(first + i) % _HASHES].astype(np.int64) for i in range(_BAND))
        # One sort of plain integers is far quicker than a stable argsort.
        bands, order = np.divmod(np.sort(band * _MOST_ROWS + places), _MOST_ROWS)
        same = np.diff(bands) == 0
        yield rows[np.column_stack([order[:-1][same], order[1:][same]])]
