"""Texts that only point to another hadith, and so say nothing of their own topic."""

from functools import cache

import numpy as np

from tabwib.arrays import Mask
from tabwib.languages.record import Pointing
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.chain import anatomy
from tabwib.text.grammar import matching
from tabwib.text.normalise import normalise
from tabwib.text.stop_words import stop_words
from tabwib.text.strings import to_arrow
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

# With its isnad.
MOST_WORDS = 100


def is_pointer(texts: Texts, language: Language) -> Mask:
    """Whether each has a phrase such as "a similar hadith", and its matn no word of its own."""
    found = np.zeros(len(texts), np.bool_)
    if not (pointing := RECORDS[language].pointing):
        return found
    tokens = texts.tokens_in(language)
    rows = tokens.rows_of(np.flatnonzero(tokens.among(_words(pointing.cues, language))))
    rows = rows[tokens.lengths[rows] <= MOST_WORDS]
    if len(rows):
        cued = tokens.take(rows).compact()
        matn = cued.keep(anatomy(tokens, language).take(rows).in_matn())
        bare = np.flatnonzero(matn.count(_is_own(matn, pointing, language)) == 0)
        lines = to_arrow([" ".join(words) for words in cued.take(bare).compact().lists()])
        found[rows[bare[matching(lines, pointing.phrase)]]] = True
    return found


def _is_own(tokens: Tokens, pointing: Pointing, language: Language) -> Mask:
    """Whether each token is neither a stop word, a word of pointing, nor a narrator's name."""
    listed = f"{pointing.cues} {pointing.other_words} {pointing.before_names}"
    known = tokens.among(_words(listed, language)) | tokens.among(stop_words(language))
    within = tokens.rows[1:] == tokens.rows[:-1]
    known[1:] |= within & tokens.among(_words(pointing.before_names, language))[:-1]
    known[:-1] |= within & tokens.among(_words(pointing.after_names, language))[1:]
    return ~known


@cache
def _words(listed: str, language: Language) -> Words:
    return Words(set(normalise(listed, language).split()))
