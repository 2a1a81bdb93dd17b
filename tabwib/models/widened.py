"""Building on a fitted model: its components with more labels, and its IDF."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from tabwib.arrays import Floats
from tabwib.features.idf import Idf
from tabwib.languages.registry import Language
from tabwib.models.component import Component, Evidence
from tabwib.models.interface import Rows, Trace
from tabwib.models.lexicon import Lexicon


@dataclass(frozen=True, eq=False)
class Widened(Component):
    """It scores 0 for each of the `added` labels, which come last."""

    inner: Component
    added: int

    @property
    def languages(self) -> tuple[Language, ...]:
        return self.inner.languages

    def evidence(self, rows: Rows) -> Evidence:
        evidence = self.inner.evidence(rows)
        return replace(evidence, scores=self._padded(evidence.scores))

    def trace(self, text: str, language: Language) -> Trace:
        trace = self.inner.trace(text, language)
        parts = (x if x is None else self._padded(x) for x in (trace.contributions, trace.bias))
        return Trace(trace.steps, *parts)

    def _padded(self, scores: Floats) -> Floats:
        return np.pad(scores, [(0, 0)] * (scores.ndim - 1) + [(0, self.added)])


def idf_of(components: Iterable[Component], language: Language) -> Idf | None:
    """That of the first lexicon of the language."""
    for component in components:
        while isinstance(component, Widened):
            component = component.inner
        if isinstance(component, Lexicon) and component.languages == (language,):
            subwords = component.subwords
            return subwords.corpus or Idf(subwords.weights.keys, subwords.idf)
    return None
