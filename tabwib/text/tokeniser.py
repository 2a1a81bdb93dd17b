"""The one tokeniser: cut at spaces, then normalise each distinct piece once."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices, in_blocks, offsets_of
from tabwib.languages.registry import Language
from tabwib.text.honorifics import in_honorific
from tabwib.text.normalise import fold_character, normalise
from tabwib.text.strings import POOL, from_buffer, integers, to_arrow, to_buffer
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

Spans = list[tuple[int, int]]
_SPACE, _LINE_FEED = b" \n"
_EMPTY, _NEW_LINE = to_arrow(["", "\n"])
_NO_WORD = Words([""])


def tokenise(
    texts: pa.Array, language: Language | None = None, *, normalised: bool = True
) -> Tokens:
    """Each text's words. Unnormalised, they are whatever lies between white space."""
    if not normalised:
        return _split(texts)
    tokens = _words_of(*_pieces(texts.cast(pa.large_string())), language)
    return tokens.keep(~in_honorific(tokens, language))


def locate(
    text: str, language: Language | None = None, *, normalised: bool = True
) -> tuple[Tokens, Spans]:
    """One text's tokens, as `tokenise` gives them, and the characters that each was typed as."""
    typed = _typed_words(text, normalised)
    pieces = to_arrow([text[start:end] for start, end in typed])
    words = _normalise_each(pieces, language) if normalised else _split(pieces)
    tokens = Tokens(words.words, words.ids, np.array([0, len(words.ids)]))
    kept = ~in_honorific(tokens, language) if normalised else np.ones(len(words.ids), np.bool_)
    return tokens.keep(kept), [typed[i] for i in words.rows[kept].tolist()]


def _pieces(texts: pa.LargeStringArray) -> tuple[pa.LargeStringArray, Indices, Indices]:
    """The distinct pieces, each piece's place among them, and where each text's pieces start."""
    blocks = (_cut(data, offsets) for _, data, offsets in in_blocks(*to_buffer(texts)))
    pieces, counts = zip(*blocks, strict=True)
    firsts = offsets_of(np.concatenate(counts))
    coded = pc.dictionary_encode(pa.chunked_array(pieces), memory_pool=POOL).chunks
    if not coded:
        return to_arrow([]), np.empty(0, np.int32), firsts
    places = np.concatenate([integers(block.indices) for block in coded])
    return coded[0].dictionary.cast(pa.large_string(), memory_pool=POOL), places, firsts


def _words_of(
    distinct: pa.LargeStringArray, places: Indices, firsts: Indices, language: Language | None
) -> Tokens:
    words = _normalise_each(distinct, language)
    return Tokens.joined([words.take(own, starts) for _, own, starts in in_blocks(places, firsts)])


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


def _split(texts: pa.Array) -> Tokens:
    trimmed = pc.ascii_trim_whitespace(texts, memory_pool=POOL)
    lists = pc.ascii_split_whitespace(trimmed, memory_pool=POOL)
    coded = pc.dictionary_encode(lists.flatten().cast(pa.large_string()), memory_pool=POOL)
    offsets = integers(lists.offsets).astype(np.int64) if len(texts) else np.zeros(1, np.int64)
    tokens = Tokens(Words(coded.dictionary), integers(coded.indices), offsets - offsets[0])
    return tokens.keep(~tokens.among(_NO_WORD))


def _normalise_each(pieces: pa.LargeStringArray, language: Language | None) -> Tokens:
    """The words in each piece: none in a lone sign, several where no space follows a comma."""
    data, offsets = to_buffer(pieces)
    spaced = from_buffer(np.maximum(data, _SPACE), offsets)
    lines = pc.binary_join_element_wise(spaced, _EMPTY, _NEW_LINE, memory_pool=POOL)
    folded = normalise(to_buffer(lines)[0].tobytes().decode(), language)
    data = np.frombuffer(folded.encode(), np.uint8)
    return _split(from_buffer(data, np.append(0, np.flatnonzero(data == _LINE_FEED) + 1)))


def _typed_words(text: str, normalised: bool) -> Spans:
    parts = {c for c in set(text) if fold_character(c) == " "} if normalised else set(" \t\n\v\f\r")
    cuts = [-1, *(i for i, character in enumerate(text) if character in parts), len(text)]
    return [(cuts[i] + 1, cuts[i + 1]) for i in range(len(cuts) - 1) if cuts[i] + 1 < cuts[i + 1]]
