"""One language's weights: what each word and phrase adds to each label."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csc_array

from tabwib.arrays import Floats, Indices, Keys, Mask
from tabwib.features.idf import Idf
from tabwib.features.keys import BloomFilter, find
from tabwib.features.subwords import CharNgrams, stem_subword
from tabwib.features.vocabulary import count_words
from tabwib.features.word_ngrams import STOP, WordNgrams
from tabwib.languages.registry import Language
from tabwib.models.component import Component, Evidence
from tabwib.models.interface import Rows, Trace
from tabwib.store import Saved
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts
from tabwib.text.words import Words

_ROWS_AT_ONCE = 1 << 15


@dataclass(frozen=True, eq=False)
class Weights(Saved):
    """A row of weights for each key, as 16-bit multiples of `unit`: half the size of floats."""

    keys: Keys
    rows: Indices
    unit: float

    @classmethod
    def rounded(cls, keys: Keys, rows: Floats) -> "Weights":
        unit = float(np.abs(rows).max(initial=0)) / np.iinfo(np.int16).max or 1.0
        return cls(keys, np.rint(rows / unit).astype(np.int16), unit)

    def of(self, keys: Keys) -> tuple[Floats, Indices, Mask]:
        """Each key's row, which is 0 for one that it lacks, and what `find` says of the key."""
        places, found = find(keys, self.keys)
        if not len(self.keys):
            return np.zeros((len(keys), self.rows.shape[1]), np.float32), places, found
        rows = np.multiply(self.rows.take(places, axis=0), self.unit, dtype=np.float32)
        rows[np.flatnonzero(~found)] = 0
        return rows, places, found

    def add_up(self, keys: Keys, matrix: csc_array) -> Floats:
        """`matrix` times the rows of its sorted `keys`, a few megabytes of them at a time.

        The cuts lie at this table's own keys, so that a batch cannot change a sum's rounding.
        """
        sums = np.zeros((matrix.shape[0], self.rows.shape[1]), np.float32)
        cuts = np.searchsorted(keys, self.keys[_ROWS_AT_ONCE::_ROWS_AT_ONCE]).tolist()
        for start, end in pairwise(sorted({0, *cuts, len(keys)})):
            # A view, where `matrix[:, start:end]` would copy.
            offsets = matrix.indptr[start : end + 1]
            cells = slice(offsets[0], offsets[-1])
            part = matrix.data[cells], matrix.indices[cells], offsets - offsets[0]
            sums += csc_array(part, (len(sums), end - start)) @ self.of(keys[start:end])[0]
        return sums


@dataclass(frozen=True, eq=False)
class WordFeatures:
    """What is known of each of some distinct words."""

    stems: Keys
    squared_norms: Floats
    """Of the word's own TF-IDF vector of subwords."""
    weights: Floats
    known: Mask
    """Whether it is no stop word, and training saw its stem."""


@dataclass(frozen=True, eq=False)
class SubwordWeights(Saved, tag="subword_weights"):
    """Works out any word from its subwords."""

    ngrams: CharNgrams
    weights: Weights
    idf: Floats
    """Of each subword in `weights`, and last of one that was never seen."""
    corpus: Idf | None = None
    """Stands in for `idf`, in a model of few texts."""

    def describe(self, words: Words) -> WordFeatures:
        subwords = self.ngrams.subwords(words)
        rows, places, found = self.weights.of(subwords.keys)
        own = self.idf[np.where(found, places, -1)]
        idf = self.corpus.of(subwords.keys) if self.corpus else own
        squared_norms = squared_norms_of(subwords.shares, idf)
        known = (subwords.stems != STOP) & find(stem_subword(subwords.stems), self.weights.keys)[1]
        return WordFeatures(subwords.stems, squared_norms, subwords.shares @ rows, known)


