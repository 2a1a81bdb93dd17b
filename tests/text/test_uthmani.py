import unicodedata

import pytest

from tabwib.languages.uthmani import plain_spelling
from tabwib.text.texts import Texts


@pytest.mark.parametrize(
    ("uthmani", "plain"),
    [
        ("ٱلصَّلَوٰةَ", "الصلاة"),
        ("ٱلرِّبَوٰا۟", "الربا"),
        ("ٱلسَّمَٰوَٰتِ", "السماوات"),
        ("ٱلْكِتَـٰبُ", "الكتاب"),
        ("أَدْرَىٰكَ", "أدراك"),
        ("مُوسَىٰ", "موسى"),
        ("يَٰٓأَيُّهَا", "يا أيها"),
        ("وَيَٰقَوْمِ", "ويا قوم"),
        ("ءَامَنُوا۟", "آمنوا"),
        ("بِـَٔايَٰتِنَا", "بآياتنا"),
        ("يَسْـَٔلُونَكَ", "يسألونك"),
        ("شَيْـًٔا", "شيئا"),
        ("إِبْرَٰهِۦمَ", "إبراهيم"),
        ("إِسْرَٰٓءِيلَ", "إسرائيل"),
        ("ٱلْعُلَمَٰٓؤُا۟", "العلماء"),
        ("ٱلَّيْلِ", "الليل"),
        ("ٱلْمَلَٰٓئِكَةِ", "الملائكة"),
        ("أُو۟لَٰٓئِكَ", "أولئك"),
        ("هَٰذَا", "هذا"),
        ("اللّٰه", "الله"),
        ("(ٱلرَّحْمَٰنِ)،ٱلصَّلَوٰةَ", "الرحمن الصلاة"),
        ("ٱلصَّلَوٰةَ ٱلۡوُسۡطَیٰ", "الصلاة الوسطى"),
    ],
)
def test_an_uthmani_word_reads_as_its_plain_spelling(words, uthmani, plain):
    assert words(uthmani) == words(unicodedata.normalize("NFD", uthmani)) == words(plain)


def test_nearly_every_verse_has_the_same_words_in_both_spellings(quran):
    plain, vowelled, uthmani = (
        Texts(quran[column]).tokens.lists()
        for column in ("text_ar", "text_vowelled", "text_uthmani")
    )
    assert vowelled == plain
    assert sum(a == b for a, b in zip(plain, uthmani, strict=True)) / len(plain) > 0.985


def test_only_uthmani_words_are_rewritten():
    assert plain_spelling("قَالَ:\nكِتَٰب \tكِتَابٌ\n") == "قَالَ:\nكتاب \tكِتَابٌ\n"


@pytest.mark.parametrize("unit", ["ب\u0670", "\u0670\u064e", "ء", "ـ\u064e\u0654"])
def test_a_huge_word_stays_one_word(words, unit):
    assert len(words("ب" + unit * 100_000)) == 1
