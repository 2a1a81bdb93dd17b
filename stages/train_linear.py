"""Train the project's own classifier."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from stages.workspace.folders import SPLITS
from stages.workspace.params import key, plain_errors, read
from stages.workspace.runs import Fit, rows_of, write_run
from tabwib.arrays import Indices
from tabwib.languages.registry import Language
from tabwib.metrics import headline
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.linear_training import fit_linear
from tabwib.splits.task import Repeat, Task


@dataclass(frozen=True, kw_only=True)
class Run(LinearSettings):
    split: str
    languages: Annotated[tuple[Language, ...], Field(min_length=1)]


@plain_errors()
def main() -> None:
    run = read(Run, "linear", key())
    task = Task.read(SPLITS / run.split)
    rows = rows_of(task, run.languages)

    def fit_on(some: Indices) -> Linear:
        examples = rows.take(some), task.targets[some], task.labels, task.multi_label
        return fit_linear(*examples, run, task.groups[some], task.links(some))

    def fit(repeat: Repeat) -> Fit:
        scores = [
            headline(
                task.targets[held], fit_on(rest).score(rows.take(held)).chosen, task.multi_label
            )
            for rest, held in repeat.folds
        ]
        return Fit(fit_on(repeat.train), sum(scores) / len(scores))

    write_run(key(), task, fit, run)


if __name__ == "__main__":
    main()
