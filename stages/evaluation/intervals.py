"""Bootstrap intervals that redraw whole groups, since a group's rows are not independent."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tabwib.arrays import Floats
from tabwib.metrics import Ratio, share

DRAWS = 2000
_CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True)
class Interval:
    """An estimate and its 95% percentile interval."""

    value: float
    low: float
    high: float


def interval(score: Ratio, groups: NDArray[np.integer], seed: int = 0) -> Interval:
    """A group brings its rows from every repeat, so repeats do not pass for more data."""
    return _summarise(float(score), _redraw([score], groups, seed)[0])


def paired_interval(
    before: Ratio, after: Ratio, groups: NDArray[np.integer], seed: int = 0
) -> Interval:
    """The change between two scores of the same rows, with both scored on each draw."""
    earlier, later = _redraw([before, after], groups, seed)
    return _summarise(float(after) - float(before), later - earlier)


def _summarise(value: float, draws: Floats) -> Interval:
    low, high = np.percentile(draws, [2.5, 97.5])
    return Interval(value, float(low), float(high))


def _redraw(scores: list[Ratio], groups: NDArray[np.integer], seed: int) -> Floats:
    """One row of DRAWS values for each score."""
    _, members = np.unique(groups, return_inverse=True)
    parts = [part for score in scores for part in (score.earned, score.possible)]
    totals = np.column_stack([np.bincount(members, part) for part in parts])
    # Most groups have the same totals as many others, so counting draws per kind is far quicker.
    kinds, counts = np.unique(totals, axis=0, return_counts=True)
    generator = np.random.default_rng(seed)
    step = max(1, _CELLS_AT_ONCE // len(kinds))
    sums = np.concatenate(
        [
            generator.multinomial(len(totals), counts / len(totals), min(step, DRAWS - done))
            @ kinds
            for done in range(0, DRAWS, step)
        ]
    )
    return share(sums[:, 0::2], sums[:, 1::2]).T
