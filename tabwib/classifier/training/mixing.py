"""One column of training texts, whose rows may be in different languages."""

from collections import Counter
from collections.abc import Iterable
from typing import cast, get_args

import numpy as np
import pyarrow.compute as pc

from tabwib.errors import InputError
from tabwib.text.detection import detect
from tabwib.languages.registry import Language
from tabwib.text.texts import Texts

# Short Indonesian is often taken for English, so a minority in the Latin script must be large.
SMALLEST_SHARE, SMALLEST_LATIN_SHARE = 0.02, 0.25


def require_languages(languages: Iterable[object]) -> None:
    for language in languages:
        if language not in get_args(Language):
            raise InputError(f"A language must be ar, en or id, not {language!r}.")


def languages_of(texts: Texts) -> tuple[Language, ...]:
    """The languages that enough of the texts are in to be learnt apart, commonest first."""
    counts = Counter(found for found in detect(texts).tolist() if found)
    latin = counts["en"] + counts["id"]
    kept = [
        language
        for language, count in counts.most_common()
        if count >= SMALLEST_SHARE * counts.total()
        and (language == "ar" or count >= SMALLEST_LATIN_SHARE * latin)
    ]
    return cast(tuple[Language, ...], tuple(kept) or ("en",))


def spread(texts: Texts, languages: tuple[Language, ...]) -> dict[Language, Texts]:
    """A column for each language. A text is in just one, and empty in the others."""
    if len(languages) == 1:
        return {languages[0]: texts}
    found = detect(texts)
    latin = next(language for language in languages if language != "ar")
    found = np.where(np.isin(found, languages), found, latin)
    return {name: Texts(pc.if_else(found == name, texts.raw, "")) for name in sorted(languages)}
