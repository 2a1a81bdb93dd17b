"""Where the chain of narrators ends, and where a compiler's closing comment begins."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from tabwib.arrays import Indices, Mask
from tabwib.text.chain_arabic import ARABIC
from tabwib.text.chain_english import ENGLISH
from tabwib.text.grammar import without
from tabwib.text.honorifics import in_honorific
from tabwib.text.language_codes import Language
from tabwib.text.strings import integers, to_arrow
from tabwib.text.tokeniser import locate, tokenise
from tabwib.text.tokens import Tokens

_GRAMMARS = {"ar": ARABIC, "en": ENGLISH}


def chain_lengths(tokens: Tokens, language: Language) -> Indices:
    """How many of each text's first tokens are its chain."""
    if language not in _GRAMMARS:
        return np.zeros(len(tokens), np.int64)
    grammar = _GRAMMARS[language]
    return tokens.lengths - without(grammar.spell(tokens), grammar.chain)[1]


def in_body(tokens: Tokens, language: Language) -> Mask:
    """Whether each token is a part of the report itself: not the chain, nor a closing comment."""
    if language not in _GRAMMARS:
        return np.ones(len(tokens.ids), np.bool_)
    grammar = _GRAMMARS[language]
    rest, after_chain = without(grammar.spell(tokens), grammar.chain)
    _, body = without(rest, grammar.comment)
    # With nothing before it, a comment is all that the text has to say.
    body = np.where(body > 0, body, after_chain)
    parts = np.column_stack([tokens.lengths - after_chain, body, after_chain - body])
    return np.repeat(np.tile([False, True, False], len(tokens)), parts.ravel())


def split_chain(text: str, language: Language) -> tuple[str, str]:
    """The chain and the body as typed, which rejoin to the text."""
    return split_chains([text], language)[0]


def split_chains(texts: Sequence[str], language: Language) -> list[tuple[str, str]]:
    """`split_chain` for many texts, at a small part of the cost of one call for each."""
    # Each piece between spaces is tokenised as a text, so that a word leads back to its piece.
    split = pc.ascii_split_whitespace(pc.ascii_ltrim_whitespace(to_arrow(texts)))
    pieces, first_pieces = tokenise(split.flatten()), integers(split.offsets)
    whole = Tokens(pieces.words, pieces.ids, pieces.offsets[first_pieces])
    kept = ~in_honorific(whole)
    tokens, places = whole.keep(kept), np.flatnonzero(kept)
    parts = []
    for row, length in enumerate(chain_lengths(tokens, language).tolist()):
        text = texts[row]
        cut = len(text) if length else 0
        if 0 < length < tokens.lengths[row]:
            word = places[tokens.offsets[row] + length]
            piece = pieces.rows[word]
            cut = _start(text, piece - first_pieces[row], word - pieces.offsets[piece])
        parts.append((text[:cut], text[cut:]))
    return parts


def _start(text: str, piece: int, word: int) -> int:
    """Where a word of a piece starts. A piece's first word has its opening quotation mark."""
    rest = text.encode("utf-8", "replace").split(None, piece)[-1]
    start = len(text) - len(rest.decode())
    return start + locate(rest.split(None, 1)[0].decode())[1][word][0] if word else start
