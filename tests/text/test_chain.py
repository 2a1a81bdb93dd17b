"""The chains here are model-written, in the styles of the collections."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bench.chains import right_cuts
from tabwib.text.chain import chain_lengths, in_matn, split_chain, split_chains
from tabwib.text.texts import Texts

ARABIC = [
    ("حَدَّثَنَا قُتَيْبَةُ، عَنْ نَافِعٍ، عَنِ ابْنِ عُمَرَ، قَالَ: ", "«قَالَ رَسُولُ اللَّهِ ﷺ صُومُوا»"),
    ("أخبرنا هناد قال أنبأنا عبثر عن أشعث عن أبيه عن جده أن ", "النبي نهى عن الوصال"),
    ("وحدثنا زهير وعبد قال عبد أخبرنا وقال زهير حدثنا معمر عن همام قال ", "كنا نصوم"),
    ("حدثنا هناد عن وكيع ح وحدثنا بندار عن غندر عن شعبة عن أنس قال ", "نهينا عن التكلف"),
    ("حدثني يحيى عن مالك عن نافع أن عبد الله بن عمر أخبره أن ", "رجلا سأل عن اللقطة"),
    ("مالك عن ابن شهاب عن عروة عن عائشة زوج النبي ﷺ أنها قالت ", "كنت أغتسل"),
    ("١٢ - وعن أبي هريرة رضي الله عنه قال: ", "قال رسول الله ﷺ لا تغضب"),
    ("ثنا عفان ثنا حماد عن ثابت قال سمعت أنسا يقول ", "قلت أخبرني عن الساعة"),
    ("حدثنا مسدد عن يحيى عن مالك بن الحويرث ", "أتيت النبي في نفر"),
    ("عن أمير المؤمنين أبي حفص عمر بن الخطاب رضي الله عنه قال: ", "سمعت رسول الله"),
    ("عن أم المؤمنين أم عبد الله عائشة رضي الله عنها قالت: ", "قال رسول الله صوموا"),
    ("عن أبي حمزة أنس بن مالك خادم رسول الله ﷺ عن ", "النبي قال صوموا"),
    ("عن أبي محمد الحسن بن علي سبط رسول الله وريحانته قال: ", "حفظت منه"),
    ("عن الصحابي الجليل أبي هريرة قال: ", "قال رسول الله صوموا"),
    ("عن سيدنا علي عليه السلام قال: ", "نهى رسول الله"),
    ("عن الإمام علي كرم الله وجهه قال: ", "نهى رسول الله"),
    ("عن ثوبان مولى رسول الله ﷺ قال: ", "كنت قائما"),
    ("عن ذي مخمر أن ", "رسول الله قال صوموا"),
    ("عن رجل من أصحاب النبي ﷺ قال: ", "كنا نصوم"),
    ("روى البخاري عن أبي هريرة رضي الله عنه أن ", "النبي نهى"),
    ("روى الإمام أحمد في مسنده عن جابر قال: ", "كنا نصوم"),
    ("روى البخاري ومسلم أن ", "النبي نهى"),
    ("روى أبو هريرة أن ", "النبي نهى"),
    ("وقد روي عن ابن عباس أنه قال: ", "كنا نصوم"),
    ("أخرج مسلم في صحيحه من حديث أنس أن ", "النبي نهى"),
    ("لما رواه أبو داود عن عائشة قالت: ", "كنا نصوم"),
    ("ثبت في الصحيحين عن ابن عمر أن ", "النبي نهى"),
    ("وفي صحيح مسلم عن أبي ذر قال: ", "كنا نصوم"),
    ("جاء في الحديث عن أنس أن ", "النبي نهى"),
    ("حديث أبي هريرة، قال: ", "قال رسول الله صوموا"),
    ("من حديث عائشة أن ", "النبي نهى"),
    ("قال أبو هريرة رضي الله عنه: ", "نهى رسول الله"),
    ("وعنه قال: ", "قال رسول الله صوموا"),
    ("(وعنها من طريق ثان) قالت: ", "كنا نصوم"),
    ("وقد أخبرنا أبو بكر حدثنا هناد عن أنس قال ", "كنا نصوم"),
    ("قرأت على مالك عن نافع عن ابن عمر أن ", "النبي نهى"),
    ("", "أخرج منها ماءها ومرعاها"),
    ("", "حديث النفس لا يؤاخذ به"),
    ("", "إنما الأعمال بالنيات"),
    ("", "قال رسول الله ﷺ من صام رمضان"),
    ("", "أخبرني بعمل يدخلني الجنة"),
    ("", "عن النبإ العظيم"),
]
ENGLISH = [
    ("Narrated Abu Sa`id Al-Khudri: ", "Allah's Messenger (ﷺ) forbade it."),
    ("Narrated Aisha, Ummul Mu'minin: ", "A woman asked about fasting."),
    ("Narrated Anas: ", "Abu Talha had a garden."),
    (" \nNarrated\u00a0Anas:", "Pray."),
    ("Narrated Anas", ""),
    (
        "It was narrated from 'Amr bin Shu'aib, from his father, that his grandfather said: ",
        '"Pray."',
    ),
    ("It was narrated that Jabir said: ", "“We set out for Hajj.”"),
    ("Ibn 'Umar (Allah be pleased with them) reported that ", "the Prophet fasted."),
    ("On the authority of Abu Dharr (may Allah be pleased with him), who said: ", "Fear Allah."),
    ("Yahya related to me from Malik from Nafi that ", "the call was made at dawn."),
    ("Abu Hurairah said: ", "I heard the Prophet."),
    ("", "The Prophet (ﷺ) said: Fasting is a shield."),
    ("", "Moses said to his people, remember."),
    ("", "Gabriel told me that prayer is light."),
    ("", ""),
]
CASES = [("ar", *case) for case in ARABIC] + [("en", *case) for case in ENGLISH]
WORDS = sorted({word for _, chain, body in CASES for word in (chain + body).split()})
TEXTS = st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)
LANGUAGES = st.sampled_from(["ar", "en", "id"])


def body_words(text, language):
    tokens = Texts([text]).tokens
    return tokens.keep(in_matn(tokens, language)).lists()[0]


@pytest.mark.parametrize(("language", "chain", "body"), CASES)
def test_the_cut_falls_after_the_last_narrator(words, language, chain, body):
    assert split_chain(chain + body, language) == (chain, body)
    bare = " ".join(words(chain + body))
    assert body_words(bare, language) == words(body)


@pytest.mark.parametrize(
    ("language", "report", "comment"),
    [
        ("ar", "توضأ مرة", "قال أبو عيسى هذا حديث حسن"),
        ("ar", "توضأ مرة", "قال وفي الباب عن عمر وجابر"),
        ("ar", "توضأ مرة", "هذا حديث غريب"),
        ("en", "He washed once.", "[Abu 'Eisa said:] It is acted upon."),
        ("en", "He washed once.", "He said: There are narrations on this topic from Umar."),
        ("en", "He washed once.", "And this Hadith is Hasan Sahih."),
    ],
)
def test_a_closing_comment_is_shown_but_not_read(words, language, report, comment):
    text = f"{report} {comment}"
    assert body_words(text, language) == words(report)
    assert split_chain(text, language) == ("", text)
    assert body_words(comment, language)


@given(st.lists(TEXTS, max_size=4), LANGUAGES)
def test_chain_and_body_rejoin_in_any_batch(texts, language):
    parts = split_chains(texts, language)
    assert [chain + body for chain, body in parts] == texts
    assert parts == [split_chain(text, language) for text in texts]


@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_chain_that_is_shown_is_the_one_that_is_dropped(hadith, language):
    texts = hadith[f"text_{language}"][::10].to_pylist()
    shown = Texts(chain for chain, _ in split_chains(texts, language)).tokens.lengths
    assert shown.tolist() == chain_lengths(Texts(texts).tokens, language).tolist()


@given(st.lists(TEXTS, max_size=4), LANGUAGES)
def test_a_body_does_not_depend_on_its_batch(texts, language):
    tokens = Texts(texts).tokens
    bodies = tokens.keep(in_matn(tokens, language)).lists()
    assert bodies == [body_words(text, language) for text in texts]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ar", "حدثنا زيد بن عمرو " * 30_000 + "قال صوموا"),
        ("en", "It was narrated " + "from Zaid bin Amr " * 30_000 + "that fasting"),
    ],
    ids=["ar", "en"],
)
def test_an_endless_chain_is_followed_to_its_end(language, text):
    assert body_words(text, language) == text.split()[-1:]


@pytest.mark.parametrize("language", ["ar", "en", "id"])
def test_every_verse_stays_whole(quran, language):
    assert in_matn(Texts(quran[f"text_{language}"]).tokens, language).all()


def test_nearly_every_arabic_hadith_has_a_chain_and_a_body(hadith):
    tokens = Texts(hadith["text_ar"][::10]).tokens
    lengths = chain_lengths(tokens, "ar")
    assert ((lengths >= 6) & (lengths < tokens.lengths)).mean() > 0.97


def test_a_cut_is_right_when_only_link_words_part_it_from_the_mark():
    tokens = Texts(["anas said that pray"] * 4).tokens
    right = right_cuts(tokens, np.array([0, 1, 3, 4]), np.full(4, 2), {"said", "that"})
    assert right.tolist() == [False, True, True, False]
