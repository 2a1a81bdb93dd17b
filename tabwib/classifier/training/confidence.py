"""How likely an answer must be to go unmarked, from how the model did on held-out rows."""

import numpy as np

from tabwib.arrays import Floats, Mask

PROMISED = 0.8
"""The share of unmarked answers that are to be right."""
UNPROVEN = 0.85
"""The bar where held-out rows do not justify a lower one."""
FEWEST_TESTED = 10
"""With fewer held-out rows, all is marked: a misread name makes a whole topic surely wrong."""
_BARS = np.arange(0.5, UNPROVEN, 0.025)
_STANDARD_ERRORS = 1.5


def least_sure(probabilities: Floats, targets: Mask) -> float:
    """The lowest bar above which the Wilson lower bound of the accuracy keeps the promise."""
    if len(targets) < FEWEST_TESTED:
        return 1.0
    right = targets[np.arange(len(targets)), probabilities.argmax(axis=1)]
    above = probabilities.max(axis=1) >= _BARS[:, None]
    count, hits, z = above.sum(axis=1), (above & right).sum(axis=1), _STANDARD_ERRORS
    margin = z * np.sqrt(hits * (count - hits) / count.clip(1) + z**2 / 4)
    proven = (hits + z**2 / 2 - margin) / (count + z**2) >= PROMISED
    return round(float(_BARS[proven].min(initial=UNPROVEN)), 3)
