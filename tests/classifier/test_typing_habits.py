"""However a text was typed, the built-in models give the same answer."""

import json
import re
import unicodedata
from pathlib import Path

import numpy as np
import pytest

import tabwib

PERSIAN = str.maketrans("كيىةه", "کییۃہ")
SHAPES = {
    unicodedata.normalize("NFKC", shape): shape
    for shape in map(chr, range(0xFE80, 0xFEFD))
    if unicodedata.decomposition(shape).startswith(("<isolated>", "<medial>"))
}


def without_vowels(text):
    return re.sub("[\u064b-\u0652]", "", text)


def on_a_persian_keyboard(text):
    return text.translate(PERSIAN)


def from_a_pdf(text):
    text = text.replace("صلى الله عليه وسلم", "ﷺ").replace("لا", SHAPES["لا"])
    return "".join(SHAPES.get(letter, letter) for letter in text).replace(" ", "\u00a0")


@pytest.mark.parametrize("retype", [without_vowels, on_a_persian_keyboard, from_a_pdf])
def test_retyping_changes_no_prediction(topics, corpus, retype):
    texts = corpus["text_ar"].to_pylist()[::4]
    retyped = list(map(retype, texts))
    assert sum(map(str.__ne__, texts, retyped)) > 0.95 * len(texts)
    before, after = topics.predict(texts), topics.predict(retyped)
    np.testing.assert_array_equal(after.top, before.top)
    np.testing.assert_allclose(after.probabilities, before.probabilities, atol=1e-5)


@pytest.mark.parametrize("name", ["themes", "revelation"])
@pytest.mark.parametrize("spelling", ["text_uthmani", "text_vowelled"])
def test_a_verse_gets_the_same_top_label_in_any_spelling(quran, name, spelling):
    model = tabwib.load(name)
    assert (
        model.predict(quran[spelling]).top == model.predict(quran["text_ar"]).top
    ).mean() >= 0.98


def test_a_few_words_of_the_other_language_do_not_change_the_language(topics):
    english = "He said that fasting (صيام) in Ramadan (رمضان) is a shield from the Fire"
    arabic = "قال إن الصيام (fasting) في رمضان جنة من النار"
    found = [(one.language, one.label) for one in topics.predict([english, arabic])]
    assert found == [("en", "fasting"), ("ar", "fasting")]


def test_a_text_as_people_paste_it_gets_the_clean_ones_answer(topics):
    cases = json.loads((Path(__file__).parents[1] / "cases/pasted.json").read_text("utf-8"))
    clean, pasted = (
        topics.predict([pair[side] for pair in cases["same_answer"]])
        for side in ("clean", "pasted")
    )
    np.testing.assert_allclose(pasted.probabilities, clean.probabilities, atol=1e-6)
    assert pasted.reasons.tolist() == clean.reasons.tolist()


def test_a_text_that_only_points_to_another_gets_no_topic(topics):
    texts = [
        "A similar hadith has been narrated by Anas through another chain",
        "بهذا الإسناد مثله",
    ]
    assert [(one.label, one.reason) for one in topics.predict(texts)] == [(None, "pointer")] * 2
