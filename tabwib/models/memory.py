"""What a model knows of particular texts: a person's decisions, and the book that they are in."""

from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Floats, Keys, Mask
from tabwib.features.keys import find
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.store import Saved
from tabwib.text.hashing import pair_keys

# Scores lie between about 0 and 1, so this much up or down outweighs any words.
_DECISIVE = 2
_NO_KEYS = np.empty(0, np.uint64)


@dataclass(frozen=True, eq=False)
class Memory(Saved):
    """For each text, by a hash of its words, what to add to its scores."""

    languages: tuple[Language, ...]
    keys: Keys
    offsets: Floats
    decided: Mask

    @classmethod
    def empty(cls, languages: tuple[Language, ...], labels: int) -> "Memory":
        return cls(languages, _NO_KEYS, np.empty((0, labels), np.float16), np.empty(0, np.bool_))

    def recall(self, rows: Rows) -> tuple[Floats, Mask]:
        """Each row's offsets, which are 0 for a new text, and whether a person decided it."""
        places, found = find(self.keys_of(rows), self.keys)
        offsets = np.zeros((len(rows), self.offsets.shape[1]), np.float32)
        decided = np.zeros(len(rows), np.bool_)
        offsets[found], decided[found] = self.offsets[places[found]], self.decided[places[found]]
        return offsets, decided

    def with_decisions(self, rows: Rows, targets: Mask) -> "Memory":
        return self._with(rows, np.where(targets, _DECISIVE, -_DECISIVE), decided=True)

    def with_offsets(self, rows: Rows, offsets: Floats) -> "Memory":
        return self._with(rows, offsets, decided=False)

    def _with(self, rows: Rows, offsets: Floats, decided: bool) -> "Memory":
        """Of several entries for a text, the last decision stands, or else the last entry."""
        keys = np.concatenate([self.keys, self.keys_of(rows)])
        flags = np.concatenate([self.decided, np.full(len(rows), decided)])
        order = np.lexsort((flags, keys))[::-1]
        kept = order[np.unique(keys[order], return_index=True)[1]]
        values = np.concatenate([self.offsets, offsets.astype(np.float16)])
        return Memory(self.languages, keys[kept], values[kept], flags[kept])

    def keys_of(self, rows: Rows) -> Keys:
        """The sum of each word's key mixed with its place, so marks and spacing do not matter."""
        keys = np.zeros(len(rows), np.uint64)
        for language in self.languages:
            tokens = rows.written_in(language).tokens_in(language)
            places = np.arange(len(tokens.ids)) - np.repeat(tokens.offsets[:-1], tokens.lengths)
            each = pair_keys(tokens.spread(tokens.words.keys), places.astype(np.uint64))
            # Squared, since `pair_keys` is so nearly linear that two words could change places.
            totals = np.concatenate([np.zeros(1, np.uint64), np.cumsum(each * each)])
            keys += np.diff(totals[tokens.offsets])
        return keys
