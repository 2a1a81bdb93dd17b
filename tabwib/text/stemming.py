"""Light stems in three languages, and Arabic roots."""

import re
from typing import Literal

import Stemmer

from tabwib.errors import ModelError
from tabwib.text.language_codes import Language

Stemming = Literal["none", "light", "root"]
_SNOWBALL = {"ar": "arabic", "en": "english", "id": "indonesian"}

# Snowball expects ة and the hamza seats, and no conjunction before the article. Given normalised
# words it parts الصلاه from صلاه and cuts والجنه to والج, unless these come off first.
_ARTICLE = "(?!والد)[وف]?(?:[بك]?ال|لل)(?=..)"
_CONJUNCTION = "[وف](?=[ايتن]...)"
# Each begins with the line feed before a word, not with ^, so that the search can skip to it.
_ALLAH = re.compile("\n[وف]?(?:[بت]?ال|ل)له(?=\n)")
_PROCLITICS = re.compile(f"\n(?!الله\n)(?:{_ARTICLE}|{_CONJUNCTION})")


def stem(words: list[str], language: Language, stemming: Stemming) -> list[str]:
    """Each normalised word's stem."""
    if stemming == "none" or not words:
        return words
    if stemming == "root":
        return _roots(words)
    # A Stemmer is not safe to share between threads.
    snowball = Stemmer.Stemmer(_SNOWBALL[language], 0)
    return list(snowball.stemWords(_without_proclitics(words) if language == "ar" else words))


def _without_proclitics(words: list[str]) -> list[str]:
    lines = _ALLAH.sub("\nالله", "\n".join(["", *words, ""]))
    return _PROCLITICS.sub("\n", lines).split("\n")[1:-1]


def _roots(words: list[str]) -> list[str]:
    """By ISRI, the best in bench/roots.py of those that give the same roots on every run."""
    try:
        from nltk.stem.isri import ISRIStemmer
    except ImportError as error:
        raise ModelError("Arabic roots need NLTK: pip install 'tabwib[roots]'.") from error
    return list(map(ISRIStemmer().stem, words))
