"""The sentences here are model-written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabwib.intake.detection import detect
from tabwib.text.texts import Texts

EXAMPLES = {
    "ar": [
        "الصيام",
        "بر الوالدين",
        "الزکاۃ فی کل أربعین شاۃ",
        "الصلاۃ ہی عماد الدین، وہو علی کل شیء قدیر",
        "کی نسبحک کثیرا",
        "جئت كي أتعلم",
        "صمت رمضان کی یغفر اللہ لی ما تقدم من ذنبی",
        "ﺍﻟﺤﺞ ﻋﺮﻓﺔ",
        "من صام رمضان (Ramadan fasting) غفر له",
    ],
    "en": [
        "fasting",
        "zakat",
        "die",
        "Ramadan moon sighting",
        "The Prophet ﷺ said that الصيام is a shield",
        "He would say Allahumma barik lana fi ma razaqtana before he ate",
    ],
    "ur": [
        "رمضان کے روزے ہر مسلمان پر فرض ہیں",
        "صفائی نصف ایمان ہے",
        "حج کی فضیلت",
        "سچ بولنا، لڑائی چھوڑنا",
        "صفائي نصف ايمان هے",
        "زید بن خالد رضی اللہ عنہ نے «إن مع العسر يسرا» پڑھا",
    ],
    "id": ["puasa", "Orang yang berpuasa akan mendapat pahala", "Dirikanlah shalat dan zakat"],
    "": [
        *["", " 123 ?! ", "ﷺ", "🙂"],
        "روزه گرفتن در ماه رمضان واجب است",
        "نماز ستون دین است",
        "Le jeûne est un bouclier pour le croyant",
        "La oración es la luz del creyente",
        "Das Gebet ist ein Licht für den Gläubigen",
        "Oruç tutan kişi için büyük bir sevap vardır",
        "Funga mwezi wa Ramadhani kwa imani",
        "Paasto suojaa uskovaa ihmistä kaikelta pahalta tässä maailmassa",
        "Пост защищает верующего",
        "斋戒是盾牌",
        "रोज़ा एक ढाल है",
    ],
}
CASES = [(text, language) for language, texts in EXAMPLES.items() for text in texts]


@pytest.mark.parametrize(("text", "language"), CASES)
def test_a_text_gets_its_language_or_none(text, language):
    assert detect(Texts([text])).tolist() == [language]


@given(st.lists(st.text() | st.sampled_from([text for text, _ in CASES]), max_size=5))
def test_a_language_does_not_depend_on_the_batch(texts):
    alone = [detect(Texts([text]))[0] for text in texts]
    assert detect(Texts(texts)).tolist() == alone


@pytest.mark.parametrize("language", ["ar", "en"])
def test_all_but_a_handful_of_hadith_are_recognised(hadith, language):
    texts = Texts(hadith[f"text_{language}"])
    assert ((detect(texts) != language) & (texts.tokens.lengths > 0)).sum() <= 5


# The translations spell out the lone letters that open some surahs, which are in no language.
@pytest.mark.parametrize(("language", "misses"), [("ar", 0), ("en", 2), ("id", 25)])
def test_verses_are_recognised(quran, language, misses):
    assert (detect(Texts(quran[f"text_{language}"])) != language).sum() <= misses
