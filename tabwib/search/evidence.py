"""How alike each text and each row of its shortlist are, by several measures."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cpdist
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Mask
from tabwib.search.alphabet import UNKNOWN, lengths_of
from tabwib.search.index import ONE, Index
from tabwib.search.postings import STEMS, Shortlist
from tabwib.search.queries import Queries

# The words in a typical matn, against which BM25 measures a row's length.
_USUAL_LENGTH = 60


class Asked:
    """Queries as one index spells them."""

    def __init__(self, index: Index, queries: Queries) -> None:
        self.index, self.queries, self.said = index, queries, queries.said
        self.terms, self.stems = index.alphabet.terms(self.said), index.alphabet.stems(self.said)

    def shortlist(self, counts: Indices, among: Mask | None) -> Shortlist:
        return self.index.postings.best(self.terms, self.stems, counts, among)

    @cached_property
    def wordings(self) -> list[str]:
        return self.index.alphabet.words(self.said).strings()

    @cached_property
    def wholes(self) -> list[str]:
        """With the chain, and all else that was left out of `wordings`."""
        return self.index.alphabet.words(self.queries.whole).strings()

    @cached_property
    def term_strings(self) -> list[str]:
        return self.terms.strings()

    @cached_property
    def weighted(self) -> list[str]:
        return self.index.alphabet.weighted(self.stems)


@dataclass(frozen=True, eq=False)
class Evidence:
    """One number for each pair of a shortlist. A share is of the text, unless it says otherwise."""

    information: Floats
    """The sum of the idf of the text's terms, which the other measures are shares of."""
    standing: Floats
    """BM25 on stems and pairs, as a share of the text's best."""
    synonyms: Floats
    """What BM25 on stems gains by the stems that the row implies."""
    held: Floats
    """The share that the row has."""
    coverage: Floats
    """The share that it has or implies."""
    has_rarest: Mask
    """Whether it has or implies the text's rarest term, of those that the corpus has."""
    sequence: Floats
    """The share in their longest common subsequence of stems, with rare ones counting more."""
    source_sequence: Floats
    """The share of the row in that subsequence."""
    words: Floats
    """The share in their longest common subsequence of words, the chains included."""
    meaning: Floats
    """The cosine of their window vectors."""
    length: Floats
    """The logarithm of the words in the row's matn."""
    wordings: list[str]
    weighted: list[str]


def weigh(asked: Asked, shortlist: Shortlist, best: Floats) -> Evidence:
    """`best` is each text's highest BM25 in any index."""
    index, texts, rows = asked.index, shortlist.texts, shortlist.rows
    idf = index.alphabet.idf
    wordings = index.wordings.take(rows)
    stems = index.stems(index.matns_of(rows, wordings))
    weighted = index.alphabet.weighted(stems)
    terms = asked.terms.marks(len(idf))
    information = (terms @ idf)[texts].clip(1)
    wanted = terms[texts]
    held = stems.counts(len(idf)).multiply(wanted)
    implied = held + index.implied[rows].multiply(wanted) / ONE

    def share(counts: csr_array, weights: Floats) -> Floats:
        return csr_array((weights, counts.indices, counts.indptr), counts.shape) @ idf / information

    def bm25(counts: csr_array) -> Floats:
        lengths = np.repeat(stems.lengths / _USUAL_LENGTH, np.diff(counts.indptr))
        return share(counts, STEMS.saturated(counts.data, lengths))

    common = _in_common(asked.weighted, texts, weighted)
    meanings = index.space.of_tokens(asked.said)[texts] * index.vectors[rows]
    return Evidence(
        information=information,
        standing=shortlist.scores / best[texts],
        # What a verse implies is in its postings already, in full.
        synonyms=(bm25(implied) - bm25(held)) * (index.surahs is None),
        held=share(held, held.data.clip(max=1)),
        coverage=share(implied, implied.data.clip(max=1)),
        has_rarest=_rarest(implied, idf) >= _rarest(terms, idf)[texts],
        sequence=common / _lengths(asked.weighted)[texts],
        source_sequence=common / _lengths(weighted),
        words=_in_common(asked.wholes, texts, wordings) / _lengths(asked.wholes)[texts],
        meaning=meanings.sum(axis=1) / ONE,
        length=np.log(stems.lengths + 5),
        wordings=wordings,
        weighted=weighted,
    )


def _rarest(counts: csr_array, idf: Floats) -> Floats:
    weights = np.where(counts.indices == UNKNOWN, 0, idf[counts.indices])
    return csr_array((weights, counts.indices, counts.indptr), counts.shape).max(axis=1).toarray()


def _in_common(asked: list[str], texts: Indices, rows: list[str]) -> Indices:
    """The length of each pair's longest common subsequence."""
    return cpdist([asked[text] for text in texts.tolist()], rows, scorer=LCSseq.similarity)


def _lengths(strings: list[str]) -> Indices:
    return lengths_of(strings).clip(1)
