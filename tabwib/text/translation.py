"""A translation that stands beside its Arabic, in Latin letters or in Urdu."""

import re
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.languages.registry import Language
from tabwib.languages.scripts import ARABIC, LATIN, URDU_ONLY
from tabwib.text.honorifics import honorifics
from tabwib.text.normalise import folding_of, normalise
from tabwib.text.tokens import Tokens
from tabwib.text.words import WordClasses, Words

# With more words than this for each of the Arabic's, a text only quotes some Arabic.
LONGEST_RENDERING = 4
FEWEST_WORDS = 3

# Each kind of token is a bit, and a character: a word in Arabic letters, in Latin ones, or in Urdu
# alone; a stop, and a colon.
_OTHER, _ARABIC, _LATIN, _URDU, _STOP, _COLON = 0, 1, 2, 4, 8, 16
_CHARACTERS = bytes.maketrans(bytes([0, 1, 2, 4, 8, 16]), b" alu.:")
_PASSAGE = re.compile(r"[au](?:[au: ]*[au])?|l(?:[l: ]*l)?")
_UNLISTED = 255

Span = tuple[int, int]


def sides(tokens: Tokens, kept: Mask, language: Language | None) -> tuple[list[Span], list[Span]]:
    """Where the originals lie among tokens that have their signs, and where the translations do."""
    originals: list[Span] = []
    translations: list[Span] = []
    kinds = _kinds(tokens.words, language)
    if _URDU not in kinds and not (_ARABIC in kinds and _LATIN in kinds):
        return originals, translations
    letters = tokens.spread(kinds)
    for row in _mixed(letters, tokens.offsets).tolist():
        start, end = tokens.offsets[row : row + 2].tolist()
        own = letters[start:end]
        line = (own * (kept[start:end] | (own >= _STOP))).tobytes().translate(_CHARACTERS).decode()
        for first, last, is_original in _blocks(line):
            (originals if is_original else translations).append((start + first, start + last))
    return originals, translations


def _mixed(letters: Indices, offsets: Indices) -> Indices:
    """The rows with words in Arabic letters, and some in another language."""

    rows = np.flatnonzero(np.diff(offsets))
    kinds = np.bitwise_or.reduceat(letters, offsets[rows])
    return rows[(kinds & _ARABIC > 0) & (kinds & (_LATIN | _URDU) > 0)]


def _blocks(line: str) -> list[tuple[int, int, bool]]:
    """Runs of whole sentences in one language, or none if one language only quotes the other."""
    if line.count("u") < 2:
        line = line.replace("u", "a")
    blocks, words = [], {True: 0, False: 0}
    for is_original, run in groupby(_PASSAGE.finditer(line), lambda m: not {*m[0]} & {"l", "u"}):
        passages = list(run)
        start, end = passages[0].start(), passages[-1].end()
        blocks.append((start, end, is_original))
        words[is_original] += sum(map(str.isalpha, line[start:end]))
    gaps = [(line[one[1] : other[0]], one[2]) for one, other in pairwise(blocks)]
    apart = all(
        (follows_original and len(gaps) == 1) or ("." in gap and ":" not in gap)
        for gap, follows_original in gaps
    )
    in_proportion = FEWEST_WORDS <= words[False] <= LONGEST_RENDERING * words[True]
    return blocks if apart and in_proportion and words[True] >= FEWEST_WORDS else []


def _kinds(words: Words, language: Language | None) -> Indices:
    letters, offsets = words.letters
    firsts = np.append(letters, 0)[offsets[:-1]]
    is_arabic = (firsts >= ARABIC.letters[0].start) & (firsts < ARABIC.foreign_letters[-1].stop)
    is_latin = (firsts >= ord("a")) & (firsts < LATIN.letters[-1].stop) & (firsts != ord("¶"))
    listed = _listed(language).of(words)
    by_letter = np.select([is_arabic, is_latin], [_ARABIC, _LATIN], _OTHER)
    return np.where(listed < _UNLISTED, listed, by_letter).astype(np.uint8)


@cache
def _listed(language: Language | None) -> WordClasses:
    """The blessing is in Arabic in any language."""
    blessings = honorifics(folding_of(language)).blessings
    neutral = [word for phrase in blessings for word in phrase if not word.isascii()]
    kinds = dict.fromkeys([*neutral, "{", "}"], _OTHER) | {"¶": _STOP, ".": _STOP, ":": _COLON}
    return WordClasses(
        kinds | dict.fromkeys(normalise(URDU_ONLY, language).split(), _URDU), _UNLISTED
    )
