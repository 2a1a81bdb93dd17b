"""BM25 on stems and on pairs of adjacent stems, which picks the rows that are worth comparing."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from tabwib.arrays import Floats, Indices, Keys, Mask, offsets_of, ranges
from tabwib.features.keys import tally, with_rows
from tabwib.search.alphabet import UNKNOWN, Codes, idf
from tabwib.store import Saved
from tabwib.text.hashing import pair_keys

# A text is searched by its rarest terms, until they have led to this many postings.
BUDGET = 10_000
# A pair in more than this share of the rows says little, and would be most of the index.
COMMON_PAIR = 0.02
_PAIR = np.uint64(1 << 31)
# A weight is kept as a byte, in these steps.
_STEP = 0.1


@dataclass(frozen=True)
class Bm25:
    k1: float
    b: float
    weight: float = 1

    def saturated(self, counts: Floats, relative_lengths: Floats) -> Floats:
        damping = self.k1 * (1 - self.b + self.b * relative_lengths)
        return self.weight * counts * (self.k1 + 1) / (counts + damping)


STEMS = Bm25(0.9, 0.75)
# Length counts for less, so that a quotation from a long hadith is not outscored.
PAIRS = Bm25(0.6, 0.3, weight=0.25)


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Pairs of a text and a row, text by text and then best first."""

    texts: Indices
    rows: Indices
    scores: Floats

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, places: Indices | Mask) -> "Shortlist":
        return Shortlist(self.texts[places], self.rows[places], self.scores[places])


@dataclass(frozen=True, eq=False)
class Postings(Saved):
    """Term `i` has the cells from `starts[i]`. A cell is a row's number, then a byte of weight."""

    size: int
    terms: NDArray[np.uint32]
    starts: NDArray[np.uint32]
    cells: NDArray[np.uint32]

    @classmethod
    def of(cls, counts: csr_array, weights: Floats, stems: Codes, lengths: Floats) -> "Postings":
        """From each row's `counts` of its terms, their idf, and its length against the mean."""
        size, singles = len(stems), counts.tocsc()
        singles.sum_duplicates()
        keys, pairs = tally([_pairs(stems)], size)
        kept = np.diff(pairs.indptr) <= max(COMMON_PAIR * size, 100)
        keys, pairs = keys[kept], pairs[:, kept]
        holders = np.diff(singles.indptr), np.diff(pairs.indptr)
        cells = [
            _cells(singles, STEMS, weights, lengths),
            _cells(pairs, PAIRS, idf(holders[1], size), lengths),
        ]
        terms = np.concatenate([np.arange(len(weights)), keys], dtype=np.uint32, casting="unsafe")
        starts = offsets_of(np.concatenate(holders)).astype(np.uint32)
        return cls(size, terms, starts, np.concatenate(cells))

    def best(self, terms: Codes, stems: Codes, counts: Indices, among: Mask | None) -> Shortlist:
        """For each text, that many rows at most. Of equals the earlier row is better."""
        scores = self._scores(terms, stems)
        if among is not None:
            scores.data *= among[scores.indices]
            scores.eliminate_zeros()
        ranked = scores.data.astype(np.int64) * -self.size + scores.indices
        tops = [
            np.sort(np.partition(ranked[start:end], count)[:count])
            if end - start > count
            else np.sort(ranked[start:end])
            for (start, end), count in zip(pairwise(scores.indptr), counts.tolist(), strict=True)
        ]
        negated, rows = np.divmod(np.concatenate(tops), self.size)
        texts = np.repeat(np.arange(len(tops)), [len(top) for top in tops])
        return Shortlist(texts, rows, negated * -_STEP)

    def _scores(self, terms: Codes, stems: Codes) -> csr_array:
        """Whole numbers, so that no sum depends on the rest of the batch."""
        keys, asked = tally([_singles(terms), _pairs(stems)], len(stems))
        places = np.searchsorted(self.terms, keys.astype(np.uint32)).clip(max=len(self.terms) - 1)
        known = self.terms[places] == keys
        starts = self.starts[places].astype(np.int64)
        holders = np.where(known, self.starts[places + 1] - starts, 0)
        rarest_first = np.argsort(holders, kind="stable")
        starts, holders = starts[rarest_first], holders[rarest_first]
        asked = asked[:, rarest_first].tocsr()
        spent = offsets_of(holders[asked.indices])
        spent = spent[:-1] - np.repeat(spent[asked.indptr[:-1]], np.diff(asked.indptr))
        asked.data = (spent < BUDGET).astype(np.int32)
        asked.eliminate_zeros()
        holders[np.bincount(asked.indices, minlength=len(holders)) == 0] = 0
        cells = self.cells.take(ranges(starts, holders)).view(np.int32)
        postings = cells & 0xFF, cells >> 8, offsets_of(holders).astype(np.int32)
        return asked @ csr_array(postings, (len(holders), self.size))


def _singles(terms: Codes) -> Keys:
    known = terms.values != UNKNOWN
    return with_rows(terms.values[known].astype(np.uint64), terms.rows[known])


def _pairs(stems: Codes) -> Keys:
    rows, codes = stems.rows, stems.values.astype(np.uint64)
    known = codes != UNKNOWN
    whole = (rows[1:] == rows[:-1]) & known[1:] & known[:-1]
    keys = pair_keys(codes[:-1], codes[1:])[whole]
    keys %= _PAIR
    keys |= _PAIR
    return with_rows(keys, rows[1:][whole])


def _cells(counts: csc_array, bm25: Bm25, idfs: Floats, lengths: Floats) -> NDArray[np.uint32]:
    weights = bm25.saturated(counts.data, lengths[counts.indices])
    weights *= np.repeat(idfs / _STEP, np.diff(counts.indptr))
    return counts.indices.astype(np.uint32) << 8 | weights.round().clip(1, 0xFF).astype(np.uint32)
