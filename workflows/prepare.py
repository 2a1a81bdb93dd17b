"""Before a run: check the names in params.yaml, and bring the code in `deps` up to date."""

import argparse
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import DuplicateKeyError
from ruamel.yaml.error import MarkedYAMLError

from stages.workspace.params import plain_errors
from tabwib.progress import say
from workflows import deps, wiring
from workflows.repository import HERE, WorkflowError


def read_yaml(path: Path) -> Any:
    """With DVC's parser, since PyYAML lets a repeated key replace the first."""
    try:
        return YAML(typ="safe").load(path.read_bytes())
    except MarkedYAMLError as error:
        line = error.problem_mark.line
        text = "".join(path.read_text("utf-8").splitlines()[line : line + 1]).strip()
        problem = (
            f"{text.partition(':')[0]} is there twice. Put the new entries under the first"
            if isinstance(error, DuplicateKeyError)
            else f"{error.problem}. Check the indent, and that no {{}} stands above an entry"
        )
        raise WorkflowError(f"{path}, line {line + 1}: {problem}.") from None


def prepare() -> None:
    pipeline, params = read_yaml(Path("dvc.yaml")), read_yaml(Path("params.yaml"))
    for oversight in wiring.oversights(pipeline, params):
        say(f"params.yaml: {oversight}")
    if faults := wiring.faults(pipeline, params):
        raise WorkflowError("\n  ".join(["Nothing was run. In params.yaml:", *faults]))
    try:
        behind = deps.behind(pipeline, HERE)
    except SyntaxError as error:
        raise WorkflowError(f"{error.filename}, line {error.lineno}: {error.msg}.") from None
    if behind:
        deps.rewrite(HERE)
        say(f"dvc.yaml: updated the deps of {', '.join(behind)}. Commit it with the code.")


@plain_errors()
def main() -> None:
    argparse.ArgumentParser(prog="python -m workflows.prepare", description=__doc__).parse_args()
    prepare()


if __name__ == "__main__":
    main()
