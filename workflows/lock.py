"""What dvc.lock records of each stage's last run."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

import yaml

# A sweep reads one lock file for each experiment, and the pure Python loader is slow.
_LOADER = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader


@dataclass(frozen=True)
class Stage:
    """`deps` and `outs` map a path to its hash, and `params` a dotted key to its value."""

    name: str
    deps: Mapping[str, str]
    outs: Mapping[str, str]
    params: Mapping[str, Any]


def read_stages(lock: str) -> list[Stage]:
    return [
        Stage(
            name,
            hashes(entry.get("deps", [])),
            hashes(entry.get("outs", [])),
            dict(_flat(entry.get("params", {}).get("params.yaml", {}))),
        )
        for name, entry in yaml.load(lock, _LOADER)["stages"].items()
    ]


def hashes(entries: list[dict[str, Any]]) -> dict[str, str]:
    return {entry["path"]: entry.get("md5", "") for entry in entries}


def _flat(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def overlap(one: str, other: str) -> bool:
    first, second = PurePosixPath(one), PurePosixPath(other)
    return first.is_relative_to(second) or second.is_relative_to(first)


def lineage(stages: list[Stage], output: str) -> list[Stage]:
    """The stage that wrote `output`, then every stage upstream of it."""
    found: list[Stage] = []
    paths = [output]
    while paths:
        path = paths.pop()
        for stage in stages:
            if stage not in found and any(overlap(path, out) for out in stage.outs):
                found.append(stage)
                paths.extend(dep for dep in stage.deps if not dep.endswith(".py"))
    return found


def outdated(stages: list[Stage], added: Mapping[str, str] | None = None) -> list[tuple[str, str]]:
    """Each stage and input where the input was made anew after the stage last ran.

    `added` has the hashes of files under `dvc add`, which no stage writes.
    """
    made = {path: md5 for stage in stages for path, md5 in stage.outs.items()} | dict(added or {})
    return [
        (stage.name, path)
        for stage in stages
        for path, md5 in stage.deps.items()
        if made.get(path, md5) != md5
    ]
