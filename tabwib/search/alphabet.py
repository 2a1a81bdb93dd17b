"""Each word of a corpus as one character, so that string libraries compare texts word by word."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Keys, Mask, offsets_of
from tabwib.features.keys import find
from tabwib.languages.registry import Language
from tabwib.store import Saved
from tabwib.text.stop_words import stop_words
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

UNKNOWN = 0
_SURROGATES = range(0xD800, 0xE000)
# In a weighted string, a stem is written once for each step of this much idf.
IDF_PER_REPEAT = 2.5


@dataclass(frozen=True, eq=False)
class Codes:
    """Texts as code points. Text `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: Indices
    offsets: Indices

    @classmethod
    def of(cls, strings: list[str]) -> "Codes":
        values = np.frombuffer("".join(strings).encode("utf-32-le"), np.int32)
        return cls(values, offsets_of(lengths_of(strings)))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Indices:
        return np.diff(self.offsets)

    @property
    def rows(self) -> Indices:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def strings(self) -> list[str]:
        joined = self.values.astype("<i4", copy=False).tobytes().decode("utf-32-le")
        return [joined[start:end] for start, end in pairwise(self.offsets.tolist())]

    def repeat(self, times: Indices) -> "Codes":
        """Each code that many times."""
        return Codes(np.repeat(self.values, times), offsets_of(times)[self.offsets])

    def counts(self, width: int) -> csr_array:
        """A row for each text and a column for each code. Repeats are not yet summed."""
        ones = np.ones(len(self.values), np.float32)
        cells = ones, self.values.copy(), self.offsets.astype(np.int32)
        return csr_array(cells, (len(self), width))

    def marks(self, width: int) -> csr_array:
        """Likewise, with a 1 wherever a text has a code."""
        counts = self.counts(width)
        counts.sum_duplicates()
        return counts.sign()


@dataclass(frozen=True, eq=False)
class Alphabet(Saved):
    """Commoner words have lower codes, which are shorter. A stem has its commonest word's code."""

    language: Language
    word_keys: Keys
    word_codes: Indices
    stem_keys: Keys
    stem_codes: Indices
    stem_of: Indices
    """By a word's code, its stem's."""
    idf: Floats
    """By a stem's code."""

    @classmethod
    def of(cls, tokens: Tokens, language: Language, more: list[Tokens]) -> "Alphabet":
        """The words of `tokens`, which set each stem's idf, and those of `more`."""
        parts = [part.compact() for part in (tokens, *more)]
        keys, first, places = np.unique(
            np.concatenate([part.words.keys for part in parts]), True, True
        )
        stems = np.concatenate([part.words.stem_keys(language) for part in parts])[first]
        uses = np.bincount(places[parts[0].ids], minlength=len(keys))
        by_use = np.argsort(-uses, kind="stable")
        codes = np.empty(len(keys), np.int32)
        codes[by_use] = np.arange(1, len(keys) + 1)
        codes[codes >= _SURROGATES.start] += len(_SURROGATES)
        stem_keys, commonest = np.unique(stems[by_use], return_index=True)
        stem_codes = codes[by_use][commonest]
        stem_of = np.zeros(codes.max(initial=0) + 1, np.int32)
        stem_of[codes] = stem_codes[np.searchsorted(stem_keys, stems)]
        held = Codes(stem_of[codes[places]][parts[0].ids], tokens.offsets).marks(len(stem_of))
        weights = idf(np.bincount(held.indices, minlength=len(stem_of)), len(tokens))
        return cls(language, keys, codes, stem_keys, stem_codes, stem_of, weights)

    def __len__(self) -> int:
        return len(self.stem_of)

    def words(self, tokens: Tokens) -> Codes:
        return _coded(tokens, tokens.words.keys, self.word_keys, self.word_codes)

    def lacks(self, words: Words) -> Mask:
        # Keys are found several times as fast in order.
        order, lacking = words.key_order, np.empty(len(words), np.bool_)
        lacking[order] = ~find(words.keys.take(order), self.word_keys)[1]
        return lacking

    def stems(self, tokens: Tokens) -> Codes:
        """A word that the corpus lacks may still have a stem that it knows."""
        keys = tokens.words.stem_keys(self.language)
        return _coded(tokens, keys, self.stem_keys, self.stem_codes)

    def terms(self, tokens: Tokens) -> Codes:
        """The stems of all but the stop words."""
        return self.stems(tokens.keep(~tokens.among(stop_words(self.language))))

    def weighted(self, stems: Codes) -> list[str]:
        """Strings in which a rare stem takes more room, and so counts for more in an alignment."""
        return stems.repeat(self.repeats.take(stems.values)).strings()

    @cached_property
    def repeats(self) -> Indices:
        return (self.idf / IDF_PER_REPEAT).astype(np.int64) + 1


def lengths_of(strings: list[str]) -> Indices:
    return np.fromiter(map(len, strings), np.int64, len(strings))


def idf(holders: Indices, size: int) -> Floats:
    """BM25's inverse document frequency."""
    return np.log(1 + (size - holders + 0.5) / (holders + 0.5)).astype(np.float32)


def _coded(tokens: Tokens, keys: Keys, known: Keys, codes: Indices) -> Codes:
    places, found = find(keys, known)
    return Codes(tokens.spread(np.where(found, codes.take(places), UNKNOWN)), tokens.offsets)
