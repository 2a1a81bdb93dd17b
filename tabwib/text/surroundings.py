"""Which words of a pasted text are its body, and not a heading, label, source note or grade."""

from functools import cache

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices, Mask, ranges
from tabwib.languages.registry import Language
from tabwib.languages.surrounding_words import SIGNS, WORDS
from tabwib.languages.surroundings import CLUE, STEPS
from tabwib.text.grammar import codes, compiled, matching
from tabwib.text.strings import from_buffer
from tabwib.text.tokens import Tokens
from tabwib.text.words import WordClasses

_FIRST_SIGN, _LINE_FEED = b"a\n"


def words_and_notes(tokens: Tokens, language: Language | None) -> tuple[Mask, Indices]:
    """Which tokens are words and not signs, and the places of all tokens around the bodies.

    A text that would have no words left is all body.
    """
    letters = tokens.spread(_classes(language).of(tokens.words))
    is_word = letters < _FIRST_SIGN
    classes = from_buffer(letters, tokens.offsets).view(pa.large_binary())
    rows = matching(classes, CLUE)
    if not len(rows):
        return is_word, rows
    lengths = tokens.lengths[rows]
    places, ends = ranges(tokens.offsets[rows], lengths), np.cumsum(lengths)
    lines = _cut(np.insert(letters[places], ends, _LINE_FEED))
    left = lines[lines != _LINE_FEED]
    has_body = np.logical_or.reduceat(left < _FIRST_SIGN, ends - lengths)
    return is_word, places[(left != letters[places]) & np.repeat(has_body, lengths)]


def _cut(letters: Indices) -> Indices:
    lines = bytearray(letters.tobytes())
    for patterns, mark in STEPS:
        for match in compiled(f"(?m){'|'.join(patterns)}").finditer(bytes(lines)):
            start, end = match.span(match.lastindex)
            lines[start:end] = mark.encode() * (end - start)
    return np.frombuffer(lines, np.uint8)


@cache
def _classes(language: Language | None) -> WordClasses:
    signs = {sign: ord(letter) for letter, sign in SIGNS.items()}
    return WordClasses(signs | codes(WORDS, language), ord("X"))
