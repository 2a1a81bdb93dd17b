"""A square self-organising map, trained by MiniSom."""

from dataclasses import dataclass, field
from math import ceil

import numpy as np
from minisom import MiniSom

from tabwib.arrays import Floats, Indices
from tabwib.progress import progress
from tabwib.store import Saved


@dataclass(frozen=True)
class SomSettings:
    size: int = field(default=6, metadata={"ge": 2, "le": 30})
    """Nodes along each side."""
    steps: int = field(default=4000, metadata={"gt": 0})
    """Updates in each phase, ordering and then tuning, rounded up to whole passes over the rows."""
    learning_rate: float = field(default=0.5, metadata={"gt": 0, "le": 1})
    sigma: float = field(default=1.0, metadata={"ge": 0.1, "le": 30})
    """The neighbourhood's radius when tuning starts. It shrinks towards a third of this."""


@dataclass(frozen=True, eq=False)
class Som(Saved):
    """Nodes are numbered row by row."""

    weights: Floats
    """Rows of the map, by its columns, by features."""

    @property
    def size(self) -> int:
        return len(self.weights)

    @property
    def prototypes(self) -> Floats:
        """One row per node."""
        return self.weights.reshape(self.size**2, -1)

    def place(self, vectors: Floats) -> tuple[Indices, Floats]:
        """Each row's nearest node, and its distance from it."""
        nodes = _ranks(vectors.T, self.prototypes).argmin(axis=0)
        return nodes, np.linalg.norm(vectors - self.prototypes[nodes], axis=1)

    def quantization_error(self, vectors: Floats) -> float:
        """The mean distance from a row to its node."""
        return float(self.place(vectors)[1].mean())

    def topographic_error(self, vectors: Floats) -> float:
        """The share of rows whose two nearest nodes do not touch, at a side or a corner."""
        som = MiniSom(*self.weights.shape)
        som.get_weights()[:] = self.weights
        return float(som.topographic_error(vectors))


def fit_som(vectors: Floats, settings: SomSettings, seed: int) -> Som:
    """Order the map with a wide neighbourhood, then fit each node with a narrow one."""
    size, steps = settings.size, ceil(settings.steps / len(vectors)) * len(vectors)
    weights = None
    for sigma in progress([max(size / 4, settings.sigma), settings.sigma], "Laying out the map"):
        som = MiniSom(
            size,
            size,
            vectors.shape[1],
            sigma=sigma,
            learning_rate=settings.learning_rate,
            decay_function="linear_decay_to_zero",
            activation_distance=_activation,
            random_seed=seed,
        )
        if weights is None:
            som.random_weights_init(vectors)
        else:
            som.get_weights()[:] = weights
        # `use_epochs` would hold the rates still for a whole pass. Every row still comes equally
        # often, since the steps are a multiple of the rows.
        som.train(vectors, steps, random_order=True)
        weights = som.get_weights()
    return Som(som.get_weights())


def _ranks(columns: Floats, prototypes: Floats) -> Floats:
    """Squared Euclidean distances, less a constant for each column."""
    return np.einsum("ij,ij->i", prototypes, prototypes)[:, None] - 2 * (prototypes @ columns)


def _activation(vector: Floats, weights: Floats) -> Floats:
    """Picks the same winner as MiniSom's own Euclidean distance, in a fraction of the time."""
    return _ranks(vector[:, None], weights.reshape(-1, len(vector))).reshape(weights.shape[:2])
