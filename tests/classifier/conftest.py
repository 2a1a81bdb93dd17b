import pytest

import tabwib
from tabwib.cache.corpora import corpus_table
from tests.classifier.synthetic import labelled


@pytest.fixture(scope="session")
def topics():
    return tabwib.load("topics")


@pytest.fixture(scope="session")
def corpus():
    return corpus_table("hadith")


@pytest.fixture(scope="session")
def sample(corpus):
    """Hadith from all over the corpus, by language."""
    rows = corpus.take(list(range(0, len(corpus), 23)))
    return {language: rows[f"text_{language}"].to_pylist() for language in ("ar", "en")}


@pytest.fixture(scope="session")
def trained():
    return tabwib.train(*labelled())
