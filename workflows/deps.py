"""Rewrite the code in each stage's `deps` from what it imports: `python -m workflows.deps`."""

import ast
import io
import re
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq

from tabwib.atomic import new_file

PACKAGES = ("stages", "tabwib", "workflows")

# DVC parses and rewrites all of dvc.lock after each stage, so every dep slows every stage.
_NEARLY_ALL = 0.8
# The corpora are cleaned with it, so a change there reruns the pipeline from the top anyway.
_ALWAYS_WHOLE = Path("tabwib/text")


def deps_of(module: str, root: Path) -> list[str]:
    """`code_of`, with a subpackage in place of its files where nearly all of them are used."""
    files = [Path(file) for file in code_of(module, root)]
    used = Counter(file.parent for file in files if file.suffix == ".py" and len(file.parts) > 2)
    whole = [
        folder
        for folder, count in sorted(used.items())
        if folder == _ALWAYS_WHOLE or count >= _NEARLY_ALL * len([*(root / folder).rglob("*.py")])
    ]
    deps = {next(filter(file.is_relative_to, whole), file) for file in files}
    return sorted(dep.as_posix() for dep in deps)


def code_of(module: str, root: Path) -> list[str]:
    """The project's files that running `module` can read: modules, and the data that they name."""
    followed: set[tuple[Path, bool]] = set()
    waiting = list(_loaded_by(module, root))
    while waiting:
        path, used = waiting.pop()
        if (path, used) not in followed:
            followed.add((path, used))
            for name in _imports(path, root, lazy=used):
                waiting += _loaded_by(name, root)
    modules = {path for path, _ in followed}
    files = modules.union(*map(_data_files, modules))
    return sorted(path.relative_to(root).as_posix() for path in files)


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


def _wrap(line: re.Match[str]) -> str:
    indent = f"{line[1]}  "
    return textwrap.fill(line[0], 100, subsequent_indent=indent, break_on_hyphens=False)


def _file(module: str, root: Path) -> Path | None:
    stem = root.joinpath(*module.split("."))
    found = (path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file())
    return next(found, None) if module.partition(".")[0] in PACKAGES else None


def _loaded_by(module: str, root: Path) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it is used. Of the packages on the way, no function is called."""
    parts = module.split(".")
    for depth in range(1, len(parts) + 1):
        if path := _file(".".join(parts[:depth]), root):
            yield path, depth == len(parts)


def _imports(path: Path, root: Path, *, lazy: bool) -> Iterator[str]:
    package = path.relative_to(root).parts[:-1]
    for node in _import_nodes(path, path.read_bytes(), lazy):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) + 1 - node.level] if node.level else ()
            source = ".".join(filter(None, [*above, node.module]))
            for alias in node.names:
                inner = f"{source}.{alias.name}"
                yield inner if _file(inner, root) else source


@cache
def _import_nodes(path: Path, source: bytes, lazy: bool) -> tuple[ast.AST, ...]:
    nodes = _running(ast.parse(source, path), lazy)
    return tuple(node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))


def _running(node: ast.AST, lazy: bool) -> Iterator[ast.AST]:
    """The nodes that can run. Only if `lazy` do those inside functions count."""
    if isinstance(node, ast.FunctionDef) and not lazy:
        return
    yield node
    only_typing = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    children = node.orelse if isinstance(node, ast.If) and only_typing else None
    for child in ast.iter_child_nodes(node) if children is None else children:
        yield from _running(child, lazy)


def _data_files(module: Path) -> set[Path]:
    """The files in or below the module's folder that one of its strings or f-strings names."""
    patterns = _file_patterns(module.read_bytes())
    return {path for pattern in patterns for path in module.parent.rglob(pattern) if path.is_file()}


@cache
def _file_patterns(source: bytes) -> frozenset[str]:
    patterns = set()
    for node in ast.walk(ast.parse(source)):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        name = "".join(str(p.value) if isinstance(p, ast.Constant) else "*" for p in parts)
        if re.fullmatch(r"[\w*/-]+(\.\w+)+", name) and not name.endswith((".py", ".pyc")):
            patterns.add(re.sub(r"\*+", "*", name).lstrip("/"))
    return frozenset(patterns)


if __name__ == "__main__":
    rewrite(Path())
