"""One ridge regression over the words of each language and some dense features."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tabwib.arrays import Floats
from tabwib.features.idf import Idf
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.models.lexicon import Lexicon
from tabwib.models.lexicon_training import DesignMatrix
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.ridge import solve

# Up to this many rows, the kernel is held as a matrix.
SMALL = 2_500


@dataclass(frozen=True, eq=False)
class JointDesign:
    """Its kernel is `share` × each language's X Xᵀ, plus dense denseᵀ.

    No label goes into it, so one serves every fold. A row of weight 0 is scored and not learnt.
    """

    words: dict[Language, DesignMatrix]
    share: float
    dense: Floats
    penalty: float

    @classmethod
    def of(
        cls,
        rows: Rows,
        idf: Mapping[Language, Idf | None],
        share: float,
        dense: Floats,
        settings: LinearSettings,
    ) -> "JointDesign":
        words = {
            language: DesignMatrix.of(texts, language, settings, idf.get(language))
            for language, texts in rows.texts.items()
        }
        return cls(words, share, dense.astype(np.float32), 1 / settings.strength)

    def duals(self, targets: Floats, weights: Floats) -> Floats:
        targets, weights = targets.astype(np.float32), weights.astype(np.float32)
        return solve(self.kernel, targets, weights, self.penalty, np.zeros_like(targets))

    def kernel(self, duals: Floats) -> Floats:
        if len(self.dense) <= SMALL:
            return np.asarray(self._gram @ duals)
        by_words = sum(design.kernel(duals) for design in self.words.values())
        return np.asarray(self.share * by_words + self.dense @ self.dense_weights(duals))

    def lexicon(self, language: Language, duals: Floats) -> Lexicon:
        return self.words[language].lexicon(self.share * duals)

    def dense_weights(self, duals: Floats) -> Floats:
        return np.asarray(self.dense.T @ duals)

    @cached_property
    def _gram(self) -> Floats:
        by_words = sum(design.gram() for design in self.words.values())
        return np.asarray(self.share * by_words + self.dense @ self.dense.T)
