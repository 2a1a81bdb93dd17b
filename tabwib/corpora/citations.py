"""How a hadith is cited. Each part of a citation is sure, or it is absent."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices
from tabwib.corpora.alignment import align
from tabwib.corpora.collections import COLLECTIONS, USUAL

# Where editions divide a passage differently, their numbers part for fewer rows than this.
LONGEST_DISAGREEMENT = 30

_IN_BOOK = "Book {}, Hadith {}"
_COMMA = {"en": ", ", "ar": "، "}
_SCHEME = {"en": "{} in the {} numbering", "ar": "{} بترقيم {}"}


@dataclass(frozen=True)
class Citation:
    collection: str
    number: str | None = None
    numbering: str | None = None
    in_book: str | None = None
    url: str | None = None

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> "Citation":
        """From a row of `with_citations` or of `read_numbered`."""
        return cls(**{field.name: row[field.name] for field in fields(cls) if field.name in row})

    def worded(self, language: Literal["en", "ar"] = "en") -> str:
        """A number stands alone only in the usual scheme: "Muslim 534" would mislead."""
        reference = getattr(COLLECTIONS[self.collection], language)
        if self.number and self.numbering == USUAL:
            return f"{reference} {self.number}"
        if place := self.in_book:
            if language == "ar":
                place = place.replace("Book", "الكتاب").replace(", Hadith", "، الحديث")
            reference += _COMMA[language] + place
        if self.number:
            reference += f" ({_SCHEME[language].format(self.number, self.numbering)})"
        return reference


def with_citations(hadith: pa.Table, numbered: pa.Table) -> pa.Table:
    """Add `text_ur`, `number`, `numbering`, `in_book` and `url` to whole collections.

    `hadith` must still have its cross-references, since they count towards a row's place.
    """
    keys = hadith["collection"].unique().to_pylist()
    return pa.concat_tables(_cited(key, hadith, numbered) for key in keys)


def sure_numbers(given: Indices) -> Indices:
    """Consecutive rows' numbers in the usual scheme, from another edition's. 0 is none.

    A number less its row's position changes in steps, where an edition joins or skips hadith. A
    short step that is taken back is a disagreement, so it has no numbers. Rows that the other
    edition lacks are numbered where exactly as many numbers lie between their neighbours.
    """
    from scipy.ndimage import median_filter

    rows, sure = np.flatnonzero(given), np.zeros_like(given)
    shifts = given[rows] - rows
    steady = shifts == median_filter(shifts, 2 * LONGEST_DISAGREEMENT + 1, mode="nearest")
    sure[rows[steady]] = given[rows[steady]]
    for gap in np.flatnonzero(steady[:-1] & (np.diff(shifts) == 0) & (np.diff(rows) > 1)):
        between = np.arange(rows[gap], rows[gap + 1])
        sure[between] = between + shifts[gap]
    return sure


def _cited(key: str, hadith: pa.Table, numbered: pa.Table) -> pa.Table:
    hadith, numbered = (table.filter(pc.field("collection") == key) for table in (hadith, numbered))
    books, numbering = hadith["book_id"].to_numpy(), COLLECTIONS[key].numbering
    matches = align(hadith["text_ar"], books, numbered["text_ar"])
    matched = numbered.take(pa.array(matches, mask=matches < 0))
    numbers = matched["number"].cast(pa.int64()).fill_null(0).to_numpy().copy()
    if numbering == USUAL:
        in_order = np.argsort(books, kind="stable")
        numbers[in_order] = sure_numbers(numbers[in_order])
    places = _places_in_books(books.tolist())
    columns = {
        "number": [str(number) if number else None for number in numbers.tolist()],
        "numbering": [numbering if number else None for number in numbers.tolist()],
        "in_book": [place and _IN_BOOK.format(*place) for place in places],
        "url": [place and "https://sunnah.com/{}/{}/{}".format(key, *place) for place in places],
    }
    hadith = hadith.append_column("text_ur", matched["text_ur"])
    for name, values in columns.items():
        hadith = hadith.append_column(name, pa.array(values, pa.string()))
    return hadith


def _places_in_books(books: list[int]) -> list[tuple[int, int] | None]:
    """An introduction, and a book with no number, are addressed in ways of their own."""
    seen: Counter[int] = Counter()
    places = []
    for book in books:
        seen[book] += 1
        places.append((book, seen[book]) if book > 0 else None)
    return places
