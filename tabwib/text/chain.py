"""Where the isnad (the chain of narrators) ends, and where the matn (the report itself) does."""

from collections.abc import Sequence

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.grammar import classify, without
from tabwib.text.spans import locate_all
from tabwib.text.tokens import Tokens

_TEXTS_AT_ONCE = 2000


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
    parts = []
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        some = texts[first : first + _TEXTS_AT_ONCE]
        tokens, starts, ends = locate_all(some, language)
        for row, length in enumerate(chain_lengths(tokens, language).tolist()):
            text, word = some[row], tokens.offsets[row] + length
            cut = len(text) if length else 0
            if 0 < length < tokens.lengths[row]:
                # The matn has its opening quotation mark.
                space = max(text.rfind(c, ends[word - 1], starts[word]) for c in " \t\n\r")
                cut = space + 1 or starts[word]
            parts.append((text[:cut], text[cut:]))
    return parts
