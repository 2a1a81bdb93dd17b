"""Outputs appear whole or not at all."""

import glob
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tabwib.errors import OutputError, TabwibError

# A scratch folder is locked just after it is made, so a young one may yet be in use.
_YOUNG_SECONDS = 5


@contextmanager
def scratch_beside(target: Path) -> Iterator[Path]:
    """A scratch folder on the target's own file system, where a rename is atomic."""
    from filelock import FileLock

    prefix = f".{target.name[:40]}."
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for left in target.parent.glob(f"{glob.escape(prefix)}*.partial/in-use"):
            _clear_if_abandoned(left)
        with (
            tempfile.TemporaryDirectory(".partial", prefix, target.parent) as name,
            FileLock(Path(name, "in-use")),
        ):
            Path(name, "work").mkdir()
            with _others_named(Path(name), target):
                yield Path(name, "work")
    except OSError as error:
        raise OutputError(f"Cannot write {target}: {error.strerror or error}.") from error


@contextmanager
def _others_named(*own: Path) -> Iterator[None]:
    """The work inside a block also opens other files, whose faults are not the target's."""
    try:
        yield
    except OSError as error:
        named = [
            Path(os.fsdecode(name)).resolve()
            for name in (error.filename, error.filename2)
            if isinstance(name, str | bytes | os.PathLike)
        ]
        if not named or any(path.is_relative_to(at.resolve()) for path in named for at in own):
            raise
        raise TabwibError(f"Cannot use {named[0]}: {error.strerror}.") from error


def _clear_if_abandoned(lock: Path) -> None:
    """A killed writer leaves its scratch folder, which may be large, but not its lock on it."""
    from filelock import FileLock

    with suppress(OSError):
        if time.time() - lock.stat().st_mtime > _YOUNG_SECONDS:
            with FileLock(lock, blocking=False):
                shutil.rmtree(lock.parent)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield a path to write. It replaces `target` only if the block ends well."""
    target = target.resolve()
    with scratch_beside(target) as scratch:
        draft = scratch / target.name
        yield draft
        _flush(draft)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def new_folder(target: Path) -> Iterator[Path]:
    """Yield a folder to fill. It replaces `target`, whatever that holds, if the block ends well."""
    target = target.resolve()
    with scratch_beside(target) as scratch:
        draft, earlier = scratch / "new", scratch / "earlier"
        draft.mkdir()
        yield draft
        for path in draft.rglob("*"):
            if path.is_file():
                _flush(path)
        try:
            if target.exists():
                target.rename(earlier)
            draft.rename(target)
        finally:
            if earlier.exists() and not target.exists():
                earlier.rename(target)
