"""Logistic regression on word counts, and the vote of a passage's verses."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.special import expit, softmax

from tabwib.arrays import Floats, Indices, Mask
from tabwib.errors import InputError
from tabwib.features.interface import Examples, Matrix
from tabwib.features.tfidf import Tfidf
from tabwib.metrics import majority
from tabwib.models.term_weights import TermWeights

# The log-odds of a label that no training text has, or that all have: beyond any fitted one.
_CERTAIN = 30.0


@dataclass(frozen=True, eq=False)
class Lr(TermWeights):
    """With two labels, each one's total is its log-odds, as in scikit-learn."""

    def probabilities(self, features: Matrix) -> Floats:
        totals = self.totals(features)
        if self.multi_label or len(self.labels) == 2:
            return expit(totals)
        return softmax(totals, axis=1)


def fit_lr(examples: Examples, c: float, tfidf: Tfidf, rows: Indices) -> Lr:
    """Multinomial, or one regression per label where a text has several. `c` is scikit-learn's."""
    features, targets = tfidf.transform(examples.terms.take(rows)), examples.targets[rows]
    weights = np.zeros((features.shape[1], len(examples.labels)))
    bias = np.where(targets.all(axis=0), _CERTAIN, -_CERTAIN)
    varied = np.flatnonzero(targets.any(axis=0) & ~targets.all(axis=0))
    if not len(varied):
        raise InputError("Every training text has the same labels, so there is nothing to learn.")
    if examples.multi_label:
        for label in varied:
            weights[:, [label]], bias[[label]] = _regress(features, targets[:, label], c)
    else:
        fitted, intercept = _regress(features, targets.argmax(axis=1), c)
        # Two classes share one set of log-odds, which a softmax would count twice.
        signs = 1 if len(varied) > 2 else np.array([-1, 1]) / (1 if len(bias) == 2 else 2)
        weights[:, varied], bias[varied] = fitted * signs, intercept * signs
    return Lr(examples.labels, examples.multi_label, tfidf, weights, bias)


def _regress(features: Matrix, classes: Indices | Mask, c: float) -> tuple[Floats, Floats]:
    from sklearn.linear_model import LogisticRegression

    # Weighing every row by C is the same model, and scikit-learn 1.10 deprecates the parameter.
    model = LogisticRegression(max_iter=1000).fit(features, classes, np.full(len(classes), c))
    return model.coef_.T, model.intercept_


def corpus_counts(examples: Examples) -> pa.Table:
    """The notebook's first figures: words, distinct words, and texts under each label."""
    terms = examples.terms.compact()
    counts = [len(terms.ids), len(terms.words), *examples.targets.sum(axis=0).tolist()]
    return pa.table({"name": ["words", "distinct words", *examples.labels], "count": counts})


def votes(model: Lr, examples: Examples, passages: Indices, train: Indices) -> pa.Table:
    """Each passage's majority vote. As in the notebook, training passages vote too."""
    numbers, places = np.unique(passages, return_inverse=True)
    scores = model.score_terms(examples.terms)
    true, _ = majority(places, examples.targets, np.zeros(examples.targets.shape))
    voted, cast = majority(places, scores.chosen, scores.probabilities)
    labels = np.array(model.labels)
    return pa.table(
        {
            "passage": numbers,
            "true": labels[true],
            "predicted": labels[voted],
            "share": cast.max(axis=1) / cast.sum(axis=1),
            "rows": np.bincount(places),
            "trained": np.isin(numbers, passages[train]),
        }
    )
