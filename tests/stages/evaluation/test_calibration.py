import numpy as np
import pytest
from sklearn.calibration import calibration_curve

from stages.evaluation.calibration import calibration_error, coverage, reliability
from stages.evaluation.summary import answers


def test_bins_equal_scikit_learns(noisy):
    confidence, right = answers(noisy(4))
    bins = reliability(confidence, right)
    np.testing.assert_allclose(
        [bins.accuracy, bins.confidence], calibration_curve(right, confidence, n_bins=10)
    )


def test_calibration_error_weighs_each_bin_by_its_answers():
    # Three answers at 1.0 with two right are 1/3 off, and one right at 0.55 is 0.45 off.
    error = calibration_error(np.array([1, 1, 1, 0.55]), np.array([True, True, False, True]))
    assert error == pytest.approx((3 * 1 / 3 + 0.45) / 4)


def test_coverage_answers_equally_sure_texts_together():
    answered, accuracy = coverage(np.array([0.5, 0.9, 0.5, 0.2]), np.array([1, 1, 0, 0], bool))
    assert answered.tolist() == [0.25, 0.75, 1]
    assert accuracy.tolist() == pytest.approx([1, 2 / 3, 0.5])
