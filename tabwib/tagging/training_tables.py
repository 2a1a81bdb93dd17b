"""What a table has to teach: a user's own labels, or the rows that they checked after `tag`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from tabwib.classifier.builtin.models import NAMES
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.loading import load
from tabwib.errors import InputError
from tabwib.tables.columns import find_column, find_label_column
from tabwib.tables.labelled_rows import Labelled, joined, labelled_in
from tabwib.tables.reading import open_table
from tabwib.tables.stream import AS_FOUND, ReadOptions
from tabwib.tables.topic_list import read_topic_list
from tabwib.tagging.added_columns import tag_columns, tag_rounds
from tabwib.tagging.checking import UNRECORDED, Checks
from tabwib.tagging.inputs import find_inputs
from tabwib.tagging.stamps import model_of, source_of
from tabwib.tagging.topic_names import as_topics
from tabwib.text.strings import to_arrow
from tabwib.wording import counted

HOW_TO_CHECK = (
    "A row counts once its topic is changed, its review mark is cleared, or true is put under "
    "checked."
)
_NO_START = (
    "The table does not name the model that tagged it, so the new one knows only the checked rows. "
    "To adjust that model instead, give its folder with --model."
)
_NOT_TAGGED = "--skip-unchecked needs the topic and review columns that `tag` adds."


@dataclass(frozen=True)
class Start:
    """What training starts from: a model, a list of topics, or nothing."""

    model: Classifier | None = None
    topics: Mapping[str, str] | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return self.model.labels if self.model else tuple(self.topics or ())


@dataclass(frozen=True)
class Columns:
    """What a user can say about a table's columns. What is left out is looked for."""

    text: Sequence[str] = ()
    label: Sequence[str] = ()
    label_separator: str | None = None
    options: ReadOptions = AS_FOUND
    skip_unchecked: bool = False
    """It is always so for a tagged table, and this refuses any other."""


def read_training_tables(
    paths: Sequence[Path], columns: Columns, start: Start, near: Sequence[Path] = ()
) -> tuple[Labelled, Start]:
    """The tables as one. The start is by default what tagged the last of them that was tagged."""
    tables = []
    for path in reversed(paths):
        one, start = read_training_table(path, columns, start, near)
        tables.append(one)
    labelled = joined(tables[::-1])
    if not start.labels and not any(labelled.labels):
        raise InputError(f"No row has been checked, so there is nothing to learn. {HOW_TO_CHECK}")
    return labelled, start


def read_training_table(
    path: Path, columns: Columns, start: Start, near: Sequence[Path] = ()
) -> tuple[Labelled, Start]:
    """A tagged table's unchecked rows have no label, and its start is by default what tagged it.

    That is also looked for in the folders `near`.
    """
    stream = open_table(path, columns.options)
    table, notes = stream.read_all(), stream.notes
    added = tag_columns(table.column_names)
    places = [find_column(table, name) for name in columns.label] or _label_places(table, start)
    reading = path.name, columns.text, columns.label_separator, list(added.values())
    if not any(places[:1] == [one["topic"]] for one in tag_rounds(table.column_names)):
        if columns.skip_unchecked:
            raise InputError(_NOT_TAGGED)
        found = labelled_in(table, places, *reading, notes, chosen=not columns.label)
        found = found if start.topics else found.with_some_label(path.name)
        return (_as_topics(found, start) if start.labels else found), start

    checks = Checks.of(table)
    start = start if start.labels else _tagger(checks, [path.parent, *near])
    notes = notes if start.labels else [*notes, _NO_START]
    if start.model and not checks.recorded and len(table):
        inputs = find_inputs(table, start.model, columns.text)
        checks = Checks.of(table, inputs.predict(start.model, table, path.name, 1))
    if start.model and start.model.multi_label and not columns.label and "other_topics" in added:
        places.append(added["other_topics"])
    # The first release may have left some decisions in a later round's column.
    decisions = to_arrow(checks.cells["topic"])
    table = table.set_column(places[0], table.column_names[places[0]], decisions)
    found = labelled_in(table, places, *reading, notes, chosen=not columns.label)
    return _only_checked(_as_topics(found, start), checks, path.name), start


def ready_to_learn(labelled: Labelled, *, skip_unchecked: bool) -> Labelled:
    """For a study, which takes a tagged table's every row unless it is told otherwise."""
    table = labelled.table
    if tag_columns(table.column_names).get("topic") != labelled.label_place:
        if skip_unchecked:
            raise InputError(_NOT_TAGGED)
        return labelled
    labelled = _as_topics(labelled, Start())
    if skip_unchecked:
        return _only_checked(labelled, Checks.of(table), "the table")
    note = (
        "These labels began as a model's suggestions. On rows that nobody checked, the scores show "
        "only how well that model is copied. --skip-unchecked leaves them out."
    )
    return replace(labelled, notes=[*labelled.notes, note])


def _label_places(table: pa.Table, start: Start) -> list[int]:
    """The column that a person has been checking comes before any of their own."""
    added = tag_columns(table.column_names)
    if added and Checks.of(table).checked.any():
        return [added["topic"]]
    with suppress(*([InputError] if start.topics else [])):
        return [find_label_column(table)]
    return []


def _tagger(checks: Checks, near: Sequence[Path]) -> Start:
    if stamps := [stamp for stamp in checks.cells["tagged_by"] if stamp]:
        stamp = Counter(stamps).most_common(1)[0][0]
        lists = [path for path in source_of(stamp, near) if path.is_file()]
        return Start(topics=read_topic_list(lists[0])) if lists else Start(model_of(stamp, near))
    # The first release named no model, but nobody edits the runners-up.
    runners_up = set(checks.cells["topic_2nd"]) - {""}
    models = (model for model in map(load, NAMES) if runners_up <= set(model.labels))
    return Start(next(models, None) if runners_up else None)


def _as_topics(labelled: Labelled, start: Start) -> Labelled:
    labels, notes = as_topics(labelled.labels, start.labels)
    return replace(labelled, labels=labels, notes=[*labelled.notes, *notes])


def _only_checked(labelled: Labelled, checks: Checks, name: str) -> Labelled:
    checked = checks.checked[labelled.rows]
    labels = [row if kept else [] for row, kept in zip(labelled.labels, checked, strict=True)]
    count, rest = sum(map(bool, labels)), int((~checked).sum())
    notes = [f"Learnt from {counted(count, 'checked row')} of {name}."]
    if rest:
        notes[0] += f" The topics of the other {rest:,} are only a model's guesses. {HOW_TO_CHECK}"
    if not checks.recorded and rest:
        notes.append(UNRECORDED)
    return replace(labelled, labels=labels, notes=[*labelled.notes, *notes])
