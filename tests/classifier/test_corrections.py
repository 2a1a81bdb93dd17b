"""Adjusting the built-in model, with an editor whose views it cannot have learnt."""

import numpy as np
import pytest

import tabwib
from tabwib.classifier.ordering import revised_in_order
from tabwib.classifier.training.assessing import compare
from tabwib.models.interface import Rows
from tabwib.models.memory import Memory
from tabwib.text.texts import Texts
from tests.classifier.synthetic import labelled

SAYING = "The Prophet said: a man who plants a palm tree that birds eat from has given charity"
RETOLD = "Anas said: no man plants a palm tree, and birds eat from it, but it is charity for him"


@pytest.fixture(scope="module")
def toothstick(corpus):
    texts = corpus["text_en"].to_pylist()
    return [text for text in texts if "siwak" in text.lower() and len(text) < 400]


@pytest.fixture(scope="module")
def adjusted(topics, sample, toothstick):
    texts = [SAYING, *toothstick[:8], *sample["en"][::3]]
    labels = ["dreams", *["toothstick"] * 8]
    return tabwib.train(texts, labels + [None] * (len(texts) - 9), base=topics).classifier


def chance_of(classifier, text, label):
    return classifier.predict(text).probabilities[0, classifier.labels.index(label)]


def test_a_corrected_text_gets_its_correction_however_it_is_typed(adjusted):
    for found in adjusted.predict([SAYING, f"  {SAYING.upper()}!"]):
        assert (found.label, found.review) == ("dreams", False)


def test_another_narration_leans_that_way(topics, adjusted):
    assert chance_of(adjusted, RETOLD, "dreams") > 5 * chance_of(topics, RETOLD, "dreams")


def test_a_new_topic_joins_the_thirty_and_reaches_new_texts(topics, adjusted, toothstick):
    assert adjusted.labels == (*topics.labels, "toothstick")
    found = [one.label for one in adjusted.predict(toothstick[8:])]
    assert found.count("toothstick") > len(found) / 3


def test_the_compilers_do_not_outvote_a_new_topic(adjusted):
    why = adjusted.explain("The Siwak is a means of purification for the mouth", nearest=0)
    (new,) = [topic for topic in why.prediction.topics if topic.label == "toothstick"]
    # Its words are about even between this and purification, where every compiler filed it.
    assert (new.chosen, new.probability > 0.3, why.votes) == (True, True, {})
    assert why.label == next(iter(why.cumulative))


def test_other_texts_keep_their_topics_and_their_books(topics, adjusted, sample):
    before, after = (model.predict(sample["en"][1::3]) for model in (topics, adjusted))
    assert (before.top == after.top).mean() > 0.97
    assert after[0].book == before[0].book
    assert adjusted.predict("Kubernetes schedules containers across a cluster")[0].label is None


def test_the_saved_folder_is_whole_and_has_one_language(adjusted, sample, tmp_path, monkeypatch):
    adjusted.save(tmp_path / "mine")
    monkeypatch.setenv("TABWIB_CACHE", str(tmp_path / "cache"))
    loaded, texts = tabwib.load(tmp_path / "mine"), [SAYING, RETOLD, *sample["en"][:50]]
    assert (loaded.predict(texts).probabilities == adjusted.predict(texts).probabilities).all()
    assert loaded.languages == ("en",)
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("text", [SAYING, RETOLD])
def test_an_explanation_ranks_the_labels_as_the_answer_does(adjusted, text):
    why = adjusted.explain(text, nearest=0)
    assert list(why.cumulative)[:3] == [topic.label for topic in why.prediction.topics[:3]]


def test_the_order_of_a_book_does_not_undo_a_correction(adjusted, corpus):
    book = corpus["text_en"].to_pylist()[300:2000]
    found = revised_in_order(adjusted.predict([*book[:400], SAYING, *book[400:]]))
    assert found.sections
    assert (found[400].label, found[400].review) == ("dreams", False)


def test_a_model_of_several_labels_is_adjusted_too():
    texts, labels = labelled()
    both = [[label, "sky"] if row % 2 else [label] for row, label in enumerate(labels)]
    base = tabwib.train(texts, both).classifier
    mine = tabwib.train(texts, [["sea", "travel"]] + [None] * 89, base=base).classifier
    assert {one.label for one in mine.predict(texts)[0].topics if one.chosen} == {"sea", "travel"}


