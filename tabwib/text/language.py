"""Which language each text is in, by its script and then by a vote of its commonest words."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tabwib.arrays import Indices, Mask
from tabwib.text import language_markers as markers
from tabwib.text.language_codes import Language
from tabwib.text.normalise import normalise
from tabwib.text.stop_words import stop_words
from tabwib.text.tokens import Tokens
from tabwib.text.words import WordClasses, Words

# What a word can show. A word has the highest kind among its letters, unless it is a marker.
(
    _LATIN,
    _ARABIC_SCRIPT,
    _OTHER_SCRIPT,
    _NOT_ARABIC,
    _ARABIC,
    _ENGLISH,
    _INDONESIAN,
    _OTHER_LATIN,
) = _KINDS = range(8)
# Running English has an English marker in every two or three words; a list of names has none.
_WORDS_PER_MARKER = 7


def detect(tokens: Tokens) -> NDArray[np.str_]:
    """For each text "ar", "en" or "id", or "" if it has no words or is in another language."""
    kinds, ones = tokens.spread(_kinds(tokens.words)), np.ones(len(tokens.ids), np.int32)
    cells = ones, kinds, tokens.offsets.astype(np.int32)
    votes = csr_array(cells, (len(tokens), len(_KINDS))).toarray().T
    latin = votes[[_LATIN, _ENGLISH, _INDONESIAN, _OTHER_LATIN]].sum(axis=0)
    arabic = votes[[_ARABIC_SCRIPT, _NOT_ARABIC, _ARABIC]].sum(axis=0)
    in_arabic = (arabic >= latin) & (arabic > votes[_OTHER_SCRIPT])
    in_latin = (latin > arabic) & (latin > votes[_OTHER_SCRIPT])
    english, indonesian, other = votes[[_ENGLISH, _INDONESIAN, _OTHER_LATIN]]
    return np.select(
        [
            in_arabic & (votes[_NOT_ARABIC] <= votes[_ARABIC]),
            in_latin & (indonesian > english) & (indonesian >= other),
            in_latin & (english >= other) & (latin < (english + 1) * _WORDS_PER_MARKER),
        ],
        ["ar", "id", "en"],
        "",
    )


def in_script(tokens: Tokens, language: Language) -> Mask:
    """Whether each token is in Arabic letters if the language is Arabic, and in others if not."""
    arabic = np.isin(_scripts(tokens.words), (_ARABIC_SCRIPT, _NOT_ARABIC))
    return tokens.spread(arabic == (language == "ar"))


def _kinds(words: Words) -> Indices:
    marked = _marker_kinds().of(words)
    return np.where(marked != _LATIN, marked, _scripts(words)).astype(np.int32)


def _scripts(words: Words) -> Indices:
    letters, offsets = words.letters
    # The last kind is padding for an empty word, which the tokeniser may list but never uses.
    by_letter = np.append(_letter_kinds().take(letters, mode="clip"), np.uint8(_LATIN))
    return np.maximum.reduceat(by_letter, offsets[:-1])


@cache
def _letter_kinds() -> Indices:
    kinds = np.full(0x781, _OTHER_SCRIPT, np.uint8)
    kinds[:0x2B0] = _LATIN
    kinds[0x600:0x700] = kinds[0x750:0x780] = _NOT_ARABIC
    kinds[0x621:0x64B] = _ARABIC_SCRIPT
    return kinds


@cache
def _marker_kinds() -> WordClasses:
    lists = {
        _OTHER_LATIN: markers.OTHER_LATIN,
        _INDONESIAN: " ".join([*stop_words("id"), markers.INDONESIAN]),
        _ENGLISH: " ".join([*stop_words("en"), markers.ENGLISH]),
        _ARABIC: " ".join([*stop_words("ar"), markers.ARABIC]),
        _NOT_ARABIC: markers.PERSIAN_AND_URDU,
    }
    kinds = {word: kind for kind, words in lists.items() for word in normalise(words).split()}
    for word in normalise(markers.SHARED).split():
        kinds.pop(word, None)
    return WordClasses(kinds, _LATIN)
