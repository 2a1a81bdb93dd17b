"""Light stems in any language, and roots in one that has them."""

from typing import Literal

from tabwib.languages.registry import RECORDS, Language

Stemming = Literal["none", "light", "root"]


def stem(words: list[str], language: Language, stemming: Stemming) -> list[str]:
    """Each normalised word's stem."""
    record = RECORDS[language]
    stemmer = {"none": None, "light": record.stem, "root": record.root}[stemming]
    return stemmer(words) if stemmer and words else words
