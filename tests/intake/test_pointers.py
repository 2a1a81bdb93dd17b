import pytest

from tabwib.corpora.hadith import read_hadith
from tabwib.intake.pointers import is_pointer
from tabwib.text.texts import Texts

POINTERS = {
    "en": [
        "A hadith like this has been narrated on the authority of Abu Huraira through another "
        "chain of transmitters",
        "This hadith has been narrated by Zuhri with a slight variation of wording.",
        "Narrated Ibn Abbas: As above. (See Hadith No. 12)",
    ],
    "ar": ["حدثنا هناد عن وكيع بهذا الإسناد مثله", "عن أنس عن النبي ﷺ بنحو حديث شعبة", "فذكر نحوه"],
    "ur": ["یہی روایت ایک اور سند کے ہمراہ بھی منقول ہے۔"],
}
REPORTS = {
    "en": ["This hadith is about fasting.", "Another chain has: pray before dawn.", "hadith", ""],
    "ar": ["مثل المؤمن مثل النخلة", "بهذا الإسناد مثله وزاد صوموا", "الحديث"],
    "ur": ["اسی سند سے مروی ہے کہ روزہ ڈھال ہے"],
}


@pytest.mark.parametrize("language", POINTERS)
def test_a_pointer_has_no_words_of_its_own(language):
    texts = POINTERS[language] + REPORTS[language]
    found = is_pointer(Texts(texts), language)
    assert [text for text, points in zip(texts, found, strict=True) if points] == POINTERS[language]


@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_pointers_are_the_corpus_cross_references_and_no_verses(sources, quran, language):
    hadith = read_hadith(sources)[7277:14736]
    found = is_pointer(Texts(hadith[f"text_{language}"]), language)
    set_aside = hadith["cross_reference"].to_numpy()
    assert found[set_aside].mean() > 0.5
    assert found[~set_aside].mean() < 0.015
    assert not is_pointer(Texts(quran[f"text_{language}"]), language).any()
