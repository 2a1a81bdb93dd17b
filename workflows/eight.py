"""Run the theme runs on the `eight` labels as a DVC experiment, and keep their metrics."""

import argparse
import json

from stages.reporting.studies import EIGHT_METRICS, STUDIES
from stages.workspace import params
from stages.workspace.folders import METRICS
from tabwib.atomic import new_folder
from workflows.check import ALLOWANCE, differences, metrics_in, require_none
from workflows.repository import WorkflowError, dvc_aloud, experiments, read_at

EXPERIMENT = "eight"


def run_experiment() -> dict[str, str]:
    """Each theme run's metrics file. The experiment runs in a folder of its own."""
    listed = params.read(list[str], "evaluate")
    study = next(study for study in STUDIES if study.folder == EIGHT_METRICS)
    runs = [entry.run for entry in study.entries if entry.run in listed]
    if not runs:
        raise WorkflowError("`evaluate` in params.yaml lists none of the theme runs.")
    # `exp run --force` would replace it too, but would also rerun every stage.
    if EXPERIMENT in experiments():
        dvc_aloud("exp", "remove", EXPERIMENT)
    dvc_aloud(
        *("exp", "run", "--temp", "--name", EXPERIMENT),
        *("--set-param", "fetch.quran_labels=eight"),
        *(f"evaluate@{run}" for run in runs),
    )
    commit = experiments()[EXPERIMENT]
    return {run: read_at(commit, f"{METRICS}/{run}.json") + "\n" for run in runs}


@params.plain_errors()
def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m workflows.eight", description=__doc__)
    parser.add_argument(
        "--check", action="store_true", help="write nothing; fail if the kept metrics differ"
    )
    check = parser.parse_args().check
    files = run_experiment()
    if check:
        fresh = {run: json.loads(text) for run, text in files.items()}
        faults = list(differences(metrics_in(EIGHT_METRICS), fresh, ALLOWANCE))
        require_none(faults, f"{EIGHT_METRICS} is stale.", "Run `make eight`, then commit.")
        print(f"{len(fresh)} runs are within {ALLOWANCE} of {EIGHT_METRICS}.")
        return
    with new_folder(EIGHT_METRICS) as draft:
        for run, text in files.items():
            (draft / f"{run}.json").write_bytes(text.encode())
    print(f"Wrote the metrics of {len(files)} runs to {EIGHT_METRICS}.")


if __name__ == "__main__":
    main()
