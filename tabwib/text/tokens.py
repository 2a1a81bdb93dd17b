"""A batch of texts as integers, so that slow work runs once per distinct word."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from tabwib.arrays import Indices, Mask, in_blocks, offsets_of
from tabwib.text.strings import POOL, from_buffer, from_integers, to_buffer
from tabwib.text.words import Words

T = TypeVar("T", bound=np.generic)


def encode(words: Sequence[str]) -> tuple[list[str], Indices]:
    """The distinct words in order of appearance, and each word's place among them."""
    distinct = list(dict.fromkeys(words))
    return distinct, look_up(words, places_of(distinct))


def places_of(words: Sequence[str]) -> dict[str, int]:
    """Each word's position, for `look_up`."""
    return dict(zip(words, range(len(words)), strict=True))


def look_up(words: Sequence[str], places: dict[str, int]) -> Indices:
    """Each word's place, or -1 where it has none."""
    return np.fromiter(map(places.get, words, repeat(-1)), np.int32, len(words))


@dataclass(frozen=True, eq=False)
class Tokens:
    """Text `i` is `[words[j] for j in ids[offsets[i]:offsets[i + 1]]]`.

    `words` are distinct. Some may occur in no text, so fit a vocabulary on `ids`, never on `words`.
    """

    words: Words
    ids: Indices
    offsets: Indices

    @classmethod
    def joined(cls, blocks: Sequence["Tokens"]) -> "Tokens":
        """The texts of several blocks that share their words."""
        lengths = np.concatenate([block.lengths for block in blocks])
        ids = np.concatenate([block.ids for block in blocks])
        return cls(blocks[0].words, ids, offsets_of(lengths))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> Indices:
        return np.diff(self.offsets)

    @cached_property
    def rows(self) -> Indices:
        """The text that each token is in."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    @property
    def used(self) -> Mask:
        """Whether each of `words` occurs."""
        used = np.zeros(len(self.words), np.bool_)
        for _, block in self.blocks():
            used[block.ids.astype(np.intp)] = True
        return used

    def spread(self, by_word: NDArray[T]) -> NDArray[T]:
        """Each token's value, given one for each of `words`."""
        # By blocks, since `take` copies the ids at twice their size. Unless it clips, it copies
        # its output too.
        values = np.empty(len(self.ids), by_word.dtype)
        for row, ids, _ in in_blocks(self.ids, self.offsets):
            by_word.take(ids, out=values[self.offsets[row] :][: len(ids)], mode="clip")
        return values

    def among(self, words: Words) -> Mask:
        """Whether each token is one of `words`."""
        return self.spread(self.words.places_in(words) >= 0)

    def count(self, mask: Mask) -> Indices:
        """How many marked tokens each text has."""
        return np.diff(np.flatnonzero(mask).searchsorted(self.offsets))

    def keep(self, mask: Mask) -> "Tokens":
        """The same texts with only the marked tokens."""
        dropped = np.searchsorted(np.flatnonzero(~mask), self.offsets)
        return Tokens(self.words, self.ids[mask], self.offsets - dropped)

    def take(self, rows: Indices, starts: Indices | slice = slice(None)) -> "Tokens":
        """The given texts, in that order. Those between each two of `starts` are joined."""
        # As runs of bytes, which Arrow copies in one pass.
        width = self.ids.itemsize
        runs = from_buffer(self.ids, self.offsets * width).view(pa.large_binary())
        data, offsets = to_buffer(pc.take(runs, from_integers(rows), memory_pool=POOL))
        return Tokens(self.words, data.view(self.ids.dtype), offsets[starts] // width)

    def replacing(self, rows: Indices, others: "Tokens") -> "Tokens":
        """The same texts, but for some that are replaced by `others`, which share their words."""
        order = np.arange(len(self))
        order[rows] = len(self) + np.arange(len(rows))
        return Tokens.joined([self, others]).take(order)

    def rows_of(self, places: Indices) -> Indices:
        """The texts that these tokens are in, each once."""
        return np.unique(self.offsets.searchsorted(places, side="right") - 1)

    def blocks(self) -> Iterator[tuple[int, "Tokens"]]:
        """The texts a few at a time, each time with the first one's row."""
        for start, ids, offsets in in_blocks(self.ids, self.offsets):
            yield start, Tokens(self.words, ids, offsets)

    def compact(self) -> "Tokens":
        """The same texts without the words that none of them has."""
        return self._renumbered(np.flatnonzero(self.used))

    def in_key_order(self) -> "Tokens":
        """Likewise, with the words in an order that does not depend on the batch."""
        order = self.words.key_order
        return self._renumbered(order[self.used.take(order)])

    def _renumbered(self, kept: Indices) -> "Tokens":
        places = np.empty(len(self.words), np.int32)
        places[kept] = np.arange(len(kept))
        return Tokens(self.words.take(kept), self.spread(places), self.offsets)

    def map(self, function: Callable[[list[str]], list[str]]) -> "Tokens":
        """Replace every word. `function` sees each distinct word once."""
        tokens = self.compact()
        words, places = encode(function(tokens.words.spelt))
        return Tokens(Words(words), tokens.spread(places), tokens.offsets)

    def lists(self) -> list[list[str]]:
        """Each text's words, for libraries that want them spelt out."""
        flat = np.array(self.words.spelt, dtype=object)[self.ids].tolist()
        bounds = self.offsets.tolist()
        return [flat[bounds[i] : bounds[i + 1]] for i in range(len(self))]
