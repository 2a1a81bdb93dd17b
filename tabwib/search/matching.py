"""What may be said of a row that was found. A false source is far worse than none."""

from enum import IntEnum
from functools import cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tabwib.arrays import Floats, Indices, Mask
from tabwib.languages.registry import RECORDS, Language
from tabwib.search.alignment import best_window
from tabwib.search.alphabet import UNKNOWN, Alphabet, lengths_of
from tabwib.search.evidence import Asked, Evidence
from tabwib.search.postings import Shortlist
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens

T = TypeVar("T", bound=np.number)


class Match(IntEnum):
    none = 0
    similar = 1
    variant = 2
    exact = 3


# A similar row has this share of the text's information, or this much of it.
SIMILAR_SHARE, SIMILAR_INFORMATION = 0.4, 11
# A close variant has this share of the text's weighted stems, in a passage no longer than it.
CLOSE = 0.8
# With fewer terms than this, one that differs makes another saying: "modesty is part of faith".
FEWEST_TERMS = 6
# With less information too, a text is an everyday sentence, which some row is close to by chance.
EVERYDAY = 12
# With less, and no more words, some hadith has its very words by chance: "what is your name".
COMMONPLACE, COMMONPLACE_WORDS = 4, 5
# The log-odds that the best row is the same report: a weight for each of `signs`, then a constant.
SAME_REPORT = [2.01, 6.74, 0.65, -4.56]
# The log-odds that a claim needs, by the amount of information. Short texts mislead more often,
# and narrations of the original differ far less than its translations do.
NEEDED, NEEDED_IN_ARABIC = {25: 3.0, 50: 1.0, 100: 0.7}, {35: 4.5, 100: 1.5}
# With less information, a text may be a stock phrase with its point changed: "whoever fasts Rajab".
STOCK_PHRASE = 42
# A made-up saying of one sentence promises a real reward for a new deed. A row then has at most
# the first share of its first half, and more of the rest by the second share.
ONE_SENTENCE, NEW_OPENING, BORROWED_ENDING = 70, 0.2, 0.3
# Whatever the odds, which were fitted on hadith, the row must have this share of the text in order.
OF_A_HADITH, OF_A_VERSE = 0.2, 0.45
# Those odds are of a text's best row, so they hold only for one that scores within this of it.
RUNNER_UP = 3


def matches(asked: Asked, shortlist: Shortlist, evidence: Evidence, behind: Floats) -> Indices:
    """Each pair's `Match`. `behind` is how far its score is from the text's best."""
    texts, of_verses = shortlist.texts, asked.index.surahs is not None
    needed = np.minimum(SIMILAR_SHARE, SIMILAR_INFORMATION / evidence.information)
    # A verse's entries in the subject index speak for it only when a subject is asked for.
    by_words = ~asked.queries.subject[texts] & of_verses
    covered = np.where(by_words, evidence.held, evidence.coverage)
    found = np.where(covered >= needed, Match.similar, Match.none)
    quotable, long = asked.queries.quotable[texts], asked.queries.terms[texts] >= FEWEST_TERMS
    if not of_verses:
        quotable &= _is_distinctive(asked, texts, evidence)
    keeps_point = _keeps_point(evidence)
    same_report = _is_same_report(evidence, asked.index.language)
    same_report &= evidence.sequence >= (OF_A_VERSE if of_verses else OF_A_HADITH)
    same_report &= quotable & long & (behind <= RUNNER_UP) & keeps_point
    for pair in np.flatnonzero(same_report & (evidence.information < ONE_SENTENCE)).tolist():
        same_report[pair] = not _borrows_ending(asked, texts[pair], evidence.weighted[pair])
    found[same_report] = Match.variant
    may_be_close = long | ((evidence.held > 0.999) & (evidence.information >= EVERYDAY))
    may_be_close &= (asked.stems.lengths[texts] > 3) & (evidence.sequence >= CLOSE)
    # A verse has one wording, so whatever is close to it is a misquotation of it.
    may_be_close &= keeps_point | of_verses
    for pair in np.flatnonzero(quotable & may_be_close & (found < Match.variant)).tolist():
        if _is_close(asked, texts[pair], evidence.weighted[pair]):
            found[pair] = Match.variant
    negations = negations_in(asked.index.alphabet)
    for pair, (text, wording) in enumerate(zip(texts.tolist(), evidence.wordings, strict=True)):
        if asked.wordings[text] in wording and quotable[pair]:
            found[pair] = quotation(asked.wordings[text], wording, negations)
    return found


def signs(evidence: Evidence) -> Floats:
    """Being most of a short row says little unless that is much of the text, hence the product."""
    mutual = np.sqrt(evidence.sequence * evidence.source_sequence)
    return np.column_stack([evidence.sequence, mutual, np.log(evidence.information)])


def highest(values: NDArray[T], texts: Indices, size: int, otherwise: float) -> NDArray[T]:
    """For each of that many texts, the highest value among its pairs."""
    best = np.full(size, otherwise, values.dtype)
    np.maximum.at(best, texts, values)
    return best


def _is_distinctive(asked: Asked, texts: Indices, evidence: Evidence) -> Mask:
    """Many reports share a chain or a common phrase, so neither is from any one of them."""
    commonplace = evidence.information < COMMONPLACE
    commonplace &= asked.stems.lengths[texts] <= COMMONPLACE_WORDS
    whole_row = lengths_of(evidence.wordings) == asked.queries.whole.lengths[texts]
    whole_row &= evidence.words == 1
    return whole_row | ~(commonplace | asked.queries.only_chain[texts])


def _is_close(asked: Asked, text: int, source: str) -> bool:
    """A short text needs each of its terms in the passage itself, not elsewhere in the row."""
    window = best_window(asked.weighted[text], source)
    if window.share < CLOSE or asked.queries.terms[text] >= FEWEST_TERMS:
        return window.share >= CLOSE
    return set(asked.term_strings[text]) <= set(source[window.start : window.end])


def _borrows_ending(asked: Asked, text: int, source: str) -> bool:
    terms = asked.term_strings[text]
    weights = asked.index.alphabet.idf[list(map(ord, terms))]
    held = weights * [term in source for term in terms]
    first = np.cumsum(weights) - weights / 2 < weights.sum() / 2
    opening, ending = (held[half].sum() / weights[half].sum() for half in (first, ~first))
    return bool(opening <= NEW_OPENING and ending - opening >= BORROWED_ENDING)


def _is_same_report(evidence: Evidence, language: Language) -> Mask:
    odds = (signs(evidence) * SAME_REPORT[:-1]).sum(axis=1) + SAME_REPORT[-1]
    needed = NEEDED_IN_ARABIC if language == "ar" else NEEDED
    return odds >= np.interp(evidence.information, list(needed), list(needed.values()), np.inf)


def _keeps_point(evidence: Evidence) -> Mask:
    return evidence.has_rarest | (evidence.information >= STOCK_PHRASE)


def quotation(said: str, wording: str, negations: str) -> Match:
    """Words that follow a negation in the source, and lack it, are no quotation of that source."""
    found, start = Match.none, wording.find(said)
    while start >= 0:
        if start == 0 or wording[start - 1] not in negations:
            return Match.exact
        found, start = Match.variant, wording.find(said, start + 1)
    return found


def negations_in(alphabet: Alphabet) -> str:
    return alphabet.words(negations(alphabet.language)).strings()[0].replace(chr(UNKNOWN), "")


@cache
def negations(language: Language) -> Tokens:
    return Texts([RECORDS[language].negations]).tokens_in(language)
