from dataclasses import replace

import numpy as np
import pytest

from tabwib.models.interface import Rows, Scores
from tabwib.models.linear_settings import DEFAULT
from tabwib.models.linear_training import fit_linear
from tabwib.models.order_labelling import label_by_order
from tabwib.models.self_training import NO_LABEL, PseudoLabelled
from tabwib.text.texts import Texts
from tests.classifier.synthetic import LABELS, labelled

NO_PAIRS = np.empty((0, 2), np.int64)


def more(texts, labels, originals, pairs=NO_PAIRS):
    return PseudoLabelled({"ar": Texts(texts).raw}, np.array(labels), Texts(originals), pairs)


def fit(language, texts, truth, extra=None, settings=DEFAULT):
    rows, targets = Rows({language: Texts(texts)}), np.equal.outer(truth, LABELS)
    options = {"lexicons": extra.fit_lexicon} if extra else {}
    return fit_linear(rows, targets, LABELS, False, settings, **options)


def test_rows_that_tell_a_held_out_report_or_have_no_label_are_left_out():
    pairs = np.array([[0, 0], [2, 1], [3, 3], [3, 2]])
    kept = more(list("abcd"), [0, 1, NO_LABEL, 2], list("wxyz"), pairs).beside([1, 3], [2])
    assert kept.labels.tolist() == [0, NO_LABEL, NO_LABEL, 2]
    assert kept.originals.raw.to_pylist() == ["x", "z"]
    assert kept.same_report.tolist() == [[1, 3], [1, 2]]


def test_a_word_that_only_the_further_rows_have_is_learnt():
    texts, truth = labelled("ar", 60)
    extra = more(["زورق", "مجرة", "بيدر"] * 5, [1, 2, 0] * 5, texts)
    asked = Rows({"ar": Texts(["بيدر", "زورق", "مجرة"])})
    assert not fit("ar", texts, truth).score(asked).known.any()
    assert fit("ar", texts, truth, extra).score(asked).chosen.argmax(axis=1).tolist() == [0, 1, 2]


def test_a_language_that_they_lack_learns_through_the_originals():
    (english, truth), (arabic, _) = labelled("en", 60), labelled("ar", 60)
    # One compiler misfiled the only report of a dinghy. The other collections know its Arabic.
    english, arabic, truth = [*english, "dinghy"], [*arabic, "زورق"], [*truth, "farm"]
    others, filed = labelled("ar", 90, seed=1)
    extra = more([*others, *["زورق"] * 9], [*map(LABELS.index, filed), *[1] * 9], arabic)
    asked, taught = Rows({"en": Texts(["dinghy"])}), replace(DEFAULT, distillation=0.8)
    assert fit("en", english, truth).score(asked).chosen.argmax() == 0
    assert fit("en", english, truth, extra, taught).score(asked).chosen.argmax() == 1


@pytest.fixture(scope="module")
def book():
    """Ten labels. A third of the rows lean to a wrong one, and 40 rows digress within label 1."""
    random = np.random.default_rng(0)
    truth = np.repeat([0, 1, 7, 1, 2, 3, 4, 5], [150, 150, 40, 150, 150, 150, 150, 150])
    leaning = np.where(
        random.random(len(truth)) < 1 / 3, random.integers(10, size=len(truth)), truth
    )
    shares = 0.6 * np.eye(10)[leaning] + 0.4 * random.dirichlet(np.ones(10), len(truth))
    known = np.arange(len(truth)) != 75
    collections = (np.arange(len(truth)) >= 640).astype(int)
    return truth, *label_by_order(Scores(shares, shares > 0.5, known), collections)


def test_order_labels_nearly_every_row_rightly_but_not_one_without_evidence(book):
    truth, labels, _ = book
    given = labels != NO_LABEL
    assert given.mean() > 0.85
    assert (labels[given] == truth[given]).mean() > 0.995
    assert not given[75]


def test_a_digression_is_found_and_left_out(book):
    truth, labels, sections = book
    assert [(one.label, one.doubt) for one in sections if one.doubt] == [(7, "digression")]
    assert (labels[truth == 7] == NO_LABEL).mean() > 0.9
