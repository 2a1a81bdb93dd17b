import numpy as np
import pytest

from tabwib.models.markov import posteriors
from tabwib.models.order import UNORDERED, smooth
from tabwib.models.serial_correlation import SerialCorrelation


def scored(truth, labels=10, signal=1.5, seed=0):
    """The exact probabilities of a classifier that sees each label through Gaussian noise."""
    seen = signal * np.eye(labels)[truth]
    powers = np.exp(signal * (seen + np.random.default_rng(seed).normal(size=seen.shape)))
    return powers / powers.sum(axis=1, keepdims=True)


def accuracy(probabilities, truth):
    return (probabilities.argmax(axis=1) == truth).mean()


def shuffled(size, labels=10, shares=None):
    return np.random.default_rng(1).choice(labels, size, p=shares)


@pytest.mark.parametrize("size", [1, 7, 256, 900])
def test_posteriors_equal_those_of_the_textbook_recursions(size):
    likelihoods, start = scored(np.arange(size) // 50 % 3, 3), np.array([0.5, 0.3, 0.2])
    moves = 0.98 * np.eye(3) + 0.02 * start
    forward, backward = [start * likelihoods[0]], [np.ones(3)]
    for ahead, behind in zip(likelihoods[1:], likelihoods[:0:-1], strict=True):
        forward.append(forward[-1] / forward[-1].sum() @ moves * ahead)
        backward.append(moves @ (behind * backward[-1] / backward[-1].sum()))
    joint = np.array(forward) * backward[::-1]
    expected = joint / joint.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(posteriors(likelihoods, 0.02, start), expected, atol=1e-4)


@pytest.mark.parametrize("mean_run", [4, 20])
def test_the_run_length_of_a_markov_chain_is_recovered(mean_run):
    lengths = np.random.default_rng(0).geometric(1 / mean_run, 3000)
    truth = np.repeat(shuffled(3000), lengths)
    assert SerialCorrelation.of(scored(truth)).run_length == pytest.approx(mean_run, rel=0.3)


@pytest.mark.parametrize(("labels", "rows"), [(10, 25), (10, 300), (2, 60), (3, 40)])
def test_sections_are_found_whatever_their_length(labels, rows):
    truth = np.repeat(np.arange(labels), rows)
    own = scored(truth, labels)
    found = smooth(own)
    assert 1 - accuracy(found.probabilities, truth) < (1 - accuracy(own, truth)) / 3
    assert [section.label for section in found.sections] == list(range(labels))
    np.testing.assert_allclose(found.probabilities.sum(axis=1), 1, atol=1e-4)


@pytest.mark.parametrize("shares", [None, [0.82] + [0.02] * 9])
@pytest.mark.parametrize("versions", [1, 6])
def test_shuffled_rows_keep_their_probabilities_though_versions_stand_together(shares, versions):
    own = np.repeat(scored(shuffled(500, shares=shares)), versions, axis=0)
    own *= np.random.default_rng(2).uniform(0.9, 1.1, own.shape)
    found = smooth(own)
    np.testing.assert_allclose(found.probabilities, own, atol=1e-6)
    assert found.sections == []


def test_only_the_ordered_part_of_a_file_is_changed():
    truth = np.append(np.repeat(np.arange(10), 60), shuffled(600))
    own = scored(truth)
    found = smooth(own)
    assert accuracy(found.probabilities[:600], truth[:600]) > 0.95
    assert (found.states[620:] == UNORDERED).all()
    assert (
        accuracy(found.probabilities[600:], truth[600:]) > accuracy(own[600:], truth[600:]) - 0.01
    )


def test_a_row_with_no_evidence_takes_the_answer_before_it():
    truth = np.repeat(np.arange(4), 50)
    own, evidence = scored(truth, 4, signal=4), np.ones(200, bool)
    evidence[[0, 48, 49, 120]] = False
    own[~evidence] = [0, 0, 0, 1]
    assert smooth(own, evidence).states.tolist() == truth.tolist()


def test_a_model_that_barely_tells_labels_apart_finds_no_sections():
    own = scored(np.repeat(np.arange(30), 100), 30, signal=0.8)
    assert SerialCorrelation.of(own).significant
    assert smooth(own).sections == []


def test_with_several_labels_those_in_order_gain_and_the_scattered_one_is_kept():
    truth = np.repeat(np.arange(6), 80)
    scattered = scored(shuffled(480, 2, [0.8, 0.2]), 2, seed=3)[:, 1]
    own = np.column_stack([scored(truth, 6), scattered])
    found = smooth(own, multi_label=True)
    assert accuracy(found.probabilities[:, :6], truth) > accuracy(own[:, :6], truth) + 0.2
    assert [section.label for section in found.sections] == list(range(6))
    np.testing.assert_allclose(found.probabilities[:, 6], scattered, atol=0.1)


def test_with_several_labels_shuffled_rows_keep_their_probabilities():
    own = scored(shuffled(600))
    assert (smooth(own, multi_label=True).probabilities == own).all()


@pytest.mark.parametrize("size", [0, 1, 2, 3, 40])
@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize("multi_label", [True, False])
def test_rows_that_say_nothing_of_order_are_left_alone(size, known, multi_label):
    own = np.tile([1.0, 0, 0], (size, 1))
    found = smooth(own, np.full(size, known), multi_label=multi_label)
    assert (found.probabilities == own).all()
    assert found.sections == []
