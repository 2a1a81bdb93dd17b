"""One score from the evidence: a conditional logit, which `python -m bench.find_fitting` fits."""

import numpy as np

from tabwib.arrays import Floats
from tabwib.search.evidence import Evidence

# Each measure's weight for a text of a few words, and for a long one.
WEIGHTS = {
    "standing": (2.9, 1.8),
    "synonyms": (3.0, 9.5),
    "coverage": (2.0, 2.0),
    "sequence": (3.7, 7.5),
    "source_sequence": (0.0, 5.4),
    "words": (2.6, 7.7),
    "meaning": (1.5, 5.8),
    "length": (-0.5, -0.7),
}
# The information of those two texts.
_FEW_WORDS, _LONG = 12, 70


def features(evidence: Evidence) -> Floats:
    """By pair, measure, and the two lengths, between which a text's own is shared."""
    long = np.log(evidence.information / _FEW_WORDS) / np.log(_LONG / _FEW_WORDS)
    mix = np.column_stack([1 - long, long]).clip(0, 1)
    measures = np.column_stack([getattr(evidence, name) for name in WEIGHTS])
    return measures[:, :, None] * mix[:, None, :]


def scores(evidence: Evidence) -> Floats:
    # Not a matrix product, whose rounding depends on the size of the batch.
    return (features(evidence) * np.array(list(WEIGHTS.values()))).sum(axis=(1, 2))
