"""Topic, then book: the likeliest of Bukhari's books within a text's topic."""

from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Indices
from tabwib.classifier.predictions import Books
from tabwib.corpora.names import LabelName
from tabwib.models.interface import Rows, Scorer
from tabwib.store import Saved
from tabwib.text.texts import Texts


@dataclass(frozen=True, eq=False)
class BookClassifier(Saved, tag="books"):
    """Every book's titles and topic. The first books are the scorer's labels, in order.

    The scorer knows only the books that share their topic with another.
    """

    scorer: Scorer
    titles_en: tuple[str, ...]
    titles_ar: tuple[str, ...]
    topics: Indices

    @property
    def titles(self) -> tuple[LabelName, ...]:
        return tuple(map(LabelName, self.titles_en, self.titles_ar))

    def books(self, texts: Texts, topics: Indices) -> Books:
        """Each text's likeliest book among those of the topic that it was given."""
        shares = (topics[:, None] == self.topics).astype(np.float32)
        rows = np.flatnonzero(shares.sum(axis=1) > 1)
        if len(rows):
            scores = self.scorer.score(Rows({self.scorer.languages[0]: texts.take(rows)}))
            floor = np.finfo(np.float32).tiny
            shares[rows, : len(self.scorer.labels)] *= scores.probabilities.clip(floor)
        totals = shares.sum(axis=1)
        places = np.where(totals > 0, shares.argmax(axis=1), -1)
        probabilities = shares.max(axis=1) / np.where(totals > 0, totals, 1)
        return Books(self.titles, places, probabilities, np.zeros(len(texts), np.bool_))
