"""Rewrite the code in each stage's `deps` from what it imports: `python -m workflows.deps`."""

import io
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from tabwib.atomic import new_file
from tabwib.imports import PACKAGES, code_of


def deps_of(module: str, root: Path) -> list[str]:
    """`code_of`, with a subpackage in place of its files where all of them are used.

    DVC parses and rewrites all of dvc.lock after each stage, so every dep slows every stage.
    """
    files = set(map(Path, code_of(module, root)))
    subpackages = {file.parent for file in files if file.suffix == ".py" and len(file.parts) > 2}
    whole = sorted(folder for folder in subpackages if files >= _contents(folder, root))
    deps = {next(filter(file.is_relative_to, whole), file) for file in files}
    return sorted(dep.as_posix() for dep in deps)


def stages_of(pipeline: Any) -> Iterator[tuple[str, Any]]:
    """The module that each stage runs, with the stage's definition."""
    for stage in pipeline["stages"].values():
        definition = stage.get("do", stage)
        if command := re.search(r"python -m ([\w.]+)", definition["cmd"]):
            yield command[1], definition


def is_code(dep: str) -> bool:
    return dep.partition("/")[0] in PACKAGES


def behind(pipeline: Any, root: Path) -> list[str]:
    """The modules whose stages do not list the code that they now import."""
    stale = (
        module
        for module, stage in stages_of(pipeline)
        if [*filter(is_code, stage.get("deps", ()))] != deps_of(module, root)
    )
    return list(dict.fromkeys(stale))


def rewrite(root: Path) -> None:
    """Other deps, comments and the order of the stages stay as they are."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, sys.maxsize
    yaml.indent(mapping=2, sequence=4, offset=2)
    pipeline = yaml.load((root / "dvc.yaml").read_text("utf-8"))
    for module, stage in stages_of(pipeline):
        data = [dep for dep in stage.get("deps", ()) if not is_code(dep)]
        stage["deps"] = CommentedSeq([*data, *deps_of(module, root)])
        stage["deps"].fa.set_flow_style()
    text = io.StringIO()
    yaml.dump(pipeline, text)
    with new_file(root / "dvc.yaml") as draft:
        draft.write_bytes(re.sub(r"(?m)^( +)deps: .*", _wrap, text.getvalue()).encode())


def _contents(folder: Path, root: Path) -> set[Path]:
    files = (path.relative_to(root) for path in (root / folder).rglob("*") if path.is_file())
    return {file for file in files if file.suffix != ".pyc" and not file.name.startswith(".")}


def _wrap(line: re.Match[str]) -> str:
    indent = f"{line[1]}  "
    return textwrap.fill(line[0], 100, subsequent_indent=indent, break_on_hyphens=False)


if __name__ == "__main__":
    rewrite(Path())
