"""The two sides of the KNN and LSA search, each for a process of its own."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

import numpy as np
from scipy.sparse import csr_array

from bench.inputs import split
from bench.knn_search import GRID, SIZES, VERSES, grid_search
from bench.stopwatch import Timed, timing
from tabwib.arrays import Indices
from tabwib.features.interface import Examples, Fold, Folded
from tabwib.features.lsa import fit_sizes
from tabwib.features.tfidf import Tfidf, fit_tfidf
from tabwib.models.knn import Grid, search

SPLIT = "themes_paper"


def own(scale: float) -> Timed:
    examples, folded, sizes, grid = _problem(scale)
    with timing() as elapsed:
        found = search(examples, fit_sizes(examples.terms, folded, sizes, 0), grid)
        found.refit(examples)
    return elapsed(), found.best_score


def peer(scale: float) -> Timed:
    examples, folded, sizes, grid = _problem(scale)
    with timing() as elapsed:
        found = grid_search(examples, folded, sizes, grid, 0)
    return elapsed(), (len(found.cv_results_["params"]) * found.n_splits_, found.best_score_)


def _problem(scale: float) -> tuple[Examples, Folded[Tfidf], tuple[int, ...], Grid]:
    """As in the paper, TF-IDF is fitted once on all training rows. `scale` shortens the grid."""
    task = split(SPLIT)
    repeat, terms = task.repeats[0], VERSES.terms(task.texts("ar"))
    tfidf = fit_tfidf(terms.take(repeat.train), VERSES)
    train = _without_ties(tfidf.transform(terms), repeat.train, repeat.folds)
    folds = [Fold(tfidf, *(rows[np.isin(rows, train)] for rows in fold)) for fold in repeat.folds]
    return (
        Examples(terms, task.targets, task.labels, task.multi_label),
        Folded(tfidf, train, tuple(folds)),
        SIZES[: ceil(len(SIZES) * scale)],
        replace(GRID, n_neighbors=GRID.n_neighbors[: ceil(len(GRID.n_neighbors) * scale)]),
    )


def _without_ties(
    features: csr_array, rows: Indices, folds: Sequence[tuple[Indices, Indices]]
) -> Indices:
    """Leave out repeats, and verses that share no term with the rest of some fold.

    They have many equally near neighbours, among which scikit-learn chooses by its rounding.
    """
    has = (features > 0).astype(np.int32)
    terms = [tuple(has.indices[has.indptr[row] : has.indptr[row + 1]]) for row in rows]
    firsts = np.sort(list(dict(zip(terms[::-1], rows[::-1], strict=True)).values()))
    tied = []
    for fit, held_out in folds:
        texts_with = has[np.intersect1d(fit, firsts)].sum(axis=0)
        tied += [fit[has[fit] @ (texts_with > 1) == 0], held_out[has[held_out] @ texts_with == 0]]
    return np.setdiff1d(firsts, np.concatenate(tied))
