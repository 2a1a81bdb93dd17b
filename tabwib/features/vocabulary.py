"""The terms that a featurizer knows, each with its column."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pyarrow.compute as pc
from scipy.sparse import csc_array, csr_array

from tabwib.arrays import Indices
from tabwib.errors import InputError
from tabwib.store import Saved
from tabwib.text.strings import integers
from tabwib.text.tokens import Tokens, look_up, places_of
from tabwib.text.words import Words

_QUICKER_IN_ARROW = 4


@dataclass(frozen=True, eq=False)
class Vocabulary(Saved):
    words: list[str]

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def _words(self) -> Words:
        return Words(self.words)

    @cached_property
    def _places(self) -> dict[str, int]:
        return places_of(self.words)

    def columns(self, words: Words) -> Indices:
        """Each word's column, or -1 for an unknown one."""
        # Arrow hashes the whole vocabulary in each call, which only a batch repays.
        if len(words) < len(self) // _QUICKER_IN_ARROW:
            return look_up(words.spelt, self._places)
        return words.places_in(self._words)

    def known(self, terms: Tokens) -> Tokens:
        """The same texts without unknown terms, and with columns for ids."""
        columns = terms.spread(self.columns(terms.words))
        return Tokens(self._words, columns, terms.offsets).keep(columns >= 0)

    def counts(self, terms: Tokens) -> csr_array:
        """How often each text has each term."""
        return count_words(self.known(terms), np.float64).tocsr()


def count_words(tokens: Tokens, dtype: type[np.floating] = np.float32) -> csc_array:
    """Texts by `tokens.words`."""
    cells = np.ones(len(tokens.ids), dtype), tokens.ids, tokens.offsets.astype(np.int32)
    # Transposing is a counting sort, which is quicker than sorting each row.
    counts = csr_array(cells, shape=(len(tokens), len(tokens.words))).tocsc()
    counts.sum_duplicates()
    return counts


def fit_vocabulary(terms: Tokens, max_features: int | None = None) -> Vocabulary:
    """The commonest terms, in alphabetical order. Of equally common ones, the earlier is kept."""
    totals = np.bincount(terms.ids, minlength=len(terms.words))
    alphabetical = integers(pc.sort_indices(terms.words.strings))
    used = alphabetical[totals[alphabetical] > 0]
    if not len(used):
        raise InputError("The training texts have no terms: they are empty, or all stop words.")
    commonest = np.sort(np.argsort(-totals[used], kind="stable")[:max_features])
    return Vocabulary(terms.words.take(used[commonest]).spelt)
