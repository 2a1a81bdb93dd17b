"""One column of training texts, whose rows may be in different languages."""

from collections import Counter

import numpy as np
import pyarrow.compute as pc

from tabwib.languages.registry import RECORDS, Language, same_script
from tabwib.text.detection import detect, mostly_in_script
from tabwib.text.texts import Texts

SMALLEST_SHARE = 0.02
# Where none is detected. It has the plainest rules: its stemmer leaves other scripts alone.
_FALLBACK = "en"


def languages_of(texts: Texts) -> tuple[Language, ...]:
    """The languages that enough of the texts are in to be learnt apart, commonest first."""
    counts = Counter(found for found in detect(texts).tolist() if found)
    kept = tuple(
        code
        for code, count in counts.most_common()
        if count >= SMALLEST_SHARE * counts.total()
        and count >= RECORDS[code].script.least_minority * sum(counts[c] for c in same_script(code))
    )
    return kept or (_FALLBACK,)


def spread(texts: Texts, languages: tuple[Language, ...]) -> dict[Language, Texts]:
    """A column for each language. A text is in just one, and empty in the others.

    A text of another language joins the first of `languages` in its script, or else the first.
    """
    if len(languages) == 1:
        return {languages[0]: texts}
    found = detect(texts)
    fits = [found == code for code in languages] + [mostly_in_script(texts, c) for c in languages]
    found = np.select(fits, languages * 2, languages[0])
    return {name: Texts(pc.if_else(found == name, texts.raw, "")) for name in sorted(languages)}
