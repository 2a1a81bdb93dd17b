"""Which of a table's columns a model reads."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tabwib import limits
from tabwib.arrays import Indices
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.predictions import Predictions
from tabwib.errors import InputError, LimitError
from tabwib.languages.registry import Language
from tabwib.tables import column_names
from tabwib.tables.cells import as_text
from tabwib.tables.column_contents import wording
from tabwib.tables.columns import (
    find_column,
    find_text_columns,
    listing,
    quoted_names,
    require_letters,
    text_column,
)
from tabwib.tagging.added_columns import tag_columns
from tabwib.text.strings import integers


@dataclass(frozen=True)
class Inputs:
    texts: dict[Language | None, int]
    """Each language's column. Under None stands one whose rows may differ in language."""
    passage: int | None
    notes: list[str]
    are_names: bool = False
    """Whether the texts are only people's names, on which no topic can be trusted."""

    def predict(self, classifier: Classifier, table: pa.Table, name: str, row: int) -> Predictions:
        """The answers for a batch that starts at `row` of the file called `name`."""
        answers = self._answers(classifier, table, name, row)
        return replace(answers, review=np.ones(len(table), np.bool_)) if self.are_names else answers

    def columns(self, table: pa.Table, name: str, row: int) -> dict[Language | None, pa.Array]:
        return {key: text_column(table, place, name, row) for key, place in self.texts.items()}

    def _answers(self, classifier: Classifier, table: pa.Table, name: str, row: int) -> Predictions:
        texts = self.columns(table, name, row)
        if None in texts or (len(texts) == 1 and self.passage is None):
            ((language, column),) = texts.items()
            return classifier.predict(column, language)
        passages = None if self.passage is None else _passages(table, self.passage)
        return classifier.predict_together(cast(dict[Language, pa.Array], texts), passages)

    def whole_passages(self, batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
        """The same rows, cut only between passages, so that none loses its neighbours."""
        if self.passage is None:
            yield from batches
            return
        held: list[pa.Table] = []
        for batch in batches:
            table = pa.concat_tables([*held, batch])
            passages = _passages(table, self.passage)
            if np.bincount(passages, minlength=1).max() > limits.PASSAGE_ROWS:
                raise LimitError(
                    f"Over {limits.PASSAGE_ROWS:,} rows in a run have the same "
                    f'"{table.column_names[self.passage]}", which is the limit for one passage.'
                )
            last = int(np.searchsorted(passages, passages.max(initial=0)))
            held = [table.slice(last)]
            if last:
                yield table.slice(0, last)
        yield from held


def find_inputs(
    table: pa.Table,
    classifier: Classifier,
    columns: Sequence[str] = (),
    language: Language | None = None,
    passage: str | None = None,
) -> Inputs:
    """From the names given, or else from what the table holds."""
    places = list(dict.fromkeys(find_column(table, name) for name in columns))
    passage_place = _passage_column(table, classifier, passage)
    notes = []
    if classifier.reads_neighbours and passage_place is None:
        notes.append("Each row was read without its neighbours: name their column with --passage.")
    if passage is not None and not classifier.reads_neighbours:
        notes.append("Ignored --passage: this model reads each row without its neighbours.")
    if not len(table):
        return Inputs({}, None, [])
    added = list(tag_columns(table.column_names).values())
    read = places or find_text_columns(table, besides=added)
    held = [require_letters(table, wording(table, place)) for place in read]
    found = {each.place: each.language for each in held}
    if are_names := all(each.is_names for each in held):
        notes.append("The texts seem to be names of narrators, so every row is marked for review.")
    if not places:
        wanted = [language] if language else classifier.languages
        found = {place: key for place, key in found.items() if key in wanted} or found
    if len(found) == 1 and len(classifier.needs) < 2:
        (place,) = found
        only = classifier.languages[0] if len(classifier.languages) == 1 else None
        texts = {language or (only if passage_place is not None else None): place}
    else:
        texts = _by_language(table, classifier, found)
    if not places and table.num_columns > 1:
        notes.append(f"Read the texts from {quoted_names(table, found)}.")
    return Inputs(texts, passage_place, notes, are_names)


def _by_language(
    table: pa.Table, classifier: Classifier, found: dict[int, str]
) -> dict[Language | None, int]:
    texts = {language: place for place, language in found.items()}
    if len(texts) == len(found) and set(classifier.needs) <= set(texts) <= {*classifier.languages}:
        return cast(dict[Language | None, int], texts)
    wanted = ", ".join(classifier.needs or classifier.languages)
    seen = ", ".join(
        f'"{table.column_names[place]}" is {f"in {language}" if language else "in no one language"}'
        for place, language in found.items()
    )
    raise InputError(
        f"This model {'needs' if classifier.needs else 'takes at most'} one column in each of "
        f"{wanted}, but {seen}. Give --column for each. {listing(table)}"
    )


def _passage_column(table: pa.Table, classifier: Classifier, name: str | None) -> int | None:
    if name is not None:
        place = find_column(table, name)
        return place if classifier.reads_neighbours else None
    words = column_names.PASSAGE | column_names.NUMBER
    found = (
        place
        for place, title in enumerate(table.column_names)
        if column_names.is_made_of(title, words)
        and not column_names.is_made_of(title, column_names.NUMBER)
    )
    return next(found, None) if classifier.reads_neighbours else None


def _passages(table: pa.Table, place: int) -> Indices:
    """A number for each row, which rises wherever the column changes."""
    codes = integers(pc.dictionary_encode(as_text(table.column(place))).indices)
    return np.cumsum(np.diff(codes, prepend=codes[:1]) != 0)
