"""Which row of one edition of a collection is which row of another.

Compilers repeat a wording many times, so the nearest text is often another hadith. The editions
share their order, so the matches are the heaviest increasing subsequence of the similar pairs.
"""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from tabwib.arrays import Floats, Indices
from tabwib.text.texts import Texts

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Only rows that share a word pair as rare as this are compared.
MOST_ROWS = 12
# Cosines of word pairs. A likely match holds its place in the order, but only a sure one is given.
LIKELY, SURE = 0.3, 0.5


def align(texts: pa.ChunkedArray, books: Indices, others: pa.ChunkedArray) -> Indices:
    """Each text's row among `others`, or -1 where it is not sure.

    The books may come in any order, but the rows within each keep theirs.
    """
    vectors = _word_pair_vectors(Texts(pa.chunked_array([*texts.chunks, *others.chunks])))
    rows, matches, cosines = _similar_pairs(vectors, len(texts))
    places = _places_in_order(books, rows, matches, cosines)
    chosen = heaviest_increasing(places[rows], matches, cosines)
    chosen = chosen[cosines[chosen] >= SURE]
    aligned = np.full(len(texts), -1)
    aligned[rows[chosen]] = matches[chosen]
    return aligned


def heaviest_increasing(xs: Indices, ys: Indices, weights: Floats) -> Indices:
    """The points of the heaviest chain that rises in both x and y, by a Fenwick tree over y.

    Of equal chains it is the one with the lowest ys, since a text that two numbers share is
    cited by the first.
    """
    tree = [(0.0, 0, -1)] * (int(ys.max(initial=0)) + 2)

    def best_below(y: int) -> tuple[float, int, int]:
        best = tree[0]
        while y:
            best, y = max(best, tree[y]), y & (y - 1)
        return best

    before = {}
    order = np.lexsort((-ys, xs))
    for point, y, weight in zip(
        *(a.tolist() for a in (order, ys[order], weights[order])), strict=True
    ):
        total, _, before[point] = best_below(y)
        node, chain = y + 1, (total + weight, -y, point)
        while node < len(tree):
            tree[node], node = max(tree[node], chain), node + (node & -node)
    points, point = [], best_below(len(tree) - 1)[2]
    while point >= 0:
        points.append(point)
        point = before[point]
    return np.array(points[::-1], np.int64)


def _word_pair_vectors(texts: Texts) -> "csr_array":
    """Unit vectors of each text's word pairs, by idf. The chain counts: it tells repeats apart."""
    from scipy.sparse import csr_array

    tokens = texts.tokens
    within = tokens.rows[1:] == tokens.rows[:-1]
    pairs = (tokens.ids[:-1].astype(np.int64) * len(tokens.words) + tokens.ids[1:])[within]
    distinct, columns = np.unique(pairs, return_inverse=True)
    vectors = csr_array(
        (np.ones(len(pairs)), (tokens.rows[1:][within], columns)), (len(texts), len(distinct))
    )
    vectors.data = np.log1p(len(texts) / np.bincount(vectors.indices))[vectors.indices]
    norms = np.sqrt((vectors * vectors).sum(axis=1))
    vectors.data /= np.repeat(norms, np.diff(vectors.indptr))
    return vectors


def _similar_pairs(vectors: "csr_array", count: int) -> tuple[Indices, Indices, Floats]:
    """The likely pairs of one of the first `count` rows and one of the rest, with their cosines."""
    rare = vectors[:, np.flatnonzero(np.bincount(vectors.indices) <= MOST_ROWS)]
    shared = (rare[:count] @ rare[count:].T).tocoo()
    rows, matches = (index[shared.data > LIKELY / 10] for index in shared.coords)
    cosines = (vectors[rows] * vectors[count + matches]).sum(axis=1)
    likely = cosines >= LIKELY
    return rows[likely], matches[likely], cosines[likely]


def _places_in_order(books: Indices, rows: Indices, matches: Indices, cosines: Floats) -> Indices:
    """Each row's place once the books are sorted by where their closest matches lie."""
    closest_first = np.argsort(-cosines, kind="stable")
    matched, closest = np.unique(rows[closest_first], return_index=True)
    nearest, middles = matches[closest_first[closest]], np.zeros(len(books))
    for book in np.unique(books[matched]):
        middles[books == book] = np.median(nearest[books[matched] == book])
    return np.argsort(np.argsort(middles, kind="stable"))
