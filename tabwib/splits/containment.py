"""Pairs of texts of which one holds much of the other: an excerpt, or a report with a comment.

A cosine misses these, since the longer text has so much besides.
"""

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Indices
from tabwib.splits.term_sets import RARE, distinct_pairs, lone_weight, products

CONTAINED = 0.4
# Fewer could be one stock phrase.
LEAST_SHARED = 4
# In a small table even a stock phrase is in few rows, so a rare pair must be in fewer still.
RARE_SHARE, ALWAYS_RARE = 0.01, 4


def contained(word_pairs: csr_array, groups: Indices) -> Indices:
    """The pairs of rows that share `CONTAINED` of the rare word pairs of the one with fewer."""
    size = len(groups)
    members = csr_array((np.ones(size, np.bool_), (groups, np.arange(size))), (size, size))
    in_rows, in_groups = (
        np.bincount(sets.indices, minlength=sets.shape[1])
        for sets in (word_pairs, members @ word_pairs)
    )
    rare = (in_rows <= RARE) & (in_groups <= max(ALWAYS_RARE, RARE_SHARE * size))
    sizes = word_pairs @ (rare * np.where(in_rows == 1, lone_weight(size), 1))
    marks = word_pairs[:, np.flatnonzero(rare & (in_rows > 1))].astype(np.int32)
    found = [
        pairs[shared >= CONTAINED * sizes[pairs].min(axis=1)]
        for pairs, shared in products(marks, LEAST_SHARED)
    ]
    return distinct_pairs(found, size)
