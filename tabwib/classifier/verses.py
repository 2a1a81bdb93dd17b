"""Telling a verse that was given to a model of hadith."""

import numpy as np
from numpy.typing import NDArray

from tabwib.classifier.sources import are_sayings
from tabwib.search.index import Index
from tabwib.search.matching import Match
from tabwib.search.queries import Queries
from tabwib.search.searching import search
from tabwib.text.chain import chain_lengths
from tabwib.text.tokens import Tokens

# A long text with more than this share of words that no verse has is not searched for.
FOREIGN_WORDS = 0.05
# A part of a verse with fewer terms, such as "the Day of Resurrection", is anyone's phrase.
FEWEST_TERMS = 4
# The longest name: "114:100-100".
VERSE = "U11"


def verses_in(tokens: Tokens, quran: Index) -> NDArray[np.str_]:
    """For each text, the verse or verses that it is, such as "2:183" or "112:1-4", or ""."""
    names, language = np.zeros(len(tokens), VERSE), quran.language
    foreign = tokens.count(tokens.spread(quran.alphabet.lacks(tokens.words)))
    likely = (foreign <= FOREIGN_WORDS * tokens.lengths) & (tokens.lengths > 0)
    likely &= (foreign == 0) | (chain_lengths(tokens, language) == 0)
    rows = np.flatnonzero(likely | are_sayings(tokens, language))
    if not len(rows):
        return names
    queries = Queries.of(tokens.take(rows), language)
    hits = search(queries, [quran], breadth=0.25)
    wordings = quran.alphabet.words(queries.whole).strings()
    claimed = (hits.best(len(rows)) > Match.similar) & (queries.terms >= FEWEST_TERMS)
    for text, row in enumerate(rows.tolist()):
        if (whole := quran.rows_by_wording.get(wordings[text])) is not None:
            names[row] = _named(quran, whole, whole)
        elif claimed[text]:
            verses = hits.take(hits.of(text)).leading_rows()
            names[row] = _named(quran, verses[0], verses[-1])
    return names


def _named(quran: Index, first: int, last: int) -> str:
    assert quran.surahs is not None
    surah = quran.surahs[first]
    before = np.searchsorted(quran.surahs, surah) - 1
    return f"{surah}:{first - before}" + (f"-{last - before}" if last > first else "")
