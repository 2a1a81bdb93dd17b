"""Light stems and roots of normalised Arabic words."""

import re

from tabwib.errors import ModelError
from tabwib.languages.snowball import snowball

# Snowball expects ة and the hamza seats, and no conjunction before the article. Given normalised
# words it parts الصلاه from صلاه and cuts والجنه to والج, unless these come off first.
_ARTICLE = "(?!والد)[وف]?(?:[بك]?ال|لل)(?=..)"
_CONJUNCTION = "[وف](?=[ايتن]...)"
# Each begins with the line feed before a word, not with ^, so that the search can skip to it.
_ALLAH = re.compile("\n[وف]?(?:[بت]?ال|ل)له(?=\n)")
_PROCLITICS = re.compile(f"\n(?!الله\n)(?:{_ARTICLE}|{_CONJUNCTION})")


def light_stems(words: list[str]) -> list[str]:
    return snowball("arabic", _without_proclitics(words))


def _without_proclitics(words: list[str]) -> list[str]:
    lines = _ALLAH.sub("\nالله", "\n".join(["", *words, ""]))
    return _PROCLITICS.sub("\n", lines).split("\n")[1:-1]


def roots(words: list[str]) -> list[str]:
    """By ISRI, the best in bench/roots.py of those that give the same roots on every run."""
    try:
        from nltk.stem.isri import ISRIStemmer
    except ImportError as error:
        raise ModelError("Arabic roots need NLTK: pip install 'tabwib[roots]'.") from error
    return list(map(ISRIStemmer().stem, words))
