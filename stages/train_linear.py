"""Train the project's own classifier."""

from dataclasses import dataclass
from statistics import fmean
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveInt

from stages.workspace.folders import SPLITS
from stages.workspace.params import key, plain_errors, read
from stages.workspace.pseudo_labels import read_pseudo_labels
from stages.workspace.runs import Fit, rows_of, write_run
from tabwib.arrays import Indices
from tabwib.languages.registry import Language
from tabwib.metrics import headline
from tabwib.models.lexicon_training import fit_lexicon
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.linear_training import fit_linear
from tabwib.splits.task import Repeat, Task


@dataclass(frozen=True, kw_only=True)
class Run(LinearSettings):
    split: str
    languages: Annotated[tuple[Language, ...], Field(min_length=1)]
    validated: PositiveInt | None = None
    """How many of the repeats give `validation`, which costs a fit each. By default all."""


@plain_errors()
def main() -> None:
    run = read(Run, "linear", key())
    task = Task.read(SPLITS / run.split)
    rows, pseudo_labels = rows_of(task, run.languages), read_pseudo_labels(SPLITS / run.split, task)

    def fit(repeat: Repeat) -> Fit:
        number = task.repeats.index(repeat)

        def fit_on(some: Indices, held_out: Indices) -> Linear:
            more = pseudo_labels[number].beside(some, held_out) if pseudo_labels else None
            return fit_linear(
                *(rows.take(some), task.targets[some], task.labels, task.multi_label, run),
                *(task.groups[some], task.links(some)),
                same_report=task.links(some, "same_report"),
                lexicons=more.fit_lexicon if more else fit_lexicon,
            )

        def validate(rest: Indices, held: Indices) -> float:
            scores = fit_on(rest, np.append(held, repeat.test)).score(rows.take(held))
            return headline(task.targets[held], scores.chosen, task.multi_label)

        # The labeller has seen every validation fold but the first.
        folds = repeat.folds[: 1 if pseudo_labels else None]
        validated = run.validated is None or number < run.validated
        validation = fmean(validate(*fold) for fold in folds) if validated else None
        return Fit(fit_on(repeat.train, repeat.test), validation)

    write_run(key(), task, fit, run)


if __name__ == "__main__":
    main()
