"""params.yaml, validated: a misspelt key or a bad value stops the stage before any work."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, NonNegativeInt, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from tabwib.errors import TabwibError

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FILE = Path("params.yaml")

T = TypeVar("T")
Settings = TypeVar("Settings", bound="DataclassInstance")


class Params(BaseModel):
    """A base for one entry's keys, where the library has no dataclass of settings to extend."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def read(kind: type[T], *path: str) -> T:
    """The entry at `path`, such as `read(Split, "split", "themes")`.

    A dataclass's field may give bounds as its metadata, such as `{"gt": 0}`.
    """
    adapter = TypeAdapter(kind)
    try:
        return adapter.validate_python(_entry(path), extra="forbid")
    except ValidationError as error:
        _stop("; ".join(_explain(fault, path, adapter) for fault in error.errors()))


def only(kind: type[Settings], entry: object) -> Settings:
    """Just the fields of `kind`, since a saved model may not name a stage's class."""
    return kind(**{field.name: getattr(entry, field.name) for field in fields(kind)})


def seed() -> int:
    return read(NonNegativeInt, "seed")


def key() -> str:
    """The entry that DVC's `foreach` named on the command line."""
    if len(sys.argv) != 2:
        sys.exit("Give one argument: the name of an entry in params.yaml.")
    return sys.argv[1]


@contextmanager
def plain_errors() -> Iterator[None]:
    """Decorates a stage's `main`, so that what the user can mend is one line and no traceback."""
    try:
        yield
    except TabwibError as error:
        sys.exit(f"{' '.join([Path(sys.argv[0]).stem, *sys.argv[1:]])}: {error}")


def _stop(message: str) -> NoReturn:
    sys.exit(f"{FILE}: {message}.")


def _entry(path: tuple[str, ...]) -> Any:
    entry = yaml.safe_load(FILE.read_text("utf-8"))
    for depth, name in enumerate(path, 1):
        table = {str(k): value for k, value in entry.items()} if isinstance(entry, dict) else {}
        if name not in table:
            _stop(f"{'.'.join(path[:depth])} is missing. Found: {', '.join(table) or 'nothing'}")
        entry = table[name]
    return entry


def _explain(fault: ErrorDetails, path: tuple[str, ...], adapter: TypeAdapter[Any]) -> str:
    place = [str(part) for part in fault["loc"] if part != "[key]"]
    name = ".".join([*path, *place])
    if fault["type"] in {"extra_forbidden", "unexpected_keyword_argument"}:
        keys = _keys(adapter.json_schema(), place[:-1])
        guess = "".join(f" (is it {key}?)" for key in get_close_matches(place[-1], keys, 1))
        return f"{name} is not a key{guess}. The keys are {', '.join(keys)}"
    if fault["type"] == "missing":
        return f"{name} is missing"
    if fault["type"] == "value_error":
        return f"{name}: {fault['ctx']['error']}".rstrip(".")
    return f"{name} is {fault['input']!r}, but {fault['msg'].replace('Input', 'it', 1)}"


def _keys(schema: dict[str, Any], place: list[str]) -> list[str]:
    """The keys that the table at `place` accepts."""

    def tables(node: Any) -> Iterator[dict[str, Any]]:
        if isinstance(node, dict):
            yield node
            if "$ref" in node:
                yield from tables(schema["$defs"][node["$ref"].rpartition("/")[2]])
            for option in (*node.get("anyOf", ()), *node.get("oneOf", ())):
                yield from tables(option)

    nodes = list(tables(schema))
    for part in place:
        inner = [
            node.get("properties", {}).get(part)
            or node.get("items")
            or node.get("additionalProperties")
            for node in nodes
        ]
        # pydantic also puts the name of a union's member in the path, which leads nowhere deeper.
        nodes = [table for node in inner for table in tables(node)] or nodes
    return list(dict.fromkeys(name for node in nodes for name in node.get("properties", ())))
