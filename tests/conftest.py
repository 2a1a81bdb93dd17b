import os
from pathlib import Path

import pytest
from hypothesis import settings

# Kept between runs, so that the corpora are fetched and the built-in models built only once.
os.environ["TABWIB_CACHE"] = str(Path(__file__).parent.parent / ".tabwib_cache")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def sources():
    from tabwib.corpora.download import cache_folder, fetch
    from tabwib.corpora.sources import HADITH, MORPHOLOGY, NUMBERED, QURAN

    folder = cache_folder() / "sources"
    fetch([*HADITH, *NUMBERED, *QURAN, *MORPHOLOGY], folder)
    return folder


@pytest.fixture(scope="session")
def hadith(sources):
    from tabwib.corpora.hadith import read_hadith
    from tabwib.splits.cleaning import clean_hadith

    return clean_hadith(read_hadith(sources))


@pytest.fixture(scope="session")
def quran(sources):
    from tabwib.corpora.quran import read_quran

    return read_quran(sources)
