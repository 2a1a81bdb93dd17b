"""Ways to deal rows into parts without parting a group."""

from collections.abc import Sequence

import numpy as np

from tabwib.arrays import Indices, Mask

Seed = int | np.random.Generator


def grouped_folds(groups: Indices, k: int, seed: Seed, strata: Indices | None = None) -> Indices:
    """Each row's fold, from 0 to k - 1. No fold is empty if there are k groups or more."""
    return deal(groups, [1.0] * k, seed, strata)


def apart_from(held_out: Mask, same_report: Indices) -> Mask:
    """The rows that may be trained on: neither held out, nor paired with a row that is."""
    apart = ~held_out
    apart[same_report[held_out[same_report].any(axis=1)]] = False
    return apart


def deal(
    groups: Indices, shares: Sequence[float], seed: Seed, strata: Indices | None = None
) -> Indices:
    """Each row's part, so that every part gets about its share of the rows of each stratum.

    Groups come in random order, and each goes to the part that is furthest behind in the group's
    commonest stratum. A stratum's first group goes to the largest part, so training sees it.
    """
    if not len(groups):
        return np.empty(0, np.int64)
    _, group_of, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    stratum_of = _commonest(group_of, np.zeros_like(group_of) if strata is None else strata)
    filled = [[0.0] * len(shares) for _ in range(stratum_of.max() + 1)]
    totals = [0] * len(shares)
    smaller, places = [-share for share in shares], range(len(shares))
    order = np.random.default_rng(seed).permutation(len(sizes))
    parts = []
    for size, stratum in zip(sizes[order].tolist(), stratum_of[order].tolist(), strict=True):
        *_, part = min(zip(filled[stratum], smaller, totals, places, strict=True))
        filled[stratum][part] += size / shares[part]
        totals[part] += size
        parts.append(part)
    return np.array(parts)[np.argsort(order)][group_of]


def draw(strata: Indices, size: int, seed: Seed) -> Indices:
    """Exactly `size` rows in ascending order, with each stratum in proportion."""
    order = _shuffled_within(strata, seed)
    return np.sort(order[(2 * np.arange(size) + 1) * len(order) // (2 * size)])


def ranks_within(strata: Indices, seed: Seed) -> Indices:
    """Each row's place, from 0, in a random order of its stratum."""
    order = _shuffled_within(strata, seed)
    ranks = np.arange(len(order)) - np.searchsorted(strata[order], strata[order])
    return ranks[np.argsort(order)]


def _shuffled_within(strata: Indices, seed: Seed) -> Indices:
    return np.lexsort((np.random.default_rng(seed).permutation(len(strata)), strata))


def _commonest(group_of: Indices, strata: Indices) -> Indices:
    names, codes = np.unique(strata, return_inverse=True)
    pairs, counts = np.unique(group_of * len(names) + codes, return_counts=True)
    group, stratum = np.divmod(pairs, len(names))
    order = np.lexsort((-counts, group))
    return stratum[order][np.unique(group[order], return_index=True)[1]]
