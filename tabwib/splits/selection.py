"""Which rows of a clean corpus a task has, and what their labels are."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from tabwib.errors import InputError
from tabwib.languages.registry import RECORDS

_CARRIED = (
    *("id", "group", "duplicates", "same_report", "passage", "collection"),
    *(f"text_{language}" for language in RECORDS),
)


def select(corpus: pa.Table, labels: str, where: Mapping[str, Sequence[str | int]]) -> pa.Table:
    """The labelled rows whose columns have one of the values in `where`, as a task's table."""
    cells = _column(corpus, labels, "labels")
    kept = np.array([cell is not None for cell in cells], np.bool_)
    for name, wanted in where.items():
        values = [_as_list(cell) for cell in _column(corpus, name, "where")]
        found = dict.fromkeys(value for cell in values for value in cell)
        if absent := [value for value in wanted if str(value) not in found]:
            some = ", ".join(list(found)[:40])
            raise InputError(f"where.{name} has {absent[0]!r}, but that column holds {some}.")
        allowed = set(map(str, wanted))
        kept &= [not allowed.isdisjoint(cell) for cell in values]
    if not kept.any():
        raise InputError("where leaves no row with a label.")
    table = corpus.select([name for name in _CARRIED if name in corpus.column_names]).filter(kept)
    own = [_as_list(cells[row]) for row in np.flatnonzero(kept)]
    by_id = dict(zip(table["id"].to_pylist(), own, strict=True))
    accepted = [
        sorted({*mine, *(label for other in others for label in by_id.get(other, ()))})
        for mine, others in zip(own, table["duplicates"].to_pylist(), strict=True)
    ]
    lists = pa.list_(pa.string())
    table = table.append_column("labels", pa.array(own, lists))
    return table.append_column("accepted", pa.array(accepted, lists))


def _as_list(cell: object) -> list[str]:
    if cell is None:
        return []
    return cell if isinstance(cell, list) else [str(cell)]


def _column(corpus: pa.Table, name: str, key: str) -> list:
    if name not in corpus.column_names:
        raise InputError(
            f"{key} names {name}, but the columns are {', '.join(corpus.column_names)}."
        )
    return corpus[name].to_pylist()
