"""Where a run goes that no study names: beside the other runs on its split."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from stages.reporting.studies import Entry, Study
from stages.workspace.folders import METRICS

_SCORES = (
    ("accuracy", "validation", "macro_f1", "majority_accuracy"),
    ("micro_f1", "validation", "hamming_loss", "hamming_floor"),
    ("quantization_error", "topographic_error", "purity", "kmeans_purity"),
)


def origin(run: str, params: Mapping[str, Any]) -> tuple[str, str]:
    """The table of params.yaml that a run is in, and its split. Either is empty if unknown."""
    for table, entries in _model_tables(params).items():
        if run in entries:
            entry = entries[run]
            kind, _, name = entry.get("features", "").partition("/")
            entry = params.get(kind, {}).get(name, entry)
            entry = params.get("tfidf", {}).get(entry.get("tfidf"), entry)
            # An entry of `order` has the test rows of the split that it copies.
            entry = params.get("order", {}).get(entry.get("split"), entry)
            return table, entry.get("split", "")
    return "", ""


def _model_tables(params: Mapping[str, Any]) -> dict[str, Any]:
    """Those that no entry reads from, as `split: six` and `features: lsa/themes` do."""
    tables = {name: table for name, table in params.items() if isinstance(table, dict)}
    entries = [entry for table in tables.values() for entry in table.values()]
    read = {
        name
        for entry in entries
        if isinstance(entry, dict)
        for name in (*entry, entry.get("features", "").partition("/")[0])
    }
    return {name: table for name, table in tables.items() if name not in read}


def with_others(
    studies: Sequence[Study], others: Mapping[str, Mapping[str, float]], params: Mapping[str, Any]
) -> list[Study]:
    """A run joins the one study that has its split and its kind of score, or else a new one."""
    placed = list(studies)
    for run, numbers in others.items():
        table, split = origin(run, params)
        usual = next((scores for scores in _SCORES if scores[0] in numbers), tuple(numbers)[:3])
        homes = [
            at
            for at, study in enumerate(placed)
            if split
            and study.folder == METRICS
            and usual[0] in study.scores
            and any(origin(entry.run, params)[1] == split for entry in study.entries)
        ]
        entry = Entry(run, f"{table}, split '{split}'" if split else table)
        # Where studies share a split, the run cannot be said to belong to either.
        if len(homes) == 1 or (homes and homes[-1] >= len(studies)):
            home = placed[homes[-1]]
            placed[homes[-1]] = replace(home, entries=(*home.entries, entry))
        else:
            title = f"{'Maps' if table == 'som' else 'Runs'} on the split '{split}'"
            scores = tuple(score for score in usual if score in numbers)
            placed.append(Study(title if split else run, "", scores, (entry,)))
    return placed
