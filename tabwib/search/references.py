"""A reference, such as "Bukhari 3208" or "2:183", and the rows that it names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import numpy as np
from rapidfuzz import fuzz, process

from tabwib.corpora.collections import COLLECTIONS, PACKAGED, USUAL
from tabwib.search.catalogue import QURAN
from tabwib.search.shards import OTHERS, SIX, VERSES, Shard
from tabwib.text.normalise import normalise

T = TypeVar("T")

_LONGEST = 120
_LEAST_RATIO = 82
_NUMBER = re.compile(r"\d{1,9}")
# A surah's number, if there is one, then a verse or a range of them.
_VERSES = re.compile(
    r"\D*(?:(\d{1,3})(?:\s*[:./]\s*|\W*[^\W\d]+\W*))?(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?\D*"
)
_SURAH = set(normalise("surah sura surat سورة").split())
_OF_VERSES = _SURAH | set(
    normalise("quran qs q verse verses ayah aya ayat القرآن آية الآية").split()
)
_BOOK = set(normalise("book كتاب الكتاب").split())
_OF_HADITH = set(
    normalise(
        "sahih saheeh sunan jami musnad musannaf imam hadith hadees no number numbering in of the "
        f"volume vol https www sunnah com {PACKAGED} صحيح سنن السنن جامع مسند مصنف الإمام حديث "
        "الحديث رقم بترقيم"
    ).split()
)
_ARTICLES = {"al", "an", "ar", "as", "at", "ad", "az", "ash", "adh", "el", "e", "ul", "the"}
_SAME_SOUND = [
    (re.compile(old), new)
    for old, new in [("ee", "i"), ("oo|ou", "u"), (r"(.)\1", r"\1"), (r"(?<=a)h\b|\bال|\bلل| ", "")]
]
_SHORT_NAMES = {
    "abudawud": "abu dawud|abu daud|أبو داود",
    "tirmidhi": "tirmizi",
    "ibnmajah": "ibn maja|ابن ماجة",
    "mishkat": "مشكاة",
    "malik": "muwatta|الموطأ|مالك",
    "hakim": "mustadrak|المستدرك|الحاكم",
    "bayhaqi": "البيهقي",
}


@dataclass(frozen=True)
class Reference:
    collection: str
    rows: tuple[int, ...] = ()
    note: str | None = None
    """Why there are no rows, or why they may not be those that were meant."""

    @property
    def shard(self) -> Shard:
        if self.collection == QURAN:
            return VERSES
        return SIX if COLLECTIONS[self.collection].use == "six" else OTHERS


def reference_in(text: str) -> Reference | None:
    """The reference, if that is all that the text is."""
    if len(text) > _LONGEST or not re.search(r"(?i)\d|^\W*(?:sura|سور)", text):
        return None
    words, numbers = normalise(text).split(), list(map(int, _NUMBER.findall(text)))
    if numbers and (key := collection_named(" ".join(w for w in words if w not in _BOOK))):
        return _hadith(key, numbers, set(words))
    return _verses(text, words)


def collection_named(name: str) -> str | None:
    """However it is spelt: "Sahih Bukhaari" is "bukhari"."""
    return _closest(_key(name, _OF_HADITH), _collection_names())


def _hadith(key: str, numbers: list[int], words: set[str]) -> Reference:
    collection, catalogue = COLLECTIONS[key], Reference(key).shard.catalogue
    own, note = catalogue.among([key]), None
    advice = f'Paste some of its words, or write "{collection.en}, Book 2, Hadith 1".'
    # "Volume 1, Book 2, Number 13" counts in another way, through the whole volume.
    in_book = (words & _BOOK or "com" in words) and not words & {"volume", "vol", "number", "no"}
    if collection.use == "six" and in_book and len(numbers) > 1:
        found = own & (catalogue.places == numbers[:2]).all(axis=1) & all(numbers[:2])
    elif len(numbers) > 1 or words & _BOOK:
        return Reference(key, note=f"This way of citing {collection.en} is not known here.")
    else:
        found = own & (catalogue.numbers == numbers[0]) & bool(numbers[0])
        if collection.numbering != USUAL and PACKAGED not in words:
            if collection.use == "six":
                return Reference(key, note=f"Its usual numbers are not known here. {advice}")
            note = f"This is the {PACKAGED} numbering, and your edition's may differ."
    if not found.any():
        note = f"No hadith of {collection.en} is known here by that number, though it may exist."
    return Reference(key, tuple(np.flatnonzero(found).tolist()), note)


def _verses(text: str, words: list[str]) -> Reference | None:
    name, parts = _key(" ".join(words), _OF_VERSES), _VERSES.fullmatch(text)
    surah, first, last = (int(n) if n else None for n in (parts.groups() if parts else [""] * 3))
    if not parts and (_NUMBER.search(text) or not _SURAH & set(words)):
        return None
    if name:
        named = _closest(name, _surah_names()) if len(words) < 8 else None
        if named is None:
            return None
        if surah not in (None, named):
            return Reference(QURAN, note=f"The surah of that name is number {named}, not {surah}.")
        surah = named
    elif surah is None and _SURAH & set(words):
        surah, first, last = first, None, None
    if surah is None:
        return None
    surahs, verses = VERSES.catalogue.places.T
    found = surahs == surah
    if first is not None:
        found &= (verses >= first) & (verses <= (last or first))
    rows = tuple(np.flatnonzero(found).tolist())
    return Reference(QURAN, rows, None if rows else "The Qur'an has no such verse.")


def _key(name: str, ignored: set[str]) -> str:
    """What is left of a name without its titles, its articles and the whims of spelling."""
    key = " ".join(word for word in normalise(name).split() if word not in ignored | _ARTICLES)
    for old, new in _SAME_SOUND:
        key = old.sub(new, key)
    return key


def _closest(key: str, names: Mapping[str, T]) -> T | None:
    """None if two are as close: "Nasa" may be al-Nas or al-Nasr."""
    found = process.extract(key, list(names), scorer=fuzz.ratio, score_cutoff=_LEAST_RATIO)
    meant = {names[name] for name, ratio, _ in found if ratio == found[0][1]}
    return meant.pop() if key and len(meant) == 1 else None


@cache
def _collection_names() -> dict[str, str]:
    return {
        _key(name, _OF_HADITH): key
        for key, collection in COLLECTIONS.items()
        for name in (key, collection.en, collection.ar, *_SHORT_NAMES.get(key, key).split("|"))
    }


@cache
def _surah_names() -> dict[str, int]:
    catalogue = VERSES.catalogue
    firsts = map(catalogue.filing, np.flatnonzero(catalogue.places[:, 1] == 1).tolist())
    return {
        _key(name or "", _OF_VERSES): surah
        for surah, verse in enumerate(firsts, 1)
        for name in (verse.book_en, verse.book_ar)
    }
