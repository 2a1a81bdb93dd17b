"""A batch's answers as arrays, and one text's answer as an object."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from tabwib.arrays import Floats, Indices, Mask
from tabwib.corpora.names import LabelName
from tabwib.models.order import sections_of

Strings = NDArray[np.str_]
PLACES = 4


@dataclass(frozen=True)
class Topic:
    """A label with its probability. `chosen` says whether the model files the text under it."""

    label: str
    probability: float
    name_en: str
    name_ar: str
    chosen: bool = False

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "probability": round(self.probability, PLACES)}


@dataclass(frozen=True)
class Book:
    """One of Bukhari's books: the one that has the text if that is `known`, or else a guess.

    A guess's probability is given that the top topic is right.
    """

    title_en: str
    title_ar: str
    probability: float
    known: bool = False

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "probability": round(self.probability, PLACES)}


@dataclass(frozen=True)
class Prediction:
    """One text's answer.

    `topics` holds every label, likeliest first. It is empty where there is no answer, and `reason`
    is then one of `tabwib.reasons`. `review` marks an answer that a person should check.
    """

    language: str
    topics: tuple[Topic, ...]
    book: Book | None = None
    reason: str = ""
    review: bool = False
    verse: str | None = None
    """Where a model of hadith was given a verse: which, such as "2:183" or "112:1-4"."""

    @property
    def label(self) -> str | None:
        """The likeliest label, if there is an answer."""
        return self.topics[0].label if self.topics else None

    def leading(self, top: int | None) -> tuple[Topic, ...]:
        """The `top` likeliest topics, and any other that was chosen. None keeps them all."""
        return tuple(t for i, t in enumerate(self.topics) if top is None or i < top or t.chosen)

    def to_json(self, top: int | None = 3) -> dict[str, Any]:
        """The line that `tabwib predict --json` prints."""
        return {
            "language": self.language or None,
            "topics": [topic.to_json() for topic in self.leading(top)],
            "book": self.book.to_json() if self.book else None,
            "reason": self.reason or None,
            "review": self.review,
            "verse": self.verse,
        }


class Section(NamedTuple):
    """A run of texts on one topic: `texts[start:stop]`."""

    label: str
    start: int
    stop: int


@dataclass(frozen=True, eq=False)
class Books:
    """Each text's likeliest book, as a position in `titles`, or -1 where it has none."""

    titles: tuple[LabelName, ...]
    places: Indices
    probabilities: Floats
    known: Mask

    def at(self, row: int) -> Book | None:
        if self.places[row] < 0:
            return None
        title = self.titles[self.places[row]]
        return Book(title.en, title.ar, float(self.probabilities[row]), bool(self.known[row]))


@dataclass(frozen=True, eq=False, repr=False)
class Predictions(Sequence[Prediction]):
    """One row per text and one column per label. Index it for a text's `Prediction`."""

    labels: tuple[str, ...]
    names: tuple[LabelName, ...]
    probabilities: Floats
    chosen: Mask
    """The top label and any other above the validated threshold; none where there is no answer."""
    languages: Strings
    """What each text was read as: "ar", "en", "id", several such as "ar+en", or ""."""
    reasons: Strings
    """Why there is no answer: one of `tabwib.reasons`. It is "" where there is one."""
    review: Mask
    """The rows that a person should look at, those with no answer among them."""
    find_books: Callable[[Indices], Books] | None = field(default=None)
    multi_label: bool = False
    section_labels: Indices | None = None
    """If their order was used, the label of the section that each text lies in, or -1."""
    verses: Strings | None = None
    """The verse that each text is, or ""."""
    decided: Mask | None = None
    """The texts whose answer a person gave, in training."""

    @classmethod
    def joined(cls, parts: Sequence["Predictions"]) -> "Predictions":
        """One after another, without their books."""
        arrays: dict[str, Any] = {
            name: np.concatenate([getattr(part, name) for part in parts]) if parts[1:] else first
            for name, first in parts[0]._arrays().items()
        }
        return replace(parts[0], **arrays, find_books=None)

    def take(self, rows: slice | Indices) -> "Predictions":
        """Some of the rows, without their books."""
        arrays = {name: values[rows] for name, values in self._arrays().items()}
        return replace(self, **arrays, find_books=None)

    def _arrays(self) -> dict[str, Any]:
        values = {own.name: getattr(self, own.name) for own in fields(self)}
        return {name: value for name, value in values.items() if isinstance(value, np.ndarray)}

    @property
    def sections(self) -> list[Section]:
        """Those that `in_order` found."""
        found = [] if self.section_labels is None else sections_of(self.section_labels)
        return [Section(self.labels[one.label], one.start, one.stop) for one in found]

    @cached_property
    def answered(self) -> Mask:
        return np.asarray(self.reasons == "")

    @cached_property
    def top(self) -> Indices:
        """Each text's likeliest label, as a position in `labels`, or -1 with no answer."""
        return np.where(self.answered, self.probabilities.argmax(axis=1), -1)

    @cached_property
    def books(self) -> Books | None:
        """Worked out on first use. None for a model that knows no books."""
        return self.find_books(self.top) if self.find_books else None

    def __len__(self) -> int:
        return len(self.reasons)

    @overload
    def __getitem__(self, index: int) -> Prediction: ...

    @overload
    def __getitem__(self, index: slice) -> list[Prediction]: ...

    def __getitem__(self, index: int | slice) -> Prediction | list[Prediction]:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        language = str(self.languages[index])
        if not self.answered[index]:
            verse = None if self.verses is None else str(self.verses[index]) or None
            return Prediction(language, (), None, str(self.reasons[index]), True, verse)
        shares, chosen = self.probabilities[index].tolist(), self.chosen[index].tolist()
        topics = tuple(
            Topic(self.labels[i], shares[i], self.names[i].en, self.names[i].ar, chosen[i])
            for i in sorted(range(len(shares)), key=shares.__getitem__, reverse=True)
        )
        book = self.books.at(index) if self.books else None
        return Prediction(language, topics, book, "", bool(self.review[index]))

    def __repr__(self) -> str:
        return f"<Predictions for {len(self)} texts, {self.answered.sum()} answered>"
