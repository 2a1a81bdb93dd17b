"""Telling a verse that was given to a model of hadith."""

import numpy as np
from numpy.typing import NDArray

from tabwib.classifier.sources import SAYING_WORDS, chainless
from tabwib.search.index import Index
from tabwib.search.matching import Match
from tabwib.search.queries import Queries
from tabwib.search.searching import search
from tabwib.text.tokens import Tokens

# A text with more than this share of words that no verse has is not searched for: a long one, and
# a short one.
FOREIGN_WORDS = 0.05, 0.2
# A part of a verse with fewer terms, such as "the Day of Resurrection", is anyone's phrase.
FEWEST_TERMS = 4
# The longest name: "114:100-100".
VERSE = "U11"


def verses_in(tokens: Tokens, quran: Index) -> NDArray[np.str_]:
    """For each text, the verse or verses that it is, such as "2:183" or "112:1-4", or ""."""
    names = np.zeros(len(tokens), VERSE)
    foreign = tokens.count(tokens.spread(quran.alphabet.lacks(tokens.words)))
    rows = np.flatnonzero((foreign == 0) & (tokens.lengths > 0))
    for row, wording in zip(rows, quran.alphabet.words(tokens.take(rows)).strings(), strict=True):
        if (verse := quran.rows_by_wording.get(wording)) is not None:
            names[row] = _named(quran, verse, verse)
    allowed = np.where(tokens.lengths > SAYING_WORDS, *FOREIGN_WORDS) * tokens.lengths
    likely = (foreign <= allowed) & (tokens.lengths >= FEWEST_TERMS) & (names == "")
    if len(rows := np.flatnonzero(chainless(tokens, quran.language, likely))):
        queries = Queries.of(tokens.take(rows), quran.language)
        hits = search(queries, [quran], breadth=0.25)
        claimed = (hits.best(len(rows)) > Match.similar) & (queries.terms >= FEWEST_TERMS)
        for text in np.flatnonzero(claimed).tolist():
            verses = hits.take(hits.of(text)).leading_rows()
            names[rows[text]] = _named(quran, verses[0], verses[-1])
    return names


def _named(quran: Index, first: int, last: int) -> str:
    assert quran.surahs is not None
    surah = quran.surahs[first]
    before = np.searchsorted(quran.surahs, surah) - 1
    return f"{surah}:{first - before}" + (f"-{last - before}" if last > first else "")
