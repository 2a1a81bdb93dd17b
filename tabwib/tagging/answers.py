"""A batch's answers as the columns that are added to a table, and as counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.arrays import Indices, Mask, offsets_of
from tabwib.classifier.predictions import PLACES, Predictions
from tabwib.tables.buffers import array_of, literal
from tabwib.tables.label_cells import SEPARATOR
from tabwib.tagging.added_columns import ANSWERS, RANKS
from tabwib.tagging.sections import RowRange
from tabwib.text.strings import to_arrow


@dataclass
class Counts:
    """How many rows got each top topic, and how many got none for each reason."""

    topics: Counter[str] = field(default_factory=Counter)
    unanswered: Counter[str] = field(default_factory=Counter)
    review: int = 0
    notes: list[str] = field(default_factory=list)
    checked: int = 0
    """Rows that a person had decided. One that they left blank has the reason "checked"."""
    sections: list[RowRange] = field(default_factory=list)
    looks_ordered: bool = False
    """Only asked if the order was not used."""

    @property
    def rows(self) -> int:
        return self.topics.total() + self.unanswered.total()

    def add(self, other: "Counts") -> None:
        self.topics += other.topics
        self.unanswered += other.unanswered
        self.review += other.review
        self.checked += other.checked
        self.sections += other.sections
        self.looks_ordered |= other.looks_ordered
        self.notes += [note for note in other.notes if note not in self.notes]

    def ranked(self) -> list[tuple[str, int]]:
        return sorted(self.topics.items(), key=lambda pair: (-pair[1], pair[0]))

    def to_json(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "topics": dict(self.ranked()),
            "no_topic": dict(sorted(self.unanswered.items())),
            "review": self.review,
        }


def answer_columns(predictions: Predictions) -> dict[str, pa.Array]:
    labels, rows = predictions.labels, np.arange(len(predictions))
    left = np.array(predictions.probabilities, np.float64)
    columns = []
    for rank in range(len(RANKS)):
        best = left.argmax(axis=1)
        shown = predictions.answered & (rank < len(labels))
        columns += [_picked(labels, best, shown), array_of(left[rows, best].round(PLACES), shown)]
        left[rows, best] = -1
    columns += [_other_topics(predictions), array_of(predictions.review), _reasons(predictions)]
    return dict(zip(ANSWERS.names, columns, strict=True))


def count(predictions: Predictions, among: Mask | bool = True) -> Counts:
    top = predictions.top[predictions.answered & among]
    tops = np.bincount(top, minlength=len(predictions.labels))
    return Counts(
        +Counter(dict(zip(predictions.labels, tops.tolist(), strict=True))),
        Counter(predictions.reasons[~predictions.answered & among].tolist()),
        int((predictions.review & among).sum()),
    )


def _picked(names: Sequence[str], places: Indices, shown: Mask | None = None) -> pa.Array:
    return to_arrow(names).take(array_of(places, shown)).cast(pa.string())


def _reasons(predictions: Predictions) -> pa.Array:
    unanswered, places = ~predictions.answered, np.zeros(len(predictions), np.int64)
    names, places[unanswered] = np.unique(predictions.reasons[unanswered], return_inverse=True)
    return _picked(names.tolist(), places, unanswered)


def _other_topics(predictions: Predictions) -> pa.Array:
    """Every chosen topic but the top one, likeliest first."""
    rows, labels = np.divmod(np.flatnonzero(predictions.chosen), len(predictions.labels))
    others = labels != predictions.top[rows]
    rows, labels = rows[others], labels[others]
    labels = labels[np.lexsort((-predictions.probabilities[rows, labels], rows))]
    bounds = array_of(offsets_of(np.bincount(rows, minlength=len(predictions))).astype(np.int32))
    lists = pa.ListArray.from_arrays(bounds, _picked(predictions.labels, labels))
    return pc.binary_join(lists, literal(SEPARATOR).cast(pa.string()))
