import json
import sys

import numpy as np
import pytest

from bench import tfidf
from bench.collections import sentence
from bench.inputs import labelled, made_texts, rows_of, training_rows
from bench.stopwatch import run
from tabwib.text.texts import Texts
from tabwib.text.words import Words


def test_peak_memory_is_the_childs_own():
    held_here = np.ones(300_000_000, np.uint8)
    idle, busy = (run(sys.executable, "-c", f"b'x' * {size}") for size in (0, 200_000_000))
    assert idle.megabytes < 100 < 200 < busy.megabytes < held_here.nbytes / 1e6


def test_a_failed_command_is_not_timed():
    with pytest.raises(SystemExit, match="ZeroDivisionError"):
        run(sys.executable, "-c", "1 / 0")


def test_made_texts_differ_and_have_words_that_the_corpus_lacks():
    texts = made_texts("en", 2000)["text"]
    known = set(Texts(labelled()["text_en"]).tokens.words)
    tokens = Texts(texts).tokens
    assert len(set(texts.to_pylist())) == 2000
    assert 0.005 < (~tokens.among(Words(known))).mean() < 0.02


@pytest.mark.parametrize("language", ["ar", "en"])
def test_the_tfidf_peer_makes_the_same_matrix(language, tmp_path):
    source = tmp_path / "texts.json"
    texts = labelled(0.03)[f"text_{language}"].to_pylist()
    source.write_text(json.dumps(tfidf.comparable(texts, language)))
    assert tfidf.own(source, language)[1] == tfidf.peer(source, language)[1]


def test_training_loses_the_near_duplicates_of_a_held_out_collection():
    hadith = rows_of(labelled(0.1))
    held = np.array(hadith.column("collection")) == "muslim"
    train = training_rows(hadith, held)
    assert 0 < len(train.groups) < (~held).sum()
    assert not set(train.groups) & set(hadith.groups[held])
    partners = {name for names in train.column("same_report") for name in names}
    assert partners
    assert not any(name.startswith("muslim:") for name in partners & set(hadith.column("id")))


def test_one_sentence_is_the_longest():
    assert sentence('He said: "Fast when you see the moon." So we did.') == (
        "Fast when you see the moon"
    )
