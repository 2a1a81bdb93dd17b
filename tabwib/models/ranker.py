"""The term-weight ranker of Al-Kabi et al. (2005): each label's texts are one document."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import pyarrow as pa

from tabwib.arrays import Floats, Indices
from tabwib.errors import InputError
from tabwib.features.interface import Examples, Matrix
from tabwib.features.tfidf import Tfidf
from tabwib.models.term_weights import TermWeights


@dataclass(frozen=True)
class RankerSettings:
    threshold: int = field(default=2, metadata={"gt": 0})
    """A term counts for a label if the label's texts have it this often."""
    frequency: Literal["raw", "log"] = "raw"
    unit_length: bool = True
    """Unscaled, the label with the most text wins too often."""


@dataclass(frozen=True, eq=False)
class Ranker(TermWeights):
    frequencies: Indices
    """How often each label's training texts have each term."""

    def probabilities(self, features: Matrix) -> Floats:
        """Each label's share of the text's total weight. It ranks, and is not calibrated."""
        totals = self.totals(features)
        overall = totals.sum(axis=1, keepdims=True)
        even = np.full_like(totals, 1 / len(self.labels))
        return np.divide(totals, overall, out=even, where=overall > 0)

    def term_frequencies(self, commonest: int = 15, rarest: int = 5) -> pa.Table:
        """The two ends of each label's term table, to show what the threshold keeps."""
        spread, idf = _spread(self.frequencies)
        rows = []
        for column, label in enumerate(self.labels):
            counts = self.frequencies[:, column]
            order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
            rows += [
                {
                    "label": label,
                    "term": self.featurizer.words[term],
                    "tf": counts[term],
                    "df": spread[term],
                    "idf": idf[term],
                    "weight": self.weights[term, column],
                    "kept": self.weights[term, column] > 0,
                }
                for term in [*order[:commonest], *order[commonest:][-rarest:]]
            ]
        return pa.Table.from_pylist(rows)

    def cumulative_weights(self, text: str) -> pa.Table:
        """What each term of one text adds to each label, in the text's order."""
        trace = self.trace(text, self.languages[0])
        assert trace.contributions is not None
        rows = [
            {"term": step.stem, "label": label, "weight": weight}
            for step, weights in zip(trace.steps, trace.contributions, strict=True)
            if step.role == "term"
            for label, weight in zip(self.labels, weights, strict=True)
        ]
        schema = pa.schema({"term": pa.string(), "label": pa.string(), "weight": pa.float64()})
        return pa.Table.from_pylist(rows, schema)


def fit_ranker(examples: Examples, settings: RankerSettings, tfidf: Tfidf, rows: Indices) -> Ranker:
    """weight = frequency in the label's texts × log(labels / labels that have the term)."""
    if examples.multi_label:
        raise InputError(
            "The ranker gives each text one label, and this corpus has several to a text. "
            "Use knn, lr or cnn."
        )
    # The method has its own weighting, so it reads plain counts whatever the featurizer's is.
    counter = replace(tfidf, idf=None)
    counts = counter.transform(examples.terms.take(rows))
    frequencies = (counts.T @ examples.targets[rows]).astype(np.int32)
    kept = np.where(frequencies >= settings.threshold, frequencies, 0)
    damped = np.log1p(kept) if settings.frequency == "log" else kept
    weights = damped * _spread(frequencies)[1][:, None]
    if settings.unit_length:
        lengths = np.linalg.norm(weights, axis=0)
        weights /= np.where(lengths > 0, lengths, 1)
    bias = np.zeros(len(examples.labels))
    return Ranker(examples.labels, False, counter, weights, bias, frequencies)


def _spread(frequencies: Indices) -> tuple[Indices, Floats]:
    """How many labels have each term, and the inverse document frequency that follows."""
    spread = np.count_nonzero(frequencies, axis=1)
    return spread, np.log(frequencies.shape[1] / np.maximum(spread, 1))
