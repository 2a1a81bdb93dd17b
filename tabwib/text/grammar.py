"""Patterns over words. Each word becomes the letter of its class, and RE2 matches the letters."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import re2

from tabwib.arrays import Indices
from tabwib.text.normalise import normalise
from tabwib.text.strings import POOL, from_buffer, from_bytes, to_buffer
from tabwib.text.tokens import Tokens
from tabwib.text.words import WordClasses

_UNLISTED = "x"
# Arrow runs RE2 over a whole batch, but compiles the pattern in every call. That takes as long as
# calling RE2 from Python for this many texts.
FEW_TEXTS = 300


@dataclass(frozen=True)
class ChainGrammar:
    """One language's word classes, and the patterns of a chain and of a closing comment.

    `classes` maps a letter to its words. A word that is listed twice has the later class.
    """

    classes: Mapping[str, str]
    chain: str
    comment: str

    @cached_property
    def _codes(self) -> WordClasses:
        codes = {
            word: ord(letter)
            for letter, words in self.classes.items()
            for word in normalise(words).split()
        }
        return WordClasses(codes, ord(_UNLISTED))

    def spell(self, tokens: Tokens) -> pa.Array:
        """Each text as a string with one letter for each word."""
        spelt = tokens.spread(self._codes.of(tokens.words))
        return from_buffer(spelt, tokens.offsets).view(pa.large_binary())


def without(spelt: pa.Array, pattern: str) -> tuple[pa.Array, Indices]:
    """Each text without what the pattern matches, and how many words are left."""
    # Removing a match needs only RE2's automaton, which is many times faster than capturing it.
    if len(spelt) > FEW_TEXTS:
        rest = pc.replace_substring_regex(spelt, pattern, "", memory_pool=POOL)
    else:
        remove = partial(_compiled(pattern).sub, b"")
        rest = from_bytes(map(remove, spelt.to_pylist())).view(pa.large_binary())
    return rest, np.diff(to_buffer(rest)[1])


@cache
def _compiled(pattern: str) -> Any:
    """Not by Python's `re`, in which a long lineage would take exponential time."""
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    return re2.compile(pattern.encode(), options)
