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
from tabwib.tables import column_names
from tabwib.tables.buffers import array_of, literal
from tabwib.tables.label_cells import SEPARATOR
from tabwib.text.strings import to_arrow

RANKS = ("", "_2nd", "_3rd")

ADDED = pa.schema(
    [
        *(
            (name + rank, type_)
            for rank in RANKS
            for name, type_ in [("topic", pa.string()), ("probability", pa.float64())]
        ),
        ("other_topics", pa.string()),
        ("review", pa.bool_()),
        ("no_topic", pa.string()),
    ]
)


@dataclass
class Counts:
    """How many rows got each top topic, and how many got none for each reason."""

    topics: Counter[str] = field(default_factory=Counter)
    unanswered: Counter[str] = field(default_factory=Counter)
    review: int = 0
    notes: list[str] = field(default_factory=list)

    @property
    def rows(self) -> int:
        return self.topics.total() + self.unanswered.total()

    def add(self, other: "Counts") -> None:
        self.topics += other.topics
        self.unanswered += other.unanswered
        self.review += other.review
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


def added_names(existing: Sequence[str]) -> dict[str, str]:
    """The name that each added column gets, so that none is taken for one of the user's."""
    taken = set(map(column_names.plain, existing))
    names = {}
    for name in ADDED.names:
        numbered = (f"suggested_{name}_{number}" for number in range(2, len(taken) + 3))
        choices = [name, f"suggested_{name}", *numbered]
        names[name] = next(choice for choice in choices if column_names.plain(choice) not in taken)
    return names


def answer_columns(predictions: Predictions) -> list[pa.Array]:
    """In the order of `ADDED`."""
    labels, rows = predictions.labels, np.arange(len(predictions))
    left = np.array(predictions.probabilities, np.float64)
    columns = []
    for rank in range(len(RANKS)):
        best = left.argmax(axis=1)
        shown = predictions.answered & (rank < len(labels))
        columns += [_picked(labels, best, shown), array_of(left[rows, best].round(PLACES), shown)]
        left[rows, best] = -1
    return [
        *columns,
        _other_topics(predictions),
        array_of(predictions.review),
        _reasons(predictions),
    ]


def count(predictions: Predictions) -> Counts:
    tops = np.bincount(predictions.top[predictions.answered], minlength=len(predictions.labels))
    return Counts(
        +Counter(dict(zip(predictions.labels, tops.tolist(), strict=True))),
        Counter(predictions.reasons[~predictions.answered].tolist()),
        int(predictions.review.sum()),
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
