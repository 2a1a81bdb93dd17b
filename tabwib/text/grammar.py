"""Patterns over words. Each word becomes the letter of its class, and RE2 matches the letters."""

from collections.abc import Mapping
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
from tabwib.text.strings import POOL, from_buffer, from_bytes, integers, to_buffer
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
    stops = dict.fromkeys(stop_words(language), ord(_STOP))
    return WordClasses(stops | codes(grammar.classes if grammar else {}, language), ord(_UNLISTED))


def codes(classes: Mapping[str, str], language: Language | None) -> dict[str, int]:
    """The code of each folded word's class. A word that is listed twice has the later one."""
    lines = normalise("\n".join(" ".join(words.split()) for words in classes.values()), language)
    lists = zip(classes, lines.split("\n"), strict=False)
    return {word: ord(letter) for letter, words in lists for word in words.split()}


def without(classes: pa.Array, pattern: str) -> tuple[pa.Array, Indices]:
    """Each text without what the pattern matches, and how many words are left."""
    # Removing a match needs only RE2's automaton, which is many times faster than capturing it.
    if len(classes) > FEW_TEXTS:
        rest = pc.replace_substring_regex(classes, pattern, "", memory_pool=POOL)
    else:
        remove = partial(compiled(pattern).sub, b"")
        rest = from_bytes(map(remove, classes.to_pylist())).view(pa.large_binary())
    return rest, np.diff(to_buffer(rest)[1])


def matching(strings: pa.Array, pattern: str) -> Indices:
    """The places of the strings, of classes or of characters, in which the pattern is found."""
    if len(strings) > FEW_TEXTS:
        found = pc.match_substring_regex(strings, pattern, memory_pool=POOL)
        return np.flatnonzero(integers(found.cast(pa.int8())))
    search = compiled(pattern).search
    return np.flatnonzero([search(one) for one in strings.view(pa.large_binary()).to_pylist()])


@cache
def compiled(pattern: str) -> Any:
    """Not by Python's `re`, in which a long lineage would take exponential time."""
    options = re2.Options()
    if pattern.isascii():
        options.encoding = re2.Options.Encoding.LATIN1
    return re2.compile(pattern.encode(), options)
