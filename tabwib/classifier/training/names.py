"""A label's name, with its description, as one more example of it."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from tabwib.arrays import Mask
from tabwib.classifier.training.corpus import corpus_features, has_corpus
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.classifier.training.mixing import spread
from tabwib.corpora.names import label_names
from tabwib.intake.detection import mostly_in_script
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.tables.column_names import plain
from tabwib.text.texts import Texts
from tabwib.wording import excerpt, listed

WEIGHT = 3
"""A name says less than a hadith does, but all of it is to the point."""
_HEADINGS = {"كتاب", "باب", "ابواب", "chapter", "chapters", "bab", "kitab"}
_BOOK_OF = re.compile(r"^(?:the )?book (?:of|on) ", re.IGNORECASE)


def name_rows(
    labels: Sequence[str], descriptions: Mapping[str, str], languages: Sequence[Language]
) -> tuple[Rows, Mask]:
    """The names, each under its own language, and the label that each is of.

    A name in none of the scripts of `languages` is read as Arabic or English.
    """
    named = [
        (place, f"{_bare(name)}. {descriptions.get(label, '')}")
        for place, label in enumerate(labels)
        for name in dict.fromkeys(label_names(label))
    ]
    texts = Texts([text for _, text in named])
    readable = np.any([mostly_in_script(texts, code) for code in languages], axis=0)
    # A label of the corpora's has a name in both, and one of them is enough.
    places = np.array([place for place, _ in named], np.int64)
    kept = np.flatnonzero(readable | ~np.isin(places, places[readable]))
    others = [
        code
        for code in ("ar", "en")
        if (mostly_in_script(texts, code) & ~readable)[kept].any() and code not in languages
    ]
    rows = Rows(spread(texts.take(kept), (*languages, *others)))
    return rows, places[kept, None] == np.arange(len(labels))


def unknown_names(
    examples: LabelledRows, descriptions: Mapping[str, str], languages: Sequence[Language]
) -> list[str]:
    """A note on the labels that have no row, and whose names mean nothing to the corpus."""
    rows, targets = name_rows(examples.labels, descriptions, languages)
    taught = np.asarray(examples.targets.any(axis=0))
    for code in filter(has_corpus, rows.texts):
        taught |= targets[corpus_features(code).vectors.of(rows.texts[code]).any(axis=1)].any(
            axis=0
        )
    lost = listed(excerpt(x) for x, known in zip(examples.labels, taught, strict=True) if not known)
    return [f"The hadith do not use the words of {lost}. Add a description."] if lost else []


def _bare(name: str) -> str:
    """The word "book" is no part of what "Book of Fasting" is about."""
    first, _, rest = name.replace("_", " ").partition(" ")
    return rest if rest and plain(first) in _HEADINGS else _BOOK_OF.sub("", f"{first} {rest}")