def test_a_saved_model_keeps_the_languages_that_a_later_file_lacks():
    (english, labels), (arabic, _) = labelled("en"), labelled("ar")
    base = tabwib.train({"en": english, "ar": arabic}, labels).classifier
    first = tabwib.train(arabic, ["travel"] + [None] * 89, base=base).classifier
    second = tabwib.train(english, ["trade"] + [None] * 89, base=first).classifier
    assert [one.label for one in second.predict([arabic[0], english[0]])] == ["travel", "trade"]


def test_a_correction_that_the_model_cannot_read_is_not_dropped_in_silence(adjusted, sample):
    report = tabwib.train([SAYING, sample["ar"][0]], ["trade", "dreams"], base=adjusted).report
    assert report.rows == 1
    assert any("1 labelled row with no words in English" in note for note in report.notes)


def test_translations_are_corrected_together_and_alone(topics, sample):
    texts = {code: column[:20] for code, column in sample.items()}
    mine = tabwib.train(texts, ["dreams"] + [None] * 19, base=topics).classifier
    assert mine.predict_together(texts)[0].label == "dreams"
    assert [one.label for one in mine.predict([texts["ar"][0], texts["en"][0]])] == ["dreams"] * 2


def test_memory_tells_word_order_and_keeps_the_last_decision():
    def rows(*texts):
        return Rows({"en": Texts(texts)})

    memory = Memory.empty(("en",), 2).with_decisions(rows("a b c", "a b c"), np.eye(2, dtype=bool))
    memory = memory.with_offsets(rows("a b c", "b a c"), np.full((2, 2), 0.5))
    offsets, decided = memory.recall(rows("A, b c.", "b a c", "a c b", ""))
    assert offsets.tolist() == [[-2, 2], [0.5, 0.5], [0, 0], [0, 0]]
    assert decided.tolist() == [True, False, False, False]


@pytest.mark.parametrize(("better", "worse"), [(9, 1), (6, 2), (1, 12), (3, 3)])
def test_the_comparison_is_the_exact_sign_test(better, worse):
    from scipy.stats import binomtest

    right = np.repeat([[0, 1], [1, 0], [1, 1]], [better, worse, 5], axis=0).T
    before, after = np.eye(2, dtype=bool)[right]
    found = compare(np.eye(2, dtype=bool)[[1] * right.shape[1]], before, after, False)
    expected = binomtest(better, better + worse).pvalue
    assert found.p_value == pytest.approx(expected, abs=1e-4)
    assert (found.rows_better, found.more_than_noise) == (better, expected < 0.05)


def test_a_text_of_another_book_must_be_surer_to_go_unmarked(adjusted, sample):
    for texts, bar in (sample["en"][::3], 0.75), (sample["en"][1::3], 0.85):
        found = adjusted.predict(texts)
        assert bar <= found.probabilities.max(axis=1)[~found.review].min() < bar + 0.05


@pytest.fixture(scope="module")
def listed(sample):
    """A book, its topics by a list of names, and a model that has too few of them to be tested."""
    texts, names = sample["en"][:300], ["Prayer", "Fasting", "Pilgrimage", "Trade", "Marriage"]
    labels = [one.label for one in tabwib.train(texts, topics=names).classifier.predict(texts)]
    model = tabwib.train(texts, labels[:5] + [None] * 295, topics=names).classifier
    assert model.predict(texts[5:]).review.all()
    return texts, [one.label for one in model.predict(texts)], model


@pytest.mark.parametrize(("first", "method"), [(0, "with_corpus"), (5, "adjusted")])
def test_confirming_a_lists_answers_keeps_them_and_clears_marks(listed, first, method):
    texts, labels, model = listed
    given = [label if first <= row < 150 else None for row, label in enumerate(labels)]
    trained = tabwib.train(texts, given, base=model)
    assert trained.report.method == method
    assert trained.report.comparison.before == 1
    found = trained.classifier.predict(texts)
    assert [one.label for one in found][:150] == labels[:150]
    assert np.mean([one.label == said for one, said in zip(found, labels, strict=True)]) > 0.9
    assert not found.review[150:].all()
