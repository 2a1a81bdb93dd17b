"""Where the isnad (the chain of narrators) ends, and where the matn (the report itself) does."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.grammar import classify, without
from tabwib.text.spans import locate_all
from tabwib.text.tokens import Tokens

_TEXTS_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Anatomy:
    """How many of each text's tokens are its isnad, then its matn, then a closing comment."""

    isnad: Indices
    matn: Indices
    comment: Indices

    def take(self, rows: Indices) -> "Anatomy":
        return Anatomy(self.isnad[rows], self.matn[rows], self.comment[rows])

    def in_matn(self) -> Mask:
        lengths = np.column_stack([self.isnad, self.matn, self.comment])
        return np.repeat(np.tile([False, True, False], len(lengths)), lengths.ravel())


_PARSED: WeakKeyDictionary[Tokens, dict[Language, Anatomy]] = WeakKeyDictionary()


def anatomy(tokens: Tokens, language: Language) -> Anatomy:
    """A batch is parsed once, however many steps ask."""
    parsed = _PARSED.setdefault(tokens, {})
    if language not in parsed:
        parsed[language] = _parse(tokens, language)
    return parsed[language]


def _parse(tokens: Tokens, language: Language) -> Anatomy:
    after_chain = matn = tokens.lengths
    if grammar := RECORDS[language].isnad:
        rest, after_chain = without(classify(tokens, language), grammar.chain)
        _, matn = without(rest, grammar.comment)
        # With nothing before it, a comment is all that the text has to say.
        matn = np.where(matn > 0, matn, after_chain)
    return Anatomy(tokens.lengths - after_chain, matn, after_chain - matn)


def chain_lengths(tokens: Tokens, language: Language) -> Indices:
    """How many of each text's first tokens are its chain."""
    return anatomy(tokens, language).isnad


def in_matn(tokens: Tokens, language: Language) -> Mask:
    """Whether each token is a part of the matn: not the chain, nor a closing comment."""
    return anatomy(tokens, language).in_matn()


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
