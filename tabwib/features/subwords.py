"""A word as subwords: itself, its stem and its character n-grams. A new word has known ones."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from tabwib.arrays import Keys
from tabwib.features.keys import tally, with_rows
from tabwib.features.word_ngrams import STOP
from tabwib.languages.registry import Language
from tabwib.store import Saved
from tabwib.text.fingerprint import fingerprint
from tabwib.text.hashing import gram_keys, pair_keys
from tabwib.text.stop_words import stop_words
from tabwib.text.words import Words


@dataclass(frozen=True, eq=False)
class Subwords:
    keys: Keys
    shares: csc_array
    """Words by subwords. A word's n-grams together count as much as its stem does."""
    stems: Keys
    """Each word's stem, or `STOP`."""


@dataclass(frozen=True)
class CharNgrams(Saved, tag="char_ngrams"):
    language: Language
    gram_sizes: tuple[int, ...]

    def fingerprint(self) -> dict[str, str]:
        return fingerprint(self.language, stops=True, stemming="light")

    def subwords(self, words: Words) -> Subwords:
        whole, stems = words.keys, words.stem_keys(self.language)
        grams, owners = gram_keys(*words.letters, self.gram_sizes)
        each = np.arange(len(words))
        # The lowest bit tells an n-gram from the other subwords.
        one = np.uint64(1)
        kinds = pair_keys(whole, whole) & ~one, stem_subword(stems), grams | one
        keys, shares = tally(list(map(with_rows, kinds, (each, each, owners))), len(words))
        is_gram = np.repeat((keys & one).astype(np.bool_), np.diff(shares.indptr))
        grams_in_word = np.bincount(owners, minlength=len(words))
        shares.data /= np.where(is_gram, np.sqrt(grams_in_word).take(shares.indices), 1)
        stems[words.places_in(stop_words(self.language)) >= 0] = STOP
        return Subwords(keys, shares, stems)


def stem_subword(stems: Keys) -> Keys:
    """The key that a stem has among the subwords."""
    return stems & ~np.uint64(1)
