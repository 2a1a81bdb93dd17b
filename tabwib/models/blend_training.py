"""The few numbers that are fitted on held-out scores: shares, calibration and a threshold."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, nnls

from tabwib.arrays import Floats, Mask
from tabwib.models.blend import Blend, Calibration, curves, length_mix, probabilities_of

# With little to go on, the fit stays near these. Each pull is worth a few rows.
_USUAL = np.array([2.0, 0.8, 2.0, 0.8, -3.0, -3.0])
_PULL = 0.05
_LEAST_SHARE = 0.25


def fit_blend(
    channels: Sequence[Floats], languages: int, targets: Floats, weights: Floats
) -> Blend:
    """Weighted least squares with no negative share, drawn towards the languages' plain mean."""
    means = np.array([np.average(channel, axis=0, weights=weights) for channel in channels])
    prior = np.average(targets, axis=0, weights=weights)
    roots = np.sqrt(weights)[:, None]
    columns = [
        (roots * (channel - mean)).ravel() for channel, mean in zip(channels, means, strict=True)
    ]
    usual = (np.arange(len(channels)) < languages) / languages
    shares = nnls(
        np.vstack([np.column_stack(columns), np.eye(len(channels))]),
        np.concatenate([(roots * (targets - prior)).ravel(), usual]),
    )[0]
    # Held-out rows may share no telling word with the rest. The words still count.
    if shares.sum() < _LEAST_SHARE:
        shares = _LEAST_SHARE * usual
    return Blend(shares.astype(np.float32), (prior - shares @ means).astype(np.float32))


def fit_calibration(
    scores: Floats, lengths: Floats, targets: Mask, multi_label: bool
) -> Calibration:
    """By Brier score. Likelihood would spend the slopes on mislabelled rows, and be too timid."""
    shapes, mix = curves(scores), length_mix(lengths)

    def calibration(values: Floats) -> Calibration:
        values = values.astype(np.float32)
        return Calibration(values[:4].reshape(2, 2), values[4:])

    def loss(values: Floats) -> tuple[float, Floats]:
        chances = probabilities_of(calibration(values).logits(shapes, mix), multi_label)
        misses = chances - targets
        pushes = chances * misses
        errors = pushes - chances * (pushes if multi_label else pushes.sum(axis=1, keepdims=True))
        by_row = np.column_stack([(errors * shape).sum(axis=1) for shape in (*shapes, 1)])
        slopes = np.einsum("ij,ik->jk", mix, by_row, dtype=float)
        away = values - _USUAL
        return (
            (_PULL * away @ away + np.square(misses).sum(dtype=float)) / 2,
            _PULL * away + np.concatenate([slopes[:, :2].ravel(), slopes[:, 2]]),
        )

    bounds = [(0.01, None)] * 4 + [(None, None)] * 2
    found = minimize(loss, _USUAL, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7)
    return calibration(found.x)


def best_threshold(probabilities: Floats, wanted: Mask, given: Mask) -> float:
    """The probability above which labels, beside those `given` anyway, make the best micro-F1."""
    thresholds = np.arange(0.1, 0.61, 0.01)
    chosen = (given | (probabilities >= threshold) for threshold in thresholds)
    scores = [(some & wanted).sum() / max(some.sum() + wanted.sum(), 1) for some in chosen]
    # F1 is flat and noisy near its peak, so take the middle of the peak.
    near_best = np.array(scores) >= 0.995 * max(scores)
    return round(float(np.median(thresholds[near_best])), 3)
