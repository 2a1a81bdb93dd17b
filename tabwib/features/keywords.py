"""The words and two-word phrases that a map is laid out by."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tabwib.arrays import Indices, Mask
from tabwib.errors import InputError
from tabwib.features.interface import Featurizer
from tabwib.features.lsa import Lsa, fit_lsa
from tabwib.features.tfidf import Tfidf, Weighting, fit_tfidf
from tabwib.features.vocabulary import Vocabulary
from tabwib.text.preparation import Preparation
from tabwib.text.tokens import Tokens
from tabwib.text.words import Words

# Two terms make a phrase if they meet this many times as often as chance would have them meet.
_PHRASE_LIFT = 10
# Smoothing counts this many average texts in with a keyword's own, so a rare one says less.
_PRIOR_TEXTS = 10
# "Son of", and على with its stem: it is no stop word only because it is normalised like a name.
_PARTICLES = frozenset({"bin", "بن", "علي", "عل", "وعلي", "وعل"})


@dataclass(frozen=True)
class KeywordSettings:
    threshold: int = 0
    """A keyword occurs more often than this within some one text."""
    min_texts: int = field(default=1, metadata={"gt": 0})
    """A keyword occurs in at least this many texts."""
    max_keywords: int | None = None
    """Only this many of the commonest are kept."""
    phrases: bool = False
    weighting: Weighting = "counts"
    n_components: int | None = field(default=None, metadata={"ge": 2, "le": 1000})
    """Reduce the keywords by LSA to this many dimensions, or as many as the texts allow."""
    smoothing: int = field(default=0, metadata={"ge": 0, "le": 10})
    """Rounds in which each keyword's LSA vector becomes the mean of the texts that have it."""


@dataclass(frozen=True, eq=False)
class Candidates:
    """Each text's terms and pairs of terms, and the first and last term that each one spans."""

    tokens: Tokens
    first: Indices
    last: Indices


@dataclass(frozen=True, eq=False)
class Keywords(Featurizer):
    """A phrase is spelt as its two terms with a space between them."""

    phrases: bool
    tfidf: Tfidf
    lsa: Lsa | None
    extracted: list[str]
    """All that passed the thresholds, of which `words` are the commonest."""

    @property
    def words(self) -> list[str]:
        return self.tfidf.words

    def transform(self, terms: Tokens) -> NDArray[np.float64]:
        return self.measure(terms)[1]

    def measure(self, terms: Tokens) -> tuple[csr_array, NDArray[np.float64]]:
        """The text-by-keyword counts, and the vectors that a map compares."""
        found = self.tfidf.vocabulary.known(candidates(terms, self.phrases).tokens)
        vectors = self.lsa.transform(found) if self.lsa else self.tfidf.transform(found).toarray()
        return self.tfidf.vocabulary.counts(found), vectors


def fit_keywords(
    terms: Tokens, preparation: Preparation, settings: KeywordSettings, seed: int
) -> Keywords:
    found = candidates(terms, settings.phrases).tokens
    found = found.keep(found.spread(_qualifies(found, settings))).compact()
    if not found.words:
        raise InputError(
            f"No word occurs more than {settings.threshold} times within a text and in at least "
            f"{settings.min_texts} texts, so there are no keywords to lay out a map by."
        )
    tfidf = fit_tfidf(found, preparation, settings.weighting, settings.max_keywords)
    components = min(settings.n_components or 0, len(found), len(tfidf.words))
    # Texts that are all alike have no variance, which scikit-learn divides by for a report.
    with np.errstate(invalid="ignore", divide="ignore"):
        lsa = fit_lsa(found, tfidf, components, seed) if components > 1 else None
    if lsa:
        lsa = _smooth(lsa, found, settings.smoothing)
    return Keywords(preparation, settings.phrases, tfidf, lsa, sorted(found.words))


def candidates(terms: Tokens, phrases: bool) -> Candidates:
    """Initials and particles are passed over, so "Safa and al-Marwa" has the pair "safa marwa"."""
    initials = (word for word in terms.words if len(word) < (3 if word.isascii() else 2))
    kept = ~terms.among(Words(_PARTICLES.union(initials)))
    words, places = terms.keep(kept), np.flatnonzero(kept)
    if not phrases:
        return Candidates(words, places, places)

    ids, size = words.ids.astype(np.int64), len(words.words)
    starts = np.flatnonzero((words.rows[:-1] == words.rows[1:]) & (ids[:-1] != ids[1:]))
    keys, pairs = np.unique(ids[starts] * size + ids[starts + 1], return_inverse=True)
    spelt = [f"{words.words[key // size]} {words.words[key % size]}" for key in keys.tolist()]
    # Each word is followed by a slot for the pair that it starts, if it starts one.
    slots = np.column_stack([ids, np.full(len(ids), -1)])
    slots[starts, 1] = size + pairs
    filled = np.flatnonzero(slots.ravel() >= 0)
    terms = Tokens(Words([*words.words, *spelt]), slots.ravel(), 2 * words.offsets)
    tokens = terms.keep(slots.ravel() >= 0)
    return Candidates(tokens, places[filled // 2], places[(filled + 1) // 2])


def _smooth(lsa: Lsa, found: Tokens, rounds: int) -> Lsa:
    """A word such as "came" is in texts of every kind, so it fades; words of one subject meet."""
    having = (lsa.tfidf.vocabulary.counts(found) > 0).T
    for _ in range(rounds):
        vectors = lsa.transform(found)
        totals = having @ (vectors - vectors.mean(axis=0))
        means = totals / (having.sum(axis=1) + _PRIOR_TEXTS)[:, None]
        lsa = replace(lsa, loadings=means.astype(np.float32))
    return lsa


def _qualifies(found: Tokens, settings: KeywordSettings) -> Mask:
    counts = Vocabulary(found.words.spelt).counts(found)
    texts = np.bincount(counts.indices, minlength=len(found.words))
    repeated = np.zeros(len(found.words), np.bool_)
    repeated[counts.indices[counts.data > settings.threshold]] = True
    qualifies = repeated & (texts >= settings.min_texts)

    columns = np.flatnonzero(qualifies).tolist()
    texts_with = {found.words[column]: int(texts[column]) for column in columns}
    terms = sum(count for word, count in texts_with.items() if " " not in word)
    for column in columns:
        first, _, second = found.words[column].partition(" ")
        if second:
            by_chance = texts_with[first] * texts_with[second] / terms
            qualifies[column] = texts[column] >= max(2, _PHRASE_LIFT * by_chance)
    return qualifies
