"""Tagging a table by its order, and the sections that this finds."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

from tabwib.classifier.ordering import spans_in_order
from tabwib.classifier.predictions import Predictions

Answered = tuple[int, pa.Table, Predictions]
"""A batch's first row, counted from 1, the batch and its answers."""


@dataclass(frozen=True)
class RowRange:
    """A section of a table. Its rows are counted from 1, without the header."""

    topic: str
    first_row: int
    last_row: int
    file: str | None = None
    """In a folder."""

    def to_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None}


def revised_by_order(batches: Iterable[Answered], sections: list[RowRange]) -> Iterator[Answered]:
    """The same batches with their answers revised. `sections` is filled as they are handed over."""
    waiting: deque[tuple[int, pa.Table]] = deque()

    def answers() -> Iterator[Predictions]:
        for row, batch, predictions in batches:
            waiting.append((row, batch))
            # Its finder of books would keep the batch's words in memory.
            yield replace(predictions, find_books=None)

    ready: list[Predictions] = []
    for span in spans_in_order(answers()):
        rest = Predictions.joined([*ready, span])
        while waiting and len(waiting[0][1]) <= len(rest):
            row, batch = waiting.popleft()
            own, rest = rest.take(slice(0, len(batch))), rest.take(slice(len(batch), len(rest)))
            _extend(sections, own, row)
            yield row, batch, own
        ready = [rest]


def _extend(sections: list[RowRange], predictions: Predictions, first_row: int) -> None:
    for topic, start, stop in predictions.sections:
        found = RowRange(topic, first_row + start, first_row + stop - 1)
        if sections and (sections[-1].topic, sections[-1].last_row) == (topic, found.first_row - 1):
            found = replace(found, first_row=sections.pop().first_row)
        sections.append(found)
