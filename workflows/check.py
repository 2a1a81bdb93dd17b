"""Fail if what is committed is not what the code and params give."""

import argparse
import json
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

import yaml

from stages.reporting.findings import read_metrics
from stages.workspace.folders import METRICS
from stages.workspace.params import plain_errors
from workflows import lock
from workflows.repository import WorkflowError, dvc, files_at, git, read_at

ALLOWANCE = 0.03
"""Another processor rounds differently, and training Word2Vec or a network compounds that."""

RunMetrics = Mapping[str, Mapping[str, float]]


def stale_stages() -> list[str]:
    """Why dvc.lock is out of date, if it is. It needs no data and no cache."""
    if not Path("dvc.lock").exists():
        return ["dvc.lock is missing"]
    live = dvc("stage", "list", "--name-only").split()
    stages = [s for s in lock.read_stages(Path("dvc.lock").read_text("utf-8")) if s.name in live]
    tracked = git("ls-files", "-z").split("\0")[:-1]
    added = {
        str(PurePosixPath(file).parent / path): md5
        for file in tracked
        if file.endswith(".dvc")
        for path, md5 in lock.hashes(yaml.safe_load(Path(file).read_bytes())["outs"]).items()
    }
    made = [*added, *(path for stage in stages for path in stage.outs)]
    in_git = {str(part) for file in map(PurePosixPath, tracked) for part in (file, *file.parents)}

    def is_data(path: str) -> bool:
        return path not in in_git and any(lock.overlap(path, output) for output in made)

    locked = {stage.name for stage in stages}
    faults = [f"{name}: never run" for name in live if name not in locked]
    faults += [f"{name}: {path} is newer" for name, path in lock.outdated(stages, added)]
    for name, changes in json.loads(dvc("status", "--json")).items():
        for change in changes if name in locked else ():
            if isinstance(change, str):
                faults.append(f"{name}: {change}")
                continue
            for paths in change.values():
                for path, state in paths.items():
                    if not is_data(Path(path).as_posix()):
                        what = ", ".join(state) if isinstance(state, dict) else state
                        faults.append(f"{name}: {path} ({what})")
    return faults


def differences(kept: RunMetrics, fresh: RunMetrics, allowance: float) -> Iterator[str]:
    """Counts must be equal, and scores within the allowance (a share of them, above 1)."""
    for run in sorted({*kept, *fresh}):
        if run not in kept or run not in fresh:
            yield f"{run}: {'not committed' if run in fresh else 'not in the fresh run'}"
            continue
        for key in dict.fromkeys([*kept[run], *fresh[run]]):
            old, new = kept[run].get(key), fresh[run].get(key)
            if isinstance(old, float) and isinstance(new, float):
                same = round(abs(new - old), 6) <= allowance * max(1, abs(old))
            else:
                same = old == new
            if not same:
                yield f"{run}: {key} is {new}, but {old} is committed"


def metrics_in(folder: Path) -> RunMetrics:
    return {path.stem: read_metrics(path) for path in folder.glob("*.json")}


def metrics_at(revision: str, folder: Path) -> RunMetrics:
    files = [file for file in files_at(revision, f"{folder.as_posix()}/") if file.endswith(".json")]
    return {Path(file).stem: json.loads(read_at(revision, file)) for file in files}


def require_none(faults: list[str], what: str, remedy: str) -> None:
    if faults:
        raise WorkflowError("\n".join([what, *(f"  {fault}" for fault in faults), remedy]))


@plain_errors()
def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m workflows.check", description=__doc__)
    checks = parser.add_subparsers(dest="check", required=True)
    checks.add_parser("lock", help="dvc.lock against the code and params; needs no data")
    after = checks.add_parser("metrics", help="after a fresh run, its metrics against HEAD's")
    after.add_argument("--allowance", type=float, default=ALLOWANCE, help="default: %(default)s")
    arguments = parser.parse_args()
    remedy = "Run `make repro results`, then commit dvc.lock, metrics/ and the tables."
    if arguments.check == "lock":
        require_none(stale_stages(), "dvc.lock is stale.", remedy)
        print("dvc.lock matches the code and params.")
    else:
        fresh = metrics_in(METRICS)
        faults = differences(metrics_at("HEAD", METRICS), fresh, arguments.allowance)
        require_none(list(faults), "The metrics differ from the committed ones.", remedy)
        print(f"{len(fresh)} runs are within {arguments.allowance} of the committed metrics.")


if __name__ == "__main__":
    main()
