"""One spelling for each word, whichever way it was typed. For features only, never for show."""

import unicodedata
from functools import cache

import numpy as np
import pyarrow.compute as pc

from tabwib.text.strings import POOL, from_bytes, from_integers, integers, to_buffer
from tabwib.text.uthmani import one_spelling, plain_spelling

# Letters that keyboards and habits exchange. Hamza and madda come off as marks, by decomposition.
SAME_LETTER = {
    **dict.fromkeys("ٱٲٳ", "ا"),
    **dict.fromkeys("ىیېےێ", "ي"),
    **dict.fromkeys("کڪ", "ك"),
    **dict.fromkeys("ةۃہھە", "ه"),
    "ı": "i",
}
# Typed for hamza and ayn in Latin letters, so they do not end a word.
APOSTROPHES = frozenset("'`´‘’‛′ʻʼʽʾʿ")
# Unicode calls these letters: tatweel, and the small waw and ya of recitation.
NOT_LETTERS = frozenset("\u0640\u06e5\u06e6")
ZERO_WIDTH_SPACE = "\u200b"


def fold_character(character: str) -> str:
    """What a character becomes: letters, a space if it parts words, or nothing."""
    category = unicodedata.category(character)
    if character == ZERO_WIDTH_SPACE:
        return " "
    if character in APOSTROPHES or character in NOT_LETTERS or category in {"Mn", "Me", "Cf"}:
        return ""
    if character in SAME_LETTER:
        return SAME_LETTER[character]
    if category[0] not in "LM":
        return " "
    parts = unicodedata.normalize("NFKD", character.casefold())
    if parts == character:
        return character
    # A vowel mark in its presentation form decomposes onto a space, but sits inside a word.
    folded = "".join(map(fold_character, parts)).strip()
    is_whole_word = "\ufdf0" <= character <= "\ufdfb" and character != "\ufdf2"
    return f" {folded} " if is_whole_word else folded


def normalise(text: str) -> str:
    """Lower-case letters without marks, parted by spaces. Line feeds stay where they are."""
    return one_spelling(_fold(plain_spelling(text)))


def _fold(text: str) -> str:
    """`str.translate` would take several times as long, and hold the interpreter's lock."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.int32)
    coded = pc.dictionary_encode(from_integers(codes), memory_pool=POOL)
    folds = from_bytes(map(_fold_code, integers(coded.dictionary).tolist()))
    return to_buffer(pc.take(folds, coded.indices, memory_pool=POOL))[0].tobytes().decode()


@cache
def _fold_code(code: int) -> bytes:
    return b"\n" if code == ord("\n") else fold_character(chr(code)).encode()
