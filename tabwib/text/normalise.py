"""One spelling for each word, whichever way it was typed. For features only, never for show."""

import unicodedata
from functools import cache, partial

import numpy as np
import pyarrow.compute as pc

from tabwib.languages.record import Folding
from tabwib.languages.registry import RECORDS, Language
from tabwib.languages.scripts import COMMON_FOLDING
from tabwib.text.strings import POOL, from_bytes, from_integers, integers, to_buffer

# Typed for hamza and ayn in Latin letters, so they do not end a word.
APOSTROPHES = frozenset("'`´‘’‛′ʻʼʽʾʿ")
# Unicode calls these letters: tatweel, and the small waw and ya of recitation.
NOT_LETTERS = frozenset("\u0640\u06e5\u06e6")
ZERO_WIDTH_SPACE = "\u200b"
# What parts words can also show where a text's body ends. Each sign stands for those like it.
LINE_BREAK = "\v"
_SIGNS = {
    "¶": "\v\x85\u2028\u2029",
    "(": "(（",
    ")": ")）",
    "[": "[",
    "]": "]",
    "{": "{﴿",
    "}": "}﴾",
    ".": ".!?؟۔|",
    ":": ":",
    "-": "-–—―~",
    '"': '"«»“”',
}
_SIGN_OF = {character: sign for sign, alike in _SIGNS.items() for character in alike}


def folding_of(language: Language | None) -> Folding:
    return RECORDS[language].folding if language else COMMON_FOLDING


def fold_character(character: str, folding: Folding = COMMON_FOLDING) -> str:
    """What a character becomes: letters, a space if it parts words, or nothing."""
    category = unicodedata.category(character)
    if character == ZERO_WIDTH_SPACE:
        return " "
    if character in APOSTROPHES or character in NOT_LETTERS or category in {"Mn", "Me", "Cf"}:
        return ""
    if character in folding.same_letter:
        return folding.same_letter[character]
    if category[0] not in "LM":
        return " "
    parts = unicodedata.normalize("NFKD", character.casefold())
    if parts == character:
        return character
    # A vowel mark in its presentation form decomposes onto a space, but sits inside a word.
    folded = "".join(fold_character(part, folding) for part in parts).lstrip()
    is_whole_word = "\ufdf0" <= character <= "\ufdfb" and character != "\ufdf2"
    return f" {folded} " if is_whole_word else folded


def normalise(text: str, language: Language | None = None, *, signs: bool = False) -> str:
    """Lower-case letters without marks, parted by spaces. Line feeds stay where they are.

    With `signs`, the punctuation that matters stays too, as words. Each digit is a 0.
    """
    folding = folding_of(language)
    return folding.without_marks(_fold(folding.with_marks(text), folding, signs))


def _fold(text: str, folding: Folding, signs: bool) -> str:
    """`str.translate` would take several times as long, and hold the interpreter's lock."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    coded = pc.dictionary_encode(from_integers(codes), memory_pool=POOL)
    distinct = integers(coded.dictionary).tolist()
    folds = from_bytes(map(partial(_fold_code, folding, signs), distinct))
    return to_buffer(pc.take(folds, coded.indices, memory_pool=POOL))[0].tobytes().decode()


@cache
def _fold_code(folding: Folding, signs: bool, code: int) -> bytes:
    character = chr(code)
    if signs and (sign := "0" if character.isdecimal() else _SIGN_OF.get(character)):
        return f" {sign} ".encode()
    return b"\n" if character == "\n" else fold_character(character, folding).encode()
