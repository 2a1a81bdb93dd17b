"""A user's table of texts with their labels."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.errors import InputError
from tabwib.tables import column_names, columns
from tabwib.tables.buffers import array_of
from tabwib.tables.cells import as_text
from tabwib.tables.column_contents import wording
from tabwib.tables.label_cells import parse_labels
from tabwib.tables.reading import open_table
from tabwib.tables.stream import AS_FOUND, ReadOptions
from tabwib.wording import counted, listed, under


@dataclass(frozen=True)
class Labelled:
    texts: list[pa.LargeStringArray]
    """One array for each text column."""
    languages: list[str]
    """Of each text column, or "" where its rows differ."""
    labels: list[list[str]]
    rows: Indices
    """Where each stands in the table, from 0."""
    notes: list[str]
    table: pa.Table
    """The whole of it, as it was read."""
    label_place: int
    """Of the first column of labels."""


def read_labelled(
    path: Path,
    text: Sequence[str] = (),
    label: Sequence[str] = (),
    options: ReadOptions = AS_FOUND,
    label_separator: str | None = None,
) -> Labelled:
    """The rows that have both a text and a label. Columns that are not named are looked for."""
    stream = open_table(path, options)
    table = stream.read_all()
    label_places = [columns.find_column(table, name) for name in label]
    label_places = label_places or [columns.find_label_column(table)]
    places = [columns.find_column(table, name) for name in text]
    places = places or columns.find_text_columns(table, option="--text", besides=label_places)
    if set(places) & set(label_places):
        raise InputError("The texts and the labels must be in different columns.")
    if not (text and label) and table.num_columns > 2:
        read = [columns.quoted_names(table, some) for some in (places, label_places)]
        stream.notes.append(f"Read the texts from {read[0]} and the labels from {read[1]}.")
    texts = [columns.text_column(table, place, path.name) for place in places]
    if all(table.column_names[place] in column_names.HEADINGS for place in label_places):
        label_separator = label_separator or "none"
    # Parsed as one, so that a label is spelt the same way whichever column it is in.
    cells = [table.column(place) for place in label_places]
    parsed = parse_labels(
        cells[0] if len(cells) == 1 else pa.chunked_array(map(as_text, cells)), label_separator
    )
    stream.notes += parsed.notes
    labels = [
        list(dict.fromkeys(label for cell in parsed.rows[row :: len(table)] for label in cell))
        for row in range(len(table))
    ]
    has_text = [
        any(map(str.strip, row)) for row in zip(*(t.to_pylist() for t in texts), strict=True)
    ]
    rows = np.array([row for row, kept in enumerate(has_text) if kept and labels[row]], np.int64)
    if not len(rows):
        raise InputError(f"No row of {path.name} has both a text and a label.")
    if len(rows) < len(table):
        stream.notes.append(
            f"Left out {counted(len(table) - len(rows), 'row')} with no text or no label."
        )
    return Labelled(
        [column.take(array_of(rows)) for column in texts],
        [columns.require_letters(table, wording(table, place)).language for place in places],
        [labels[row] for row in rows.tolist()],
        rows,
        stream.notes,
        table,
        label_places[0],
    )


def without_rare_labels(labelled: Labelled, fewest: int) -> Labelled:
    """A row that had only such labels is left with none. Two labels at least must remain."""
    counts = Counter(label for row in labelled.labels for label in row)
    rare = under(fewest, counts)
    if not rare or len(counts) - len(rare) < 2:
        return labelled
    labels = [[label for label in row if counts[label] >= fewest] for row in labelled.labels]
    how_many = counted(len(rare), "label")
    note = f"Left out {how_many} with too few examples (under {fewest}): {listed(rare, 20)}."
    return replace(labelled, labels=labels, notes=[*labelled.notes, note])
