"""Phrases: n-grams of words as they were written, and unordered skip-grams of their stems."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

from tabwib.arrays import Indices, Keys
from tabwib.features.keys import BloomFilter, tally, with_rows
from tabwib.store import Saved
from tabwib.text.hashing import pair_keys
from tabwib.text.tokens import Tokens

# The stem key of a stop word. Stems are near one another whatever stop words lie between them.
STOP = np.uint64(0)


@dataclass(frozen=True)
class WordNgrams(Saved, tag="word_ngrams"):
    longest_run: int
    """Runs of two up to this many words are phrases."""
    reach: int
    """So are two stems, in either order, that are at most this many stems apart."""

    def count(
        self, tokens: Tokens, stems: Keys, wanted: BloomFilter | None = None
    ) -> tuple[Keys, csc_array]:
        """The distinct phrases that may be wanted, and how often each text has each."""
        keys: list[Keys] = [np.empty(0, np.uint64)]
        for first_row, block in tokens.blocks():
            for found, owners, _ in self.occurrences(block, stems):
                inside = owners[: len(found)] == owners[len(owners) - len(found) :]
                kept = np.flatnonzero(inside if wanted is None else inside & wanted.may_have(found))
                keys.append(with_rows(found.take(kept), owners.take(kept) + first_row))
        return tally(keys, len(tokens))

    def occurrences(
        self, tokens: Tokens, stems: Keys
    ) -> Iterator[tuple[Keys, Indices, list[Indices]]]:
        """For each shape of phrase: the key at each start, each place's text, and the phrase's
        tokens. Texts are read end to end, so some phrases span two.
        """
        places: Indices = np.arange(len(tokens.ids), dtype=np.int32)
        run = written = tokens.spread(tokens.words.keys)
        for size in range(2, self.longest_run + 1):
            run = pair_keys(run[:-1], written[size - 1 :])
            yield run, tokens.rows, [places[i : i + len(run)] for i in range(size)]
        places = np.flatnonzero(tokens.spread(stems != STOP))
        content, rows = stems.take(tokens.ids.take(places)), tokens.rows.take(places)
        for gap in range(1, self.reach + 1):
            either_order = content[:-gap] + content[gap:]
            yield pair_keys(either_order, STOP), rows, [places[:-gap], places[gap:]]
