"""K nearest neighbours, with the grid search of Shabrina and Lhaksmana (2024)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np
import pyarrow as pa
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits

from tabwib.arrays import Floats, Mask
from tabwib.errors import InputError
from tabwib.features.interface import Examples, Featurizer, Fold, Folded, Matrix
from tabwib.features.lsa import Lsa
from tabwib.metrics import headline
from tabwib.models.neighbours import Metric, nearest
from tabwib.models.published import FeatureScorer, choose

Weights = Literal["uniform", "distance"]


@dataclass(frozen=True, eq=False)
class Knn(FeatureScorer[Featurizer]):
    known: Matrix
    targets: Mask
    metric: Metric
    weights: Weights
    n_neighbors: int

    def probabilities(self, features: Matrix) -> Floats:
        distances, rows = nearest(features, self.known, self.metric, self.n_neighbors)
        return _shares(distances, self.targets[rows], self.weights)[:, -1]


@dataclass(frozen=True)
class Grid:
    metric: Sequence[Metric]
    weights: Sequence[Weights]
    n_neighbors: Sequence[int]


@dataclass(frozen=True, eq=False)
class Search:
    """`scores` are means over the folds, by candidate, metric, weighting and k."""

    candidates: Sequence[Folded[Featurizer]]
    grid: Grid
    scores: Floats

    @property
    def best_score(self) -> float:
        return float(self.scores.max())

    def table(self) -> pa.Table:
        grid = self.grid
        points = product(self.candidates, grid.metric, grid.weights, grid.n_neighbors)
        rows = [
            _size(each) | {"metric": metric, "weights": weights, "n_neighbors": k}
            for each, metric, weights, k in points
        ]
        return pa.Table.from_pylist(rows).append_column("validation", [self.scores.ravel()])

    def refit(self, examples: Examples) -> Knn:
        """The best point of the grid, on all the training rows."""
        best = np.unravel_index(self.scores.argmax(), self.scores.shape)
        candidate, metric, weights, k = map(int, best)
        features = self.candidates[candidate]
        return Knn(
            examples.labels,
            examples.multi_label,
            features.featurizer,
            features.matrix(examples.terms),
            examples.targets[features.train],
            self.grid.metric[metric],
            self.grid.weights[weights],
            self.grid.n_neighbors[k],
        )


def search(examples: Examples, candidates: Sequence[Folded[Featurizer]], grid: Grid) -> Search:
    """One neighbour query per fold and metric serves every k and weighting."""
    folds = [fold for candidate in candidates for fold in candidate.folds]
    fewest = min(len(fold.fit) for fold in folds)
    if max(grid.n_neighbors) > fewest:
        raise InputError(
            f"n_neighbors: {max(grid.n_neighbors)} is too many, since a fold has only {fewest} "
            "training texts."
        )
    with threadpool_limits(1):
        scores = Parallel(n_jobs=-1, prefer="threads")(
            delayed(_score_fold)(examples, fold, grid) for fold in folds
        )
    by_candidate = np.reshape(scores, (len(candidates), -1, *scores[0].shape))
    return Search(candidates, grid, by_candidate.mean(axis=1))


def _score_fold(examples: Examples, fold: Fold[Featurizer], grid: Grid) -> Floats:
    known, queries = fold.matrices(examples.terms)
    truth, multi_label = examples.targets[fold.held_out], examples.multi_label
    scores = np.zeros((len(grid.metric), len(grid.weights), len(grid.n_neighbors)))
    for m, metric in enumerate(grid.metric):
        distances, rows = nearest(queries, known, metric, max(grid.n_neighbors))
        for w, weights in enumerate(grid.weights):
            shares = _shares(distances, examples.targets[fold.fit[rows]], weights)
            scores[m, w] = [
                headline(truth, choose(shares[:, k - 1], multi_label), multi_label)
                for k in grid.n_neighbors
            ]
    return scores


def _shares(distances: Floats, targets: Mask, weights: Weights) -> Floats:
    """Each label's share of the vote, by text, then by how many neighbours vote."""
    votes = np.ones_like(distances)
    if weights == "distance":
        # As in scikit-learn, neighbours at no distance are the only ones to vote.
        np.divide(distances[:, [0]] > 0, distances, out=votes, where=distances > 0)
    return np.cumsum(votes[..., None] * targets, axis=1) / np.cumsum(votes, axis=1)[..., None]


def _size(candidate: Folded[Featurizer]) -> dict[str, object]:
    featurizer = candidate.featurizer
    return {"n_components": featurizer.n_components} if isinstance(featurizer, Lsa) else {}
