"""Models that score a text by adding up a weight for each of its terms."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from tabwib.arrays import Floats
from tabwib.features.interface import Matrix
from tabwib.features.tfidf import Tfidf
from tabwib.languages.registry import Language
from tabwib.models.interface import Trace
from tabwib.models.published import FeatureScorer
from tabwib.text.texts import Texts
from tabwib.text.words import Words


@dataclass(frozen=True, eq=False)
class TermWeights(FeatureScorer[Tfidf]):
    weights: Floats
    """One row per term and one column per label."""
    bias: Floats

    def totals(self, features: Matrix) -> Floats:
        return features @ self.weights + self.bias

    def trace(self, text: str, language: Language) -> Trace:
        """A term's occurrences share its feature's value equally."""
        steps = self.featurizer.preparation.steps(text)
        columns = self.featurizer.vocabulary.columns(Words(step.stem for step in steps))
        counted = (columns >= 0) & np.array([step.role == "term" for step in steps], np.bool_)
        columns = columns[counted]
        values = self.featurizer.read(Texts([text])).toarray()[0]
        shares = values[columns] / np.bincount(columns)[columns]
        contributions = np.zeros((len(steps), len(self.labels)))
        contributions[counted] = shares[:, None] * self.weights[columns]
        return Trace(steps, contributions, self.bias)

    def strongest(self, count: int = 20) -> pa.Table:
        """The terms that weigh most for each label."""
        rows = [
            {"label": label, "term": self.featurizer.words[term], "weight": weights[term]}
            for label, weights in zip(self.labels, self.weights.T, strict=True)
            for term in np.argsort(-weights, kind="stable")[:count]
            if weights[term] > 0
        ]
        schema = pa.schema({"label": pa.string(), "term": pa.string(), "weight": pa.float64()})
        return pa.Table.from_pylist(rows, schema)
