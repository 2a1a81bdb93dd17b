"""What every featurizer gives, and how one is fitted without seeing held-out rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from tabwib.arrays import Indices, Mask
from tabwib.store import Saved
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens

Matrix = Any
"""A NumPy array or a CSR array, with one row per text."""


@dataclass(frozen=True, eq=False)
class Featurizer(Saved, ABC):
    """Turns the terms that `preparation` gives into numbers."""

    preparation: Preparation

    @abstractmethod
    def transform(self, terms: Tokens) -> Matrix:
        """A text with no known term gets a row of zeros."""

    def read(self, texts: Texts) -> Matrix:
        return self.transform(self.preparation.terms(texts))


F = TypeVar("F", bound=Featurizer, covariant=True)


@dataclass(frozen=True, eq=False)
class Fold(Saved, Generic[F]):
    """A featurizer that has seen only the `fit` rows, and the rows that are held out from it."""

    featurizer: F
    fit: Indices
    held_out: Indices

    def matrices(self, terms: Tokens) -> tuple[Matrix, Matrix]:
        """The features of the fitted rows, and of the held-out ones."""
        transform = self.featurizer.transform
        return transform(terms.take(self.fit)), transform(terms.take(self.held_out))


@dataclass(frozen=True, eq=False)
class Folded(Saved, Generic[F]):
    """One featurizer for all of a repeat's training rows, and one for each validation fold."""

    featurizer: F
    train: Indices
    folds: tuple[Fold[F], ...]

    def matrix(self, terms: Tokens) -> Matrix:
        """The features of the training rows."""
        return self.featurizer.transform(terms.take(self.train))


@dataclass(frozen=True, eq=False)
class FeatureSet(Saved, Generic[F]):
    """For each repeat of a split, its candidates: one, unless a model is to choose among them."""

    repeats: tuple[tuple[Folded[F], ...], ...]

    @property
    def first(self) -> F:
        return self.repeats[0][0].featurizer


@dataclass(frozen=True, eq=False)
class Examples:
    """Every row of a task. A method reads only the rows that a `Folded` or a `Fold` names."""

    terms: Tokens
    targets: Mask
    labels: tuple[str, ...]
    multi_label: bool


def fit_folded(
    fit: Callable[[Tokens], F], terms: Tokens, train: Indices, folds: list[tuple[Indices, Indices]]
) -> Folded[F]:
    """Fit on the training rows, and again on each fold's share of them."""
    fitted = tuple(Fold(fit(terms.take(rows)), rows, held_out) for rows, held_out in folds)
    return Folded(fit(terms.take(train)), train, fitted)


def has_terms(matrix: Matrix) -> Mask:
    """Whether the featurizer knew any term of each text."""
    return (matrix != 0).sum(axis=1) > 0
