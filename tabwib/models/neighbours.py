"""Exact nearest neighbours, the same whichever batch a text comes in."""

from typing import Literal

import numpy as np
from scipy.sparse import issparse
from scipy.spatial.distance import cdist

from tabwib.arrays import Floats, Indices, ranges
from tabwib.features.interface import Matrix

Metric = Literal["euclidean", "manhattan", "cosine"]

# Distances held at once, so that memory is flat in the number of queries.
_BLOCK = 500_000
# A matrix product's last bits vary with the batch, and must not decide between equal neighbours.
_DECIMALS = 10


def nearest(queries: Matrix, known: Matrix, metric: Metric, k: int) -> tuple[Floats, Indices]:
    """The distances to each query's `k` nearest rows, and those rows. The earlier wins a tie."""
    step = max(1, _BLOCK // known.shape[0])
    columns = known.T.tocsr() if issparse(known) else known.T
    sizes = _sizes(known, metric)
    blocks = [
        _smallest(_distances(queries[start : start + step], columns, sizes, metric), k)
        for start in range(0, queries.shape[0], step)
    ]
    distances, rows = (np.vstack(parts) for parts in zip(*blocks, strict=True))
    return np.sqrt(distances) if metric == "euclidean" else distances, rows


def _sizes(matrix: Matrix, metric: Metric) -> Floats:
    if metric == "manhattan":
        return abs(matrix).sum(axis=1)
    squares = (matrix * matrix).sum(axis=1)
    return squares if metric == "euclidean" else np.sqrt(np.where(squares > 0, squares, 1))


def _distances(queries: Matrix, columns: Matrix, sizes: Floats, metric: Metric) -> Floats:
    """Euclidean ones are left squared, which keeps their order."""
    if metric == "manhattan" and not issparse(queries):
        return cdist(queries, columns.T, "cityblock")
    own = _sizes(queries, metric)[:, None]
    shared: Matrix = _overlaps(queries, columns) if metric == "manhattan" else queries @ columns
    shared = shared.toarray() if issparse(shared) else shared
    if metric == "cosine":
        shared /= own
        shared /= sizes
        return np.subtract(1, shared, out=shared)
    shared *= -2
    shared += own
    shared += sizes
    return shared


def _overlaps(queries: Matrix, columns: Matrix) -> Floats:
    """Σ min(a, b) for each pair, from the terms that they share: |a − b| = a + b − 2 min(a, b)."""
    overlaps = np.zeros((queries.shape[0], columns.shape[1]))
    for row, overlap in enumerate(overlaps):
        own = slice(queries.indptr[row], queries.indptr[row + 1])
        starts = columns.indptr[queries.indices[own]]
        lengths = columns.indptr[queries.indices[own] + 1] - starts
        others = ranges(starts, lengths)
        smaller = np.minimum(np.repeat(queries.data[own], lengths), columns.data[others])
        overlap += np.bincount(columns.indices[others], smaller, len(overlap))
    return overlaps


def _smallest(distances: Floats, k: int) -> tuple[Floats, Indices]:
    limits = np.partition(distances, k - 1, axis=1)[:, [k - 1]]
    close = np.flatnonzero(distances <= limits + 10.0**-_DECIMALS)
    queries, rows = np.divmod(close, distances.shape[1])
    values = np.abs(distances.take(close).round(_DECIMALS))
    order = np.lexsort((values, queries))
    firsts = np.searchsorted(queries, np.arange(len(distances)))
    kept = order[firsts[:, None] + np.arange(k)]
    return values[kept], rows[kept]
