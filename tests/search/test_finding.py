import json
import random
from pathlib import Path

import pytest

import tabwib
from tabwib.cache.corpora import corpus_table
from tabwib.errors import InputError
from tabwib.text.chain import in_matn
from tabwib.text.normalise import normalise
from tabwib.text.texts import Texts

CASES = json.loads((Path(__file__).parents[1] / "cases" / "pasted.json").read_text("utf-8"))
FALSE_SPEECH = "من لم يدع قول الزور والعمل به فليس لله حاجة في أن يدع طعامه وشرابه"


def one(text, **options):
    return tabwib.find([text], **options)[0]


def places(finding):
    return [(source.collection, source.number) for source in finding.sources]


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("Actions are judged by intentions", ("bukhari", "1")),
        ("Paradise lies at the feet of mothers", ("nasai", "3106")),
        ("Tie your camel and trust in Allah", ("tirmidhi", "2517")),
        ("Smiling is charity", ("tirmidhi", "1956")),
    ],
)
def test_a_saying_as_people_word_it_leads_to_its_hadith(text, source):
    found = one(text)
    assert source in places(found)[:3]
    assert found.match != "exact"


def test_a_quotation_is_exact_and_cited():
    found = one("Cleanliness is half of faith")
    source = found.sources[0]
    assert (found.match, source.collection, source.in_book) == (
        "exact",
        "muslim",
        "Book 2, Hadith 1",
    )
    assert source.url == "https://sunnah.com/muslim/2/1"
    assert "Cleanliness is half of faith" in source.text
    assert "الطهور شطر" in normalise(source.text_ar)


def test_one_report_is_one_source_with_its_narrations_under_it():
    found = one("إنما الأعمال بالنيات")
    assert (found.match, places(found)[0]) == ("exact", ("bukhari", "1"))
    narrations = {(each.collection, each.number) for each in found.sources[0].narrations}
    assert ("abudawud", "2201") in narrations
    assert not narrations & set(places(found))


def test_a_variant_shows_the_word_that_differs():
    found = one("ما نقصت صدقة من مال وما زاد الله عبدا بعفو إلا عزا وما تواضع أحد لله إلا رفعه الل")
    (difference,) = found.sources[0].differences
    assert (found.match, found.sources[0].collection) == ("variant", "muslim")
    assert (difference.typed, normalise(difference.source)) == ("الل", "الله")


@pytest.mark.parametrize(
    ("text", "typed", "source"),
    [
        (FALSE_SPEECH.replace("لم ", ""), "", "لَمْ"),
        ("يؤمن أحدكم حتى يحب لأخيه ما يحب لنفسه", "", "لاَ"),
        ("Cleanliness is not half of faith and al-Hamdu Lillah fills the scale", "not", ""),
    ],
)
def test_a_negation_that_is_dropped_or_added_is_a_variant_and_is_shown(text, typed, source):
    found = one(text)
    assert found.match == "variant"
    (negation,) = [each for each in found.sources[0].differences if each.negation]
    assert (negation.typed, negation.source[:1]) == (typed, source[:1])
    assert text[negation.start :].startswith(typed)


@pytest.mark.parametrize(
    "text",
    [
        "صوموا تصحوا",
        "حب الوطن من الإيمان",
        "اطلبوا العلم ولو في الصين",
        "من صلى ليلة الجمعة ركعتين بنى الله له بيتا في الجنة",
        "Marriage is half of faith",
        "Patience is half of faith",
        "Whoever forwards this message to ten friends, Allah will forgive his past sins and build "
        "for him a house in Paradise",
        "Whoever sends this reminder to his family tonight, Allah will forgive his previous sins "
        "even if they were like the foam of the sea",
        "Whoever fasts one day of Rajab out of faith and hoping for reward, his sins are forgiven",
    ],
)
def test_a_saying_that_only_sounds_like_a_hadith_gets_no_source(text):
    found = one(text)
    assert not found.found
    assert {source.match for source in found.sources} <= {"similar"}
    assert not found.cited


@pytest.mark.parametrize(
    "text",
    [
        "I went to the market",
        "He was a good man",
        "What is your name",
        "مجھے معلوم نہیں کہ وہ کہاں ہے",
        "قال رسول الله صلى الله عليه وسلم",
        "حدثنا قتيبة حدثنا الليث عن نافع عن ابن عمر",
    ],
)
def test_an_everyday_sentence_or_a_bare_chain_gets_no_source(text):
    assert not one(text).found


@pytest.mark.parametrize("text", ["There is no god but Allah", "War is deceit", "ليس منا من غش"])
def test_a_saying_of_a_few_common_words_is_still_found(text):
    assert one(text).match == "exact"


def test_a_misquoted_verse_is_cited_from_the_quran_before_a_hadith_that_recites_it():
    found = one("يكلف الله نفسا إلا وسعها")
    assert (found.match, places(found)[0]) == ("variant", ("quran", "2:286"))


def test_a_translators_grade_is_not_shown():
    assert one("Tirmidhi 2990").sources[0].text.endswith("what it has wrought.")


def test_not_found_says_what_was_searched_and_judges_nothing():
    found = one("The prince and his wife have announced their divorce.")
    assert (found.match, found.sources) == ("none", ())
    assert "Only 7 collections of hadith and the Qur'an" in found.verdict
    assert "no judgment" in found.verdict


@pytest.mark.parametrize("text", ["الدين النصيحة", "الصبر", "riba", "hadith about good manners"])
def test_a_word_or_two_is_a_subject(text):
    found = one(text)
    assert (found.match, found.kind) == ("similar", "subject")


