"""The settings that HEAD and its experiments tried for a run, and how each scored."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from stages.workspace.folders import METRICS, SPLITS
from workflows import lock
from workflows.repository import experiments, files_at, read_at


@dataclass(frozen=True)
class Trial:
    experiment: str
    run: str
    params: Mapping[str, str]
    """Only those of the stages that led to the run."""
    splits: frozenset[str]
    numbers: Mapping[str, float]

    @property
    def score(self) -> str:
        """The score that `validation` estimates. A metrics file otherwise starts with it."""
        return "purity" if "purity" in self.numbers else next(iter(self.numbers))


def read_trials() -> list[Trial]:
    """Every distinct trial, so an experiment on one study adds no rows to another's table."""
    distinct: dict[str, Trial] = {}
    for name, commit in ({"HEAD": "HEAD"} | experiments()).items():
        for trial in _trials_at(name, commit):
            distinct.setdefault(repr((trial.run, trial.params, trial.numbers)), trial)
    return list(distinct.values())


def _trials_at(name: str, commit: str) -> Iterator[Trial]:
    if not files_at(commit, "dvc.lock"):
        return
    stages = lock.read_stages(read_at(commit, "dvc.lock"))
    for file in files_at(commit, f"{METRICS}/"):
        lineage = lock.lineage(stages, file)
        # An experiment with targets leaves the other runs' metrics as they were.
        if lineage and not lock.outdated(lineage):
            params = {key: _text(value) for s in lineage for key, value in s.params.items()}
            outs = (out for stage in lineage for out in stage.outs.items())
            splits = frozenset(md5 for path, md5 in outs if Path(path).is_relative_to(SPLITS))
            numbers = json.loads(read_at(commit, file))
            yield Trial(name, Path(file).stem, dict(sorted(params.items())), splits, numbers)


def _text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def varied(trials: Sequence[Trial]) -> dict[str, str]:
    """The params that differ between trials of one run, each with its shortest clear name."""
    keys = sorted(
        {
            key
            for trial in trials
            for other in trials
            for key, value in trial.params.items()
            if other.run == trial.run and other.params.get(key) != value
        }
    )
    ends = [key.rpartition(".")[2] for key in keys]
    return {key: end if ends.count(end) == 1 else key for key, end in zip(keys, ends, strict=True)}
