"""What a search found for a batch, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.search.matching import Match, highest


@dataclass(frozen=True, eq=False)
class Hits:
    """Pairs of a text and a row, text by text."""

    texts: Indices
    shards: Indices
    """The position of the row's index among those that were searched."""
    rows: Indices
    """Of the shard, not of its index."""
    matches: Indices
    scores: Floats
    shares: Floats
    """How much of the text the row has, in order."""
    coverage: Floats
    """How much of it the row has or implies, in any order."""
    runs_on: Mask
    """Whether it is one of several verses that match together."""
    precedence: Indices
    """Which of several quoted rows is the one to cite: the lowest."""

    @classmethod
    def joined(cls, parts: Sequence["Hits"]) -> "Hits":
        names = [part.name for part in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))

    def take(self, places: Indices | Mask | slice) -> "Hits":
        return Hits(*(values[places] for values in vars(self).values()))

    def of(self, text: int) -> slice:
        """Where one text's hits are."""
        return slice(*np.searchsorted(self.texts, [text, text + 1]))

    def best(self, size: int) -> Indices:
        """The match of each of that many texts."""
        return highest(self.matches, self.texts, size, Match.none)

    def leading_rows(self) -> list[int]:
        """Of one text's hits in order, the first, or the run of verses that it starts."""
        return list((self.rows[self.runs_on] if self.runs_on[0] else self.rows[:1]).tolist())

    def in_order(self) -> "Hits":
        """By match, then by score. Rows that are quoted fit equally, so they go by precedence."""
        quoted = (self.matches == Match.exact) | self.runs_on
        # A misquoted verse is the Qur'an's, although a hadith that recites it is as close.
        shares = self.shares * (self.matches == Match.variant)
        closest = highest(shares, self.texts, self.texts.max(initial=0) + 1, 0)[self.texts]
        quoted |= (self.precedence < 0) & (shares > 0) & (shares >= closest)
        scores, precedence = np.where(quoted, np.inf, self.scores), self.precedence * quoted
        return self.take(np.lexsort((self.rows, precedence, -scores, -self.matches, self.texts)))


def ranks(texts: Indices) -> Indices:
    """Each pair's place among those of its text."""
    return np.arange(len(texts)) - np.searchsorted(texts, texts)
