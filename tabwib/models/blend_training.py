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
    channels: Sequence[Floats], components: int, targets: Floats, weights: Floats
) -> Blend:
    """Stacking, by non-negative least squares that is drawn towards the components' plain mean."""
    means = np.array([np.average(channel, axis=0, weights=weights) for channel in channels])
    prior = np.average(targets, axis=0, weights=weights)
    roots = np.sqrt(weights)[:, None]
    columns = [
        (roots * (channel - mean)).ravel() for channel, mean in zip(channels, means, strict=True)
    ]
    usual = (np.arange(len(channels)) < components) / components
    shares = nnls(
        np.vstack([np.column_stack(columns), np.eye(len(channels))]),
        np.concatenate([(roots * (targets - prior)).ravel(), usual]),
    )[0]
    # Held-out rows may share no telling word with the rest. The words still count.
    if shares.sum() < _LEAST_SHARE:
        shares = _LEAST_SHARE * usual
    return Blend(shares.astype(np.float32), (prior - shares @ means).astype(np.float32))


def fit_calibration(
    scores: Floats,
    lengths: Floats,
    targets: Mask,
    multi_label: bool,
    usual: Floats = _USUAL,
    pull: float = _PULL,
) -> Calibration:
    """By Brier score. Likelihood would spend the slopes on mislabelled rows, and be too timid."""
    shapes, mix = curves(scores), length_mix(lengths)

    def calibration(values: Floats) -> Calibration:
        values = values.astype(np.float32)
        return Calibration(values[:4].reshape(2, 2), values[4:])

    def loss(values: Floats) -> tuple[float, Floats]:
        """L = ½ Σ (p − y)² + ½ pull ‖values − usual‖², and its gradient."""
        p = probabilities_of(calibration(values).logits(shapes, mix), multi_label)
        errors, away = p - targets, values - usual
        # With g = p (p − y), ∂L/∂logit is g − p g under the sigmoid, and g − p Σ g under softmax.
        g = p * errors
        by_logit = g - p * (g if multi_label else g.sum(axis=1, keepdims=True))
        # ∂logit/∂slope is the slope's curve and ∂logit/∂offset is 1, both times the length's mix.
        by_row = np.column_stack([(by_logit * shape).sum(axis=1) for shape in (*shapes, 1)])
        gradient = np.einsum("ij,ik->jk", mix, by_row, dtype=float)
        return (
            (pull * away @ away + np.square(errors).sum(dtype=float)) / 2,
            pull * away + np.concatenate([gradient[:, :2].ravel(), gradient[:, 2]]),
        )

    bounds = [(0.01, None)] * 4 + [(None, None)] * 2
    found = minimize(loss, usual, jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-7)
    return calibration(found.x)


def best_threshold(probabilities: Floats, wanted: Mask, given: Mask) -> float:
    """The probability above which labels, beside those `given` anyway, make the best micro-F1."""
    thresholds = np.arange(0.1, 0.61, 0.01)
    chosen = (given | (probabilities >= threshold) for threshold in thresholds)
    scores = [(some & wanted).sum() / max(some.sum() + wanted.sum(), 1) for some in chosen]
    # F1 is flat and noisy near its peak, so take the middle of the peak.
    near_best = np.array(scores) >= 0.995 * max(scores)
    return round(float(np.median(thresholds[near_best])), 3)
