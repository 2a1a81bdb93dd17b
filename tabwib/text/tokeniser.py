"""The one tokeniser: cut at spaces, normalise each distinct piece once, and keep the body."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices, Mask, in_blocks, offsets_of
from tabwib.languages.registry import Language
from tabwib.text import markup
from tabwib.text.grammar import matching
from tabwib.text.honorifics import in_honorific
from tabwib.text.normalise import LINE_BREAK, normalise
from tabwib.text.strings import (
    POOL,
    from_buffer,
    from_integers,
    integers,
    to_arrow,
    to_buffer,
)
from tabwib.text.surroundings import words_and_notes
from tabwib.text.tokens import Tokens
from tabwib.text.translation import sides
from tabwib.text.words import Words

_SPACE, _LINE_FEED = b" \n"
_EMPTY, _NEW_LINE = to_arrow(["", "\n"])
_NO_WORD = Words([""])
# Line feeds part the pieces while they are normalised, so a piece's own has a stand-in.
_SPACED = np.maximum(np.arange(256, dtype=np.uint8), _SPACE)
_SPACED[_LINE_FEED] = ord(LINE_BREAK)


class Sides(NamedTuple):
    """A text that has both its Arabic and a translation is read by one of them. They are one
    object if no text does."""

    original: Tokens
    translation: Tokens

    def read_in(self, language: Language | None) -> Tokens:
        return self.original if reads_original(language) else self.translation


def reads_original(language: Language | None) -> bool:
    return language in (None, "ar")


def tokenise(
    texts: pa.Array, language: Language | None = None, *, normalised: bool = True
) -> Tokens:
    """The words of each text's body. Unnormalised, whatever lies between white space."""
    return both_sides(texts, language).read_in(language) if normalised else split(texts)


def both_sides(texts: pa.Array, language: Language | None) -> Sides:
    texts = texts.cast(pa.large_string())
    pieces = _without_markup(_pieces(texts), texts)
    words = normalise_each(pieces.words.strings, language)
    blocks = in_blocks(pieces.ids, pieces.offsets)
    tokens = Tokens.joined([words.take(own, starts) for _, own, starts in blocks])
    in_original, *in_translation = in_bodies(tokens, language)
    original = _kept(tokens, in_original, language)
    if not in_translation:
        return Sides(original, original)
    rows = tokens.rows_of(np.flatnonzero(in_original != in_translation[0]))
    both = tokens.take(rows)
    translated = _kept(both, in_bodies(both, language)[-1], language)
    return Sides(original, original.replacing(rows, translated))


def _kept(tokens: Tokens, in_body: Mask, language: Language | None) -> Tokens:
    body = tokens.keep(in_body)
    return body.keep(~in_honorific(body, language))


def in_bodies(tokens: Tokens, language: Language | None) -> list[Mask]:
    """Which tokens are words of the body: of the original, then of any translations."""
    kept, notes = words_and_notes(tokens, language)
    kept[notes] = False
    originals, translations = sides(tokens, notes, language)
    bodies = [kept, kept.copy()] if originals else [kept]
    for body, others in zip(bodies, (translations, originals), strict=False):
        for start, end in others:
            body[start:end] = False
    return bodies


def normalise_each(pieces: pa.LargeStringArray, language: Language | None) -> Tokens:
    """The words and signs in each piece."""
    data, offsets = to_buffer(pieces)
    spaced = from_buffer(_SPACED.take(data), offsets)
    lines = pc.binary_join_element_wise(spaced, _EMPTY, _NEW_LINE, memory_pool=POOL)
    folded = normalise(to_buffer(lines)[0].tobytes().decode(), language, signs=True)
    data = np.frombuffer(folded.encode(), np.uint8)
    return split(from_buffer(data, np.append(0, np.flatnonzero(data == _LINE_FEED) + 1)))


def split(texts: pa.Array) -> Tokens:
    trimmed = pc.ascii_trim_whitespace(texts, memory_pool=POOL)
    lists = pc.ascii_split_whitespace(trimmed, memory_pool=POOL)
    coded = pc.dictionary_encode(lists.flatten().cast(pa.large_string()), memory_pool=POOL)
    offsets = integers(lists.offsets).astype(np.int64) if len(texts) else np.zeros(1, np.int64)
    tokens = Tokens(Words(coded.dictionary), integers(coded.indices), offsets - offsets[0])
    return tokens.keep(~tokens.among(_NO_WORD))


def unmarked_texts(texts: Sequence[str]) -> list[str]:
    """The same texts with their markup blanked."""
    plain = list(texts)
    for row in _marked_rows(_pieces(to_arrow(texts))).tolist():
        plain[row] = markup.unmarked(plain[row])
    return plain


def _marked_rows(pieces: Tokens) -> Indices:
    """The texts that may have markup, as their distinct pieces show."""
    is_clue = np.zeros(len(pieces.words), np.bool_)
    is_clue[matching(pieces.words.strings, markup.CLUE)] = True
    return pieces.rows_of(np.flatnonzero(pieces.spread(is_clue) if is_clue.any() else []))


def _without_markup(pieces: Tokens, texts: pa.LargeStringArray) -> Tokens:
    rows = _marked_rows(pieces)
    typed = texts.take(from_integers(rows)).to_pylist()
    plain = list(map(markup.unmarked, typed))
    changed = [place for place, text in enumerate(plain) if text != typed[place]]
    if not changed:
        return pieces
    new = _pieces(to_arrow([plain[place] for place in changed]))
    words = Words(pa.concat_arrays([pieces.words.strings, new.words.strings]))
    mended = Tokens(words, new.ids + len(pieces.words), new.offsets)
    return Tokens(words, pieces.ids, pieces.offsets).replacing(rows[changed], mended)


def _pieces(texts: pa.LargeStringArray) -> Tokens:
    """The texts with their pieces for words."""
    blocks = (_cut(data, offsets) for _, data, offsets in in_blocks(*to_buffer(texts)))
    pieces, counts = zip(*blocks, strict=True)
    firsts = offsets_of(np.concatenate(counts))
    coded = pc.dictionary_encode(pa.chunked_array(pieces), memory_pool=POOL).chunks
    if not coded:
        return Tokens(Words([]), np.empty(0, np.int32), firsts)
    distinct = coded[0].dictionary.cast(pa.large_string(), memory_pool=POOL)
    return Tokens(Words(distinct), np.concatenate([integers(b.indices) for b in coded]), firsts)


def _cut(data: Indices, offsets: Indices) -> tuple[pa.StringArray, Indices]:
    """Texts cut before each space or control code, and how many pieces each has.

    A piece keeps its space, so that no byte is copied.
    """
    is_cut = np.empty(len(data) + 1, np.bool_)
    np.less_equal(data, _SPACE, out=is_cut[:-1])
    is_cut[offsets] = True
    cuts = np.flatnonzero(is_cut)
    buffers = map(pa.py_buffer, (cuts.astype(np.int32), data))
    return pa.StringArray.from_buffers(len(cuts) - 1, *buffers), np.diff(cuts.searchsorted(offsets))
