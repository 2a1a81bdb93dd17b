"""The studies joined with the metrics of the runs that params.yaml lists."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from stages.reporting.other_runs import with_others
from stages.reporting.studies import STUDIES, Entry, Role, Study
from stages.workspace import params
from stages.workspace.folders import METRICS

_INTERVAL_OF = ("accuracy", "micro_f1")


def number(value: float) -> str:
    return f"{value:,}" if isinstance(value, int) else f"{value:.3f}"


def interval(numbers: Mapping[str, float], score: str) -> str:
    """Only a classifier's main score has one."""
    if score in _INTERVAL_OF and score in numbers:
        return f"{number(numbers['ci_low'])}–{number(numbers['ci_high'])}"
    return ""


def figure(numbers: Mapping[str, float], score: str) -> str:
    """A score with its interval, or nothing if the run has no such score."""
    if score not in numbers:
        return ""
    bounds = interval(numbers, score)
    return number(numbers[score]) + (f" ({bounds})" if bounds else "")


@dataclass(frozen=True)
class Result:
    entry: Entry
    numbers: Mapping[str, float]

    @property
    def reads(self) -> str:
        """What it reads beyond one text in one language."""
        more = [f"{self.numbers['languages']} languages"] if "languages" in self.numbers else []
        return " and ".join(more + ["neighbouring verses"] * ("reads_neighbours" in self.numbers))

    def ours(self, score: str) -> str:
        return number(self.numbers[score]) if score in self.numbers else ""

    def interval(self, score: str) -> str:
        return interval(self.numbers, score)

    def published(self, score: str) -> str:
        return f"{self.entry.published[score]:g}" if score in self.entry.published else ""


@dataclass(frozen=True)
class Findings:
    study: Study
    results: tuple[Result, ...]

    @property
    def score(self) -> str:
        return self.study.scores[0]

    @property
    def published(self) -> str:
        """The published figure for the method that stands in the overview."""
        result = self.playing(Role.PROTOCOL)
        return result.published(self.score) if result else ""

    def playing(self, role: Role) -> Result | None:
        return next((result for result in self.results if role in result.entry.roles), None)


def read_metrics(path: Path) -> dict[str, float]:
    return dict(json.loads(path.read_bytes()))


def gather() -> list[Findings]:
    """Every study with a result."""
    runs = [*params.read(list[str], "evaluate"), *params.read(dict[str, Any], "som")]
    labels = params.read(str, "fetch", "quran_labels")
    declared = {entry.run for study in STUDIES for entry in study.entries}
    studies = [replace(study, title=study.title.format(labels=labels)) for study in STUDIES]
    paths = {run: METRICS / f"{run}.json" for run in runs if run not in declared}
    others = {run: read_metrics(path) for run, path in paths.items() if path.exists()}
    studies = with_others(studies, others, params.read(dict[str, Any]))
    found = (Findings(study, _results(study, runs)) for study in studies)
    return [findings for findings in found if findings.results]


def _results(study: Study, runs: list[str]) -> tuple[Result, ...]:
    return tuple(
        Result(entry, read_metrics(path))
        for entry in study.entries
        if entry.run in runs and (path := study.folder / f"{entry.run}.json").exists()
    )


def overview(everything: list[Findings]) -> list[Findings]:
    """The studies that have a run for some column of the overview."""
    return [findings for findings in everything if any(map(findings.playing, Role))]
