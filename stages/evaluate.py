"""Score one run's test predictions, and draw its tables and figures."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from stages.evaluation.predictions import FILE_NAME, HeldOut
from stages.evaluation.records import Records
from stages.evaluation.summary import summarise
from stages.figures.exhibits import write_exhibits
from stages.workspace import params
from stages.workspace.folders import PLOTS, RUNS, write_metrics
from tabwib.atomic import new_folder
from tabwib.corpora.names import label_names
from tabwib.parquet import read_parquet

LABEL_COLUMNS = {"label", "true", "predicted"}


def read_method_table(path: Path) -> Records:
    return [
        {
            column: label_names(value).en if column in LABEL_COLUMNS else value
            for column, value in record.items()
        }
        for record in read_parquet(path).to_pylist()
    ]


def extra_reading(about: dict[str, Any]) -> dict[str, int]:
    """What the model reads beyond one text in one language, for the results table to own up to."""
    languages = len(about["languages"])
    return ({"languages": languages} if languages > 1 else {}) | (
        {"reads_neighbours": 1} if about["reads_neighbours"] else {}
    )


@params.plain_errors()
def main() -> None:
    name, seed = params.key(), params.seed()
    folder = RUNS / name
    run = HeldOut.read(folder / FILE_NAME)
    run = replace(run, labels=tuple(label_names(label).en for label in run.labels))
    about = json.loads((folder / "run.json").read_bytes())
    numbers = summarise(run, about["validation"], seed) | extra_reading(about)
    tables = {path.stem: read_method_table(path) for path in folder.glob("tables/*.parquet")}

    with new_folder(PLOTS / name) as draft:
        write_exhibits(name, run, tables, draft)
    write_metrics(name, numbers)


if __name__ == "__main__":
    main()
