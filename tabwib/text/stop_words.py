"""Each language's stop words, normalised as its texts are."""

from functools import cache

from tabwib.languages.registry import RECORDS, Language
from tabwib.text.normalise import normalise
from tabwib.text.words import Words


@cache
def stop_words(language: Language) -> Words:
    return Words(sorted(set(normalise(RECORDS[language].stop_words, language).split())))
