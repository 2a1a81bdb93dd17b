"""The notes and chains here are model-written, in the styles of sites and editions."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabwib.intake.detection import detect
from tabwib.text.chain import in_matn, split_chain
from tabwib.text.normalise import normalise
from tabwib.text.spans import locate, without_notes
from tabwib.text.texts import Texts

PAIRS = json.loads((Path(__file__).parents[1] / "cases/pasted.json").read_text("utf-8"))
ARABIC = "عن أبي هريرة قال قال رسول الله ﷺ: من صام رمضان إيمانا واحتسابا غفر له"
ENGLISH = 'Narrated Abu Huraira: The Prophet said, "Whoever fasts in Ramadan will be forgiven"'
URDU = "رسول اللہ ﷺ نے فرمایا کہ جس نے رمضان کے روزے رکھے اس کے گناہ معاف ہیں"
VERSE = "وأقيموا الصلاة وآتوا الزكاة واركعوا مع الراكعين"
TRANSLATED_VERSE = "And establish prayer and give zakah and bow with those who bow"

AROUND = {
    ARABIC: [
        "<div dir='rtl'><h2>فضل الصوم</h2><p>{}</p><!-- end --></div>",
        "&lt;p&gt;{}&nbsp;&lt;/p&gt;",
        "<style>p {{color: red}}</style>{}<BR>",
        "[matn]{}[/matn] [url=https://example.org/a]",
        "# 12 - {} PageV01P002 ms001",
        "(۱۲۳) {}۔ (بخاری ۳۸۔ مسلم ۷۶۰)",
        "۔ (۱۲)۔ {} (مسند احمد: ۷۱۷۰)",
        "{}۔ [صحیح لغیرہ۔ تقدم قبلہ]",
        "{}\n [التعليق - من تلخيص الذهبي] 12 - على شرط مسلم",
        "{} «صحيح الإسناد، ولم يخرجاه»",
        "(حديث قدسي) (حديث مرفوع) {}",
        "[صحيح] {}",
        "الحديث الحادي والعشرون {}",
        "حديث رقم 38: {}",
        "صحيح مسلم 760 - {}",
        "كتاب الإيمان\nباب صوم رمضان احتسابا\n38 - {}",
        "بسم الله الرحمن الرحيم\nفضل الزكاة\n{}",
        "{} متفق عليه",
        "{}. متفق عليه.",
        "{} رواه مسلم",
        "{}. رواه الإمام أحمد في مسنده وابن ماجه",
        "{}. رواه الترمذي وقال: هذا حديث حسن غريب",
        "{}. رواه البيهقي في «شعب الإيمان»\\n",
        "{}. رواه في «شرح السنة»",
        "{} (رواه البخاري، كتاب الإيمان، باب تطوع قيام رمضان)",
        "{}\nصحيح البخاري، كتاب الإيمان، رقم 38",
        "{} صحيح البخاري 38",
        "{}. إسناده صحيح",
        "{}. قال الشيخ الألباني: صحيح",
        "{}\nالراوي : أبو هريرة | المحدث : البخاري | المصدر : صحيح البخاري\n"
        "الصفحة أو الرقم: 38 | خلاصة حكم المحدث : [صحيح]",
        "نص الحديث: {}\nحكم الحديث: صحيح",
        "{}\nقال شعيب الأرنؤوط: إسناده صحيح على شرط الشيخين",
        f"Arabic: {{}}\nEnglish: {ENGLISH}",
        f"{URDU}\n{{}}",
        f"{{}}\n{ENGLISH}",
        f"{{}} {ENGLISH}",
        f"{ENGLISH}\n\n{{}}",
        f"{{}}\nTranslation: {ENGLISH}\n[Bukhari]",
        f"{{}}\n{URDU}",
        f"{{}}۔ ترجمہ: {URDU}",
    ],
    ENGLISH: [
        '<p class="text">{}</p><br/><a href="https://example.org/trade">&#187;</a>',
        "Hadith 38: {}",
        "Volume 1, Book 2, Number 37:\n{}",
        "Sahih Muslim 760 - {}",
        "Chapter: The prayer at night\n{}",
        "Book of Faith\n{}",
        "The merit of charity\n\n{}",
        "{} (Bukhari and Muslim)",
        "{} [Muslim]",
        "Hadith of the day: {} - Muslim",
        "{}\nStatus: Sahih\nReport Error | Share | Copy",
        "{} (Agreed upon)",
        "{}. Muslim transmitted it.",
        "{}. Ahmad and Abu Dawud transmitted it.",
        "{}. Tirmidhi transmitted it, saying this is a gharib tradition.",
        "{} — Sahih al-Bukhari, Book of Faith, Hadith 38",
        "{}. Narrated by Muslim.",
        "{}. Reported by at-Tirmidhi (683) and graded sahih by al-Albani.",
        "{} Sunan Abi Dawud 1372",
        "{}\nGrade : Sahih (Darussalam)\nReference\t : Sunan an-Nasa'i 2203",
        "{}\nGrade:\nHasan",
        "{}\nUSC-MSA web (English) reference : Vol. 1, Book 2, Hadith 38",
        "{}\nEnglish translation : Vol. 3, Book 22, Hadith 2205",
        "{}\nSource: www.example.org/prayer",
    ],
    VERSE: [
        "﴿{}﴾ [البقرة: 43]",
        "قال الله تعالى: ﴿{} ۝٤٣﴾ البقرة: 43",
        "يقول الله عز وجل في سورة البقرة: {{{}}}",
        'قال الله تعالى: "{}" (سورة البقرة، الآية 43)',
        "قال تعالى {}",
        "سورة البقرة\n{}",
        "قال الله تعالى في كتابه الكريم: ﴿{}﴾ (البقرة)",
        "أعوذ بالله من الشيطان الرجيم ﴿{}﴾ صدق الله العظيم",
        "{}. سورة البقرة آية 43",
        f"{{}}\n{TRANSLATED_VERSE}. (2:43)",
    ],
    TRANSLATED_VERSE: [
        'Allah says: "{}" (Al-Baqarah 2:43)',
        "{}. — Quran 2:43",
        "{}.\nSurah Al-Baqarah, verse 43",
        "Quran 2:43 - {}",
        'Allah says in the Quran: "{}" (2:43)',
        "Al-Baqarah 2:43\n{} (Surat Al-Baqarah)",
        "{} [QS. Al-Baqarah: 43]",
    ],
    URDU: [
        "(١٢) {} ۔‘‘ اسنادہ حسن ، رواہ ابوداود ۔",
        "{} ۔ متفق علیہ ۔",
        "{}۔\n\nتخریج دارالدعوہ: تفرد به أبو داود ( صحیح )",
        "{} (صحیح بخاری: 38)",
    ],
}
CASES = [(body, around.format(body)) for body, arounds in AROUND.items() for around in arounds]


def matn(text):
    texts = Texts([text])
    language = str(detect(texts)[0])
    tokens = texts.tokens_in(language)
    return language, tokens.keep(in_matn(tokens, language)).lists()[0]


@pytest.mark.parametrize("pair", PAIRS["same_answer"], ids=lambda pair: pair["kind"])
def test_a_text_as_people_paste_it_reads_as_the_clean_one(pair):
    assert matn(pair["pasted"]) == matn(pair["clean"])


@pytest.mark.parametrize(("body", "pasted"), CASES, ids=range(len(CASES)))
def test_only_the_body_is_read_and_each_word_is_found_where_it_was_typed(body, pasted):
    assert matn(pasted) == matn(body)
    language = matn(body)[0]
    typed = [
        [text[start:end] for start, end in locate(text, language)[1]] for text in (pasted, body)
    ]
    assert typed[0] == typed[1]


@pytest.mark.parametrize(
    "text",
    [
        "لا يحل لمسلم أن يهجر أخاه. كل مسلم أخو مسلم",
        "((حسن الخلق من الإيمان))",
        "قال الله تعالى: أنا عند ظن عبدي بي",
        "كتاب الله فيه نبأ ما قبلكم\nوخبر ما بعدكم",
        "في حديث عظيم قالوا: «حسن»",
        "نهى عن الوصال. رواه مسلم بن إبراهيم عن شعبة",
        "<So whoever does good> will see it [in the Hereafter]",
        "He [said] that the best of you is a\nMuslim.",
        "Anas b. Malik reported:\nfasting is a shield",
        "Pay the price that was agreed upon.",
        "It was narrated by Bukhari that fasting is a shield",
        'He was asked, "Who is he?" and said, "Hasan."',
        "He used to say before sleeping: اللهم باسمك أموت وأحيا",
        "آپ سوتے وقت یہ دعا پڑھا کرتے تھے:\nاللهم باسمك أموت وأحيا",
        "وہ یہ دعا پڑھا کرتے تھے۔ اللهم باسمك أموت وأحيا",
        "Be kind to a non-Muslim",
        "باب الصيام",
        "Sahih al-Bukhari 1903",
    ],
)
def test_real_words_are_not_cut(text):
    letters = "".join(character if character.isalpha() else " " for character in text)
    assert len(Texts([text]).tokens.ids) == len(letters.split())


def test_a_variant_wording_after_a_source_note_stays(words):
    text = "«صوموا» رواه مسلم وفي رواية: «أفطروا»"
    assert words(text) == words("صوموا رواية أفطروا")


def test_markup_within_a_word_does_not_part_it(words):
    assert words("<b>ص</b>وم Mu&#39;adh &#1581;&#x62C;") == words("صوم Muadh حج")


@pytest.mark.parametrize(("language", "translation"), [("en", ENGLISH), ("ur", URDU)])
def test_the_translation_is_read_when_its_language_is_asked_for(language, translation):
    both, alone = Texts([f"{ARABIC}\n{translation}", "x"]), Texts([translation])
    assert both.take([0]).tokens_in(language).lists() == alone.tokens_in(language).lists()


def test_a_heading_is_shown_with_the_chain():
    heading = "باب الصوم\n<b>حدثنا</b> مسدد عن أنس قال: "
    assert split_chain(heading + "«صوموا»", "ar") == (heading, "«صوموا»")


def test_a_text_can_be_shown_without_its_grade():
    assert without_notes("(حديث مرفوع) قَالَ: «صُومُوا»۔ [ضعیف۔ احمد ۱۲]") == "قَالَ: «صُومُوا»۔"


@given(st.lists(st.sampled_from([pasted for _, pasted in CASES]), max_size=5))
def test_a_body_does_not_depend_on_its_batch(texts):
    assert Texts(texts).tokens.lists() == [locate(text)[0].lists()[0] for text in texts]


@pytest.mark.parametrize("column", ["text_ar", "text_vowelled", "text_en", "text_id"])
def test_no_verse_loses_a_word(quran, column):
    # With a letter in front, and without punctuation, nothing could be taken for a note.
    texts = quran[column].to_pylist()
    bare = ["x " + line for line in normalise("\n".join(texts)).split("\n")]
    whole = [words[1:] for words in Texts(bare).tokens.lists()]
    assert Texts(texts).tokens.lists() == whole


@pytest.mark.parametrize("unit", ["(Muslim ", "<a b=", "[x ", "صوم رواه ", "باب\n", "a صوم ب ج. "])
def test_a_long_run_of_half_finished_notes_is_read(unit):
    assert len(Texts([unit * 50_000 + "fasting"]).tokens.ids) > 0
