"""The model-labelled rows that a split's folder may hold beside its own."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices
from tabwib.models.self_training import ORIGINAL, WRITTEN_IN, PseudoLabelled
from tabwib.parquet import read_parquet, write_parquet
from tabwib.splits.task import Task
from tabwib.text.texts import Texts

_ROWS, _PAIRS = "model_labelled.parquet", "model_labelled_repeats.parquet"


def write_pseudo_labels(
    folder: Path, rows: pa.Table, labels: Sequence[Indices], same_report: Indices
) -> None:
    """`labels` has each repeat's, as positions in the task's labels."""
    table = rows.select(["id", *(f"text_{code}" for code in WRITTEN_IN)])
    for number, own in enumerate(labels):
        table = table.append_column(f"repeat_{number}", pa.array(own, pa.int8()))
    write_parquet(table, folder / _ROWS)
    write_parquet(pa.table(list(same_report.T), ["row", "model_labelled_row"]), folder / _PAIRS)


def read_pseudo_labels(folder: Path, task: Task) -> list[PseudoLabelled]:
    """Those of each repeat. There are none unless `label_by_order` wrote the folder."""
    if not (folder / _ROWS).exists():
        return []
    table, pairs = read_parquet(folder / _ROWS), read_parquet(folder / _PAIRS)
    texts = {code: Texts(table[f"text_{code}"]).raw for code in WRITTEN_IN}
    beside = task.texts(ORIGINAL), np.column_stack(pairs.columns)
    return [
        PseudoLabelled(texts, np.asarray(table[f"repeat_{number}"]), *beside)
        for number in range(len(task.repeats))
    ]
