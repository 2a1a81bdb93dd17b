"""Choose a task's rows, and divide them into training, validation and test."""

from dataclasses import dataclass, field

from stages.workspace.folders import CLEAN, SPLITS
from stages.workspace.params import key, plain_errors, read, seed
from tabwib.errors import InputError
from tabwib.languages.registry import Language
from tabwib.parquet import read_parquet
from tabwib.splits.cleaning import strict_in
from tabwib.splits.partitioning import Protocol, partition
from tabwib.splits.selection import select


@dataclass(frozen=True, kw_only=True)
class Split(Protocol):
    corpus: str
    labels: str = "labels"
    """The corpus's column that holds them."""
    where: dict[str, list[int | str]] = field(default_factory=dict)
    strict_in: Language | None = None
    """A language in which to look for the same report, beside those that made the groups."""


@plain_errors()
def main() -> None:
    split = read(Split, "split", key())
    rows = CLEAN / split.corpus / "rows.parquet"
    if not rows.is_file():
        raise InputError(f"corpus is {split.corpus}, but no clean stage has written {rows}.")
    table = select(read_parquet(rows), split.labels, split.where)
    if split.strict_in:
        table = strict_in(table, split.strict_in)
    partition(table, split, seed()).write(SPLITS / key())


if __name__ == "__main__":
    main()
