"""Which words of a text differ from its source's, since one word can reverse a meaning."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache

import numpy as np

from tabwib.languages.registry import Language
from tabwib.search.alignment import best_window
from tabwib.search.matching import negations
from tabwib.search.queries import Queries
from tabwib.text.spans import Spans, locate

# The words on either side of the likeliest passage that are compared too, at the least.
_SLACK = 3


@dataclass(frozen=True)
class Difference:
    """Where the text has `typed`, the source has `source`. Either may be empty."""

    typed: str
    source: str
    start: int
    """Where in the text `typed` starts, or where the source's words would go."""
    negation: bool
    """Whether one side has a negation that the other lacks."""


@lru_cache(1)  # Each verse of a run has those of the whole run.
def differences(text: str, source: str, language: Language) -> tuple[Difference, ...]:
    """Those within the part of the source that the text quotes. Chains are not compared."""
    words, spans = _said(text, language)
    tokens, source_spans = locate(source, language)
    others, negating = tokens.lists()[0], set(negations(language).lists()[0])
    found = []
    for own, theirs in _unlike(words, others, negating):
        negated = [any(word in negating for word in side) for side in (words[own], others[theirs])]
        start = spans[own.start][0] if own.start < len(spans) else spans[-1][1]
        cut = _cut(text, spans[own]), _cut(source, source_spans[theirs])
        found.append(Difference(*cut, start, negated[0] != negated[1]))
    return tuple(found)


@lru_cache(1)
def _said(text: str, language: Language) -> tuple[list[str], Spans]:
    """Kept, since a text is compared with several sources in turn."""
    tokens, spans = locate(text, language)
    said = np.flatnonzero(Queries.of(tokens, language).is_said).tolist()
    every = tokens.lists()[0]
    return [every[i] for i in said], [spans[i] for i in said]


def _unlike(words: list[str], others: list[str], negating: set[str]) -> list[tuple[slice, slice]]:
    """The runs that differ. The source may go on before and after the text's words."""
    start, end = _passage(words, others)
    matcher = SequenceMatcher(None, words, others[start:end], autojunk=False)
    blocks = [(i, start + j, size) for i, j, size in matcher.get_matching_blocks() if size]
    if not blocks:
        return [(slice(0, len(words)), slice(start, end))]
    first = max(blocks[0][1] - blocks[0][0], 0)
    if first and others[first - 1] in negating:
        first -= 1
    i, j, _ = blocks[-1]
    runs, own, theirs = [], 0, first
    for next_own, next_theirs, size in [*blocks, (len(words), j + len(words) - i, 0)]:
        if (own, theirs) != (next_own, next_theirs):
            runs.append((slice(own, next_own), slice(theirs, next_theirs)))
        own, theirs = next_own + size, next_theirs + size
    return runs


def _passage(words: list[str], others: list[str]) -> tuple[int, int]:
    if len(words) >= len(others):
        return 0, len(others)
    found, slack = best_window(words, others), _SLACK + len(words) // 2
    return max(found.start - slack, 0), found.end + slack


def _cut(text: str, spans: Spans) -> str:
    return text[spans[0][0] : spans[-1][1]] if spans else ""
