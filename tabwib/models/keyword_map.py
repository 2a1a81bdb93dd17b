"""A self-organising map of keywords: from raw text to a node, named by what sets it apart."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits

from tabwib.arrays import Floats, Indices, Mask
from tabwib.features.keyword_spelling import Speller
from tabwib.features.keywords import Keywords, KeywordSettings, fit_keywords
from tabwib.models.som import Som, SomSettings, fit_som
from tabwib.store import Saved
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts

UNPLACED = -1
NAMES = 10
# A phrase is always rarer than its words, but says more.
_PHRASE_BONUS = 1.5
_LONGEST_PHRASE = 4
_LEADING_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class Placement:
    """Where texts land. One with no keyword is `UNPLACED`."""

    nodes: Indices
    distances: Floats
    counts: csr_array
    vectors: Floats


@dataclass(frozen=True, eq=False)
class KeywordMap(Saved):
    keywords: Keywords
    som: Som
    names: tuple[dict[str, int], ...]
    """For each node its most telling keywords, as they are written there, and their columns."""

    def place(self, texts: Texts) -> Placement:
        counts, vectors = self.keywords.measure(self.keywords.preparation.terms(texts))
        return _placement(self.som, counts, vectors)


def fit_keyword_map(
    texts: Texts, preparation: Preparation, words: KeywordSettings, layout: SomSettings, seed: int
) -> KeywordMap:
    """It reads no labels."""
    import sklearn.decomposition  # noqa: F401  (its BLAS must be loaded before it can be limited)

    terms = preparation.terms(texts)
    # One BLAS thread gives the same bits on any number of cores.
    with threadpool_limits(1):
        keywords = fit_keywords(terms, preparation, words, seed)
        counts, vectors = keywords.measure(terms)
        som = fit_som(vectors[np.diff(counts.indptr) > 0], layout, seed)
        nodes = _placement(som, counts, vectors).nodes
    sizes = np.bincount(nodes[nodes != UNPLACED], minlength=som.size**2)
    having = texts_with(counts, nodes, len(sizes)).toarray()
    scores = distinctiveness(having, sizes)
    # Where several texts agree on something, one text's words do not speak for the node.
    scores[(having == 1) & (having.max(axis=1, keepdims=True) > 3)] = 0
    common = having >= _LEADING_SHARE * sizes[:, None]
    names = _names(scores, common, keywords.words, Speller(keywords, texts, nodes))
    return KeywordMap(keywords, som, names)


def texts_with(marks: csr_array, nodes: Indices, n_nodes: int) -> csr_array:
    """How many of each node's texts have each column of `marks`."""
    rows = np.flatnonzero(nodes != UNPLACED)
    members = csr_array((np.ones(len(rows), np.int64), (nodes[rows], rows)), (n_nodes, len(nodes)))
    return members @ (marks > 0)


def distinctiveness(having: Indices, sizes: Indices) -> Floats:
    """p log(p / q), where a share p of the node's texts have the keyword, and q of all texts."""
    inside = having / np.maximum(sizes, 1)[:, None]
    # The extra text keeps a keyword that every text has above one that the node lacks.
    overall = having.sum(axis=0) / (sizes.sum() + 1)
    return inside * np.log(np.divide(inside, overall, out=np.ones_like(inside), where=having > 0))


def _placement(som: Som, counts: csr_array, vectors: Floats) -> Placement:
    nodes, distances = som.place(vectors)
    nodes = np.where(np.diff(counts.indptr) > 0, nodes, UNPLACED)
    return Placement(nodes, distances, counts, vectors)


def _names(
    scores: Floats, common: Mask, words: list[str], speller: Speller
) -> tuple[dict[str, int], ...]:
    """Nodes choose in order of their best score, and lead if they can with a keyword that is
    `common` among their texts and leads no other node."""
    scores = scores * np.array([_PHRASE_BONUS if " " in word else 1 for word in words])
    names: list[dict[str, int]] = [{} for _ in scores]
    leading: set[int] = set()
    for node in np.argsort(-scores.max(axis=1), kind="stable").tolist():
        chosen: dict[str, int] = {}
        in_phrases: set[str] = set()
        for column in np.argsort(-scores[node], kind="stable").tolist():
            if scores[node, column] <= 0 or len(chosen) == NAMES:
                break
            written, parts = speller.spell(node, column), words[column].split()
            if in_phrases.isdisjoint(parts) and len(written.split()) <= _LONGEST_PHRASE:
                chosen[written] = column
                in_phrases.update(parts if len(parts) > 1 else ())
        if chosen:
            ranks = {word: (not common[node, i], i in leading) for word, i in chosen.items()}
            first = min(ranks, key=ranks.__getitem__)
            leading.add(chosen[first])
            names[node] = {first: chosen[first]} | chosen
    return tuple(names)
