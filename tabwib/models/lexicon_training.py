"""Training texts as the matrices that a `Lexicon`'s weights are solved over."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array, csr_array

from tabwib.arrays import Floats, Indices, Keys
from tabwib.features.phrases import Phrasing
from tabwib.features.vocabulary import count_words
from tabwib.features.word_parts import Spelling
from tabwib.models.lexicon import (
    Lexicon,
    Parts,
    Weights,
    damp,
    norms,
    word_sizes,
)
from tabwib.models.linear_settings import LinearSettings
from tabwib.languages.registry import Language
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts
from tabwib.text.words import Words

# With this many texts, a phrase that only one has costs more memory than it is worth.
MANY_TEXTS = 2_000
# Inverse document frequency to this power. Above 1, rare words count for still more.
RARITY_POWER = 1.2


@dataclass(frozen=True, eq=False)
class Design:
    """Texts by features, kept as a product so that letter runs are counted once per word."""

    words: csc_array
    parts: csr_array
    phrases: csc_array

    def kernel(self, duals: Floats) -> Floats:
        """The matrix of every two texts' inner product, times `duals`."""
        by_word = self.parts @ (self.parts.T @ (self.words.T @ duals))
        return np.asarray(self.words @ by_word + self.phrases @ (self.phrases.T @ duals))


@dataclass(frozen=True, eq=False)
class Material:
    """One language's training texts, read once for every fold."""

    design: Design
    lengths: Indices
    preparation: Preparation
    spelling: Spelling
    phrasing: Phrasing
    words: Words
    part_keys: Keys
    part_rarities: Floats
    phrase_keys: Keys
    phrase_rarities: Floats

    @classmethod
    def read(cls, texts: Texts, language: Language, settings: LinearSettings) -> "Material":
        preparation = Preparation(language, drop_chain=settings.drop_chain, drop_stop_words=False)
        spelling = Spelling(language, settings.gram_sizes)
        phrasing = Phrasing(settings.longest_run, settings.reach)
        tokens = preparation.kept(texts).in_key_order()
        counts, parts = count_words(tokens), spelling.parts(tokens.words)

        # The sum of its words' frequencies stands in for a part's own, which would cost more.
        part_texts = parts.shares.sign().T @ np.diff(counts.indptr)
        part_rarities = _rarities(np.append(part_texts, 0), len(texts))
        shrink = 1 / norms(counts, word_sizes(parts.shares, part_rarities[:-1]))

        phrase_keys, phrases = phrasing.count(tokens, parts.stems)
        phrase_texts = np.diff(phrases.indptr)
        kept = np.flatnonzero(phrase_texts >= (2 if len(texts) >= MANY_TEXTS else 1))
        phrase_rarities = settings.phrase_weight * _rarities(phrase_texts[kept], len(texts))

        as_they_are = np.ones(len(tokens.words), np.float32)
        design = Design(
            _scaled(damp(counts), shrink, as_they_are),
            _scaled(parts.shares, as_they_are, part_rarities[:-1]).tocsr(),
            _scaled(damp(phrases[:, kept]), shrink, phrase_rarities),
        )
        return cls(
            *(design, tokens.lengths, preparation, spelling, phrasing, tokens.words),
            *(parts.keys, part_rarities, phrase_keys[kept], phrase_rarities),
        )

    def lexicon(self, duals: Floats) -> Lexicon:
        """The weights that give each text the sums `design.kernel(duals)`."""
        design = self.design
        by_part = (design.parts.T @ (design.words.T @ duals)) * self.part_rarities[:-1, None]
        by_phrase = (design.phrases.T @ duals) * self.phrase_rarities[:, None]
        parts = Parts(self.spelling, Weights.rounded(self.part_keys, by_part), self.part_rarities)
        words = parts.describe(self.words)
        return Lexicon(
            *(self.preparation, self.phrasing, parts, Weights.rounded(self.phrase_keys, by_phrase)),
            *(Weights.rounded(self.words.keys, words.weights), words.stems, words.sizes),
        )


def _rarities(texts_with: Indices, texts: int) -> Floats:
    inverse = np.log((texts + 1) / (np.minimum(texts_with, texts) + 1)) + 1
    return np.asarray(inverse**RARITY_POWER, np.float32)


def _scaled(matrix: csc_array, by_row: Floats, by_column: Floats) -> csc_array:
    data = matrix.data * by_row[matrix.indices] * np.repeat(by_column, np.diff(matrix.indptr))
    return csc_array((data, matrix.indices, matrix.indptr), matrix.shape)
