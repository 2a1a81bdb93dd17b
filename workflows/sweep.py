"""Show the experiments on HEAD as a table, ranked by validation, and as a plot."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from stages.reporting.findings import figure
from stages.workspace.params import plain_errors
from tabwib.atomic import new_file
from tabwib.progress import say
from workflows.repository import WorkflowError
from workflows.sweep_figure import draw_sweep
from workflows.tables import TextTable
from workflows.trials import Trial, read_trials, varied


def _has(trial: Trial, setting: str) -> bool:
    """The key may be cut to its last parts, as the table's headings are."""
    key, _, value = setting.partition("=")
    return any(f".{k}".endswith(f".{key}") and v == value for k, v in trial.params.items())


def select(trials: list[Trial], runs: Sequence[str], where: Sequence[str]) -> list[Trial]:
    """The trials of the named runs, or else of those that the experiments changed, best first."""
    counts = Counter(trial.run for trial in trials)
    for run in runs:
        if run not in counts:
            raise WorkflowError(f"No run is called {run}. The runs are {', '.join(counts)}.")
    runs = runs or [run for run, count in counts.items() if count > 1]
    if not runs:
        raise WorkflowError("No finished experiment on HEAD changes a run. See `dvc queue status`.")
    chosen = [t for t in trials if t.run in runs and all(_has(t, setting) for setting in where)]
    if not chosen:
        raise WorkflowError(f"No trial of {', '.join(runs)} has {' and '.join(where)}.")
    return sorted(chosen, key=lambda trial: -trial.numbers.get("validation", 0))


def table(trials: Sequence[Trial], with_experiments: bool) -> TextTable:
    columns = {"experiment": [trial.experiment for trial in trials]} if with_experiments else {}
    if len({trial.run for trial in trials}) > 1:
        columns["run"] = [trial.run for trial in trials]
    for key, name in varied(trials).items():
        columns[name] = [trial.params.get(key, "") for trial in trials]
    columns["validation"] = [figure(trial.numbers, "validation") for trial in trials]
    scores = " or ".join(dict.fromkeys(trial.score for trial in trials))
    columns[f"test {scores}"] = [figure(trial.numbers, trial.score) for trial in trials]
    return TextTable(list(columns), list(zip(*columns.values(), strict=True)))


@plain_errors()
def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m workflows.sweep", description=__doc__)
    parser.add_argument("runs", nargs="*", help="default: every run that an experiment changed")
    parser.add_argument(
        "--where", action="append", default=[], metavar="KEY=VALUE", help="keep only such trials"
    )
    parser.add_argument("--plot", type=Path, default=Path("sweep.png"), help="default: sweep.png")
    parser.add_argument("--markdown", action="store_true", help="print the table for a document")
    arguments = parser.parse_args()
    if arguments.plot.suffix != ".png":
        parser.error("--plot takes a .png file")

    trials = select(read_trials(), arguments.runs, arguments.where)
    shown = table(trials, with_experiments=not arguments.markdown)
    if arguments.markdown:
        print(shown.markdown())
    else:
        shown.show()
    if len({trial.splits for trial in trials}) > 1:
        say(
            "These trials are on different splits, so not all are comparable. Name runs or --where."
        )
    with new_file(arguments.plot) as draft:
        draw_sweep(trials, draft)
    say(f"Plot: {arguments.plot}")


if __name__ == "__main__":
    main()
