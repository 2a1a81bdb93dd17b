"""How alike the answers of neighbouring rows are, and for how many rows that lasts."""

from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Floats, Mask

_LAGS = np.unique(np.round(1.5 ** np.arange(19)).astype(int))
_STANDARD_ERRORS = 3
# Past the versions of one report, and well within a section.
_FEW_ROWS_APART = slice(2, 4)
# The correlation at that distance in a musnad, where a narrator favours some topics, and in a book
# that is plainly in order.
_MUSNAD, _PLAINLY_ORDERED = 0.05, 0.1
# The correlation is summed until it has fallen to this share of the first.
_FADED = 0.1
# Of the usual squared distance between rows.
_NEARLY_EQUAL = 0.3


@dataclass(frozen=True, eq=False)
class SerialCorrelation:
    """The autocorrelation of the rows' probabilities at the first of `_LAGS`, all labels pooled."""

    values: Floats
    standard_error: float
    """Of each value, if the rows were shuffled."""

    @classmethod
    def of(cls, probabilities: Floats) -> "SerialCorrelation":
        size = len(probabilities)
        lags = _LAGS[size > 2 * _LAGS].tolist()
        if not lags:
            return cls(np.zeros(1), np.inf)
        shares = probabilities.mean(axis=0)
        # Scaled as in a chi-squared test, so that rare labels count too.
        residuals = (probabilities - shares) / np.sqrt(shares + 1e-9)
        covariance = residuals.T @ residuals
        if not (total := float(np.trace(covariance))):
            return cls(np.zeros(1), np.inf)
        values = np.array([np.vdot(residuals[lag:], residuals[:-lag]) / total for lag in lags])
        return cls(values, float(np.linalg.norm(covariance)) / total / size**0.5)

    @property
    def significant(self) -> bool:
        return bool(self.values[0] > _STANDARD_ERRORS * self.standard_error)

    @property
    def run_length(self) -> float:
        """The integrated autocorrelation time. For a Markov chain it is the mean run's length."""
        lasting = np.logical_and.accumulate(self.values > _FADED * self.values[0])
        widths = np.diff(_LAGS[: len(self.values)], prepend=0)
        return float((self.values * widths)[lasting].sum() / self.values[0])

    @property
    def strength(self) -> float:
        """From 0, where rows a little apart are hardly alike, to 1 for a file plainly in order."""
        apart = self.values[_FEW_ROWS_APART]
        mean = apart.sum() / max(len(apart), 1)
        return float(np.interp(mean, (_MUSNAD, _PLAINLY_ORDERED), (0, 1)))


def repeats(probabilities: Floats) -> Mask:
    """The rows that score every label almost as the row before did, as a near-duplicate does."""
    logs, top = np.log(probabilities + 1e-6), probabilities.argmax(axis=1)
    # Rows with the same top label are alike anyway, so the distance between those is the yardstick.
    members = np.eye(logs.shape[1], dtype=logs.dtype)[top]
    centres = members.T @ logs / np.maximum(members.sum(axis=0), 1)[:, None]
    usual = 2 * np.median(np.square(logs - centres[top]).sum(axis=1))
    steps = np.diff(logs, axis=0)
    return np.append(False, np.einsum("ij,ij->i", steps, steps) < _NEARLY_EQUAL * usual)
