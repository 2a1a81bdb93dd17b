"""The names that people give to columns."""

import re
import unicodedata

from tabwib.languages.registry import RECORDS

_SAME_LETTER = str.maketrans("ٱةۃہىیک", "اهههييك", "ـ")


def folded(name: str) -> str:
    """Without case, marks, or the difference between letters that keyboards and habits exchange."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_SAME_LETTER)
    return "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))


def plain(name: str) -> str:
    """A name without what does not matter in one: case, marks, and the signs between its words."""
    return " ".join(re.findall(r"[^\W_]+", folded(name)))


def word_set(text: str) -> frozenset[str]:
    return frozenset(plain(text).split())


HEADINGS = ("heading", "subheading")
"""With the next two, the columns into which a book is read, beside "number" and "text"."""
FOOTNOTES, OTHER_TEXT = "footnotes", "other_text"

TEXTS = word_set("texts hadiths ahadith verses ayahs أحاديث الأحاديث آيات الآيات")
TEXT = TEXTS | word_set(
    "text hadith hadeeth hadis matn body content verse ayah aya ayat teks narration "
    "نص النص حديث الحديث متن المتن رواية الرواية آية الآية"
)
NUMBER = word_set("id no number num رقم الرقم نمبر شمار")
_LANGUAGES = {
    code: word_set(f"{code} {record.name} {record.own_names}") - NUMBER
    for code, record in RECORDS.items()
}
LANGUAGE = word_set("translation ترجمة الترجمة").union(RECORDS, *_LANGUAGES.values())
LABEL = word_set(
    "label labels topic topics theme themes category categories class subject tag tags topik "
    "kategori موضوع الموضوع تصنيف التصنيف باب الباب فئة الفئة"
)
PASSAGE = word_set("surah sura surat chapter passage سورة السورة")
NARRATOR = word_set("narrator narrators rawi perawi companion راوي الراوي الرواة الصحابي")
_REMARK = word_set(
    "note notes footnote footnotes comment comments commentary remark remarks explanation sharh "
    "takhrij other catatan ملاحظة ملاحظات الملاحظات تعليق التعليق حاشية الحاشية هامش الهامش شرح "
    "الشرح تخريج التخريج"
)
_ABOUT = NARRATOR | word_set(
    "heading subheading title book chapter source reference grade عنوان العنوان كتاب الكتاب باب "
    "الباب المصدر حوالہ"
)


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


def names_aside(name: str) -> bool:
    """Whether it is a usual name for what is said about a text, such as its notes or chapter."""
    words = set(plain(name[:100]).split())
    return bool(words & _REMARK or (words & _ABOUT and not words & TEXT))
