"""Things that are built once into the user's cache, and rebuilt if they are damaged or outdated."""

import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from tabwib import store
from tabwib.classifier.builtin.recipe import ingredients, unchanged
from tabwib.corpora.download import cache_folder
from tabwib.errors import ModelError, OutputError
from tabwib.progress import say

T = TypeVar("T", bound=store.Saved)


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
