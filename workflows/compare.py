"""Reproduce this checkout and a base revision, and report what changed, in Markdown."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from stages.evaluation.predictions import FILE_NAME, HeldOut
from stages.workspace.folders import RUNS
from stages.workspace.params import plain_errors
from workflows.prepare import prepare
from workflows.repository import HERE, dvc, dvc_aloud, files_at, git
from workflows.tables import TextTable
from workflows.verdicts import HEADER, judge

METHOD = (
    "A verdict comes from a paired bootstrap that redraws whole groups of test rows. It allows for "
    "the luck of those rows, but not of the training seed, and about one in twenty changes that "
    "make no difference will still be marked better or worse."
)


@contextmanager
def reproduced(commit: str) -> Iterator[Path]:
    """A worktree of `commit` with its pipeline run, on this checkout's cache and run cache."""
    cache = dvc("cache", "dir").strip()
    with tempfile.TemporaryDirectory(prefix="tabwib-") as scratch:
        folder = Path(scratch, "base")
        git("worktree", "add", "--quiet", "--detach", str(folder), commit)
        try:
            dvc("cache", "dir", "--local", cache, folder=folder)
            dvc_aloud("checkout", "--quiet", "--allow-missing", folder=folder)
            dvc_aloud("repro", folder=folder)
            yield folder
        finally:
            git("worktree", "remove", "--force", str(folder))


def snapshot(folder: Path) -> str:
    """A commit of the worktree as it stands, on no branch.

    The committed metrics may come from another processor, which would show as a change.
    """
    git("add", "--all", folder=folder)
    tree = git("write-tree", folder=folder)
    author = ("-c", "user.name=tabwib", "-c", "user.email=tabwib@localhost")
    return git(*author, "commit-tree", "--no-gpg-sign", "-m", "Base", tree, folder=folder)


def predictions(folder: Path) -> dict[str, Path]:
    runs = yaml.safe_load((folder / "params.yaml").read_bytes())["evaluate"]
    return {run: folder / RUNS / run / FILE_NAME for run in runs}


def verdicts(base: Path) -> TextTable:
    sides = predictions(base), predictions(HERE)
    rows = []
    for run in sides[1] | sides[0]:
        before, after = (HeldOut.read(side[run]) if run in side else None for side in sides)
        rows += judge(run, before, after)
    return TextTable(HEADER, rows)


def report(base: str) -> str:
    commit = git("rev-parse", "--short", "--verify", "--end-of-options", f"{base}^{{commit}}")
    against = f"`{base}` ({commit})"
    if not files_at(commit, "dvc.yaml"):
        return f"{against} has no pipeline to compare with."
    prepare()
    dvc_aloud("repro")
    with reproduced(commit) as folder:
        judged, fresh = verdicts(folder), snapshot(folder)
    diffs = {kind: dvc(kind, "diff", "--md", fresh).strip() for kind in ("params", "metrics")}
    # With nothing to say, DVC prints at most a header and its rule.
    diffs = {kind: table for kind, table in diffs.items() if len(table.splitlines()) > 2}
    if not diffs and not judged.rows:
        return f"No change in params or metrics against {against}."
    parts = [f"### Results against {against}"]
    parts += [judged.markdown(), METHOD] if judged.rows else ["No classifier's headline changed."]
    # DVC heads a column with the snapshot's hash, which no reader can look up.
    for kind, table in diffs.items():
        parts += [f"#### `dvc {kind} diff`", table.replace(fresh, "base")]
    return "\n\n".join(parts)


@plain_errors()
def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m workflows.compare", description=__doc__)
    parser.add_argument("base", help="a branch, tag or commit, such as main")
    print(report(parser.parse_args().base))


if __name__ == "__main__":
    main()
