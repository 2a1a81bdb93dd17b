import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays
from sklearn import metrics as sk

from tabwib import metrics


@given(arrays(bool, (7, 3)), arrays(bool, (7, 3)))
def test_multi_label_scores_equal_scikit_learns(true, chosen):
    micro = sk.f1_score(true, chosen, average="micro", zero_division=0)
    assert metrics.headline(true, chosen, multi_label=True) == pytest.approx(micro)
    assert float(metrics.hamming_loss(true, chosen)) == pytest.approx(sk.hamming_loss(true, chosen))
    ours = metrics.label_scores(true, chosen)
    theirs = sk.precision_recall_fscore_support(true, chosen, zero_division=0)
    np.testing.assert_allclose([ours.precision, ours.recall, ours.f1, ours.support], theirs)


def test_single_label_scores_equal_scikit_learns():
    generator = np.random.default_rng(6)
    true = generator.integers(6, size=400)
    targets = np.eye(6, dtype=bool)[true]
    scores = 2.5 * targets + 1.5 * generator.normal(size=targets.shape)
    chosen = scores.argmax(axis=1)
    answers = np.eye(6, dtype=bool)[chosen]
    assert metrics.headline(targets, answers, False) == sk.accuracy_score(true, chosen)
    assert metrics.macro_f1(targets, answers) == pytest.approx(
        sk.f1_score(true, chosen, average="macro")
    )
    np.testing.assert_array_equal(
        metrics.confusion(targets, answers), sk.confusion_matrix(true, chosen)
    )
    for k in (2, 3):
        assert float(metrics.top_k(targets, scores, k)) == sk.top_k_accuracy_score(
            true, scores, k=k
        )


def test_macro_f1_leaves_out_a_label_that_never_occurs():
    one_hot = np.eye(4, dtype=bool)
    true, chosen = [0, 0, 1, 1], [0, 2, 1, 1]
    assert metrics.macro_f1(one_hot[true], one_hot[chosen]) == pytest.approx(
        sk.f1_score(true, chosen, average="macro")
    )


def test_equal_scores_do_not_put_every_label_in_the_top_two():
    assert float(metrics.top_k(np.eye(4, dtype=bool), np.zeros((4, 4)), 2)) == 0.5
