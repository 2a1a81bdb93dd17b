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
from tabwib.text.strings import to_arrow
from tabwib.wording import counted, listed, under

FEWEST_EXAMPLES = 3
"""A label with fewer rows than this is rare."""


@dataclass(frozen=True)
class Labelled:
    texts: list[pa.LargeStringArray]
    """One array for each text column."""
    languages: list[str]
    """Of each text column, or "" where its rows differ."""
    labels: list[list[str]]
    """A row may have none."""
    rows: Indices
    """Where each stands in the table, from 0."""
    notes: list[str]
    table: pa.Table
    """The whole of it, as it was read."""
    label_place: int | None
    """Of the first column of labels."""

    def with_some_label(self, name: str) -> "Labelled":
        """Refuse a table in which no text has a label, and count the rows that lack either."""
        if not (count := sum(map(bool, self.labels))):
            raise InputError(f"No row of {name} has both a text and a label.")
        if not (lacking := len(self.table) - count):
            return self
        note = f"Left out {counted(lacking, 'row')} with no text or no label."
        return replace(self, notes=[*self.notes, note])


def read_labelled(
    path: Path,
    text: Sequence[str] = (),
    label: Sequence[str] = (),
    options: ReadOptions = AS_FOUND,
    label_separator: str | None = None,
) -> Labelled:
    """The rows that have a text. Columns that are not named are looked for."""
    stream = open_table(path, options)
    table = stream.read_all()
    places = [columns.find_column(table, name) for name in label]
    places = places or [columns.find_label_column(table)]
    reading = path.name, text, label_separator, (), stream.notes
    return labelled_in(table, places, *reading, chosen=not label).with_some_label(path.name)


def labelled_in(
    table: pa.Table,
    label_places: Sequence[int],
    name: str,
    text: Sequence[str],
    label_separator: str | None,
    not_texts: Sequence[int],
    notes: list[str],
    *,
    chosen: bool,
) -> Labelled:
    """`chosen` says that the labels' columns were found, and not named by the user."""
    places = [columns.find_column(table, name) for name in text]
    besides = [*label_places, *not_texts]
    places = places or columns.find_text_columns(table, option="--text", besides=besides)
    if set(places) & set(label_places):
        raise InputError("The texts and the labels must be in different columns.")
    if label_places and (chosen or not text) and table.num_columns > 2:
        read = [columns.quoted_names(table, some) for some in (places, label_places)]
        notes.append(f"Read the texts from {read[0]} and the labels from {read[1]}.")
    texts = [columns.text_column(table, place, name) for place in places]
    if all(table.column_names[place] in column_names.HEADINGS for place in label_places):
        label_separator = label_separator or "none"
    # Parsed as one, so that a label is spelt the same way whichever column it is in.
    cells = [table.column(place) for place in label_places]
    parsed = parse_labels(
        cells[0] if len(cells) == 1 else pa.chunked_array(map(as_text, cells), pa.large_string()),
        label_separator,
    )
    notes += parsed.notes
    labels = [
        list(dict.fromkeys(label for cell in parsed.rows[row :: len(table)] for label in cell))
        for row in range(len(table))
    ]
    has_text = [
        any(map(str.strip, row)) for row in zip(*(t.to_pylist() for t in texts), strict=True)
    ]
    rows = np.flatnonzero(has_text)
    return Labelled(
        [column.take(array_of(rows)) for column in texts],
        [columns.require_letters(table, wording(table, place)).language for place in places],
        [labels[row] for row in rows.tolist()],
        rows,
        notes,
        table,
        label_places[0] if label_places else None,
    )


def joined(parts: Sequence[Labelled]) -> Labelled:
    """Several tables' rows, with each label in one spelling. `table` is the last one."""
    if len(parts) == 1:
        return parts[0]
    if all(len(part.texts) == 1 for part in parts):
        texts, languages = [pa.concat_arrays([part.texts[0] for part in parts])], [""]
    else:
        given = [dict(zip(part.languages, part.texts, strict=True)) for part in parts]
        languages = sorted({language for part in given for language in part})
        if "" in languages or any(len(set(x.languages)) < len(x.texts) for x in parts):
            raise InputError("Beside translations, each column of texts must be in one language.")
        blanks = [to_arrow([""] * len(part.rows)) for part in parts]
        texts = [
            pa.concat_arrays(
                [own.get(code, blank) for own, blank in zip(given, blanks, strict=True)]
            )
            for code in languages
        ]
    lists = pa.array([row for part in parts for row in part.labels], pa.list_(pa.string()))
    parsed = parse_labels(lists, "none")
    notes = [*dict.fromkeys(note for part in parts for note in part.notes), *parsed.notes]
    rows = np.concatenate([part.rows for part in parts])
    return Labelled(texts, languages, parsed.rows, rows, notes, parts[-1].table, None)


def without_rare_labels(labelled: Labelled, besides: Sequence[str] = ()) -> Labelled:
    """A row that had only such labels is left with none. Two labels at least must remain."""
    fewest = FEWEST_EXAMPLES
    counts = Counter(label for row in labelled.labels for label in row)
    counts.update(dict.fromkeys(besides, fewest))
    rare = under(fewest, counts)
    if not rare or len(counts) - len(rare) < 2:
        return labelled
    labels = [[label for label in row if counts[label] >= fewest] for row in labelled.labels]
    how_many = counted(len(rare), "label")
    note = f"Left out {how_many} with too few examples (under {fewest}): {listed(rare, 20)}."
    return replace(labelled, labels=labels, notes=[*labelled.notes, note])
