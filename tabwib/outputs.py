"""An output that may hold a person's work is replaced only by force.

The cache holds a receipt for each output, named by its content. With no receipt, a file is taken to
be a person's. With one, it may still hold the corrections that were made in its input.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from tabwib.atomic import new_file
from tabwib.corpora.download import cache_folder
from tabwib.errors import OutputError
from tabwib.wording import counted


class Corrections(NamedTuple):
    """The checked rows that an output took over from its input."""

    rows: int = 0
    source: str = ""
    """A hash of the input's path, since the path would tell of its owner."""

    @classmethod
    def of(cls, rows: int, source: Path) -> "Corrections":
        return cls(rows, hashlib.sha256(bytes(source.resolve())).hexdigest()) if rows else cls()

    def require_in(self, new: "Corrections", target: Path) -> None:
        if self.rows and (new.source != self.source or new.rows < self.rows):
            raise OutputError(
                f"{target} holds {counted(self.rows, 'row')} that a person has checked, which this "
                "input may lack. Name another output, or pass --force to replace it."
            )


@contextmanager
def new_output(
    target: Path, force: bool = False, corrections: Callable[[], Corrections] = Corrections
) -> Iterator[Path]:
    """As `new_file`, for a result that people go on to edit. `corrections` is called at the end."""
    with new_file(target) as draft:
        if not force:
            _recorded(target)
        yield draft
        held = corrections()
        if not force:
            # Again, since a person may have saved it while the work went on.
            _recorded(target).require_in(held, target)
        with suppress(OSError):
            receipt = _receipt(draft)
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.write_text(json.dumps(held))


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def changed_by_hand(path: Path) -> OutputError:
    return OutputError(
        f"{path} has been changed since tabwib wrote it, or was not written on this computer, so "
        "it may hold someone's work. Name another output, or pass --force to replace it."
    )


def _recorded(target: Path) -> Corrections:
    """What its receipt says. A file that has none is refused."""
    if not (target.is_file() and target.stat().st_size):
        return Corrections()
    receipt = _receipt(target)
    try:
        return Corrections(*json.loads(receipt.read_text()))
    except (OSError, ValueError) as error:
        raise changed_by_hand(target) from error


def _receipt(path: Path) -> Path:
    return cache_folder() / "written" / sha256(path)
