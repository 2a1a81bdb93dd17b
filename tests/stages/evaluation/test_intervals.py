import numpy as np
import pytest
from scipy import stats

from stages.evaluation.intervals import Interval, interval, paired_interval
from tabwib.metrics import Ratio, micro_f1


def test_independent_rows_give_the_binomial_interval():
    found = interval(Ratio.mean(np.arange(1000) < 800), np.arange(1000))
    expected = stats.binomtest(800, 1000).proportion_ci()
    assert found.value == 0.8
    assert (found.low, found.high) == pytest.approx(expected, abs=0.004)


def test_repeating_the_same_rows_does_not_narrow_the_interval():
    right, groups = np.arange(100) < 70, np.arange(100)
    repeated = interval(Ratio.mean(np.tile(right, 20)), np.tile(groups, 20))
    assert repeated == interval(Ratio.mean(right), groups)


def test_uneven_groups_agree_with_scipys_bootstrap(noisy):
    run = noisy(5, multi_label=True)
    groups = np.sqrt(np.arange(len(run)) * 4).astype(int)
    members = [np.flatnonzero(groups == group) for group in np.unique(groups)]

    def score(drawn):
        rows = np.concatenate([members[group] for group in drawn])
        true, chosen = run.true[rows], run.predicted[rows]
        return 2 * (true & chosen).sum() / (true.sum() + chosen.sum())

    expected = stats.bootstrap(
        [np.arange(len(members))], score, n_resamples=3000, method="percentile", random_state=1
    ).confidence_interval
    found = interval(micro_f1(run.true, run.predicted), groups)
    assert (found.low, found.high) == pytest.approx(expected, abs=0.004)


def test_pairing_sees_a_gain_that_separate_intervals_hide():
    rows = np.arange(1000)
    before, after = Ratio.mean(rows < 700), Ratio.mean(rows < 715)
    assert interval(before, rows).high > interval(after, rows).low
    change = paired_interval(before, after, rows)
    assert change.value == pytest.approx(0.015)
    assert change.low > 0


def test_the_same_gain_from_one_group_is_noise():
    rows = np.arange(1000)
    groups = np.where((rows >= 700) & (rows < 715), 700, rows)
    assert paired_interval(Ratio.mean(rows < 700), Ratio.mean(rows < 715), groups).low == 0


def test_a_run_does_not_differ_from_itself():
    score = Ratio.mean([1, 0, 1])
    assert paired_interval(score, score, np.arange(3)) == Interval(0, 0, 0)
