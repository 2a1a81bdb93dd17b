"""The tables that describe a run, as the lists of records that DVC plots and the report read."""

import json
from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any

import numpy as np

from stages.evaluation.predictions import HeldOut
from stages.evaluation.votes import Votes
from tabwib.metrics import confusion, label_scores

Records = Sequence[Mapping[str, Any]]
MISTAKES = 8


def write_records(records: Records, path: Path) -> None:
    """One record to a line. DVC plots the last column, so a table ends with its main number."""
    lines = (
        json.dumps({name: _plain(value) for name, value in record.items()}, ensure_ascii=False)
        for record in records
    )
    path.write_bytes(("[\n" + ",\n".join(lines) + "\n]\n").encode())


def _plain(value: Any) -> Any:
    value = value.item() if isinstance(value, np.generic) else value
    return round(value, 4) if isinstance(value, float) else value


def label_records(run: HeldOut) -> Records:
    scores = label_scores(run.true, run.predicted)
    return [
        {
            "label": label,
            "test_rows": scores.support[column],
            "precision": scores.precision[column],
            "recall": scores.recall[column],
            "f1": scores.f1[column],
        }
        for column, label in enumerate(run.labels)
    ]


def confusion_records(run: HeldOut) -> Records:
    counts = confusion(run.true, run.predicted)
    return [
        {"true": run.labels[true], "predicted": run.labels[chosen], "rows": counts[true, chosen]}
        for true, chosen in zip(*counts.nonzero(), strict=True)
    ]


def mistake_records(run: HeldOut) -> Records:
    """The surest wrong answers, one to a group, under which no near-duplicate is filed either."""
    wrong = run.predicted & ~run.accepted
    confidence = (run.scores * wrong).max(axis=1)
    rows = np.flatnonzero(wrong.any(axis=1))
    rows = rows[np.argsort(-confidence[rows], kind="stable")]
    _, firsts = np.unique(run.groups[rows], return_index=True)
    return [
        {
            "id": run.ids[row],
            "text": run.texts[row],
            "true": ", ".join(compress(run.labels, run.true[row])),
            "predicted": ", ".join(compress(run.labels, run.predicted[row])),
            "probability": confidence[row],
        }
        for row in rows[np.sort(firsts)[:MISTAKES]]
    ]


def surah_records(votes: Votes, labels: Sequence[str]) -> Records:
    """Each surah, over the repeats that held it out."""
    held_out = {surah: votes.surahs == surah for surah in np.unique(votes.surahs)}
    return [
        {
            "surah": surah,
            "label": labels[votes.true[rows][0]],
            "held_out": rows.sum(),
            "missed": (~votes.right[rows]).sum(),
            "verses_right": votes.verses_right[rows].mean(),
        }
        for surah, rows in held_out.items()
    ]
