"""Things that are built once into the user's cache, and rebuilt if they are damaged or outdated."""

import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TypeVar

from tabwib import store
from tabwib.cache.recipe import ingredients, unchanged
from tabwib.corpora.download import cache_folder
from tabwib.errors import ModelError, OutputError
from tabwib.progress import say

V = TypeVar("V")
T = TypeVar("T", bound=store.Saved)


class Lazy(Mapping[str, V]):
    """A mapping that makes each value once, on whichever thread asks for it first."""

    def __init__(self, keys: Iterable[str], make: Callable[..., V]) -> None:
        self._locks = {key: Lock() for key in keys}
        self._make = cache(make)

    def __getitem__(self, key: str) -> V:
        with self._locks[key]:
            return self._make(key)

    def __contains__(self, key: object) -> bool:
        return key in self._locks

    def __iter__(self) -> Iterator[str]:
        return iter(self._locks)

    def __len__(self) -> int:
        return len(self._locks)


def place(name: str, recipe: str) -> Path:
    """Where the cache keeps `name` as made by `recipe`, which is any text that describes how."""
    return cache_folder() / "built" / name / f"{zlib.crc32(recipe.encode()):08x}"


def cached(name: str, recipe: str, build: Callable[[], T], kind: type[T]) -> T:
    """Load `name`, or build and save it. Of several processes that ask at once, one builds.

    It is outdated by a change to `recipe`, or to any code that the module of `build` imports.
    """
    folder = place(name, recipe)
    with suppress(ModelError):
        if _is_current(folder):
            return store.load(folder, kind)
    with _alone_in(folder.parent):
        try:
            if _is_current(folder):
                return store.load(folder, kind)
        except ModelError:
            if folder.exists():
                say(f"The cached {name} is damaged, so it will be built again.")
        made_with = {"recipe": recipe, "ingredients": ingredients(build)}
        thing = build()
        # What other recipes made and killed builds left goes too.
        shutil.rmtree(folder.parent, ignore_errors=True)
        store.save(thing, folder, made_with)
        return thing


def _is_current(folder: Path) -> bool:
    return unchanged(store.about(folder).get("ingredients", {}))


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """The system drops this lock when its process dies, so a killed build blocks nobody."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder.with_name(f"{folder.name}.lock"))
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            say(f"Waiting for {folder.name}, which is already being built.")
            lock.acquire()
    except OSError as error:
        raise OutputError(
            f"Cannot write to the cache in {folder.parent}: {error.strerror}. "
            "Set TABWIB_CACHE to a folder that you can write to."
        ) from error
    try:
        yield
    finally:
        lock.release()