def test_a_subject_gives_hadith_and_verses():
    found = one("kindness to parents")
    assert ("quran", "17:23") in places(found)
    hadith = [source for source in found.sources if source.collection != "quran"]
    assert len(hadith) >= 4
    assert not any("kinds" in source.text.lower().split() for source in found.sources)


@pytest.mark.parametrize(
    ("subject", "verse"), [("fasting", "2:183"), ("riba", "3:130"), ("الصيام", "2:183")]
)
def test_the_small_topics_of_the_subject_index_are_searched(subject, verse):
    assert ("quran", verse) in places(one(subject, collections="quran"))


def test_a_search_is_narrowed_by_collection_and_topic():
    found = one("charity", collections=["Sahih Bukhaari", "muslim"], topics="zakat", limit=15)
    assert len(found.sources) == 15
    assert {(s.collection, s.topic) for s in found.sources} == {
        ("bukhari", "zakat"),
        ("muslim", "zakat"),
    }
    verses = one("believers", collections="quran", topics="patience").sources
    assert {verse.subjects[1] for verse in verses} == {"Patience (sabr)"}
    for options in ({"collections": "Plato"}, {"topics": "fastin"}, {"limit": 0}):
        with pytest.raises(InputError):
            one("charity", **options)


def test_a_run_of_verses_gives_each_of_them():
    found = one("قل هو الله أحد الله الصمد لم يلد ولم يولد ولم يكن له كفوا أحد", limit=2)
    assert found.match == "exact"
    assert [verse.number for verse in found.sources] == ["112:1", "112:2", "112:3", "112:4"]
    assert found.sources[0].period == "meccan"


def test_a_long_passage_with_a_word_changed_shows_that_word(quran):
    found = one(" ".join(quran["text_ar"][7:67].to_pylist()).replace("الصواعق", "الرياح"))
    assert [verse.number for verse in found.cited] == [f"2:{n}" for n in range(1, 61)]
    (difference,) = found.sources[0].differences
    assert (found.match, difference.typed, difference.source) == ("variant", "الرياح", "الصواعق")


def test_verses_are_found_from_a_part_a_run_or_the_uthmani_spelling(quran):
    verses, rng = quran.to_pylist(), random.Random(0)
    starts = rng.sample([n for n in range(6000) if len(verses[n]["text_ar"].split()) > 14], 40)
    texts = {
        "part": [" ".join(verses[n]["text_ar"].split()[2:14]) for n in starts],
        "run": [" ".join(verse["text_ar"] for verse in verses[n : n + 2]) for n in starts],
        "uthmani": [verses[n]["text_uthmani"] for n in starts],
    }
    for kind, typed in texts.items():
        for n, found in zip(starts, tabwib.find(typed, collections="quran"), strict=True):
            if kind != "run" or verses[n]["surah"] == verses[n + 1]["surah"]:
                assert verses[n]["id"] in [s.number for s in found.sources if s.match != "similar"]


@pytest.mark.parametrize("language", ["ar", "en"])
def test_exact_means_these_words_in_this_order(language):
    rng, rows = random.Random(1), corpus_table("hadith")[f"text_{language}"]
    tokens = Texts(rows.take(rng.sample(range(len(rows)), 200))).tokens_in(language)
    matns = tokens.keep(in_matn(tokens, language)).lists()
    parts = [matn[len(matn) // 2 :][:9] for matn in matns if len(matn) > 30]
    found = tabwib.find(map(" ".join, parts), language, collections="six")
    assert sum(each.found for each in found) >= 0.9 * len(parts) > 50
    turned = tabwib.find([" ".join(part[::-1]) for part in parts], language, collections="six")
    assert not any(each.match == "exact" for each in turned)


@pytest.mark.parametrize("case", CASES["same_answer"], ids=lambda case: case["kind"])
def test_what_surrounds_a_pasted_text_changes_nothing(case):
    clean, pasted = tabwib.find([case["clean"], case["pasted"]])
    assert clean.found
    assert (pasted.match, pasted.cited) == (clean.match, clean.cited)


def test_an_answer_does_not_depend_on_the_batch():
    texts = [case["text"] for case in CASES["answers"][:-1]] + ["", None, "今天的天气很好"]
    filler = corpus_table("hadith")["text_en"][:200].to_pylist()
    together = tabwib.find(filler + texts)[len(filler) :]
    assert [each.to_json() for each in together] == [one(text).to_json() for text in texts]


def test_a_text_with_nothing_to_search_for_says_why():
    pointer = "A hadith like this has been narrated through another chain of transmitters"
    found = tabwib.find(["", "今天的天气很好", pointer])
    assert [each.match for each in found] == ["none"] * 3
    for each, why in zip(found, ["No words", "not in Arabic", "only points"], strict=True):
        assert why in each.verdict
    assert tabwib.find([]) == []


def test_a_hadith_of_another_collection_is_found_there_without_its_editors_grade():
    source = one("Bayhaqi 5000").sources[0]
    found = one(source.text)
    assert (found.match, found.sources[0].citation) == ("exact", source.citation)
    texts = [one(f"Bayhaqi {number}").sources[0].text for number in range(5000, 5020)]
    assert not any("[صحیح" in text or "[ضعیف" in text for text in texts)


def test_urdu_and_indonesian_are_searched_in_their_own_words():
    urdu = one("صفائی نصف ایمان ہے", collections="six")
    assert urdu.language == "ur"
    assert "ایمان" in urdu.sources[0].text
    verse = one("Hai orang-orang yang beriman, diwajibkan atas kamu berpuasa")
    assert (verse.match, verse.language, places(verse)[0]) == ("exact", "id", ("quran", "2:183"))
