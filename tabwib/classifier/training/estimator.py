"""The project's learner as a scikit-learn estimator, from raw text."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, column_or_1d

from tabwib.classifier.classifier import TextsLike, as_texts
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.classifier.training.mixing import languages_of, spread
from tabwib.errors import InputError
from tabwib.languages.registry import Language, require_language
from tabwib.models.interface import Rows, Scores
from tabwib.models.linear_settings import DEFAULT
from tabwib.text.texts import Texts


class TopicClassifier(ClassifierMixin, BaseEstimator):
    """Classify raw Arabic, English, Indonesian or Urdu texts, with calibrated probabilities.

    `y` is one label per text, or an indicator matrix for several. Unlike `tabwib.Classifier`, it
    answers for every text, as scikit-learn expects.

    Parameters
    ----------
    language : the texts' language, or None to find each one's.
    strength : how closely to fit the training rows, as `C` does elsewhere.
    drop_chain : whether to leave out a hadith's chain of narrators.
    """

    def __init__(
        self,
        language: Language | None = None,
        strength: float = DEFAULT.strength,
        drop_chain: bool = DEFAULT.drop_chain,
    ) -> None:
        self.language = language
        self.strength = strength
        self.drop_chain = drop_chain

    def fit(self, X: TextsLike, y: ArrayLike) -> Self:
        """Learn from texts. Calibration holds near-duplicates out together."""
        if self.language:
            require_language(self.language)
        settings = replace(DEFAULT, strength=self.strength, drop_chain=self.drop_chain)
        texts, targets = _one_column(X), self._encode(y)
        if len(texts) != len(targets):
            raise InputError(f"There are {len(texts)} texts but {len(targets)} rows of labels.")
        self.languages_ = (self.language,) if self.language else languages_of(texts)
        rows, labels = Rows(spread(texts, self.languages_)), tuple(map(str, self.classes_))
        self.scorer_ = LabelledRows.of(rows, targets, labels, self.multi_label_).fit(settings)
        return self

    def predict_proba(self, X: TextsLike) -> NDArray[np.float64]:
        """One row per text, and one column for each of `classes_`."""
        shares = self._scores(X).probabilities.astype(np.float64)
        return shares if self.multi_label_ else shares / shares.sum(axis=1, keepdims=True)

    def predict(self, X: TextsLike) -> NDArray[Any]:
        """Each text's label, or an indicator matrix if `y` was one."""
        chosen = self._scores(X).chosen
        return chosen.astype(int) if self.multi_label_ else self.classes_[chosen.argmax(axis=1)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.classifier_tags.multi_label = True
        return tags

    def _encode(self, y: Any) -> NDArray[np.bool_]:
        kind = type_of_target(y)
        if kind not in {"binary", "multiclass", "multilabel-indicator"}:
            raise InputError(f"y must hold labels or an indicator matrix, but it is {kind}.")
        self.multi_label_ = kind == "multilabel-indicator"
        if self.multi_label_:
            targets = np.asarray(y.toarray() if hasattr(y, "toarray") else y, np.bool_)
            self.classes_ = np.arange(targets.shape[1])
            return targets
        self.classes_, codes = np.unique(column_or_1d(y, warn=True), return_inverse=True)
        if len(self.classes_) < 2:
            raise InputError("Training needs two classes or more.")
        return np.asarray(codes[:, None] == np.arange(len(self.classes_)))

    def _scores(self, X: TextsLike) -> Scores:
        check_is_fitted(self, "scorer_")
        return self.scorer_.score(Rows(spread(_one_column(X), self.languages_)))


def _one_column(X: Any) -> Texts:
    if isinstance(X, str):
        raise InputError("Give a list of texts, not one string.")
    return as_texts(np.asarray(X)[:, 0] if getattr(X, "shape", ())[1:] == (1,) else X)
