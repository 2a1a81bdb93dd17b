"""How the entries of params.yaml name one another, checked against the stages of dvc.yaml.

DVC finds a wrong name only on reaching its stage, and then blames a missing file.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import PurePosixPath
from typing import Any

from stages.workspace.folders import RUNS

_FIELD = re.compile(r"\$\{item\.(\w+)\}")


@dataclass(frozen=True)
class _Step:
    """One turn of a stage's loop."""

    table: str
    """Empty unless the loop is over a table of params.yaml."""
    key: str
    item: Any
    stage: Mapping[str, Any]

    @property
    def place(self) -> str:
        return f"{self.table}.{self.key}" if isinstance(self.item, dict) else self.table

    @property
    def fields(self) -> Mapping[str, Any]:
        return self.item if isinstance(self.item, dict) else {}

    def templates(self, kind: str) -> list[str]:
        """DVC lets a path be the key of a table of options."""
        paths = self.stage.get(kind, ())
        return [path if isinstance(path, str) else next(iter(path)) for path in paths]

    def fill(self, template: str) -> str:
        filled = _FIELD.sub(lambda field: str(self.fields.get(field[1])), template)
        return filled.replace("${key}", self.key).replace("${item}", self.key)

    def paths(self, kind: str) -> list[str]:
        return [self.fill(template) for template in self.templates(kind)]


def faults(pipeline: Mapping[str, Any], params: Mapping[str, Any]) -> list[str]:
    """What would stop the pipeline part of the way through."""
    found = [
        f"dvc.yaml loops over {table}, which is missing or blank. With no entries, it is {{}}."
        for table in map(_table, pipeline["stages"].values())
        if table and params.get(table) is None
    ]
    steps = list(_steps(pipeline, params))
    made = [path for step in steps for path in step.paths("outs")]
    found += [fault for step in steps if step.table for fault in _wrong_names(step, made)]
    return list(dict.fromkeys(found))


def oversights(pipeline: Mapping[str, Any], params: Mapping[str, Any]) -> list[str]:
    """What would pass in silence, and give no result."""
    stages = pipeline["stages"].values()
    read = {_table(stage) for stage in stages} | {
        name.partition(".")[0]
        for stage in stages
        for name in stage.get("do", stage).get("params", ())
        if isinstance(name, str)
    }
    steps = list(_steps(pipeline, params))
    used = {path for step in steps for path in step.paths("deps")}
    return [
        f"no stage in dvc.yaml reads {table}{_guess(table, read)}."
        for table in params
        if table not in read
    ] + [
        f"{step.place} is trained but not scored. Add {step.key} to evaluate."
        for step in steps
        for path in step.paths("outs")
        if PurePosixPath(path).parent.parts == RUNS.parts and path not in used
    ]


def _table(stage: Mapping[str, Any]) -> str:
    named = re.fullmatch(r"\$\{(\w+)\}", str(stage.get("foreach")))
    return named[1] if named else ""


def _steps(pipeline: Mapping[str, Any], params: Mapping[str, Any]) -> Iterator[_Step]:
    for stage in pipeline["stages"].values():
        table = _table(stage)
        loop = params.get(table) if table else stage.get("foreach", [""])
        if isinstance(loop, list):
            loop = {str(item): str(item) for item in loop}
        for key, item in loop.items() if isinstance(loop, dict) else ():
            yield _Step(table, str(key), item, stage.get("do", stage))


def _wrong_names(step: _Step, made: list[str]) -> Iterator[str]:
    for template in step.templates("deps"):
        folder, templated, _ = template.partition("${")
        field = next(iter(_FIELD.findall(template)), "")
        if field and field not in step.fields:
            near = get_close_matches(field, map(str, step.fields), 1)
            hint = "".join(f" (is {key} meant for it?)" for key in near)
            yield f"{step.table}.{step.key}.{field} is missing{hint}."
            continue
        # A path that is all template is the user's own file, which no stage makes.
        names = [path.removeprefix(folder) for path in made if folder and path.startswith(folder)]
        name = step.fill(template).removeprefix(folder)
        if templated and names and not any(PurePosixPath(name).is_relative_to(n) for n in names):
            subject = f"{step.place}.{field} is" if field else f"{step.place} lists"
            hint = _guess(name, names)
            others = "" if hint else f" There are {', '.join(names)}."
            yield f"{subject} {name}, which no entry makes{hint}.{others}"


def _guess(name: str, names: Iterable[str]) -> str:
    return "".join(f" (is it {near}?)" for near in get_close_matches(str(name), [*names], 1))
