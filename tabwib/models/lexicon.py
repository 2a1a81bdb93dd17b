"""One language's weights: what each word and phrase adds to each label."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csc_array

from tabwib.arrays import Floats, Indices, Keys, Mask
from tabwib.features.keys import Sieve, find
from tabwib.features.phrases import STOP, Phrasing
from tabwib.features.vocabulary import count_words
from tabwib.features.word_parts import Spelling, stem_part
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
class Described:
    """What is known of each of some distinct words."""

    stems: Keys
    sizes: Floats
    """The squared length of the word's own vector of parts."""
    weights: Floats
    known: Mask
    """Whether it is no stop word, and training saw its stem."""


@dataclass(frozen=True, eq=False)
class Parts(Saved):
    """Works out any word from its parts."""

    spelling: Spelling
    weights: Weights
    rarities: Floats
    """Of each part in `weights`, and last of one that was never seen."""

    def describe(self, words: Words) -> Described:
        parts = self.spelling.parts(words)
        rows, places, found = self.weights.of(parts.keys)
        sizes = word_sizes(parts.shares, self.rarities[np.where(found, places, -1)])
        known = (parts.stems != STOP) & find(stem_part(parts.stems), self.weights.keys)[1]
        return Described(parts.stems, sizes, parts.shares @ rows, known)


@dataclass(frozen=True, eq=False)
class Lexicon(Saved):
    """A text's sum of weights, divided by the length of its vector of words."""

    preparation: Preparation
    phrasing: Phrasing
    parts: Parts
    phrases: Weights
    words: Weights
    """With `stems` and `sizes`, what `parts` says of the training words, to save asking again."""
    stems: Keys
    sizes: Floats

    def score(self, texts: Texts) -> tuple[Floats, Mask, Indices]:
        """Each text's sums, whether it has a known stem, and its number of words."""
        # Words are added in key order, so that a batch cannot change even a score's rounding.
        tokens = self.preparation.kept(texts).in_key_order()
        words = self._describe(tokens.words)
        phrase_keys, counts = self.phrasing.count(tokens, words.stems, self._sieve)
        sums = self.phrases.add_up(phrase_keys, damp(counts))
        counts = count_words(tokens)
        lengths, known = norms(counts, words.sizes), counts @ words.known > 0
        sums += damp(counts) @ words.weights
        return sums / lengths[:, None], known, tokens.lengths

    def contributions(self, text: str) -> Floats:
        """What each word of `preparation.terms` adds. A phrase's words share its weight."""
        tokens = self.preparation.kept(Texts([text])).in_key_order()
        words = self._describe(tokens.words)
        added = words.weights[tokens.ids] / np.sqrt(np.bincount(tokens.ids))[tokens.ids, None]
        phrase_keys, counts = self.phrasing.count(tokens, words.stems)
        # Stop words take a share only of phrases that have no other word.
        claims = np.where(words.stems == STOP, 1e-9, 1)[tokens.ids]
        for found, _, members in self.phrasing.occurrences(tokens, words.stems):
            rows, _, known = self.phrases.of(found)
            rows = rows[known] / np.sqrt(counts.data[find(found[known], phrase_keys)[0], None])
            claimed = sum(claims[places[known]] for places in members)
            for places in members:
                added[places[known]] += rows * (claims[places[known]] / claimed)[:, None]
        return np.asarray(added / norms(count_words(tokens), words.sizes))

    @cached_property
    def _sieve(self) -> Sieve:
        return Sieve(self.phrases.keys)

    def _describe(self, words: Words) -> Described:
        if not len(self.words.keys):
            return self.parts.describe(words)
        weights, places, found = self.words.of(words.keys)
        stems, sizes = self.stems[places], self.sizes[places]
        known, new = stems != STOP, np.flatnonzero(~found)
        if len(new):
            others = self.parts.describe(words.take(new))
            stems[new], sizes[new] = others.stems, others.sizes
            weights[new], known[new] = others.weights, others.known
        return Described(stems, sizes, weights, known)


def damp(counts: csc_array) -> csc_array:
    """A repeated word or phrase says less each time. It overwrites `counts`."""
    np.sqrt(counts.data, out=counts.data)
    return counts


def word_sizes(shares: csc_array, rarities: Floats) -> Floats:
    return np.asarray(shares.power(2) @ rarities**2)


def norms(counts: csc_array, sizes: Floats) -> Floats:
    return np.asarray(np.sqrt(np.maximum(counts @ sizes, 1)))
