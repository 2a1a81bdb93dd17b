"""One column of training texts, whose rows may be in different languages."""

from collections import Counter
from collections.abc import Iterable, Mapping

import numpy as np
import pyarrow.compute as pc

from tabwib.classifier.classifier import TextsLike, as_texts
from tabwib.classifier.parts import Parts
from tabwib.classifier.predictions import Strings
from tabwib.classifier.routing import route_by_detection
from tabwib.errors import InputError
from tabwib.intake.detection import detect, mostly_in_script
from tabwib.languages.registry import RECORDS, Language, require_language, same_script
from tabwib.models.interface import Rows
from tabwib.text.texts import Texts

SMALLEST_SHARE = 0.02
# Where none is detected. It has the plainest rules: its stemmer leaves other scripts alone.
_FALLBACK = "en"


def by_language(
    texts: TextsLike | Mapping[Language, TextsLike], language: Language | None, start: Parts | None
) -> Rows:
    """A column for each language. A model to `start` from reads each text as it would to answer."""
    if not isinstance(texts, Mapping) and language is None:
        column = as_texts(texts)
        if start is None:
            return Rows(spread(column, languages_of(column)))
        routes = route_by_detection(start, column).routes
        return Rows(_parted(column, routes, set(routes.tolist()) - {""} or {_FALLBACK}))
    given = texts if isinstance(texts, Mapping) else {language: texts}
    for name in list(given) or [None]:
        require_language(name)
    columns = {str(name): as_texts(column) for name, column in sorted(given.items())}
    if len(sizes := {len(column) for column in columns.values()}) > 1:
        raise InputError(f"The columns must be equally long, not {sorted(sizes)} rows.")
    return Rows(columns)


def languages_of(texts: Texts) -> tuple[Language, ...]:
    """The languages that enough of the texts are in to be learnt apart, commonest first."""
    counts = Counter(found for found in detect(texts).tolist() if found)
    kept = tuple(
        code
        for code, count in counts.most_common()
        # Within a script, detection makes slips. A text in another script is never one.
        if count
        >= max(SMALLEST_SHARE, RECORDS[code].script.least_minority)
        * sum(counts[c] for c in same_script(code))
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
    return _parted(texts, found, languages)


def _parted(texts: Texts, found: Strings, languages: Iterable[Language]) -> dict[Language, Texts]:
    return {name: Texts(pc.if_else(found == name, texts.raw, "")) for name in sorted(languages)}
