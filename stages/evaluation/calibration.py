"""Whether probabilities mean what they say, and what declining to answer buys."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tabwib.arrays import Floats, Mask

BINS = 10


@dataclass(frozen=True)
class Reliability:
    """One value for each tenth of the probability scale that holds any answer."""

    confidence: Floats
    accuracy: Floats
    answers: NDArray[np.integer]


def reliability(confidence: Floats, right: Mask) -> Reliability:
    bins = np.searchsorted(np.linspace(0, 1, BINS + 1)[1:-1], confidence)
    _, members, answers = np.unique(bins, return_inverse=True, return_counts=True)
    return Reliability(
        np.bincount(members, confidence) / answers, np.bincount(members, right) / answers, answers
    )


def calibration_error(confidence: Floats, right: Mask) -> float:
    """Expected calibration error: the mean gap between probability and accuracy, by bin."""
    bins = reliability(confidence, right)
    return float(np.average(np.abs(bins.confidence - bins.accuracy), weights=bins.answers))


def coverage(confidence: Floats, right: Mask) -> tuple[Floats, Floats]:
    """The share of texts answered and their accuracy, at each threshold on confidence."""
    _, members, answers = np.unique(-confidence, return_inverse=True, return_counts=True)
    answered = answers.cumsum()
    return answered / len(right), np.bincount(members, right).cumsum() / answered
