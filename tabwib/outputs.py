"""An output that a person has changed, or that tabwib did not write, is replaced only by force.

The cache holds a receipt for each output, named by its content. With no receipt, a file is taken to
be a person's.
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tabwib.atomic import new_file
from tabwib.corpora.download import cache_folder
from tabwib.errors import OutputError


@contextmanager
def new_output(target: Path, force: bool = False) -> Iterator[Path]:
    """As `new_file`, for a result that people go on to edit."""
    with new_file(target) as draft:
        _require_untouched(target, force)
        yield draft
        # Again, since a person may have saved it while the work went on.
        _require_untouched(target, force)
        receipt = _receipt(draft)
        with suppress(OSError):
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.touch()


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def changed_by_hand(path: Path) -> OutputError:
    return OutputError(
        f"{path} has been changed since tabwib wrote it, or was not written on this computer, so "
        "it may hold someone's work. Name another output, or pass --force to replace it."
    )


def _require_untouched(target: Path, force: bool) -> None:
    if not force and target.is_file() and target.stat().st_size and not _receipt(target).exists():
        raise changed_by_hand(target)


def _receipt(path: Path) -> Path:
    return cache_folder() / "written" / sha256(path)
