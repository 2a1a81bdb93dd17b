"""Which of the project's files a module can read, found from its source without running it."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGES = ("stages", "tabwib", "workflows")
# A subpackage's registry, such as `import_module(f"tabwib.languages.{name}")`.
_ANY_MODULE_OF = re.compile(r"(\w+(?:\.\w+)+)\.\*")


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
        elif registry := _ANY_MODULE_OF.fullmatch(_glob(node)):
            members = root.joinpath(*registry[1].split(".")).glob("[!_]*")
            yield from (f"{registry[1]}.{member.stem}" for member in members)


@cache
def _import_nodes(path: Path, source: bytes, lazy: bool) -> tuple[ast.AST, ...]:
    """The import statements, and the names that `import_module` is called with."""
    found: list[ast.AST] = []
    for node in _running(ast.parse(source, path), lazy):
        match node:
            case ast.Import() | ast.ImportFrom():
                found.append(node)
            case ast.Call(ast.Name("import_module") | ast.Attribute(attr="import_module"), args):
                found += args[:1]
    return tuple(found)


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
        name = _glob(node)
        if re.fullmatch(r"[\w*/-]+(\.\w+)+", name) and not name.endswith((".py", ".pyc")):
            patterns.add(re.sub(r"\*+", "*", name).lstrip("/"))
    return frozenset(patterns)


def _glob(node: ast.AST) -> str:
    """A string, with a star for each part that is only known when it runs."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    return "".join(str(part.value) if isinstance(part, ast.Constant) else "*" for part in parts)
