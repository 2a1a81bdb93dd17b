import json

import pytest

import tabwib
from tabwib.errors import InputError

ARABIC = (
    "حَدَّثَنَا قُتَيْبَةُ، عَنْ مَالِكٍ، عَنْ أَبِي هُرَيْرَةَ، أَنَّ رَسُولَ اللَّهِ ﷺ قَالَ: "
    "مَنْ صَامَ رَمَضَانَ إِيمَانًا وَاحْتِسَابًا غُفِرَ لَهُ مَا تَقَدَّمَ مِنْ ذَنْبِهِ"
)
ENGLISH = "Narrated Anas: The Prophet said, 'FASTING is a shield, so keep fasting in Ramadan.'"


@pytest.mark.parametrize("text", [ARABIC, ENGLISH])
def test_the_words_as_typed_add_up_to_the_score(topics, text):
    found = topics.explain(text)
    assert found.chain
    assert found.chain + found.body == text
    assert all(text[word.start : word.end] == word.typed for word in found.words)
    assert found.bias + sum(word.contribution for word in found.words) == pytest.approx(found.score)
    assert found.label == next(iter(found.cumulative)) == "fasting"
    assert {word.role for word in found.words} >= {"chain", "term"}


@pytest.mark.parametrize("text", [ARABIC, ENGLISH])
def test_the_scores_rank_the_labels_as_the_probabilities_do(topics, text):
    found = topics.explain(text)
    assert list(found.cumulative)[:10] == [topic.label for topic in found.prediction.topics[:10]]


def test_repeats_of_a_word_are_summed_under_its_first_spelling(topics):
    found = topics.explain(ENGLISH)
    both = sum(word.contribution for word in found.words if word.normalised == "fasting")
    assert found.words_for()[0] == ("FASTING", pytest.approx(both))


def test_another_label_can_be_explained(topics):
    found = topics.explain(ENGLISH, label="hajj")
    assert found.score == found.cumulative["hajj"] < found.cumulative["fasting"]
    assert "FASTING" in dict(found.words_against())
    with pytest.raises(InputError, match="no label 'haj'"):
        topics.explain(ENGLISH, label="haj")


@pytest.mark.parametrize("language", ["ar", "en"])
def test_a_hadith_of_the_corpus_is_recognised_with_its_book(topics, corpus, language):
    for row in corpus.take(list(range(7, len(corpus), 1500))).to_pylist():
        found = topics.explain(row[f"text_{language}"])
        assert found.nearest[0].same
        filed = {(filing.collection, filing.book_en) for filing in found.filings}
        assert (row["collection"], row["book_en"]) in filed
        assert row["id"] not in json.dumps(found.to_json())


def test_each_compiler_of_a_hadith_is_named(topics):
    filings = topics.explain(ARABIC).filings
    assert {"bukhari", "nasai"} <= {filing.collection for filing in filings}
    assert {"faith", "fasting"} <= {filing.topic for filing in filings}


def test_a_hadith_with_one_word_changed_is_near_but_not_the_same(topics):
    found = topics.explain(ARABIC.replace("غُفِرَ", "لا غُفِرَ"))
    assert found.nearest[0].similarity > 0.8
    assert not found.filings
    assert not any(neighbour.same for neighbour in found.nearest)


def test_a_verse_model_gives_the_nearest_verses(quran):
    verse = quran.to_pylist()[189]
    found = tabwib.load("themes").explain(verse["text_uthmani"], nearest=2)
    assert [len(found.nearest), found.nearest[0].reference] == [2, verse["id"]]
    assert found.nearest[0].text == verse["text_ar"]


@pytest.mark.parametrize("column", ["text_ar", "text_uthmani", "text_en"])
def test_the_hadith_model_says_that_it_was_given_a_verse(topics, quran, column):
    found = topics.explain(quran[column][189].as_py())
    assert [verse["reference"] for verse in found.to_json()["verses"]] == ["2:183"]


@pytest.mark.parametrize("text", [ARABIC, "الدين النصيحة", "Fasting is a shield", "الله"])
def test_a_saying_or_a_word_is_not_taken_for_a_verse(topics, text):
    assert not topics.explain(text).verses


def test_an_unrelated_text_has_no_nearest_hadith(topics):
    found = topics.explain("I need to update my laptop before the meeting tomorrow")
    assert (found.prediction.reason, found.nearest) == ("subject", ())


def test_a_verse_model_never_sees_a_chain_of_narrators():
    found = tabwib.load("revelation").explain(ARABIC, nearest=0)
    assert (found.chain, found.body) == ("", ARABIC)


def test_a_text_with_no_answer_has_no_score(topics):
    found = topics.explain("今天的天气很好")
    assert (found.body, found.words, found.score, found.nearest) == ("今天的天气很好", (), None, ())


def test_a_word_has_a_weight_for_each_label(topics):
    weights = topics.word_weights("الزكاة")
    assert next(iter(weights)) == "zakat"
    assert set(weights) == set(topics.labels)
    assert topics.word_weights("今天") == topics.word_weights("") == {}


def test_a_model_of_other_labels_needs_no_corpus(trained):
    found = trained.classifier.explain("the ship left the harbour")
    assert (found.label, found.nearest) == ("sea", ())
    assert {typed for typed, _ in found.words_for(2)} == {"ship", "harbour"}


@pytest.mark.parametrize(
    "text",
    [
        f"{ARABIC} رَوَاهُ البخاري (38)",
        f"{ARABIC}. متفق عليه",
        "The Prophet said, 'Fasting is a shield.' [Sunan an-Nasa'i]",
        "The Prophet said, 'Fasting is a shield.'\nReference : Sunan an-Nasa'i 2224",
    ],
)
def test_a_hadith_is_recognised_with_its_source_after_it(topics, text):
    assert "nasai" in {filing.collection for filing in topics.explain(text).filings}
    assert not topics.explain(text.replace("غُفِرَ", "لا غُفِرَ").replace(" is ", " is no ")).filings
