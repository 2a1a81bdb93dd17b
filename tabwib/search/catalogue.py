"""Where each row of a shard stands in its collection, and how it is cited."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices, Mask
from tabwib.corpora.names import LabelName
from tabwib.search.entries import PackedEntries
from tabwib.store import Saved

QURAN = "quran"
QURAN_NAME = LabelName("The Qur'an", "القرآن الكريم")


@dataclass(frozen=True, kw_only=True)
class Filing:
    """Where a compiler put a hadith. For a verse, the book is its surah. What is unsure is None."""

    collection: str
    collection_en: str
    collection_ar: str
    citation: str
    """The reference in words, such as "Sahih al-Bukhari 1903"."""
    citation_ar: str
    number: str | None = None
    numbering: str | None = None
    in_book: str | None = None
    url: str | None = None
    book_en: str | None = None
    book_ar: str | None = None
    topic: str | None = None
    """The book's topic. For a verse, its `themes`, joined by "; "."""
    reference: str | None = None
    """A verse's number, such as "2:25"."""
    themes: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    """A verse's entries in the subject index, from chapter to subtopic."""
    subjects_ar: tuple[str, ...] = ()
    period: str | None = None
    """Whether a verse's surah is "meccan" or "medinan"."""

    def filing(self) -> "Filing":
        """This without what a subclass adds."""
        return Filing(**{part.name: getattr(self, part.name) for part in fields(Filing)})


@dataclass(frozen=True, eq=False)
class Catalogue(Saved):
    filings: PackedEntries
    collections: dict[str, tuple[int, int]]
    """Where each collection's rows start and end."""
    numbers: Indices
    """Each hadith's number, or 0 if it has none."""
    places: Indices
    """Each row's book and its place there, or its surah and verse. Zeros if they are not known."""
    topics: dict[str, tuple[int, int]]
    """Where in `filed` each topic's rows start and end."""
    filed: Indices

    @classmethod
    def of(
        cls,
        filings: Sequence[Filing],
        places: Sequence[tuple[int, int]],
        topics: Sequence[Collection[str]],
    ) -> "Catalogue":
        """Each collection's rows must be together."""
        filed = sorted((topic, row) for row, own in enumerate(topics) for topic in own)
        given = ({name: value for name, value in vars(one).items() if value} for one in filings)
        numbers = [int(one.number) if one.number and one.number.isdigit() else 0 for one in filings]
        return cls(
            PackedEntries.of(pa.array([json.dumps(one, ensure_ascii=False) for one in given])),
            _runs([one.collection for one in filings]),
            np.array(numbers, np.int32),
            np.array(places, np.int16),
            _runs([topic for topic, _ in filed]),
            np.array([row for _, row in filed], np.int32),
        )

    def __len__(self) -> int:
        return len(self.numbers)

    def filing(self, row: int) -> Filing:
        given = json.loads(self.filings[row])
        return Filing(**{k: tuple(v) if isinstance(v, list) else v for k, v in given.items()})  # type: ignore[arg-type]

    def among(self, collections: Collection[str], topics: Collection[str] = ()) -> Mask:
        """The rows of these collections that have one of the topics, if any are given."""
        in_collection, in_topic = np.zeros((2, len(self)), np.bool_)
        for key in self.collections.keys() & set(collections):
            in_collection[slice(*self.collections[key])] = True
        for topic in self.topics.keys() & set(topics):
            in_topic[self.filed[slice(*self.topics[topic])]] = True
        return in_collection & in_topic if topics else in_collection


def _runs(values: Sequence[str]) -> dict[str, tuple[int, int]]:
    runs: dict[str, tuple[int, int]] = {}
    for place, value in enumerate(values):
        runs[value] = runs.get(value, (place,))[0], place + 1
    return runs
