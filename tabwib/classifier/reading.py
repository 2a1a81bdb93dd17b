"""Which language or languages each row is read in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import cast

import numpy as np

from tabwib.arrays import Indices, Mask
from tabwib.classifier.model import Model, together
from tabwib.classifier.predictions import Strings
from tabwib.features.keys import find
from tabwib.models.interface import Rows
from tabwib.text.detection import detect
from tabwib.languages.registry import Language
from tabwib.text.preparation import Preparation
from tabwib.text.texts import Texts

# A text is in a model's language, whatever it was detected as, if this share of its words is known.
# A user's own texts cover much less of a language than the corpora do.
FAMILIAR_TO_CORPUS, FAMILIAR = 0.75, 0.35
_NAME = "U8"


@dataclass(frozen=True, eq=False)
class Reading:
    """Rows, and for each the key of `Model.readers` that reads it, or "" if none can."""

    rows: Rows
    names: Collection[str]
    readers: Strings
    detected: Strings
    empty: Mask

    def groups(self) -> dict[str, Indices]:
        """The rows that each reader is given."""
        found = {name: np.flatnonzero(self.readers == name) for name in sorted(self.names)}
        return {name: rows for name, rows in found.items() if len(rows)}

    def without_terms(self, asked: Mask) -> Mask:
        """Which of the `asked` rows have only stop words and a chain of narrators."""
        found = asked.copy()
        for reader in set(self.readers[asked].tolist()):
            rows = np.flatnonzero(asked & (self.readers == reader))
            for language in languages_in(reader):
                terms = Preparation(language, drop_chain=True)
                found[rows] &= terms.kept(self.rows.texts[language].take(rows)).lengths == 0
        return found


def languages_in(reader: str) -> list[Language]:
    return cast(list[Language], reader.split("+"))


def read_any(model: Model, texts: Texts) -> Reading:
    """Read each text in the language that it is found to be in."""
    accepted = [cast(Language, name) for name in model.readers if "+" not in name]
    detected, empty = detect(texts), texts.tokens.lengths == 0
    taken = np.logical_or.reduce([detected == language for language in accepted])
    readers = np.where(taken, detected, "").astype(_NAME)
    for language in accepted:
        rows = np.flatnonzero((readers == "") & ~empty)
        if len(rows):
            readers[rows[_could_be(model, language, texts.take(rows), detected[rows])]] = language
    return Reading(Rows(dict.fromkeys(accepted, texts)), accepted, readers, detected, empty)


def read_as_given(model: Model, rows: Rows) -> Reading:
    """Read each row in as many of the given languages as it has words in and the model takes."""
    has_words = {language: texts.tokens.lengths > 0 for language, texts in rows.texts.items()}
    readers = np.zeros(len(rows), _NAME)
    for size in range(len(has_words), 0, -1):
        for languages in combinations(has_words, size):
            if together(languages) in model.readers:
                present = [has_words[language] for language in languages]
                # A run was scored with its empty cells too.
                fits = np.any(present, axis=0) if model.verbatim else np.all(present, axis=0)
                readers[fits & (readers == "")] = together(languages)
    return Reading(rows, model.readers, readers, readers, readers == "")


def _could_be(model: Model, language: Language, texts: Texts, detected: Strings) -> Mask:
    """Detection goes by common words, which a title or a list of keywords may not have."""
    if language not in model.vocabularies:
        return (detected == "") | ((detected == "ar") == (language == "ar"))
    tokens = texts.tokens
    known = tokens.spread(find(tokens.words.keys, model.vocabularies[language])[1])
    share = FAMILIAR_TO_CORPUS if language in model.subjects else FAMILIAR
    return np.bincount(tokens.rows, known, len(tokens)) >= share * tokens.lengths


def rows_for(scorer_languages: tuple[Language, ...], given: Mapping[Language, Texts]) -> Rows:
    """A scorer that learnt from rows in several languages sees the missing ones as empty."""
    size = len(next(iter(given.values())))
    return Rows(
        {name: given[name] if name in given else Texts([""] * size) for name in scorer_languages}
    )
