"""What the published methods share: each reads one language through one featurizer."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

import numpy as np

from tabwib.arrays import Floats, Indices, Mask
from tabwib.features.interface import Examples, F, Fold, Folded, Matrix, has_terms
from tabwib.languages.registry import Language
from tabwib.metrics import headline
from tabwib.models.interface import Rows, Scorer, Scores, Trace, best_only
from tabwib.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class FeatureScorer(Scorer, Generic[F]):
    """A classifier on one featurizer. A new method needs only `probabilities`."""

    featurizer: F

    @property
    def languages(self) -> tuple[Language, ...]:
        return (self.featurizer.preparation.language,)

    @abstractmethod
    def probabilities(self, features: Matrix) -> Floats:
        """One row per text, of which there is at least one, and one column per label."""

    def score(self, rows: Rows) -> Scores:
        (language,) = self.languages
        return self.score_terms(self.featurizer.preparation.terms(rows.written_in(language)))

    def score_terms(self, terms: Tokens) -> Scores:
        features = self.featurizer.transform(terms)
        empty = np.zeros((0, len(self.labels)))
        probabilities = self.probabilities(features) if len(terms) else empty
        return Scores(probabilities, choose(probabilities, self.multi_label), has_terms(features))

    def trace(self, text: str, language: Language) -> Trace:
        return Trace(self.featurizer.preparation.steps(text))


def choose(probabilities: Floats, multi_label: bool) -> Mask:
    """The likeliest label, or every label that is likelier than not, which may be none."""
    return probabilities > 0.5 if multi_label else best_only(probabilities)


def validate(
    fit: Callable[[F, Indices], FeatureScorer[F]], examples: Examples, features: Folded[F]
) -> float:
    """The mean headline score over the folds, of what `fit` makes from a featurizer and rows."""

    def score(fold: Fold[F]) -> float:
        scores = fit(fold.featurizer, fold.fit).score_terms(examples.terms.take(fold.held_out))
        return headline(examples.targets[fold.held_out], scores.chosen, examples.multi_label)

    return float(np.mean([score(fold) for fold in features.folds]))
