"""The one loop over a task's repeats, and the folder that every train stage writes."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np
import pyarrow as pa
from pydantic_core import to_jsonable_python

from stages.evaluation.predictions import FILE_NAME, HeldOut
from stages.workspace.folders import RUNS
from tabwib import store
from tabwib.arrays import indicators
from tabwib.atomic import new_folder
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows, Scorer
from tabwib.parquet import write_parquet
from tabwib.progress import say
from tabwib.splits.task import Repeat, Task


@dataclass(frozen=True, eq=False)
class Fit:
    scorer: Scorer
    validation: float | None
    """The headline score within the training rows. Only the first repeat must have one."""
    tables: Mapping[str, pa.Table] = field(default_factory=dict)
    """What only this method has to show, such as its training history."""


def rows_of(task: Task, languages: Iterable[Language]) -> Rows:
    return Rows({language: task.texts(language) for language in languages}, task.passages)


def write_run(name: str, task: Task, fit: Callable[[Repeat], Fit], params: object) -> None:
    """Fit and test every repeat. The model and the tables that are kept are the first one's."""
    if not all(len(repeat.test) and repeat.folds for repeat in task.repeats):
        raise InputError("its split needs both test rows and validation folds.")
    settings = to_jsonable_python(params)
    validations: list[float] = []
    parts = []
    with new_folder(RUNS / name) as draft:
        for number, repeat in enumerate(task.repeats):
            fitted = fit(repeat)
            if number == 0:
                scorer = fitted.scorer
                about = {"run": name, "params": settings, "data": _hashes(task, scorer, repeat)}
                store.save(scorer, draft / "model", about)
                (draft / "tables").mkdir()
                for table_name, table in fitted.tables.items():
                    write_parquet(table, draft / "tables" / f"{table_name}.parquet")
            validations += [] if fitted.validation is None else [fitted.validation]
            parts.append(_test(task, number, fitted.scorer))
        HeldOut.join(parts).write(draft / FILE_NAME)
        run = {
            "run": name,
            "method": type(scorer).__name__.lower(),
            "languages": scorer.languages,
            "reads_neighbours": scorer.reads_neighbours,
            "multi_label": scorer.multi_label,
            "params": settings,
            "validation": fmean(validations),
        }
        (draft / "run.json").write_bytes(json.dumps(run, ensure_ascii=False, indent=1).encode())
    say(f"{name}: validation {fmean(validations):.4f}")


def _test(task: Task, number: int, scorer: Scorer) -> HeldOut:
    """From raw text, as a user of the saved model would."""
    test = task.repeats[number].test
    rows = rows_of(task, scorer.languages).take(test)
    scores, table = scorer.score(rows), task.table.select(["id", "accepted"]).take(test)
    return HeldOut(
        labels=task.labels,
        multi_label=task.multi_label,
        repeats=np.full(len(test), number),
        ids=table["id"].to_pylist(),
        groups=task.groups[test],
        passages=rows.passages,
        true=task.targets[test],
        accepted=indicators(table["accepted"].to_pylist(), task.labels),
        predicted=scores.chosen,
        scores=scores.probabilities,
        texts=rows.texts[scorer.languages[0]].raw.to_pylist(),
    )


def _hashes(task: Task, scorer: Scorer, repeat: Repeat) -> dict[str, str]:
    """The SHA-256 of each column that the model learnt from, over its training rows."""
    columns = ["labels", *(f"text_{language}" for language in scorer.languages)]
    train = task.table.select(columns).take(repeat.train).to_pydict()
    return store.column_hashes(train)
