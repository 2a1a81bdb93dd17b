"""Putting a batch's answers into its table, around the rows that a person has checked."""

from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib.classifier.predictions import Predictions
from tabwib.tables.buffers import array_of, literal
from tabwib.tables.cells import column_of
from tabwib.tagging.added_columns import ADDED, COPIES, added_names, tag_rounds
from tabwib.tagging.answers import Counts, answer_columns, count
from tabwib.tagging.checking import UNRECORDED, Checks, probability_in
from tabwib.tagging.topic_names import topic_finder


def with_answers(
    batch: pa.Table, predictions: Predictions, tagged_by: str, first_row: int = 1
) -> tuple[pa.Table, Counts]:
    """The columns of an earlier tagging are refreshed where they stand, and the rest appended."""
    answers = answer_columns(predictions)
    answers["checked"] = array_of(np.zeros(len(batch), np.bool_))
    answers |= {name: answers[of] for name, of in COPIES.items()}
    stamp = pa.repeat(literal(tagged_by).cast(pa.string()), len(batch))
    if not tag_rounds(batch.column_names):
        return _placed(batch, {**answers, "tagged_by": stamp}), count(predictions)
    checks = Checks.of(batch, predictions, first_row)
    kept = array_of(checks.checked)
    answers = {name: pc.if_else(kept, _as_left(checks, name), new) for name, new in answers.items()}
    counts = count(predictions, ~checks.checked)
    find = topic_finder(predictions.labels)
    typed = (checks.cells["topic"][row] for row in np.flatnonzero(checks.checked))
    decided = Counter(name and (find(name) or name) for name in typed)
    blank = +Counter(checked=decided.pop("", 0))
    counts.add(Counts(decided, blank, checked=int(checks.checked.sum())))
    if not checks.recorded:
        counts.notes.append(UNRECORDED)
    return _placed(batch, {**answers, "tagged_by": stamp}), counts


def without_answers(schema: pa.Schema) -> pa.Table:
    """The tagged table for one that has no rows."""
    empty = {field.name: pa.nulls(0, field.type) for field in ADDED}
    return _placed(pa.Table.from_batches([], schema), empty)


def _as_left(checks: Checks, name: str) -> pa.Array:
    type_, cells = ADDED.field(name).type, checks.cells[name]
    values: list[Any]
    if type_ == pa.bool_():
        was_marked = name == "model_review"
        return array_of(checks.was_marked if was_marked else np.full(len(cells), name == "checked"))
    if type_ == pa.float64():
        values = list(map(probability_in, cells))
    else:
        is_list = "other" in name
        values = [cell if cell or is_list else None for cell in cells]
    return column_of(values, type_)


def _placed(table: pa.Table, answers: dict[str, pa.Array]) -> pa.Table:
    names = added_names(table.column_names)
    earlier, *later = tag_rounds(table.column_names) or [{}]
    for field in ADDED:
        column = field.with_name(names[field.name]), answers[field.name]
        place = earlier.get(field.name)
        table = table.append_column(*column) if place is None else table.set_column(place, *column)
    merged = {place for places in later for place in places.values()} - set(earlier.values())
    return table.select([place for place in range(table.num_columns) if place not in merged])
