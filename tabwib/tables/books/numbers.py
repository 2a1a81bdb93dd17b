"""The number at the start of a line."""

import re
from dataclasses import dataclass

from tabwib.tables.books import cues

_GAP = f"[{cues.SPACES}]*+"


def _vowelled(words: str) -> str:
    return re.sub("([ء-ي])", "\\1[\u064b-\u0652]*", words).replace("أ", "[أا]").replace("ي", "[يی]")


_WORD = rf"had(?:ith|eeth|its|is)|(?:{_vowelled('ال')})?{_vowelled('حديث')}"
_DIGITS = re.compile(
    rf"{_GAP}(?P<word>\**(?:(?:{_WORD}){_GAP}(?:no\b\.?|number|#|رقم|نمبر)?|no\.|رقم):?{_GAP})?"
    rf"(?P<open>[(\[﴿-]?){_GAP}(?P<number>(?P<value>\d{{1,6}}+)(?:[./]\d+|[،,] ?\d+|[a-z]\b)?+)"
    rf"(?P<sign>{_GAP}[)\]﴾]?{_GAP}[-–—ـ.۔:/](?!\d)|{_GAP}[)\]﴾]|(?=[\sء-ي]|\*\*|$))"
    rf"(?(word)\**){_GAP}",
    re.IGNORECASE,
)
# Such as "Volume 3, Book 31, Number 115", all of which is the number.
_IN_BOOK = re.compile(
    rf"{_GAP}(?P<number>(?P<word>(?:vol(?:ume|\.) \d+, )?book \d+, (?:number|hadith) )"
    rf"(?P<value>\d{{1,6}}+)(?:\.\d+)*[a-z]?)(?P<open>)(?P<sign>:|{_GAP}$){_GAP}",
    re.IGNORECASE,
)
# Such as **12.**, «12» or {12}: any signs will do, if they stand on both sides.
_SIGN = rf"(?:[^\w{cues.SPACES}]|_)"
_ENCLOSED = re.compile(
    rf"{_GAP}(?P<word>)(?P<open>{_SIGN}{{1,4}}){_GAP}(?P<number>(?P<value>\d{{1,6}}+)){_GAP}"
    rf"(?P<sign>{_SIGN}{{1,4}}(?:{_GAP}[-–—ـ])?)(?=\s|$){_GAP}"
)
_ORDINALS = _vowelled(cues.ARABIC_ORDINALS)
_TENS = rf"\S{{3,12}}{_vowelled('ون')}"
_IN_WORDS = re.compile(
    rf"{_GAP}(?P<word>(?:{_WORD}) )(?P<number>{_vowelled('ال')}(?:{_ORDINALS}|{_TENS})"
    rf"(?: {_vowelled('عشر')}| و{_TENS})?)(?!\w){_GAP}[-–:.]?{_GAP}"
)


@dataclass(frozen=True)
class Number:
    printed: str
    value: int | None
    """None if it is spelt out."""
    style: str
    """Its signs, such as "()" or "-"; "word" after one such as "Hadith"; "" if it is bare."""
    end: int
    """Where the rest of its line starts."""


def number_of(text: str) -> Number | None:
    if found := _DIGITS.match(text) or _ENCLOSED.match(text) or _IN_BOOK.match(text):
        signs = re.sub("[–—ـ]", "-", re.sub(_GAP, "", found["open"] + found["sign"]))
        style = "word" if found["word"] else signs
        return Number(found["number"], int(found["value"]), style, found.end())
    found = _IN_WORDS.match(text)
    return found and Number(found["number"], None, "word", found.end())
