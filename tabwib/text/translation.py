"""A translation that stands beside its Arabic, in Latin letters or in Urdu."""

import re
from functools import cache
from itertools import groupby, pairwise

import numpy as np

from tabwib.arrays import Indices
from tabwib.languages.registry import Language
from tabwib.languages.scripts import ARABIC, LATIN, URDU_ONLY
from tabwib.text.honorifics import honorifics
from tabwib.text.normalise import folding_of, normalise
from tabwib.text.tokens import Tokens
from tabwib.text.words import WordClasses, Words

# With more words than this for each of the Arabic's, a text only quotes some Arabic.
LONGEST_RENDERING = 4
FEWEST_WORDS = 3
# The share of an Urdu translation's words that no Arabic has.
LEAST_URDU = 0.2

# Each kind of token is a bit, and a character: a word in Arabic letters, in Latin ones, or in Urdu
# alone; a stop, a colon, and a line break.
_OTHER, _ARABIC, _LATIN, _URDU, _STOP, _COLON, _LINE_BREAK = 0, 1, 2, 4, 8, 16, 32
_CHARACTERS = bytes.maketrans(bytes([0, 1, 2, 4, 8, 16, 32]), b" alu.:/")
_PASSAGE = re.compile(r"[au](?:[au: ]*[au])?|l(?:[l: ]*l)?")
_UNLISTED = 255
_URDU_LETTERS = list(map(ord, "ٹڈڑںپچگ"))

Span = tuple[int, int]


def sides(
    tokens: Tokens, notes: Indices, language: Language | None
) -> tuple[list[Span], list[Span]]:
    """Where the originals lie among tokens that have their signs, and where the translations do."""
    originals: list[Span] = []
    translations: list[Span] = []
    kinds = _kinds(tokens.words, language)
    if _URDU not in kinds and not (_ARABIC in kinds and _LATIN in kinds):
        return originals, translations
    letters = tokens.spread(kinds)
    letters[notes] &= _STOP | _LINE_BREAK
    for row in _mixed(letters, tokens.offsets).tolist():
        start, end = tokens.offsets[row : row + 2].tolist()
        line = letters[start:end].tobytes().translate(_CHARACTERS).decode()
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
    blocks, letters = [], {True: "", False: ""}
    for is_original, run in groupby(_PASSAGE.finditer(line), lambda m: not {*m[0]} & {"l", "u"}):
        passages = list(run)
        start, end = passages[0].start(), passages[-1].end()
        blocks.append((start, end, is_original))
        letters[is_original] += "".join(filter(str.isalpha, line[start:end]))
    original, translation = len(letters[True]), len(letters[False])
    if not FEWEST_WORDS <= translation <= LONGEST_RENDERING * original or original < FEWEST_WORDS:
        return []
    if letters[False].count("a") > (1 - LEAST_URDU) * translation:
        return []
    # A sentence of Urdu may look like Arabic, so only a new line can begin an original.
    ends = "/" if "u" in line else "/."
    for (_, end, is_original), (start, _, _) in pairwise(blocks):
        gap = set(line[end:start])
        if not (is_original and len(blocks) == 2) and (":" in gap or gap.isdisjoint(ends)):
            return []
    return blocks


def _kinds(words: Words, language: Language | None) -> Indices:
    letters, offsets = words.letters
    firsts = np.append(letters, 0)[offsets[:-1]]
    is_arabic = (firsts >= ARABIC.letters[0].start) & (firsts < ARABIC.foreign_letters[-1].stop)
    is_latin = (firsts >= ord("a")) & (firsts < LATIN.letters[-1].stop) & (firsts != ord("¶"))
    listed = _listed(language).of(words)
    is_urdu = np.zeros(len(words), np.bool_)
    is_urdu[offsets.searchsorted(np.flatnonzero(np.isin(letters, _URDU_LETTERS)), "right") - 1] = (
        True
    )
    by_letter = np.select([is_urdu, is_arabic, is_latin], [_URDU, _ARABIC, _LATIN], _OTHER)
    return np.where(listed < _UNLISTED, listed, by_letter).astype(np.uint8)


@cache
def _listed(language: Language | None) -> WordClasses:
    """The blessing is in Arabic in any language."""
    blessings = honorifics(folding_of(language)).blessings
    neutral = [word for phrase in blessings for word in phrase if not word.isascii()]
    kinds = dict.fromkeys([*neutral, "{", "}"], _OTHER) | {
        "¶": _LINE_BREAK,
        ".": _STOP,
        ":": _COLON,
    }
    return WordClasses(
        kinds | dict.fromkeys(normalise(URDU_ONLY, language).split(), _URDU), _UNLISTED
    )
