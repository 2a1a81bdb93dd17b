"""How the installed code reads a language's sample, which a saved model must find unchanged.

A model's weights belong to the terms that training saw. If a step came to give other terms for
clean text, the model's answers would change in silence.
"""

import zlib
from functools import cache

from tabwib.languages import snowball
from tabwib.languages.registry import RECORDS, Language
from tabwib.text.chain import in_matn
from tabwib.text.stemming import Stemming, stem
from tabwib.text.stop_words import stop_words
from tabwib.text.texts import Texts
from tabwib.text.tokens import Tokens


def fingerprint(
    language: Language,
    *,
    normaliser: bool = False,
    isnad: bool = False,
    stops: bool = False,
    stemming: Stemming = "none",
) -> dict[str, str]:
    """A checksum of what each of the chosen steps gives, by the step's name."""
    name, tokens = RECORDS[language].name, _sample(language)
    words = [word for text in tokens.lists() for word in text]
    results: dict[str, object] = {}
    if normaliser:
        results["normaliser"] = words
    if isnad:
        results["isnad grammar"] = in_matn(tokens, language).tolist()
    if stops:
        results["stop words"] = stop_words(language).spelt
    if stemming != "none":
        results[f"{stemming} stemmer"] = stem(words, language, stemming)
    # No sample shows every word that a new version stems differently.
    version = {"PyStemmer": snowball.version()} if stemming == "light" else {}
    return version | {
        f"{name} {step}": f"{zlib.crc32(ascii(result).encode()):08x}"
        for step, result in results.items()
    }


@cache
def _sample(language: Language) -> Tokens:
    return Texts(RECORDS[language].sample).tokens_in(language)
