"""The names that people give to columns."""

import re
import unicodedata

from tabwib.languages.registry import RECORDS

_SAME_LETTER = str.maketrans({"ـ": "", "ٱ": "ا", "ة": "ه", "ى": "ي", "ی": "ي", "ک": "ك"})


def folded(name: str) -> str:
    """Without case, marks, or the difference between letters that keyboards and habits exchange."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_SAME_LETTER)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def plain(name: str) -> str:
    """A name without what does not matter in one: case, marks, and the signs between its words."""
    return " ".join(re.findall(r"[^\W_]+", folded(name)))


def _words(text: str) -> frozenset[str]:
    return frozenset(plain(text).split())


TEXT = _words(
    "text texts hadith hadeeth hadis matn body content verse ayah aya ayat teks "
    "نص النص حديث الحديث متن المتن آية الآية"
)
NUMBER = _words("id no number num رقم الرقم")
_LANGUAGES = {
    code: _words(f"{code} {record.name} {record.own_names}") - NUMBER
    for code, record in RECORDS.items()
}
LANGUAGE = _words("translation ترجمة الترجمة").union(RECORDS, *_LANGUAGES.values())
LABEL = _words(
    "label labels topic topics theme themes category categories class subject tag tags topik "
    "kategori موضوع الموضوع تصنيف التصنيف باب الباب فئة الفئة"
)
PASSAGE = _words("surah sura surat chapter passage سورة السورة")


def language_of(name: str) -> str:
    """The language that a name such as text_ar promises, or ""."""
    words = plain(name[:100]).split()
    return next((key for key, marks in _LANGUAGES.items() if marks.intersection(words)), "")


def is_made_of(name: str, words: frozenset[str]) -> bool:
    found = plain(name[:100]).split()
    return bool(found) and all(word in words for word in found)


def names_text(name: str) -> bool:
    """Whether it is a usual name for a column of texts. "id" alone is a number, not a language."""
    return is_made_of(name, TEXT | LANGUAGE) and not is_made_of(name, NUMBER)