@dataclass(frozen=True, eq=False)
class Lexicon(Component):
    """A text's sum of weights, divided by the L2 norm of its vector of words."""

    preparation: Preparation
    ngrams: WordNgrams
    subwords: SubwordWeights
    phrases: Weights
    words: Weights
    """With `stems` and `squared_norms`, a cache of `subwords` for the training words."""
    stems: Keys
    squared_norms: Floats

    @property
    def languages(self) -> tuple[Language, ...]:
        return (self.preparation.language,)

    def evidence(self, rows: Rows) -> Evidence:
        # Words are added in key order, so that a batch cannot change even a score's rounding.
        tokens = self.preparation.kept(rows.written_in(self.preparation.language)).in_key_order()
        words = self._describe(tokens.words)
        phrase_keys, phrase_counts = self.ngrams.count(tokens, words.stems, self._known_phrases)
        sums = self.phrases.add_up(phrase_keys, sqrt_tf(phrase_counts))
        counts = count_words(tokens)
        l2, known = norms(counts, words.squared_norms), counts @ words.known > 0
        sums += sqrt_tf(counts) @ words.weights
        return Evidence(sums / l2[:, None], known, tokens.lengths)

    def trace(self, text: str, language: Language) -> Trace:
        """Stop words count too, though for little: they tell one phrase from another."""
        steps = replace(self.preparation, drop_stop_words=True, stemming="light").steps(text)
        contributions = np.zeros((len(steps), self.words.rows.shape[1]))
        read = np.flatnonzero([step.role != "chain" for step in steps])
        contributions[read] = self._contributions(text)
        return Trace(steps, contributions)

    def _contributions(self, text: str) -> Floats:
        """What each word of `preparation.terms` adds. A phrase's words share its weight."""
        tokens = self.preparation.kept(Texts([text])).in_key_order()
        words = self._describe(tokens.words)
        added = words.weights[tokens.ids] / np.sqrt(np.bincount(tokens.ids))[tokens.ids, None]
        phrase_keys, counts = self.ngrams.count(tokens, words.stems)
        # Stop words take a share only of phrases that have no other word.
        claims = np.where(words.stems == STOP, 1e-9, 1)[tokens.ids]
        for found, _, members in self.ngrams.occurrences(tokens, words.stems):
            rows, _, known = self.phrases.of(found)
            rows = rows[known] / np.sqrt(counts.data[find(found[known], phrase_keys)[0], None])
            claimed = sum(claims[places[known]] for places in members)
            for places in members:
                added[places[known]] += rows * (claims[places[known]] / claimed)[:, None]
        return np.asarray(added / norms(count_words(tokens), words.squared_norms))

    @cached_property
    def _known_phrases(self) -> BloomFilter:
        return BloomFilter(self.phrases.keys)

    def _describe(self, words: Words) -> WordFeatures:
        if not len(self.words.keys):
            return self.subwords.describe(words)
        weights, places, found = self.words.of(words.keys)
        stems, squared_norms = self.stems[places], self.squared_norms[places]
        known, new = stems != STOP, np.flatnonzero(~found)
        if len(new):
            others = self.subwords.describe(words.take(new))
            stems[new], squared_norms[new] = others.stems, others.squared_norms
            weights[new], known[new] = others.weights, others.known
        return WordFeatures(stems, squared_norms, weights, known)


def sqrt_tf(counts: csc_array) -> csc_array:
    """A repeated word or phrase says less each time. It overwrites `counts`."""
    np.sqrt(counts.data, out=counts.data)
    return counts


def squared_norms_of(shares: csc_array, idf: Floats) -> Floats:
    """For each word, Σ (share × idf)² over its subwords."""
    return np.asarray(shares.power(2) @ idf**2)


def norms(counts: csc_array, squared_norms: Floats) -> Floats:
    """Each text's L2 norm, √Σ count × ‖word‖², as if no two words shared a subword."""
    return np.asarray(np.sqrt(np.maximum(counts @ squared_norms, 1)))
