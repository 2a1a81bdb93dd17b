"""Choose a task's rows, and divide them into training, validation and test."""

from dataclasses import dataclass, field

from stages.workspace.folders import CLEAN, SPLITS
from stages.workspace.params import key, plain_errors, read, seed
from tabwib.errors import InputError
from tabwib.parquet import read_parquet
from tabwib.splits.partitioning import Protocol, partition
from tabwib.splits.selection import select


@dataclass(frozen=True, kw_only=True)
class Split(Protocol):
    corpus: str
    labels: str = "labels"
    """The corpus's column that holds them."""
    where: dict[str, list[int | str]] = field(default_factory=dict)


@plain_errors()
def main() -> None:
    split = read(Split, "split", key())
    rows = CLEAN / split.corpus / "rows.parquet"
    if not rows.is_file():
        raise InputError(f"corpus is {split.corpus}, but no clean stage has written {rows}.")
    task = partition(select(read_parquet(rows), split.labels, split.where), split, seed())
    task.write(SPLITS / key())


if __name__ == "__main__":
    main()
