"""What is searched for in each text: its words, less those that only introduce them."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.chain import in_matn
from tabwib.text.normalise import normalise
from tabwib.text.stop_words import stop_words
from tabwib.text.tokens import Tokens

# No opening has more words than this.
_OPENING = 16
# A text with no more terms than this may well be a subject.
SUBJECT_TERMS = 3


@dataclass(frozen=True, eq=False)
class Queries:
    """Texts in one language."""

    language: Language
    whole: Tokens
    is_said: Mask
    """By token, whether it is of the saying: not the chain, nor "the Prophet said"."""
    terms: Indices
    """By text, how many words of the saying are not stop words."""
    quotable: Mask
    """By text, whether it can be a quotation. A word or two is a subject."""
    subject: Mask
    """By text, whether it can be a subject."""
    only_chain: Mask
    """By text, whether it reads as narrators' names and nothing else."""

    @classmethod
    def of(cls, tokens: Tokens, language: Language) -> "Queries":
        is_said = in_matn(tokens, language)
        # A few texts of a batch would otherwise spell and stem all its words.
        tokens = tokens.compact()
        only_chain = tokens.count(is_said) == 0
        # A verse can look like one.
        is_said |= only_chain[tokens.rows]
        matn, places = tokens.keep(is_said), np.flatnonzero(is_said)
        record = RECORDS[language]
        heads = _heads(matn)
        asking = _matched(record.asking, language, heads)
        opening = np.maximum(asking, _matched(record.attribution, language, heads))
        is_said[places[_places(matn) < opening[matn.rows]]] = False
        said = tokens.keep(is_said)
        terms = said.count(~said.among(stop_words(language)))
        quotable = (asking == 0) & (said.lengths >= np.where(terms > 1, 3, 4)) & (terms > 0)
        subject = (asking > 0) | (terms <= SUBJECT_TERMS)
        return cls(language, tokens, is_said, terms, quotable, subject, only_chain)

    def __len__(self) -> int:
        return len(self.whole)

    @property
    def said(self) -> Tokens:
        return self.whole.keep(self.is_said)

    def part(self, start: int, end: int) -> "Queries":
        offsets = self.whole.offsets[start : end + 1]
        tokens = slice(offsets[0], offsets[-1])
        whole = Tokens(self.whole.words, self.whole.ids[tokens], offsets - offsets[0]).compact()
        marks = (mask[start:end] for mask in (self.quotable, self.subject, self.only_chain))
        return Queries(self.language, whole, self.is_said[tokens], self.terms[start:end], *marks)


def _places(tokens: Tokens) -> Indices:
    return np.arange(len(tokens.ids)) - tokens.offsets[tokens.rows]


def _heads(tokens: Tokens) -> list[str]:
    return [" ".join(words) for words in tokens.keep(_places(tokens) <= _OPENING).lists()]


def _matched(pattern: str, language: Language, heads: list[str]) -> Indices:
    """How many of each text's first words the pattern matches. It never takes the last."""
    found = map(_compiled(pattern, language).match, heads)
    return np.array([match[0].count(" ") if match else 0 for match in found], np.int64)


@cache
def _compiled(pattern: str, language: Language) -> re.Pattern[str]:
    parts = re.split(r"([^\W\d]+)", pattern)
    parts[1::2] = normalise("\n".join(parts[1::2]), language).splitlines()
    return re.compile(f"(?:{''.join(parts)}) ")
