"""Adding topics to a table, batch by batch."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from math import ceil
from typing import TypeVar

import pyarrow as pa

from tabwib.classifier.classifier import Classifier
from tabwib.classifier.inference import SMALLEST_CHUNK
from tabwib.classifier.ordering import looks_ordered
from tabwib.languages.registry import Language
from tabwib.tables.stream import TableStream
from tabwib.tagging.added_columns import added_names
from tabwib.tagging.answers import Counts
from tabwib.tagging.inputs import Inputs, find_inputs
from tabwib.tagging.retagging import with_answers, without_answers
from tabwib.tagging.sections import Answered, revised_by_order
from tabwib.tagging.stamps import stamp_of

_BATCHES_AT_ONCE = 2
# Batches already run side by side, so each stays too small for the classifier to cut up again.
_BATCH_ROWS = 2 * SMALLEST_CHUNK - 1

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Choice:
    """What a user can say about a table's columns. What is left out is looked for."""

    columns: Sequence[str] = ()
    """The text's column, or one for each of its languages."""
    language: Language | None = None
    passage: str | None = None
    """The column that is the same for neighbouring rows, such as a verse's surah."""
    in_order: bool = False
    """Whether the rows stand as in their book."""
    sources: bool = False
    """Whether to add each row's source."""


@dataclass(frozen=True)
class Tagged:
    table: pa.Table
    names: dict[str, str]
    """For each added column, its name here: another one if the table already had it."""
    counts: Counts


def tag_table(table: pa.Table, classifier: Classifier, columns: Sequence[str] = ()) -> Tagged:
    """The table with the answers added after its last column."""
    counts = Counts()
    stream = TableStream(table.schema, iter([table]))
    batches = tag_batches(stream, classifier, Choice(columns), "the table", counts)
    return Tagged(pa.concat_tables(list(batches)), added_names(table.column_names), counts)


def topic_choices(names: dict[str, str], classifier: Classifier) -> dict[str, list[str]]:
    """What a person may correct the topic to: each label, then each Arabic name."""
    arabic = sorted(classifier.label_name(label).ar for label in classifier.labels)
    return {names["topic"]: list(dict.fromkeys([*classifier.labels, *arabic]))}


def tag_batches(
    stream: TableStream, classifier: Classifier, choice: Choice, name: str, counts: Counts
) -> Iterator[pa.Table]:
    """At least one batch. Each is added to `counts` as it is handed over."""
    batches = chain.from_iterable(map(_even_parts, stream.batches))
    first = next(batches, pa.Table.from_batches([], stream.schema))
    inputs = find_inputs(first, classifier, choice.columns, choice.language, choice.passage)
    names, stamp = added_names(stream.schema.names), stamp_of(classifier)
    counts.notes += inputs.notes
    if renamed := [new for usual, new in names.items() if new not in (usual, *first.schema.names)]:
        counts.notes.append(f"Kept the table's own columns, and added {', '.join(renamed)}.")
    if not len(first):
        empty = without_answers(stream.schema)
        yield _with_sources([empty], inputs, stream, name) if choice.sources else empty
        return

    def predict(numbered: tuple[int, pa.Table]) -> Answered:
        row, batch = numbered
        predictions = inputs.predict(classifier, batch, name, row)
        if row == 1 and not choice.in_order:
            counts.looks_ordered = looks_ordered(predictions)
        return row, batch, predictions

    def tag(answered: Answered) -> tuple[pa.Table, Counts]:
        row, batch, predictions = answered
        return with_answers(batch, predictions, stamp, row)

    # One row first and on this thread, where Ctrl-C can stop a model that has yet to be built.
    tag(predict((1, first.slice(0, 1))))
    numbered = _numbered(inputs.whole_passages(chain([first], batches)))
    if choice.in_order:
        done = _overlapped(tag, revised_by_order(_overlapped(predict, numbered), counts.sections))
    else:
        done = _overlapped(lambda batch: tag(predict(batch)), numbered)
    tagged = _counted(done, counts)
    yield from [_with_sources(tagged, inputs, stream, name)] if choice.sources else tagged


def _counted(done: Iterable[tuple[pa.Table, Counts]], counts: Counts) -> Iterator[pa.Table]:
    for tagged, some in done:
        counts.add(some)
        yield tagged


def _with_sources(
    tagged: Iterable[pa.Table], inputs: Inputs, stream: TableStream, name: str
) -> pa.Table:
    """In one batch, since a row may repeat any before it."""
    from tabwib.tagging.citing import with_sources

    table = pa.concat_tables(tagged)
    numbers = stream.origin.rows if stream.origin else range(1, len(table) + 1)
    return with_sources(table, inputs.columns(table, name, 1), numbers)


def _even_parts(batch: pa.Table) -> Iterator[pa.Table]:
    if len(batch):
        size = ceil(len(batch) / ceil(len(batch) / _BATCH_ROWS))
        yield from (batch.slice(start, size) for start in range(0, len(batch), size))


def _numbered(batches: Iterable[pa.Table]) -> Iterator[tuple[int, pa.Table]]:
    row = 1
    for batch in batches:
        yield row, batch
        row += len(batch)


def _overlapped(work: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """`map`, on other threads while the caller reads and writes, and never far ahead of it."""
    pool = ThreadPoolExecutor(_BATCHES_AT_ONCE)
    pending: deque[Future[U]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > _BATCHES_AT_ONCE:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
