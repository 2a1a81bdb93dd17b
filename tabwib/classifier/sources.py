"""What the compilers knew: the topics and books under which they filed a saying's sources."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Mask
from tabwib.classifier.predictions import Books
from tabwib.corpora.names import LabelName
from tabwib.languages.registry import RECORDS, Language
from tabwib.search.hits import Hits
from tabwib.search.index import Index
from tabwib.search.matching import Match, highest
from tabwib.search.queries import Queries
from tabwib.search.searching import search
from tabwib.store import Saved
from tabwib.text.chain import chain_lengths, in_matn
from tabwib.text.normalise import normalise
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

# A longer text, or one with a chain, is a whole hadith: its own words are enough, and far quicker.
SAYING_WORDS = 40
# `python -m bench.find_topics --fit` gives these. Rows share the vote by a softmax of their scores.
TEMPERATURE = 1.0
# What the whole vote adds to the scores, times the share of the saying that its best row has.
WEIGHT = 1.3


@dataclass(frozen=True, eq=False)
class Filed(Saved):
    """For each row of the six collections, its topic and its book of Bukhari. -1 is none."""

    topics: Indices
    shares: csr_array
    """Each topic's share of the filings of the row and of its other narrations."""
    books: Indices
    titles_en: tuple[str, ...]
    titles_ar: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Sources(Saved):
    """The six collections in one language. Their topics are the first of a model's labels."""

    index: Index
    filed: Filed

    def search(self, texts: Texts) -> Hits:
        """A word or two is a subject, and has no source."""
        language = self.index.language
        queries = Queries.of(texts.tokens_in(language), language)
        hits = search(queries, [self.index])
        return hits.take(queries.quotable[hits.texts])

    def votes(self, texts: Texts, labels: int) -> tuple[Floats, Mask]:
        """What each saying's sources add to each label's score, and whether one is its own."""
        hits = self.search(texts)
        votes = WEIGHT * self.tally(hits, len(texts), labels, TEMPERATURE)
        return votes.astype(np.float32), hits.best(len(texts)) > Match.similar

    def tally(self, hits: Hits, size: int, labels: int, temperature: float) -> Floats:
        best = highest(hits.scores, hits.texts, size, -np.inf)
        odds = np.exp((hits.scores - best[hits.texts]) / temperature)
        strength = highest(hits.coverage, hits.texts, size, 0)
        odds *= strength[hits.texts] / np.bincount(hits.texts, odds)[hits.texts]
        voters = csr_array((odds, (hits.texts, hits.rows)), (size, len(self.filed.topics)))
        votes = (voters @ self.filed.shares).toarray()
        return np.pad(votes, ((0, 0), (0, labels - votes.shape[1])))

    def real_books(self, texts: Texts, topics: Indices, guesses: Books) -> Books:
        """The book that has a text, wherever Bukhari has it word for word."""
        rows = self._rows_in_bukhari(texts, topics)
        known, titles = rows >= 0, map(LabelName, self.filed.titles_en, self.filed.titles_ar)
        real = len(guesses.titles) + self.filed.books[rows].astype(np.int64)
        places, shares = (
            np.where(known, real, guesses.places),
            np.where(known, 1, guesses.probabilities),
        )
        return Books((*guesses.titles, *titles), places, shares, known)

    def _rows_in_bukhari(self, texts: Texts, topics: Indices) -> Indices:
        """-1 for a text that has none. Of several, one with the text's topic."""
        language = self.index.language
        tokens = texts.tokens_in(language)
        matns = self.index.alphabet.words(tokens.keep(in_matn(tokens, language))).strings()
        found = [list(self._in_bukhari.get(matn, ())) for matn in matns]
        if len(sayings := np.flatnonzero(are_sayings(tokens, language))):
            hits = self.search(texts.take(sayings))
            hits = hits.take((hits.matches == Match.exact) & (self.filed.books[hits.rows] >= 0))
            for text, row in zip(sayings[hits.texts].tolist(), hits.rows.tolist(), strict=True):
                found[text].append(row)
        rows = (
            min(own, key=lambda row: self.filed.topics[row] != topic, default=-1)
            for own, topic in zip(found, topics.tolist(), strict=True)
        )
        return np.fromiter(rows, np.int64)

    @cached_property
    def _in_bukhari(self) -> dict[str, list[int]]:
        """Its rows by their matn, so that a whole hadith needs no search."""
        places = np.flatnonzero(self.filed.books[self.index.rows] >= 0)
        rows: dict[str, list[int]] = {}
        for place, matn in zip(places.tolist(), self.index.matns_of(places), strict=True):
            if len(matn) > 2:
                rows.setdefault(matn, []).append(self.index.rows[place])
        return rows


def are_sayings(tokens: Tokens, language: Language) -> Mask:
    return chainless(tokens, language, (tokens.lengths > 2) & (tokens.lengths <= SAYING_WORDS))


def chainless(tokens: Tokens, language: Language, among: Mask) -> Mask:
    """Which of the marked texts show no sign of a chain of narrators."""
    found = among & (chain_lengths(tokens, language) == 0)
    own = tokens.take(np.flatnonzero(found))
    verbs = Words(normalise(RECORDS[language].transmitting, language).split())
    found[found] = own.count(own.among(verbs)) == 0
    return found
