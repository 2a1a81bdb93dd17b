import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabwib
from tabwib.classifier import inference
from tabwib.corpora.hadith import book_topics
from tabwib.errors import InputError, LimitError
from tabwib.limits import TEXT_CHARACTERS

FAST_EN = "Whoever fasts Ramadan and follows it with six days of Shawwal"
FAST_AR = "من صام رمضان ثم أتبعه ستا من شوال"
FRENCH = "Le train pour la capitale part dans une heure et nous ne sommes pas prêts"


def test_arabic_and_english_are_told_apart_and_ranked(topics):
    english, arabic = topics.predict([FAST_EN, FAST_AR])
    assert (english.language, arabic.language) == ("en", "ar")
    for prediction in (english, arabic):
        shares = [topic.probability for topic in prediction.topics]
        assert (prediction.label, prediction.topics[0].name_ar) == ("fasting", "الصيام")
        assert shares == sorted(shares, reverse=True)
        assert sum(shares) == pytest.approx(1, abs=1e-4)
        assert not prediction.review


def test_the_json_line_has_the_documented_keys(topics):
    line = json.loads(json.dumps(topics.predict(FAST_AR)[0].to_json()))
    assert list(line) == ["language", "topics", "book", "reason", "review", "verse"]
    assert len(line["topics"]) == 3
    assert line["topics"][0].items() >= {"label": "fasting", "chosen": True}.items()


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        (None, "empty"),
        (" 12 ... !", "empty"),
        ("the of", "empty"),
        ("حدثنا مالك عن نافع عن ابن عمر", "empty"),
        (FRENCH, "language"),
        ("今天的天气很好", "language"),
        ("من امروز به دانشگاه می‌روم و کتاب‌هایم را با خود می‌برم", "language"),
        ("Orang itu pergi ke pasar dan membeli sayur yang segar untuk keluarganya", "language"),
        ("Kubernetes schedules containers across the nodes of a cluster automatically", "subject"),
        ("أطلقت الوكالة قمرا صناعيا للاتصالات بتكنولوجيا رقمية متطورة", "subject"),
    ],
)
def test_there_is_no_topic_where_there_is_nothing_to_go_on(topics, text, reason):
    found = topics.predict([text])
    assert (found[0].topics, found[0].reason, found[0].book) == ((), reason, None)
    assert (found.top[0], found.chosen.any(), found.review[0]) == (-1, False, True)


@pytest.mark.parametrize(
    "text", ["Religion is sincerity", "لا ضرر ولا ضرار", "لا تغضب", "zakat", "cupping", "السواك"]
)
def test_short_sayings_and_single_terms_are_answered(topics, text):
    assert topics.predict(text).answered.all()


def test_a_hadith_pasted_with_its_translation_gets_its_topic(topics, sample):
    both = topics.predict(map("\n".join, zip(sample["en"], sample["ar"], strict=True)))
    assert both.answered.mean() > 0.95
    assert (both.top == topics.predict(sample["en"]).top).mean() > 0.8


def test_an_unrelated_text_stays_so_beside_its_translation(topics):
    text = (
        "Kubernetes schedules containers across nodes. أطلقت الوكالة قمرا صناعيا بتكنولوجيا رقمية"
    )
    assert topics.predict(text)[0].reason == "subject"


def test_nearly_every_hadith_is_answered(topics, sample):
    for language, texts in sample.items():
        found = topics.predict(texts)
        assert found.answered.mean() > 0.99
        assert set(found.languages[found.answered]) == {language}


def test_a_list_of_english_terms_is_english_although_it_has_no_common_word(topics):
    terms = "fasting Ramadan dawn meal crescent moon dates breaking fast"
    assert topics.predict(terms)[0].label == "fasting"


def test_review_marks_the_rows_that_are_wrong_more_often(topics, corpus):
    rows = corpus.drop_null().take(list(range(0, 30_000, 15)))
    found = topics.predict(rows["text_en"])
    right = np.array(found.labels)[found.top] == rows["topic"].to_numpy()
    assert 0 < found.review.mean() < 0.5
    assert right[found.review].mean() + 0.1 < right[~found.review].mean()


def test_some_hadith_get_a_second_topic_and_it_is_the_runner_up(topics, sample):
    found = topics.predict(sample["en"])
    several = np.flatnonzero(found.chosen.sum(axis=1) > 1)
    assert 0 < len(several) < len(found) / 2
    assert all(found[row].topics[1].chosen for row in several)


def test_a_verse_is_meccan_or_medinan_but_never_both(quran):
    found = tabwib.load("revelation").predict(quran["text_ar"])
    assert set(found.chosen[found.answered].sum(axis=1)) == {1}


