import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from tabwib import TopicClassifier
from tabwib.errors import InputError
from tests.classifier.synthetic import LABELS, labelled

TEXTS, TRUTH = labelled()
FRESH, FRESH_TRUTH = labelled(size=30, seed=1)


def test_it_works_in_a_pipeline_under_cross_validation():
    frame = pd.DataFrame({"text": TEXTS, "other": 0})
    pipeline = make_pipeline(FunctionTransformer(lambda rows: rows[["text"]]), TopicClassifier())
    assert cross_val_score(pipeline, frame, TRUTH, cv=3, error_score="raise").min() > 0.9


def test_a_grid_search_tries_its_parameters():
    grid = {"strength": [1e-4, 10.0]}
    search = GridSearchCV(TopicClassifier(), grid, scoring="neg_log_loss", cv=2).fit(TEXTS, TRUTH)
    assert len(set(search.cv_results_["mean_test_score"])) == 2
    assert search.predict(FRESH).tolist() == FRESH_TRUTH


def test_labels_keep_their_type_and_order_the_columns():
    codes = [{"farm": 10, "sea": 2, "sky": -1}[label] for label in TRUTH]
    model = TopicClassifier().fit(np.array(TEXTS), codes)
    assert model.classes_.tolist() == [-1, 2, 10]
    assert model.predict(["the ship", "the wheat"]).tolist() == [2, 10]
    shares = model.predict_proba(["the ship", "", "今天"])
    assert shares[0].argmax() == 1
    np.testing.assert_allclose(shares.sum(axis=1), 1, atol=1e-5)


def test_an_indicator_matrix_gives_one_back():
    model = TopicClassifier().fit(TEXTS, np.equal.outer(TRUTH, LABELS).astype(int))
    assert (model.predict(FRESH) == np.equal.outer(FRESH_TRUTH, LABELS)).mean() > 0.95


def test_it_keeps_scikit_learns_habits():
    model = TopicClassifier(language="en", strength=3.0)
    assert is_classifier(model)
    assert clone(model).get_params() == model.get_params()
    with pytest.raises(NotFittedError):
        model.predict(FRESH)
    copy = pickle.loads(pickle.dumps(model.fit(TEXTS, TRUTH)))
    np.testing.assert_array_equal(copy.predict_proba(FRESH), model.predict_proba(FRESH))


@pytest.mark.parametrize(
    ("model", "labels", "message"),
    [
        (TopicClassifier(language="fr"), TRUTH, "ar, en, id or ur"),
        (TopicClassifier(strength=0), TRUTH, "above 0"),
        (TopicClassifier(), TRUTH[1:], "90 texts but 89"),
        (TopicClassifier(), np.linspace(0, 1, 90), "continuous"),
        (TopicClassifier(), ["one"] * 90, "two classes"),
    ],
)
def test_bad_input_is_named(model, labels, message):
    with pytest.raises(InputError, match=message):
        model.fit(TEXTS, labels)
