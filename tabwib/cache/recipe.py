"""What a cached thing was made with. When any of it changes, the thing is built again."""

import zlib
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path

from tabwib.store import FORMAT
from tabwib.version import __version__

ROOT = Path(__file__).parents[2]


def recipe(*settings: object) -> str:
    return f"tabwib {__version__}, format {FORMAT}, settings {settings!r}"


def ingredients(build: Callable[..., object]) -> dict[str, int | None]:
    """The checksum of each file that the module of `build` imports or names, however indirectly.

    A version number alone would miss an install from git.
    """
    from tabwib.imports import code_of

    while isinstance(build, partial):
        build = build.func
    return {file: _checksum(file) for file in code_of(build.__module__, ROOT)}


def unchanged(recorded: Mapping[str, int | None]) -> bool:
    """No source is parsed, since a new import would itself be a change to a recorded file."""
    return all(_checksum(file) == checksum for file, checksum in recorded.items())


@cache
def _checksum(file: str) -> int | None:
    path = ROOT / file
    return zlib.crc32(path.read_bytes()) if path.is_file() else None
