"""Whether a user's texts can gain from the corpus, and what it has to give them."""

import numpy as np

from tabwib.classifier.builtin.models import built_in
from tabwib.classifier.projection import CorpusFeatures
from tabwib.languages.registry import RECORDS, Language
from tabwib.models.interface import Rows
from tabwib.models.linear import Linear
from tabwib.search.shelves import window_vectors
from tabwib.text.chain import chain_lengths
from tabwib.text.normalise import normalise
from tabwib.text.words import Words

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


def corpus_features(language: Language) -> CorpusFeatures:
    """The first use downloads the corpora, and builds these into the cache."""
    topics = built_in("topics").scorers[language]
    assert isinstance(topics, Linear)
    return CorpusFeatures(topics, window_vectors(language))
