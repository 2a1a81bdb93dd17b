"""Outputs appear whole or not at all."""

import glob
import os
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tabwib.errors import OutputError, TabwibError

# A scratch folder is locked just after it is made, so a young one may yet be in use.
_YOUNG_SECONDS = 5
# On Windows, all that is made in a private folder stays private when it is moved out.
_SCRATCH_MODE = 0o777 if os.name == "nt" else 0o700
_LITTER = {".ds_store", "thumbs.db", "desktop.ini", ".directory"}


def is_litter(path: Path) -> bool:
    """Whether it is a file that a file manager leaves in the folders that it shows."""
    return path.name.lower() in _LITTER or path.name.startswith("._")


@contextmanager
def scratch_beside(target: Path) -> Iterator[Path]:
    """A scratch folder on the target's own file system, where a rename is atomic."""
    from filelock import FileLock

    prefix = f".{target.name[:40]}."
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        for left in target.parent.glob(f"{glob.escape(prefix)}*.partial/in-use"):
            _clear_if_abandoned(left)
        folder = target.parent / f"{prefix}{secrets.token_hex(6)}.partial"
        folder.mkdir(_SCRATCH_MODE)
        try:
            with FileLock(folder / "in-use"), _others_named(folder, target):
                (folder / "work").mkdir()
                yield folder / "work"
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        # Windows cannot replace a file while a program such as Excel has it open.
        held = isinstance(error, PermissionError) and os.path.isfile(target)  # noqa: PTH113
        advice = " Close it if it is open." if held else ""
        raise OutputError(f"Cannot write {target}: {error.strerror or error}.{advice}") from error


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
            # Let go at once: Windows cannot delete a file that is held.
            with FileLock(lock, blocking=False):
                pass
            shutil.rmtree(lock.parent)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield a path to write. It replaces `target` only if the block ends well."""
    name, target = target.name, target.resolve()
    with scratch_beside(target) as scratch:
        draft = scratch / name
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