def test_the_book_is_one_of_bukharis_within_the_top_topic(topics, sample, corpus):
    books = corpus.select(["collection", "book_id", "book_en"]).to_pylist()
    filed = book_topics()
    topic_of = {
        book["book_en"]: filed.get(("bukhari", book["book_id"]))
        for book in books
        if book["collection"] == "bukhari"
    }
    found = [one for one in topics.predict(sample["en"][::5]) if one.book]
    assert len(found) > 250
    assert all(topic_of[one.book.title_en] == one.label for one in found if not one.book.known)
    assert all(0 < one.book.probability <= 1 for one in found)
    friday = topics.predict("The imam gave the Friday sermon before the Friday prayer")[0]
    assert (friday.label, friday.book.title_en) == ("prayer", "Friday Prayer")


def test_an_answer_does_not_depend_on_its_batch(topics, sample, monkeypatch):
    texts = [*sample["ar"][:15], "", FRENCH, *sample["en"][:15], "zakat"]
    alone = [topics.predict(text)[0].to_json() for text in texts]
    assert [one.to_json() for one in topics.predict(texts)] == alone
    monkeypatch.setattr(inference, "LARGEST_CHUNK", 7)
    assert [one.to_json() for one in topics.predict(texts[::-1])] == alone[::-1]


def test_threads_can_share_a_classifier(topics, sample):
    batches = [sample["ar"][:50], sample["en"][:50]] * 3
    with ThreadPoolExecutor(4) as pool:
        for batch, found in zip(batches, pool.map(topics.predict, batches), strict=True):
            np.testing.assert_array_equal(found.probabilities, topics.predict(batch).probabilities)


def test_both_languages_are_read_together_and_an_empty_cell_is_passed_over(topics):
    found = topics.predict_together({"en": [FAST_EN, FAST_EN, ""], "ar": [FAST_AR, None, ""]})
    assert found.languages.tolist() == ["ar+en", "en", ""]
    assert [one.label for one in found] == ["fasting", "fasting", None]
    assert found[1] == topics.predict(FAST_EN)[0]


@pytest.mark.parametrize(
    "column", [tuple, iter, np.array, pd.Series, pa.array, lambda rows: pa.chunked_array([rows])]
)
def test_any_kind_of_column_will_do(topics, column):
    assert [one.label for one in topics.predict(column([FAST_EN, ""]))] == ["fasting", None]


def test_no_texts_give_no_answers(topics):
    found = topics.predict([])
    assert (list(found), found.probabilities.shape) == ([], (0, 30))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.predict(7), "not int"),
        (lambda model: model.predict(b"text"), "not bytes"),
        (lambda model: model.predict(["text", 7]), "not int"),
        (lambda model: model.predict(pd.DataFrame({"text": ["a"]})), "one column"),
        (lambda model: model.predict("text", "fr"), "ar, en, ur, and was given fr"),
        (lambda model: model.predict_together({}), "given none"),
        (lambda model: model.predict_together({"ar": ["a"], "en": []}), "equally long"),
    ],
)
def test_bad_input_is_named(topics, call, message):
    with pytest.raises(InputError, match=message):
        call(topics)


def test_a_text_past_the_limit_is_refused_by_its_row(topics):
    with pytest.raises(LimitError, match="Text 102 "):
        topics.predict(["short"] * 101 + ["a" * (TEXT_CHARACTERS + 1)])


@settings(max_examples=60)
@given(st.text(st.characters() | st.characters(categories=["Cs"]) | st.sampled_from("قال نa\n")))
def test_any_string_gets_an_answer_or_a_reason(topics, text):
    explanation = topics.explain(text)
    assert bool(explanation.prediction.topics) != bool(explanation.prediction.reason)
    assert explanation.chain + explanation.body == text
    json.dumps(explanation.to_json(), allow_nan=False)


def test_a_built_in_model_travels_as_its_name(topics):
    packed = pickle.dumps(topics)
    assert len(packed) < 200
    assert pickle.loads(packed).predict(FAST_EN)[0] == topics.predict(FAST_EN)[0]


def test_one_text_loads_no_heavy_library_and_no_other_language(topics):
    topics.predict(FAST_EN)[0]
    program = f"""
import sys, tabwib
opened = []
sys.addaudithook(lambda event, args: opened.append(str(args[0])) if event == "open" else None)
tabwib.load("topics").predict({FAST_EN!r})[0]
print(*sys.modules, *opened)
"""
    seen = subprocess.check_output([sys.executable, "-c", program], text=True)
    heavy = {"sklearn", "pandas", "rich", "filelock", "pyarrow.parquet", "scipy.optimize"}
    assert not heavy & set(seen.split())
    assert "topics-en" in seen
    assert "topics-ar" not in seen
