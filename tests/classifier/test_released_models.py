"""Folders that a release saved, and the answers that it gave. Never make either again."""

import json
import shutil
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

import tabwib
from tabwib.errors import ModelError
from tabwib.languages import arabic_stemming, snowball
from tabwib.languages.registry import RECORDS
from tabwib.text import fingerprint, stop_words
from tests.classifier.synthetic import labelled

HERE = Path(__file__).parent
SAVED, ANSWERS = HERE / "saved_v1", HERE / "saved_v1_answers.json"
INFLECTED = json.loads((HERE / "saved_v1_inflected.json").read_bytes())


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with ZipFile(HERE / "saved_v1_kinds.zip") as archive:
        archive.extractall(folder)
    for name in ("saved_v1", "saved_v1_runs"):
        shutil.copytree(HERE / name, folder / name)
    return folder


def test_the_version_1_model_still_answers_as_it_did():
    answers = json.loads(ANSWERS.read_text("utf-8"))
    assert json.loads((SAVED / "model.json").read_bytes())["tabwib_format"] == 1
    found = tabwib.load(SAVED).predict(list(answers))
    assert [one.label for one in found] == ["sea", "sky", "farm", "farm"]
    np.testing.assert_allclose(found.probabilities, list(answers.values()), atol=1e-4)


@pytest.mark.parametrize("run", ["ranker", "lr", "knn", "knn_lsa", "cnn", "cnn_w2v"])
def test_a_version_1_run_of_each_method_gives_the_answers_that_it_was_saved_with(run):
    runs = SAVED.with_name("saved_v1_runs")
    answers = json.loads((runs / "answers.json").read_bytes())[run]
    found = tabwib.load(runs / run).predict(list(answers))
    np.testing.assert_allclose(found.probabilities, list(answers.values()), atol=1e-4)


def assert_as_recorded(predictions, recorded):
    for found, (*facts, probabilities) in zip(predictions, recorded, strict=True):
        book, chosen = found.book and found.book.title_en, [t for t in found.topics if t.chosen]
        assert [found.language, found.reason, found.review, book] == facts[:4]
        assert {topic.label for topic in chosen} == set(facts[4])
        by_label = [topic.probability for topic in sorted(found.topics, key=lambda t: t.label)]
        assert by_label == pytest.approx(probabilities, abs=1e-4)


@pytest.mark.parametrize("name", INFLECTED["answers"])
def test_inflected_unseen_words_get_their_old_answers_also_once_saved_anew(
    released, name, tmp_path
):
    texts, answers = INFLECTED["texts"], INFLECTED["answers"][name]
    tabwib.load(released / name).save(tmp_path / "anew")
    for model in map(tabwib.load, (released / name, tmp_path / "anew")):
        columns = {language: texts[language] for language in model.languages}
        assert_as_recorded(model.predict_together(columns, [0] * 6 + [1]), answers["together"])
        if not model.needs:
            every = [text for column in texts.values() for text in column]
            assert_as_recorded(model.predict(every), answers["alone"])


def without_the_proclitic_step(patch):
    patch.setattr(arabic_stemming, "_without_proclitics", list)


def with_another_pystemmer(patch):
    patch.setattr(snowball.Stemmer, "version", lambda: "3.2.0")


def with_one_more_stop_word(patch):
    record = replace(RECORDS["ar"], stop_words=RECORDS["ar"].stop_words + " سفينة")
    patch.setitem(RECORDS, "ar", record)


def with_another_folding(patch):
    folding = replace(RECORDS["ar"].folding, same_letter={})
    patch.setitem(RECORDS, "ar", replace(RECORDS["ar"], folding=folding))


def without_the_isnad_grammar(patch):
    patch.setitem(RECORDS, "ar", replace(RECORDS["ar"], isnad=None))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (without_the_proclitic_step, "Arabic light stemmer"),
        (with_another_pystemmer, "PyStemmer: 3.1 then, 3.2 now"),
        (with_one_more_stop_word, "Arabic stop words"),
        (with_another_folding, "Arabic normaliser"),
        (without_the_isnad_grammar, "Arabic isnad grammar"),
    ],
)
def test_a_change_in_how_texts_are_read_is_refused_by_name(change, named, tmp_path, request):
    def forget():
        fingerprint._sample.cache_clear()
        stop_words.stop_words.cache_clear()

    tabwib.train(*labelled("ar", 18)).classifier.save(tmp_path / "new")
    request.addfinalizer(forget)
    with pytest.MonkeyPatch.context() as patch:
        change(patch)
        forget()
        for folder in (SAVED, tmp_path / "new"):
            with pytest.raises(ModelError, match=f"would answer wrongly.*{named}"):
                tabwib.load(folder)
