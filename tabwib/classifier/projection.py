"""What the corpus knows of a text, as dense features, and the component that weighs them."""

from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Floats
from tabwib.features.idf import Idf
from tabwib.features.keys import find
from tabwib.languages.registry import Language
from tabwib.models.component import Component, Evidence
from tabwib.models.interface import Rows, Trace
from tabwib.models.linear import Linear
from tabwib.models.widened import idf_of
from tabwib.search.vectors import WindowVectors
from tabwib.store import Saved
from tabwib.text.texts import Texts
from tabwib.text.words import Words


@dataclass(frozen=True, eq=False)
class CorpusFeatures(Saved, tag="corpus_features"):
    """The square roots of the built-in probabilities, then the window vector: two unit vectors."""

    topics: Linear
    vectors: WindowVectors

    @property
    def language(self) -> Language:
        return self.vectors.language

    @property
    def idf(self) -> Idf | None:
        return idf_of(self.topics.components, self.language)

    def of(self, rows: Rows) -> Evidence:
        """They are 0 for a text with no word that the corpus has."""
        evidence = self.topics.blended(rows)
        roots = np.sqrt(self.topics.calibrated(evidence).probabilities) * evidence.known[:, None]
        features = np.hstack([roots, self.vectors.of(rows.written_in(self.language))])
        return Evidence(features.astype(np.float32), evidence.known, evidence.lengths)


@dataclass(frozen=True, eq=False)
class Projection(Component):
    features: CorpusFeatures
    weights: Floats

    @property
    def languages(self) -> tuple[Language, ...]:
        return (self.features.language,)

    def evidence(self, rows: Rows) -> Evidence:
        found = self.features.of(rows)
        # Not a matrix product, whose rounding depends on the size of the batch.
        return Evidence(np.einsum("ij,jk", found.scores, self.weights), found.known, found.lengths)

    def trace(self, text: str, language: Language) -> Trace:
        """A window vector is a sum over words. The probabilities are not, and go in the bias."""
        steps, vectors = self.features.topics.trace(text, language).steps, self.features.vectors
        places, known = find(Words(step.word for step in steps).stem_keys(language), vectors.stems)
        known &= np.array([step.role == "term" for step in steps], np.bool_)
        repeats = np.bincount(places[known], minlength=len(vectors.stems))[places].clip(1)
        loadings = vectors.loadings[places].astype(np.float32) * (known / repeats)[:, None]
        by_word = loadings @ self.weights[len(self.features.topics.labels) :]
        by_word /= np.linalg.norm(loadings.sum(axis=0)) or 1
        whole = self.evidence(Rows({language: Texts([text])})).scores[0]
        return Trace(steps, by_word, whole - by_word.sum(axis=0))
