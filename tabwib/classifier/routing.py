"""Which language or languages each row is read in, and so which scorer it goes to."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.classifier.parts import Parts, every_route, languages_in
from tabwib.classifier.predictions import Strings
from tabwib.features.keys import find
from tabwib.intake.detection import detect
from tabwib.languages.registry import Language, same_script
from tabwib.models.interface import Rows
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts

# A text is in a model's language, whatever it was detected as, if this share of its words is known.
# A user's own texts cover much less of a language than the corpora do.
FAMILIAR_TO_CORPUS, FAMILIAR = 0.75, 0.35


@dataclass(frozen=True, eq=False)
class Routed:
    """Rows, and for each the key of `Parts.routes` that reads it, or "" if none can."""

    rows: Rows
    routes: Strings
    detected: Strings
    empty: Mask

    def by_route(self, among: Mask | bool = True) -> Iterator[tuple[str, Indices]]:
        left = (self.routes != "") & among
        while left.any():
            route = str(self.routes[left.argmax()])
            rows = np.flatnonzero(left & (self.routes == route))
            left[rows] = False
            yield route, rows

    def without_terms(self, asked: Mask) -> Mask:
        """Which of the `asked` rows have only stop words and a chain of narrators."""
        found = asked.copy()
        for route, rows in self.by_route(asked):
            for language in languages_in(route):
                terms = Preparation(language, drop_chain=True)
                found[rows] &= terms.kept(self.rows.texts[language].take(rows)).lengths == 0
        return found


def route_by_detection(parts: Parts, texts: Texts) -> Routed:
    """Read each text in the language that it is found to be in."""
    accepted = [route for route in parts.routes if "+" not in route]
    detected, empty = detect(texts), texts.tokens.lengths == 0
    routes = np.where(np.isin(detected, accepted), detected, "")
    for language in accepted:
        rows = np.flatnonzero((routes == "") & ~empty)
        if len(rows):
            routes[rows[_could_be(parts, language, texts.take(rows), detected[rows])]] = language
    return Routed(Rows(dict.fromkeys(accepted, texts)), routes, detected, empty)


def route_as_given(parts: Parts, rows: Rows) -> Routed:
    """Read each row in as many of the given languages as it has words in and the model takes.

    Where no route fits a row, one that needs more languages reads it with its empty cells.
    """
    has_words = {code: texts.tokens_in(code).lengths > 0 for code, texts in rows.texts.items()}
    options = [route for route in every_route(list(has_words)) if route in parts.routes]
    options.sort(key=lambda route: -len(languages_in(route)))
    filled = [[has_words[code] for code in languages_in(route)] for route in options]
    fits = [enough(cells, axis=0) for enough in (np.all, np.any) for cells in filled]
    routes = np.select(fits, options * 2, "")
    return Routed(rows, routes, routes, routes == "")


def _could_be(parts: Parts, language: Language, texts: Texts, detected: Strings) -> Mask:
    """Detection goes by common words, which a title or a list of keywords may not have."""
    if language not in parts.vocabularies:
        return np.isin(detected, ["", *same_script(language)])
    tokens = texts.tokens_in(language)
    known = tokens.spread(find(tokens.words.keys, parts.vocabularies[language])[1])
    share = FAMILIAR_TO_CORPUS if language in parts.detectors else FAMILIAR
    return np.bincount(tokens.rows, known, len(tokens)) >= share * tokens.lengths
