"""A run's answers on its test rows, in the one Parquet schema that every classifier writes."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from tabwib.arrays import indicators
from tabwib.parquet import read_parquet, write_parquet

FILE_NAME = "predictions.parquet"


@dataclass(frozen=True, eq=False)
class HeldOut:
    """One row per test text and repeat. The matrices have one column per label."""

    labels: tuple[str, ...]
    multi_label: bool
    repeats: NDArray[np.integer]
    ids: Sequence[str]
    groups: NDArray[np.integer]
    """Rows that are not independent, such as near-duplicates. Intervals resample these."""
    passages: NDArray[np.integer] | None
    """A verse's surah."""
    true: NDArray[np.bool_]
    accepted: NDArray[np.bool_]
    """The row's own labels, and those of its direct near-duplicates."""
    predicted: NDArray[np.bool_]
    scores: NDArray[np.floating]
    texts: Sequence[str]

    def __len__(self) -> int:
        return len(self.ids)

    def write(self, path: Path) -> None:
        passages = [None] * len(self) if self.passages is None else self.passages
        scores = pa.array(self.scores.astype(np.float32).ravel())
        columns = {
            "repeat": pa.array(self.repeats, pa.int32()),
            "id": pa.array(self.ids, pa.string()),
            "group": pa.array(self.groups, pa.int64()),
            "passage": pa.array(passages, pa.int64()),
            "true": _names(self.true, self.labels),
            "accepted": _names(self.accepted, self.labels),
            "predicted": _names(self.predicted, self.labels),
            "scores": pa.FixedSizeListArray.from_arrays(scores, len(self.labels)),
            "text": pa.array(self.texts, pa.string()),
        }
        about = json.dumps({"labels": self.labels, "multi_label": self.multi_label})
        write_parquet(pa.table(columns, metadata={"tabwib": about}), path)

    @classmethod
    def read(cls, path: Path) -> "HeldOut":
        table = read_parquet(path)
        about = json.loads(table.schema.metadata[b"tabwib"])
        labels = tuple(about["labels"])
        return cls(
            labels=labels,
            multi_label=about["multi_label"],
            repeats=np.array(table["repeat"].to_pylist()),
            ids=table["id"].to_pylist(),
            groups=np.array(table["group"].to_pylist()),
            passages=None
            if table["passage"].null_count
            else np.array(table["passage"].to_pylist()),
            true=indicators(table["true"].to_pylist(), labels),
            accepted=indicators(table["accepted"].to_pylist(), labels),
            predicted=indicators(table["predicted"].to_pylist(), labels),
            scores=cast(
                NDArray[np.floating], np.from_dlpack(table["scores"].combine_chunks().flatten())
            ).reshape(-1, len(labels)),
            texts=table["text"].to_pylist(),
        )

    @classmethod
    def join(cls, parts: Sequence["HeldOut"]) -> "HeldOut":
        """The repeats of one run, end to end."""
        passages = [part.passages for part in parts if part.passages is not None]
        return cls(
            labels=parts[0].labels,
            multi_label=parts[0].multi_label,
            repeats=np.concatenate([part.repeats for part in parts]),
            ids=[id_ for part in parts for id_ in part.ids],
            groups=np.concatenate([part.groups for part in parts]),
            passages=np.concatenate(passages) if passages else None,
            true=np.concatenate([part.true for part in parts]),
            accepted=np.concatenate([part.accepted for part in parts]),
            predicted=np.concatenate([part.predicted for part in parts]),
            scores=np.concatenate([part.scores for part in parts]),
            texts=[text for part in parts for text in part.texts],
        )


def _names(mask: NDArray[np.bool_], labels: Sequence[str]) -> pa.Array:
    offsets = np.concatenate([[0], mask.sum(axis=1).cumsum()]).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, pa.array(labels).take(mask.nonzero()[1]))
