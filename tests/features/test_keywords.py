import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from tabwib.errors import InputError
from tabwib.features.keyword_spelling import Speller
from tabwib.features.keywords import KeywordSettings, candidates, fit_keywords
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts

PLAIN = Preparation("en")
RITES = ["camel camel camel head", "head head camel", "tawaf tawaf tawaf tawaf head", "cloth"]


def fit(texts, preparation=PLAIN, **settings):
    terms = preparation.terms(Texts(texts))
    return fit_keywords(terms, preparation, KeywordSettings(**settings), 0)


def filler(count):
    """Texts of words that occur nowhere else, against which a pair stands out."""
    return [" ".join(f"zz{chr(97 + i)}{letter}" for letter in "abcdef") for i in range(count)]


def test_a_keyword_passes_the_threshold_within_one_text_and_is_then_counted_in_all():
    keywords = fit(RITES, threshold=2)
    assert keywords.words == ["camel", "tawaf"]  # "head" occurs four times, never three at once.
    assert keywords.read(Texts(RITES)).tolist() == [[3, 0], [1, 0], [0, 4], [0, 0]]


def test_only_the_commonest_are_kept_of_those_extracted():
    keywords = fit([*RITES, "camel"], threshold=2, max_keywords=1)
    assert (keywords.words, keywords.extracted) == (["camel"], ["camel", "tawaf"])


def test_rare_words_can_be_left_out():
    assert fit(RITES, min_texts=2).words == ["camel", "head"]


def test_no_keywords_is_an_error_that_names_the_threshold():
    with pytest.raises(InputError, match="more than 9 times"):
        fit(RITES, threshold=9)


@given(st.lists(st.lists(st.sampled_from(["camel", "head", "cloth"]), max_size=6), max_size=6))
def test_candidates_are_scikit_learns_words_and_pairs_but_for_repeats(texts):
    texts = [" ".join(words) for words in texts]
    analyse = CountVectorizer(ngram_range=(1, 2)).build_analyzer()
    terms = PLAIN.terms(Texts(texts))
    found = candidates(terms, phrases=True)
    assert [sorted(own) for own in found.tokens.lists()] == [
        sorted(gram for gram in analyse(text) if len(set(gram.split())) == len(gram.split()))
        for text in texts
    ]
    flat = [word for own in terms.lists() for word in own]
    spanned = [" ".join(flat[a : b + 1]) for a, b in zip(found.first, found.last, strict=True)]
    assert spanned == [gram for own in found.tokens.lists() for gram in own]


def test_a_phrase_is_a_pair_that_meets_more_than_chance_would_have_it():
    common = ["man came"] * 2 + ["man", "came"] * 12
    keywords = fit([*common, "black stone", "black stone", *filler(20)], phrases=True)
    assert [word for word in keywords.words if " " in word] == ["black stone"]


def test_smoothing_fades_a_word_that_goes_with_every_subject():
    texts = ["camel gold came", "camel gold", "moon dawn came", "moon dawn"] * 5

    def likeness(smoothing):
        keywords = fit(texts, weighting="tfidf", n_components=3, smoothing=smoothing)
        first, same_subject, other_subject = keywords.read(Texts(texts[:3]))
        return first @ same_subject, first @ other_subject

    assert likeness(0) == pytest.approx(((2 / 3) ** 0.5, 1 / 3), abs=1e-5)
    same_subject, other_subject = likeness(2)
    assert same_subject > 0.95
    assert other_subject < -0.8


def spellings(texts, language, groups=None, group=0):
    preparation = Preparation(language, drop_chain=True, stemming="light")
    keywords = fit(texts, preparation, phrases=True)
    groups = np.zeros(len(texts), int) if groups is None else np.array(groups)
    speller = Speller(keywords, Texts(texts), groups)
    counts = keywords.measure(preparation.terms(Texts(texts)))[0]
    present = np.flatnonzero(counts[groups == group].sum(axis=0))
    return {speller.spell(group, column) for column in present}


def test_keywords_are_spelt_as_typed_with_the_stop_words_inside_a_phrase():
    texts = ["On the Day of Resurrection, the (Ka'ba) stands."] * 2 + ["The resurrected rise."]
    written = spellings([*texts, *filler(20)], "en")
    assert {"Resurrection", "Day of Resurrection", "Ka'ba", "stands"} <= written
    assert not {"resurrect", "resurrected", "kaba", "stand"} & written


def test_a_phrase_keeps_a_hyphen_that_it_mostly_has():
    texts = ["Safa and al-Marwa", "Safa and al-Marwa", "black stone", "black stone", "black-stone"]
    assert {"Safa and al-Marwa", "black stone"} <= spellings([*texts, *filler(20)], "en")


def test_arabic_keywords_keep_their_letters_and_lose_their_vowel_marks():
    texts = ["الصَّلَاةُ فِي الْمَسْجِدِ", "الصَّلَاةَ، إِيمَانٌ"]
    assert spellings(texts, "ar") == {"الصلاة", "المسجد", "إيمان"}


def test_one_stem_is_spelt_as_each_group_writes_it():
    texts = ["fasting", "fasting", "fasting", "fasted"]
    assert spellings(texts, "en", [0, 0, 0, 1], 0) == {"fasting"}
    assert spellings(texts, "en", [0, 0, 0, 1], 1) == {"fasted"}
