"""Patterns over words. Each word becomes the letter of its class, and RE2 matches the letters."""

from functools import cache, partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import re2

from tabwib.arrays import Indices
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.normalise import normalise
from tabwib.text.stop_words import stop_words
from tabwib.text.strings import POOL, from_buffer, from_bytes, to_buffer
from tabwib.text.tokens import Tokens
from tabwib.text.words import WordClasses

_STOP, _UNLISTED = "sx"
# Arrow runs RE2 over a whole batch, but compiles the pattern in every call. That takes as long as
# calling RE2 from Python for this many texts.
FEW_TEXTS = 300


def classify(tokens: Tokens, language: Language) -> pa.Array:
    """Each text as a string with one letter for each word: its class in the isnad's grammar."""
    letters = tokens.spread(_classes(language).of(tokens.words))
    return from_buffer(letters, tokens.offsets).view(pa.large_binary())


@cache
def _classes(language: Language) -> WordClasses:
    grammar = RECORDS[language].isnad
    codes = dict.fromkeys(stop_words(language), ord(_STOP))
    for letter, words in grammar.classes.items() if grammar else ():
        codes |= dict.fromkeys(normalise(words, language).split(), ord(letter))
    return WordClasses(codes, ord(_UNLISTED))


def without(classes: pa.Array, pattern: str) -> tuple[pa.Array, Indices]:
    """Each text without what the pattern matches, and how many words are left."""
    # Removing a match needs only RE2's automaton, which is many times faster than capturing it.
    if len(classes) > FEW_TEXTS:
        rest = pc.replace_substring_regex(classes, pattern, "", memory_pool=POOL)
    else:
        remove = partial(_compiled(pattern).sub, b"")
        rest = from_bytes(map(remove, classes.to_pylist())).view(pa.large_binary())
    return rest, np.diff(to_buffer(rest)[1])


@cache
def _compiled(pattern: str) -> Any:
    """Not by Python's `re`, in which a long lineage would take exponential time."""
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1
    return re2.compile(pattern.encode(), options)
