"""Where each token was typed, so that what is read can be shown in the text as it was given."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from tabwib.arrays import Indices, Mask, offsets_of
from tabwib.languages.registry import Language
from tabwib.text.honorifics import in_honorific
from tabwib.text.normalise import fold_character
from tabwib.text.strings import from_buffer, from_integers, integers
from tabwib.text.surroundings import words_and_notes
from tabwib.text.tokeniser import in_bodies, normalise_each, reads_original, split, unmarked_texts
from tabwib.text.tokens import Tokens

Spans = list[tuple[int, int]]
_WHITE_SPACE = " \t\n\v\f\r"


class Located(NamedTuple):
    """Token `i` was typed as the characters from `starts[i]` to `ends[i]` of its own text."""

    tokens: Tokens
    starts: Indices
    ends: Indices

    def keep(self, mask: Mask) -> "Located":
        return Located(self.tokens.keep(mask), self.starts[mask], self.ends[mask])

    def first(self) -> tuple[Tokens, Spans]:
        return self.tokens, list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))


def locate(
    text: str, language: Language | None = None, *, normalised: bool = True
) -> tuple[Tokens, Spans]:
    """One text's tokens, as `tokenise` gives them, and the characters that each was typed as."""
    located = locate_all([text], language) if normalised else typed_tokens([text], normalised=False)
    return located.first()


def locate_all(texts: Sequence[str], language: Language | None) -> Located:
    typed = typed_tokens(unmarked_texts(texts), language)
    bodies = in_bodies(typed.tokens, language)
    body = typed.keep(bodies[0 if reads_original(language) else -1])
    return body.keep(~in_honorific(body.tokens, language))


def locate_words(words: str, language: Language) -> tuple[Tokens, Spans]:
    """Likewise for a list of words, in which nothing surrounds a body."""
    typed = typed_tokens([words], language)
    return typed.keep(words_and_notes(typed.tokens, language)[0]).first()


def without_notes(text: str, language: Language | None = None) -> str:
    """The text as it was typed, less its headings, labels, source notes and grades."""
    return each_without_notes([text], language)[0]


def each_without_notes(texts: Sequence[str], language: Language | None = None) -> list[str]:
    typed, kept = typed_tokens(unmarked_texts(texts), language), list(texts)
    notes = words_and_notes(typed.tokens, language)[1]
    rows = typed.tokens.rows[notes]
    for run in reversed(np.split(notes, np.flatnonzero(np.diff(notes + rows) > 1) + 1)):
        if len(run):
            row = typed.tokens.rows[run[0]]
            kept[row] = kept[row][: typed.starts[run[0]]] + kept[row][typed.ends[run[-1]] :]
    return [text.strip() for text in kept]


def typed_tokens(
    texts: Sequence[str], language: Language | None = None, *, normalised: bool = True
) -> Located:
    """Every word and sign. Each character that parts words is a piece of its own."""
    joined = "".join(texts).encode("utf-8", "replace")
    codes = np.frombuffer(joined.decode().encode("utf-32-le"), np.int32)
    coded = pc.dictionary_encode(from_integers(codes))
    parting = [
        fold_character(character) == " " if normalised else character in _WHITE_SPACE
        for character in map(chr, integers(coded.dictionary).tolist())
    ]
    parts = np.array(parting, np.bool_)[integers(coded.indices)]
    firsts = offsets_of(np.fromiter(map(len, texts), np.int64))
    is_cut = np.append(parts, True) | np.append(True, parts)
    is_cut[firsts] = True
    cuts = np.flatnonzero(is_cut)
    # The bytes of a character after its first are 10xxxxxx.
    in_bytes = np.append(np.flatnonzero(np.frombuffer(joined, np.uint8) >> 6 != 2), len(joined))
    pieces = pc.dictionary_encode(from_buffer(joined, in_bytes[cuts]))
    words = normalise_each(pieces.dictionary, language) if normalised else split(pieces.dictionary)
    each = words.take(integers(pieces.indices))
    tokens = Tokens(each.words, each.ids, each.offsets[cuts.searchsorted(firsts)])
    before = firsts[tokens.rows]
    return Located(tokens, cuts[each.rows] - before, cuts[each.rows + 1] - before)
