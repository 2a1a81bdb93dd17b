"""Where the isnad (the chain of narrators) ends, and where the matn (the report itself) does."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from tabwib.arrays import Indices, Mask
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.grammar import classify, without
from tabwib.text.honorifics import in_honorific
from tabwib.text.strings import integers, to_arrow
from tabwib.text.tokeniser import locate, tokenise
from tabwib.text.tokens import Tokens


def chain_lengths(tokens: Tokens, language: Language) -> Indices:
    """How many of each text's first tokens are its chain."""
    if not (grammar := RECORDS[language].isnad):
        return np.zeros(len(tokens), np.int64)
    return tokens.lengths - without(classify(tokens, language), grammar.chain)[1]


def in_matn(tokens: Tokens, language: Language) -> Mask:
    """Whether each token is a part of the matn: not the chain, nor a closing comment."""
    if not (grammar := RECORDS[language].isnad):
        return np.ones(len(tokens.ids), np.bool_)
    rest, after_chain = without(classify(tokens, language), grammar.chain)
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
    pieces, first_pieces = tokenise(split.flatten(), language), integers(split.offsets)
    whole = Tokens(pieces.words, pieces.ids, pieces.offsets[first_pieces])
    kept = ~in_honorific(whole, language)
    tokens, places = whole.keep(kept), np.flatnonzero(kept)
    parts = []
    for row, length in enumerate(chain_lengths(tokens, language).tolist()):
        text = texts[row]
        cut = len(text) if length else 0
        if 0 < length < tokens.lengths[row]:
            word = places[tokens.offsets[row] + length]
            piece = pieces.rows[word]
            cut = _start(text, piece - first_pieces[row], word - pieces.offsets[piece], language)
        parts.append((text[:cut], text[cut:]))
    return parts


def _start(text: str, piece: int, word: int, language: Language) -> int:
    """Where a word of a piece starts. A piece's first word has its opening quotation mark."""
    rest = text.encode("utf-8", "replace").split(None, piece)[-1]
    start = len(text) - len(rest.decode())
    return start + locate(rest.split(None, 1)[0].decode(), language)[1][word][0] if word else start
