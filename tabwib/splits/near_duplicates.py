"""Texts that tell the same report, found in time that grows in step with their number."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from tabwib.arrays import Indices, offsets_of
from tabwib.languages.registry import Language
from tabwib.splits.minhash import copies
from tabwib.splits.term_sets import BLOCK, distinct_pairs, overlaps, term_sets
from tabwib.text.chain import in_matn
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens

THRESHOLD = 0.6
# A term in more rows than this is ignored, which also bounds the pairs that are compared.
RARE = 50
# More copies than this count as one row, or their terms would cease to be rare.
FEW_COPIES = 20
# The weight of a term that occurs once falls from this, in the smallest table, to 0 in a large one.
LONE_WEIGHT, LARGE_TABLE = 0.6, 20_000
# Of all their terms, so that one rare word does not link texts that are otherwise unlike.
LEAST_SHARED, LEAST_OVERLAP = 2, 0.125
SHORTEST_BODY = 4
_PARTS = 6


@dataclass(frozen=True)
class NearDuplicates:
    groups: Indices
    """Each row's group, from 0: the rows that links join, directly or through others."""
    links: Indices
    """The direct pairs in order, one to a line, with the lower row first."""


def near_duplicates(rows_texts: Mapping[Language, Texts]) -> NearDuplicates:
    """Link rows that are copies, or whose bodies share most of their rare terms in any language.

    Chains of narrators are left out, since unrelated reports share them. Empty rows stay alone.
    """
    size = len(next(iter(rows_texts.values())))
    read = [_bodies_and_wordings(texts.tokens_in(name), name) for name, texts in rows_texts.items()]
    found = [copies([wordings for _, wordings in read])]
    rows = _without_crowds(_components(found[0], size))
    for sets, _ in read:
        pairs = rows[distinct_pairs(list(_similar(_vectors(sets[rows]))), size)]
        shared, overlap = overlaps(sets, pairs)
        found.append(pairs[(shared >= LEAST_SHARED) & (overlap >= LEAST_OVERLAP)])
    links = distinct_pairs(found, size)
    return NearDuplicates(_components(links, size), links)


def _bodies_and_wordings(tokens: Tokens, language: Language) -> tuple[csr_array, csr_array]:
    """A wording is the body, or the whole text where the body is as little as "likewise"."""
    bodies = tokens.keep(in_matn(tokens, language))
    short = np.flatnonzero(bodies.lengths < SHORTEST_BODY)
    wholes = tokens.take(short)
    offsets = offsets_of(np.append(bodies.lengths, wholes.lengths))
    sets = term_sets(Tokens(tokens.words, np.append(bodies.ids, wholes.ids), offsets))
    rows = np.arange(len(tokens))
    rows[short] = len(tokens) + np.arange(len(short))
    return sets[: len(tokens)], sets[rows]


def _components(links: Indices, size: int) -> Indices:
    graph = coo_array((np.ones(len(links), np.bool_), links.T), shape=(size, size))
    return connected_components(graph, directed=False)[1]


def _without_crowds(groups: Indices) -> Indices:
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    kept = sizes[groups] <= FEW_COPIES
    kept[firsts] = True
    return np.flatnonzero(kept)


def _vectors(sets: csr_array) -> csr_array:
    """Unit vectors of the rare terms, weighted by inverse frequency.

    In a large table a term that occurs once is a quirk of wording. In a small one it is most of
    what sets a text apart, so it counts for more the fewer the rows are.
    """
    size = sets.shape[0]
    counts = np.zeros(sets.shape[1], np.int32)
    np.add.at(counts, sets.indices, np.int32(1))
    rare = np.flatnonzero(counts <= RARE)
    counts = counts[rare]
    weights = np.log(max(size, 1) / np.maximum(counts, 1)) + 1
    weights[counts == 1] *= LONE_WEIGHT * max(0, 1 - size / LARGE_TABLE)
    matrix = sets[:, rare]
    matrix.data = weights.astype(np.float32).take(matrix.indices)
    matrix.eliminate_zeros()
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return matrix[:, np.flatnonzero(counts > 1)]


def _similar(vectors: csr_array) -> Iterator[Indices]:
    """A pair need be found only from its earlier row, so each part skips the rows before it."""
    size = vectors.shape[0]
    step = max(BLOCK, -(-size // _PARTS))
    for first in range(0, size, step):
        later = vectors[first:].T.tocsr()
        for start in range(first, min(first + step, size), BLOCK):
            block = vectors[start : min(start + BLOCK, first + step)] @ later
            kept = np.flatnonzero(block.data >= THRESHOLD)
            rows = np.searchsorted(block.indptr, kept, side="right") - 1 + start
            pairs = np.column_stack([rows, block.indices[kept] + first])
            yield pairs[pairs[:, 0] < pairs[:, 1]]
