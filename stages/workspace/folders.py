"""Where the stages' outputs lie, as dvc.yaml declares them."""

import json
from collections.abc import Mapping
from pathlib import Path

from tabwib.atomic import new_file

RAW = Path("data/raw")
CLEAN = Path("data/clean")
SPLITS = Path("data/splits")
FEATURES = Path("data/features")
RUNS = Path("data/runs")
METRICS = Path("metrics")
PLOTS = Path("plots")


def write_metrics(run: str, numbers: Mapping[str, float]) -> None:
    with new_file(METRICS / f"{run}.json") as draft:
        draft.write_bytes((json.dumps(numbers, indent=2) + "\n").encode())
