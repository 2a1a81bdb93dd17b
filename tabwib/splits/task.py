"""A labelled set of rows and the ways it is split: what a folder under data/splits holds."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices, Mask, indicators
from tabwib.atomic import new_folder
from tabwib.errors import InputError
from tabwib.languages.registry import RECORDS, Language
from tabwib.parquet import read_parquet, write_parquet
from tabwib.splits.protocols import apart_from
from tabwib.text.strings import integers
from tabwib.text.texts import Texts
from tabwib.text.tokens import places_of

# A row's part in one repeat is one of these, or else its validation fold, counted from 0.
# A row is left out if it tells the report of a test row, and unused if it was not drawn.
LEFT_OUT, UNUSED, TEST, FIT_ONLY = -4, -3, -2, -1


@dataclass(frozen=True, eq=False)
class Repeat:
    """One partition of a task's rows. Every array of row numbers is ascending."""

    parts: Indices
    same_report: Indices = field(default_factory=lambda: np.empty((0, 2), np.int64))
    """Pairs of rows that may not be on the two sides of a validation fold."""

    @cached_property
    def train(self) -> Indices:
        return np.flatnonzero(self.parts >= FIT_ONLY)

    @cached_property
    def test(self) -> Indices:
        return np.flatnonzero(self.parts == TEST)

    @cached_property
    def folds(self) -> list[tuple[Indices, Indices]]:
        """The training rows to fit on and to hold out, for each validation fold."""
        held_out = (self.parts == fold for fold in range(self.parts.max() + 1))
        return [
            (self.train[apart_from(held, self.same_report)[self.train]], np.flatnonzero(held))
            for held in held_out
        ]


@dataclass(frozen=True, eq=False)
class Task:
    """`table` has id, group, labels, accepted, duplicates and a text_* column per language.

    `accepted` adds the labels of a row's direct near-duplicates, which may be test rows: it is
    for scoring, never for fitting. Verses also have `passage`; hadith `collection`. In a
    leak-free split, `same_report` names the rows that are not trained on while a row is held out.
    """

    table: pa.Table
    labels: tuple[str, ...]
    multi_label: bool
    repeats: list[Repeat]
    _texts: dict[Language, Texts] = field(default_factory=dict, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.table)

    @classmethod
    def read(cls, folder: Path) -> "Task":
        about = json.loads((folder / "task.json").read_bytes())
        partitions = read_parquet(folder / "partitions.parquet")
        table = read_parquet(folder / "rows.parquet")
        pairs = links_within(table, "same_report")
        repeats = [Repeat(integers(parts.combine_chunks()), pairs) for parts in partitions.columns]
        return cls(table, tuple(about["labels"]), about["multi_label"], repeats)

    def write(self, folder: Path) -> None:
        about = {"labels": self.labels, "multi_label": self.multi_label}
        partitions = {f"repeat_{i}": r.parts.astype(np.int8) for i, r in enumerate(self.repeats)}
        with new_folder(folder) as draft:
            write_parquet(self.table, draft / "rows.parquet")
            write_parquet(pa.table(partitions), draft / "partitions.parquet")
            (draft / "task.json").write_bytes(json.dumps(about, ensure_ascii=False).encode())

    @cached_property
    def targets(self) -> Mask:
        """One row per text and one column per label."""
        return indicators(self.table["labels"].to_pylist(), self.labels)

    @cached_property
    def groups(self) -> Indices:
        """Each row's near-duplicate group, or a verse's surah."""
        return integers(self.table["group"].combine_chunks())

    @cached_property
    def passages(self) -> Indices | None:
        """Each verse's surah. None where rows have no neighbours."""
        if "passage" not in self.table.column_names:
            return None
        return integers(self.table["passage"].combine_chunks())

    @property
    def languages(self) -> tuple[Language, ...]:
        return tuple(x for x in RECORDS if f"text_{x}" in self.table.column_names)

    def texts(self, language: Language) -> Texts:
        if language not in self.languages:
            raise InputError(
                f"language is {language}, but this split has only {', '.join(self.languages)}."
            )
        if language not in self._texts:
            self._texts[language] = Texts(self.table[f"text_{language}"])
        return self._texts[language]

    def links(self, rows: Indices, column: str = "duplicates") -> Indices:
        """The near-duplicates among `rows`, or another column's pairs, as places in `rows`."""
        wanted = [name for name in self.table.column_names if name in {"id", column}]
        return links_within(self.table.select(wanted).take(rows), column)


def links_within(table: pa.Table, column: str = "duplicates") -> Indices:
    """The pairs of rows that a column of ids joins, if there is one. Other ids are ignored."""
    named = table[column].to_pylist() if column in table.column_names else []
    place = places_of(table["id"].to_pylist())
    pairs = [
        (row, place[other])
        for row, others in enumerate(named)
        for other in others
        if place.get(other, -1) > row
    ]
    return np.array(pairs, np.int64).reshape(-1, 2)
