"""A label's name, with its description, as one more example of it."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from tabwib.arrays import Mask
from tabwib.classifier.training.mixing import spread
from tabwib.corpora.names import label_names
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows
from tabwib.tables.column_names import plain
from tabwib.text.detection import mostly_in_script
from tabwib.text.texts import Texts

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


def _bare(name: str) -> str:
    """The word "book" is no part of what "Book of Fasting" is about."""
    first, _, rest = name.replace("_", " ").partition(" ")
    return rest if rest and plain(first) in _HEADINGS else _BOOK_OF.sub("", f"{first} {rest}")
