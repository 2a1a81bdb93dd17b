from dataclasses import replace

import numpy as np
import pytest

import tabwib
from tabwib.classifier import ordering
from tabwib.classifier.ordering import looks_ordered, revised_in_order, spans_in_order
from tabwib.classifier.predictions import Predictions
from tabwib.models.interface import best_only
from tests.models.test_order import scored, shuffled

BOOK = np.repeat(np.arange(8), 100)


def answers(truth, signal=2.0):
    own, size = scored(truth, 8, signal), len(truth)
    columns = np.full(size, "en"), np.full(size, "", "U8"), own.max(axis=1) < 0.56
    return Predictions(tuple("abcdefgh"), (), own, best_only(own), *columns)


def with_reason(own, rows, reason):
    declined = np.isin(np.arange(len(own)), rows)
    return replace(
        own,
        reasons=np.where(declined, reason, own.reasons),
        chosen=own.chosen & ~declined[:, None],
        review=own.review | declined,
    )


def test_the_rows_to_review_are_fewer_and_include_the_boundaries_and_the_mistakes():
    own = answers(BOOK)
    found = revised_in_order(own)
    assert [section.label for section in found.sections] == list("abcdefgh")
    assert found.review.mean() < own.review.mean() / 2
    assert all(found.review[start - 2 : start + 2].all() for _, start, _ in found.sections[1:])
    assert found.review[found.top != BOOK].all()
    assert (found.chosen == best_only(found.probabilities)).all()


def test_a_row_whose_words_are_surely_about_something_else_is_marked():
    own = answers(BOOK)
    own.probabilities[150] = [0.001] * 7 + [0.993]
    assert revised_in_order(own).review[150]


def test_only_a_pointer_takes_its_neighbours_topic():
    own = with_reason(with_reason(answers(BOOK), [50, 350], "pointer"), [51], "subject")
    found = revised_in_order(own)
    assert found.top[[50, 51, 350]].tolist() == [0, -1, 3]
    assert found.review[[50, 51, 350]].tolist() == [False, True, False]
    assert found.reasons[[50, 51]].tolist() == ["", "subject"]
    assert found.chosen[[50, 51]].sum(axis=1).tolist() == [1, 0]


def test_among_shuffled_rows_a_pointer_follows_the_row_before_and_is_marked():
    own = with_reason(answers(shuffled(300, 8), signal=4), [40], "pointer")
    found = revised_in_order(own)
    assert (found.top[40], found.review[40]) == (own.top[39], True)
    assert found.probabilities[40].max() < 0.65


def test_shuffled_rows_keep_every_answer_and_mark():
    own = answers(shuffled(800, 8))
    found = revised_in_order(own)
    for name in ("probabilities", "chosen", "review", "reasons"):
        np.testing.assert_array_equal(getattr(found, name), getattr(own, name))
    assert (looks_ordered(own), looks_ordered(answers(BOOK))) == (False, True)


@pytest.mark.parametrize("step", [1, 97, 450])
def test_a_long_file_gets_the_same_answers_however_it_arrives(step, monkeypatch):
    monkeypatch.setattr(ordering, "SPAN", 250)
    monkeypatch.setattr(ordering, "OVERLAP", 60)
    own = answers(BOOK)
    spans = list(spans_in_order(own.take(slice(at, at + step)) for at in range(0, 800, step)))
    found = Predictions.joined(spans)
    assert list(map(len, spans)) == [250, 250, 300]
    np.testing.assert_array_equal(found.probabilities, revised_in_order(own).probabilities)
    assert (found.top == BOOK).mean() > 0.97


@pytest.mark.parametrize("texts", [[], [None], ["", "?"], ["Fasting is a shield"]])
def test_next_to_nothing_can_be_put_in_order(texts):
    topics = tabwib.load("topics")
    found = topics.predict(texts, "en", in_order=True)
    assert (list(found), found.sections) == (list(topics.predict(texts, "en")), [])


def test_the_built_in_model_finds_the_books_of_a_real_collection(hadith):
    rows = hadith.select(["collection", "topic", "text_en"]).to_pylist()
    rows = [row for row in rows if row["collection"] == "ibnmajah" and row["topic"]][::3]
    # Opening words alone, since the model has learnt the whole texts.
    texts = [" ".join(row["text_en"].split()[:25]) for row in rows]
    topics = tabwib.load("topics")
    own, found = (topics.predict(texts, "en", in_order=flag) for flag in (False, True))
    truth = np.array([topics.labels.index(row["topic"]) for row in rows])
    errors = [(each.top != truth)[own.answered].mean() for each in (own, found)]
    assert errors[1] < errors[0] / 2
    assert found[int(np.flatnonzero(found.answered)[300])].book


def test_a_text_that_only_points_to_the_one_before_gets_its_topic():
    texts = ["Whoever fasts Ramadan out of faith is forgiven", "A similar hadith was narrated"]
    topics = tabwib.load("topics")
    assert topics.predict(texts, "en")[1].reason == "pointer"
    assert [one.label for one in topics.predict(texts, "en", in_order=True)] == ["fasting"] * 2
