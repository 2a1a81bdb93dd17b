"""Make each label likelier where the neighbouring rows have it, by Bayes's rule."""

import numpy as np

from tabwib.arrays import Floats
from tabwib.models.serial_correlation import SerialCorrelation, repeats

# Neighbours can make a label, or its absence, this much rarer than it is in the whole file.
_RAREST = 0.1
_TINY = 1e-9


def with_local_priors(probabilities: Floats) -> Floats:
    """For labels that do not exclude each other. One that runs in no order is left as it is."""
    distinct = ~repeats(probabilities)
    own = probabilities[distinct]
    serial = SerialCorrelation.of(own)
    if not serial.significant:
        return probabilities.copy()
    usual = own.mean(axis=0).clip(_TINY, 1 - _TINY)
    residuals = own - usual
    around = _sums_around(residuals, round(serial.run_length))
    # Each label's least-squares slope, of a row's probability on its neighbours'.
    slopes = (residuals * around).sum(axis=0).clip(0) / (np.square(around).sum(axis=0) + _TINY)
    local = (usual + slopes * around).clip(_RAREST * usual, 1 - _RAREST * (1 - usual))
    odds_ratios = (local / (1 - local) * (1 - usual) / usual)[np.cumsum(distinct) - 1]
    raised = probabilities * odds_ratios
    return np.asarray(raised / (raised + 1 - probabilities))


def _sums_around(values: Floats, reach: int) -> Floats:
    """Of the other rows within `reach` of each."""
    totals = np.pad(values, ((reach + 1, reach), (0, 0))).cumsum(axis=0, dtype=float)
    return np.asarray(totals[2 * reach + 1 :] - totals[: len(values)] - values)
