"""Topics of one's own. Here they are some of Bukhari's books that share a built-in topic."""

import numpy as np
import pytest

import tabwib
from tabwib.classifier.training import methods
from tabwib.classifier.training.confidence import UNPROVEN, least_sure
from tabwib.classifier.training.corpus import look_like_hadith
from tabwib.errors import DownloadError
from tabwib.models.interface import Rows
from tabwib.text.texts import Texts
from tests.classifier.synthetic import labelled

BOOKS = ["Eclipses", "Friday Prayer", "Menstrual Periods", "Drinks", "Hunting, Slaughtering"]


@pytest.fixture(scope="module")
def books(corpus):
    rows = [row for row in corpus.slice(0, 7_000).to_pylist() if row["book_en"] in BOOKS]
    return {name: np.array([row[name] for row in rows], object) for name in rows[0] if "_" in name}


@pytest.fixture(scope="module")
def drawn(books):
    return np.concatenate([np.flatnonzero(books["book_en"] == book)[5:16:5] for book in BOOKS])


@pytest.fixture(scope="module")
def few(books, drawn):
    return tabwib.train(books["text_en"][drawn], books["book_en"][drawn])


def right(classifier, texts, truth):
    return np.array([one.label for one in classifier.predict(texts)]) == truth


@pytest.mark.parametrize(("texts", "names"), [("en", "en"), ("ar", "ar"), ("ar", "en")])
def test_names_alone_sort_a_book_in_either_language(books, texts, names):
    column, truth = books[f"text_{texts}"], books[f"book_{names}"]
    classifier = tabwib.train(column, topics=set(truth)).classifier
    assert right(classifier, column, truth).mean() > 0.7
    assert classifier.languages == (texts,)


def test_names_alone_are_all_marked_and_an_unknown_name_is_told(books):
    trained = tabwib.train(books["text_en"], topics=[*BOOKS, "Blockchain"])
    assert trained.classifier.predict(books["text_en"]).review.all()
    assert trained.report.notes[-1].startswith('The hadith do not use the words of "Blockchain".')


def test_three_examples_go_further_with_the_corpus(books, drawn, few):
    texts, truth = books["text_en"], books["book_en"]
    alone = tabwib.TopicClassifier().fit(texts[drawn], truth[drawn]).score(texts, truth)
    assert right(few.classifier, texts, truth).mean() > alone + 0.1
    assert few.report.method == "with_corpus"


def test_it_explains_itself_and_needs_no_cache(books, few, tmp_path, monkeypatch):
    few.classifier.save(tmp_path / "mine")
    monkeypatch.setenv("TABWIB_CACHE", str(tmp_path / "cache"))
    loaded, text = tabwib.load(tmp_path / "mine"), "The sun was darkened, so he prayed"
    why = loaded.explain(text)
    scores = loaded.parts.scorer("en").blended(Rows({"en": Texts([text])})).scores[0]
    assert [why.cumulative[label] for label in loaded.labels] == pytest.approx(scores, abs=1e-4)
    assert (why.label, why.words_for(1)[0][0]) == ("Eclipses", "sun")
    alone, among = loaded.predict(text), few.classifier.predict([*books["text_en"], text])
    assert (alone.probabilities[0] == among.probabilities[-1]).all()
    assert not (tmp_path / "cache").exists()


def test_hadith_are_told_from_verses_and_other_texts(sample, quran):
    for code in "ar", "en":
        assert look_like_hadith(Rows({code: Texts(sample[code][:30])}))
        assert not look_like_hadith(Rows({code: Texts(quran[f"text_{code}"])}))
        assert not look_like_hadith(Rows({code: Texts(labelled(code)[0])}))


def test_other_texts_never_ask_for_the_corpus(monkeypatch):
    monkeypatch.setattr(methods, "corpus_features", pytest.fail)
    texts, labels = labelled()
    assert tabwib.train(texts, labels).report.method == "from_scratch"
    assert tabwib.train(texts[:3], labels[:3]).classifier.predict("the sea")[0].label == "sea"


def test_hadith_still_train_with_no_network(books, drawn, monkeypatch):
    def offline(language):
        raise DownloadError("No network.")

    monkeypatch.setattr(methods, "corpus_features", offline)
    report = tabwib.train(books["text_en"][drawn], books["book_en"][drawn]).report
    assert report.method == "from_scratch"
    assert "No network." in " ".join(report.notes)


def test_a_language_with_few_rows_is_scored_apart_and_marked():
    (english, first), (arabic, second) = labelled("en", 480), labelled("ar", 3)
    trained = tabwib.train(english + arabic, first + second)
    scores = trained.report.per_language
    assert (scores["ar"].tested, scores["en"].tested) == (3, 480)
    assert "Arabic has only 3 examples" in " ".join(trained.report.notes)
    (texts, truth), fresh = labelled("ar", 90, seed=1), labelled("en", 90, seed=1)[0]
    marked = trained.classifier.predict(texts).review
    assert marked.mean() > 0.5 > trained.classifier.predict(fresh).review.mean()
    assert (right(trained.classifier, texts, truth) | marked).all()


@pytest.mark.parametrize(
    ("rows", "wrong", "bar"), [(500, 0, 0.5), (500, 250, 0.625), (14, 10, UNPROVEN), (9, 0, 1)]
)
def test_the_bar_is_as_low_as_the_held_out_rows_justify(rows, wrong, bar):
    top = np.where(np.arange(rows) < wrong, 0.61, 0.9)
    targets = np.eye(2, dtype=bool)[(np.arange(rows) < wrong).astype(int)]
    assert least_sure(np.column_stack([top, 1 - top]), targets) == bar
