"""Whether a user's texts can gain from the corpus, and what it has to give them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from tabwib.arrays import Floats
from tabwib.cache.corpora import corpus_table
from tabwib.classifier.builtin.models import built_in
from tabwib.classifier.projection import CorpusFeatures
from tabwib.languages.registry import RECORDS, Language
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.search.shards import window_vectors
from tabwib.tables.buffers import array_of
from tabwib.text.chain import chain_lengths
from tabwib.text.normalise import normalise
from tabwib.text.texts import Texts
from tabwib.text.words import Words

SHARED_SPACE = ("ar", "en")
"""These have their window vectors in one space, and any other language has a second."""
_SAMPLE_STEP = 11
# Most hadith name the Prophet or have a chain of narrators, and few verses do.
_SHARE_OF_HADITH = 0.3


def look_like_hadith(rows: Rows) -> bool:
    """Told from the texts alone, so that other texts never cause a download."""
    telling, worded = np.zeros((2, len(rows)), np.bool_)
    for language, texts in rows.texts.items():
        tokens = texts.tokens_in(language)
        worded |= tokens.lengths > 0
        if has_corpus(language):
            names = Words(normalise(RECORDS[language].prophet, language).split())
            telling[tokens.rows[tokens.among(names)]] = True
            telling |= chain_lengths(tokens, language) > 0
    return bool(telling.any() and telling.sum() >= _SHARE_OF_HADITH * worded.sum())


def has_corpus(language: Language) -> bool:
    return language in built_in("topics").routes


@cache
def corpus_features(language: Language) -> CorpusFeatures:
    """The first use downloads the corpora, and builds these into the cache."""
    topics = built_in("topics").scorers[language]
    assert isinstance(topics, Linear)
    vectors = window_vectors(language)
    if language in SHARED_SPACE:
        whitened = vectors.loadings.astype(np.float32) @ _whitening()
        vectors = replace(vectors, loadings=whitened.astype(np.float16))
    return CorpusFeatures(topics, vectors)


@cache
def _whitening() -> Floats:
    """Evens out the vectors' directions, so that what all hadith share counts for no more."""
    hadith = corpus_table("hadith")
    sample = hadith.take(array_of(np.arange(0, len(hadith), _SAMPLE_STEP)))
    vectors = np.vstack([window_vectors(x).of(Texts(sample[f"text_{x}"])) for x in SHARED_SPACE])
    variances, directions = np.linalg.eigh(vectors.T @ vectors / len(vectors))
    return np.asarray(directions * np.sqrt(variances.mean() / variances))


def nearest_hadith(rows: Rows, languages: Sequence[Language], most: int) -> Rows:
    """Up to `most` of the six collections' hadith, as many for each row, in these languages."""
    shared = [code for code in rows.texts if code in SHARED_SPACE]
    if not (shared and set(languages) <= set(SHARED_SPACE) and (each := most // len(rows))):
        return rows.take(np.arange(0))
    queries = np.sum([corpus_features(code).vectors.of(rows.texts[code]) for code in shared], 0)
    closeness = queries[queries.any(axis=1)] @ _hadith_vectors(languages[0]).T
    found = np.unique(np.argpartition(-closeness, each)[:, :each])
    hadith = corpus_table("hadith").take(array_of(found))
    return Rows({code: Texts(hadith[f"text_{code}"]) for code in languages})


@cache
def _hadith_vectors(language: Language) -> Floats:
    return corpus_features(language).vectors.of(Texts(corpus_table("hadith")[f"text_{language}"]))
