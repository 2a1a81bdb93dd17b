import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from tabwib.classifier.builtin import models
from tabwib.classifier.classifier import Classifier
from tabwib.errors import DownloadError

INTENTIONS = "Actions are judged by intentions"
SAYINGS = [INTENTIONS, "Smiling is charity", "Tie your camel and trust in Allah", "By the dawn"]


def without_sources(classifier):
    return Classifier("topics", replace(classifier.parts, sources={}))


def test_a_saying_gets_a_topic_that_a_compiler_filed_it_under(topics):
    why = topics.explain(INTENTIONS)
    report = why.nearest[0]
    assert why.prediction.label in {one.topic for one in (report, *report.narrations)}
    assert why.prediction.label == next(iter(why.cumulative))
    assert why.votes[why.prediction.label] > 0
    assert why.bias + sum(word.contribution for word in why.words) == pytest.approx(why.score)


def test_a_sayings_answer_does_not_depend_on_the_batch(topics, sample):
    together = topics.predict([*sample["en"][:50], *SAYINGS])[50:]
    assert together == [topics.predict(text)[0] for text in SAYINGS]


def test_whole_hadith_are_scored_by_their_words_alone(topics, sample):
    whole = [text for text in sample["en"] if len(text.split()) > 60]
    own = without_sources(topics).predict(whole).probabilities
    assert np.array_equal(topics.predict(whole).probabilities, own)


def test_a_hadith_of_bukhari_gets_its_real_book_and_any_other_a_guess(topics, corpus):
    rows = corpus.take(list(range(3, 7000, 140))).to_pylist()
    books = [one.book for one in topics.predict([row["text_ar"] for row in rows])]
    real = [
        book.known and book.title_en == row["book_en"]
        for book, row in zip(books, rows, strict=True)
        if book
    ]
    assert sum(real) >= 0.9 * len(rows)
    assert topics.predict("إنما الأعمال بالنيات")[0].book.title_en == "Revelation"
    assert not topics.predict("The imam gave a long sermon on Friday in Leeds")[0].book.known


@pytest.mark.parametrize("column", ["text_ar", "text_uthmani", "text_en"])
def test_a_verse_is_named_and_gets_no_topic_of_hadith(topics, quran, column):
    answers = topics.predict(quran[column][::20])
    assert np.mean(answers.reasons == "verse") > 0.95
    assert np.mean(answers.verses == np.array(quran["id"][::20].to_pylist())) > 0.9


def test_a_run_of_verses_is_named_but_a_common_phrase_is_no_verse(topics):
    run, phrase = topics.predict(
        ["قل هو الله أحد الله الصمد لم يلد ولم يولد", "on the Day of Resurrection"]
    )
    assert (run.verse, run.topics, phrase.verse) == ("112:1-3", (), None)


def test_a_hadith_is_answered_when_the_quran_cannot_be_had(topics, monkeypatch, capsys):
    class Unreachable:
        def __getitem__(self, language):
            raise DownloadError("Cannot download.")

    monkeypatch.setattr(models.VERSES, "indexes", Unreachable())
    parts = replace(topics.parts, verses={"en": models._quran("en")})
    why = Classifier("topics", parts).explain("Fasting is a shield")
    assert (why.prediction.label, why.match) == ("fasting", "exact")
    assert "Verses will not be told" in capsys.readouterr().err


def test_a_saved_copy_gives_the_same_answers_without_the_cache(topics, tmp_path):
    parts = topics.parts
    kept = ("routes", "scorers", "vocabularies", "detectors", "books", "sources", "verses")
    english = replace(parts, **{name: {"en": getattr(parts, name)["en"]} for name in kept})
    Classifier("topics", english).save(tmp_path / "copy")
    command = [sys.executable, "-m", "tabwib", "predict", "--json", "-m", tmp_path / "copy"]
    empty = {**os.environ, "TABWIB_CACHE": str(tmp_path / "cache")}
    lines = subprocess.check_output([*command, *SAYINGS], env=empty).splitlines()
    assert list(map(json.loads, lines)) == [one.to_json() for one in topics.predict(SAYINGS)]
    assert not (tmp_path / "cache").exists()
