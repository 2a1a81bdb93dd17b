import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tabwib
from tabwib import store
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.errors import InputError, ModelError
from tabwib.features import interface
from tabwib.features.tfidf import fit_tfidf
from tabwib.models.interface import Rows
from tabwib.models.linear_settings import DEFAULT
from tabwib.models.ranker import RankerSettings, fit_ranker
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts
from tests.classifier.synthetic import LABELS, WORDS, labelled

TEXTS, TRUTH = labelled()
TARGETS = np.equal.outer(TRUTH, LABELS)


@pytest.fixture(scope="module")
def folder(trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "mine"
    trained.classifier.save(folder)
    return folder


@pytest.fixture(scope="module")
def ranker():
    terms = Preparation("en").terms(Texts(TEXTS))
    examples = interface.Examples(terms, TARGETS, LABELS, False)
    tfidf = fit_tfidf(terms, Preparation("en"))
    return fit_ranker(examples, RankerSettings(2, "raw", True), tfidf, np.arange(len(TEXTS)))


@settings(max_examples=20)
@given(st.lists(st.sampled_from(" ".join(WORDS["en"].values()).split()) | st.text(max_size=5)))
def test_saving_and_loading_changes_no_answer(trained, folder, words):
    text = " ".join(words)
    assert tabwib.load(folder).explain(text) == trained.classifier.explain(text)


def test_a_saved_model_records_its_parameters_and_data(folder):
    about = tabwib.load(str(folder)).about
    assert about["parameters"]["strength"] == DEFAULT.strength
    changed = tabwib.train(TEXTS, [*TRUTH[:-1], "farm"], source={"file": "a.csv"}).classifier.about
    assert changed["data"]["texts_en_sha256"] == about["data"]["texts_en_sha256"]
    assert changed["data"]["labels_sha256"] != about["data"]["labels_sha256"]
    assert changed["data"]["file"] == "a.csv"


def test_a_loaded_model_travels_without_its_folder(folder):
    classifier = pickle.loads(pickle.dumps(tabwib.load(folder)))
    assert (classifier.name, classifier.predict("the ship")[0].label) == ("mine", "sea")


def test_a_built_in_model_can_be_saved(topics, sample, tmp_path):
    topics.save(tmp_path / "copy")
    texts = sample["ar"][:20] + sample["en"][:20]
    assert tabwib.load(tmp_path / "copy").predict(texts)[:] == topics.predict(texts)[:]


@pytest.mark.parametrize("inside", ["", "model"])
def test_a_run_answers_as_its_scorer_did(ranker, tmp_path, inside):
    store.save(ranker, tmp_path / "my_run" / "model")
    classifier = tabwib.load(tmp_path / "my_run" / inside)
    texts = [*labelled(seed=1)[0], " ".join(WORDS["en"]["sea"].split())]
    scores, found = ranker.score(Rows({"en": Texts(texts)})), classifier.predict(texts)
    assert classifier.name == "my_run"
    np.testing.assert_array_equal(found.probabilities, scores.probabilities)
    np.testing.assert_array_equal(found.chosen, scores.chosen)
    reasons = classifier.predict(["", "سفينة في الميناء", "the zebra"]).reasons
    assert reasons.tolist() == ["empty", "language", "subject"]


def test_the_rankers_cumulative_weights_are_its_own_table(ranker, tmp_path):
    store.save(ranker, tmp_path / "run")
    text = "the ship and the anchor under a star"
    table = ranker.cumulative_weights(text).group_by("label").aggregate([("weight", "sum")])
    totals = {row["label"]: row["weight_sum"] for row in table.to_pylist()}
    assert tabwib.load(tmp_path / "run").explain(text).cumulative == pytest.approx(totals)


def test_a_run_that_reads_two_languages_asks_for_both(tmp_path):
    columns = {"ar": ["", *labelled("ar")[0][1:]], "en": TEXTS}
    rows = Rows({language: Texts(column) for language, column in columns.items()})
    joint = LabelledRows.of(rows, TARGETS, LABELS, False).fit(DEFAULT)
    store.save(joint, tmp_path / "run")
    classifier = tabwib.load(tmp_path / "run")
    assert classifier.needs == ("ar", "en")
    found = classifier.predict_together(columns)
    np.testing.assert_array_equal(found.probabilities, joint.score(rows).probabilities)
    assert found.answered.all()
    with pytest.raises(InputError, match="in ar and en together"):
        classifier.predict("the ship")


def test_what_is_not_a_classifier_is_refused_by_name(tmp_path):
    with pytest.raises(ModelError, match=r"no model called topic\. Name one of topics, themes"):
        tabwib.load("topic")
    with pytest.raises(ModelError, match=re.escape(f"{tmp_path} is not a saved model")):
        tabwib.load(tmp_path)
    store.save(Preparation("en"), tmp_path / "steps")
    with pytest.raises(ModelError, match="steps holds a Preparation"):
        tabwib.load(tmp_path / "steps")
