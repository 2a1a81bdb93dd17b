"""Texts that tell the same report, found in time that grows in step with their number."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from tabwib.arrays import Indices, offsets_of
from tabwib.languages.registry import Language
from tabwib.splits.containment import contained
from tabwib.splits.minhash import copies
from tabwib.splits.term_sets import RARE, distinct_pairs, lone_weight, overlaps, products, term_sets
from tabwib.text.chain import in_matn
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens

THRESHOLD = 0.6
# More copies than this count as one row, or their terms would cease to be rare.
FEW_COPIES = 20
# Of all their terms, so that one rare word does not link texts that are otherwise unlike.
LEAST_SHARED, LEAST_OVERLAP = 2, 0.125
SHORTEST_BODY = 4


@dataclass(frozen=True)
class NearDuplicates:
    groups: Indices
    """Each row's group, from 0: the rows that links join, directly or through others."""
    links: Indices
    """The direct pairs in order, one to a line, with the lower row first."""
    same_report: Indices
    """The links, and the pairs of which one contains the other. Joining these too would make giant
    groups, so a split parts them pair by pair, with `protocols.apart_from`."""


def near_duplicates(rows_texts: Mapping[Language, Texts]) -> NearDuplicates:
    """Link rows that are copies, or whose bodies share most of their rare terms in any language.

    Chains of narrators are left out, since unrelated reports share them. Empty rows stay alone.
    """
    size = len(next(iter(rows_texts.values())))
    tokens = {name: texts.tokens_in(name) for name, texts in rows_texts.items()}
    read = [_bodies_and_wordings(each, name) for name, each in tokens.items()]
    found = [copies([wordings for _, wordings in read])]
    stand_ins = _stand_ins(_components(found[0], size))
    rows = np.flatnonzero(stand_ins == np.arange(size))
    for sets, _ in read:
        similar = [pairs for pairs, _ in products(_vectors(sets[rows]), THRESHOLD)]
        pairs = rows[distinct_pairs(similar, size)]
        shared, overlap = overlaps(sets, pairs)
        found.append(pairs[(shared >= LEAST_SHARED) & (overlap >= LEAST_OVERLAP)])
    links = distinct_pairs(found, size)
    groups = _components(links, size)
    numbers = np.unique(groups[rows], return_inverse=True)[1]
    within = [
        rows[contained(sets[rows][:, len(each.words) :], numbers)]
        for (sets, _), each in zip(read, tokens.values(), strict=True)
    ]
    same_report = _with_crowds(distinct_pairs([links, *within], size), stand_ins)
    return NearDuplicates(groups, links, same_report)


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


def _stand_ins(groups: Indices) -> Indices:
    """For each row itself or, in a crowd of copies, the first of them."""
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    return np.where(sizes[groups] <= FEW_COPIES, np.arange(len(groups)), firsts[groups])


def _with_crowds(pairs: Indices, stand_ins: Indices) -> Indices:
    """Add a pair for each row that one side of a pair stands in for."""
    size = len(stand_ins)
    graph = csr_array((np.ones(len(pairs), np.bool_), pairs.T), shape=(size, size))
    found = np.column_stack((graph + graph.T)[stand_ins].nonzero())
    return distinct_pairs([pairs, found[found[:, 0] != found[:, 1]]], size)


def _vectors(sets: csr_array) -> csr_array:
    """Unit vectors of the rare terms, weighted by inverse frequency."""
    size = sets.shape[0]
    counts = np.zeros(sets.shape[1], np.int32)
    np.add.at(counts, sets.indices, np.int32(1))
    rare = np.flatnonzero(counts <= RARE)
    counts = counts[rare]
    weights = np.log(max(size, 1) / np.maximum(counts, 1)) + 1
    weights[counts == 1] *= lone_weight(size)
    matrix = sets[:, rare]
    matrix.data = weights.astype(np.float32).take(matrix.indices)
    matrix.eliminate_zeros()
    matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    return matrix[:, np.flatnonzero(counts > 1)]
