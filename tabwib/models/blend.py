"""From the components' scores to one score for each label, and from scores to probabilities."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Floats, Indices
from tabwib.store import Saved

# A score is roughly a probability already. Under this one, its logarithm is nearly linear.
_KNEE = np.float32(0.03)
# A text of this many words is calibrated half as a short one, half as a long one.
_MIDDLING_WORDS = 15


def channels(
    sums: Sequence[Floats], passages: Indices | None, windows: Sequence[int]
) -> list[Floats]:
    """Each component's scores, then their mean over each window of the passage's rows."""
    if not windows:
        return list(sums)
    mean = np.mean(sums, axis=0)
    if passages is None:
        return [*sums, *[mean] * len(windows)]
    parts = np.split(mean, np.flatnonzero(passages[1:] != passages[:-1]) + 1)
    return [*sums, *(np.vstack([_around(part, reach) for part in parts]) for reach in windows)]


def _around(values: Floats, reach: int) -> Floats:
    totals = np.vstack([np.zeros(values.shape[1]), np.cumsum(values, axis=0, dtype=float)])
    places = np.arange(len(values))
    starts, ends = np.maximum(places - reach, 0), np.minimum(places + reach + 1, len(values))
    return np.asarray((totals[ends] - totals[starts]) / (ends - starts)[:, None], np.float32)


@dataclass(frozen=True, eq=False)
class Blend(Saved):
    shares: Floats
    """One for each channel."""
    bias: Floats

    def scores(self, channels: Sequence[Floats]) -> Floats:
        return np.asarray(self.bias + sum(map(np.multiply, self.shares, channels)))


def curves(scores: Floats) -> tuple[Floats, Floats]:
    """Two rising functions of a score, which calibration mixes."""
    return scores, np.arcsinh(scores / _KNEE)


def length_mix(lengths: Floats) -> Floats:
    """How far each text counts as a short one, and as a long one."""
    long = lengths / (lengths + _MIDDLING_WORDS)
    return np.column_stack([1 - long, long]).astype(np.float32)


def probabilities_of(logits: Floats, multi_label: bool) -> Floats:
    """The sigmoid of each logit, or the softmax of each row."""
    if multi_label:
        return np.asarray(1 / (1 + np.exp(-logits.clip(-60, 60))))
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Calibration(Saved):
    """No slope is negative, so a higher score is always a higher probability."""

    slopes: Floats
    """For short and long texts, by the two `curves`."""
    offsets: Floats
    """For short and long texts. They matter only where a text can have several labels."""

    def probabilities(self, scores: Floats, lengths: Floats, multi_label: bool) -> Floats:
        return probabilities_of(self.logits(curves(scores), length_mix(lengths)), multi_label)

    def logits(self, curves: tuple[Floats, Floats], mix: Floats) -> Floats:
        """slope₀ × score + slope₁ × asinh(score / knee) + offset, each mixed by the length."""
        # Not a matrix product, whose rounding depends on the size of the batch.
        short, long = mix[:, :1], mix[:, 1:]
        slopes = short * self.slopes[0] + long * self.slopes[1]
        offsets = short * self.offsets[0] + long * self.offsets[1]
        return np.asarray(slopes[:, :1] * curves[0] + slopes[:, 1:] * curves[1] + offsets)
