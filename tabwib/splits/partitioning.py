"""From a protocol's settings to a task's repeats."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa

from tabwib.arrays import Indices, Mask
from tabwib.errors import InputError
from tabwib.splits.protocols import apart_from, deal, draw, grouped_folds, ranks_within
from tabwib.splits.task import FIT_ONLY, LEFT_OUT, TEST, UNUSED, Repeat, Task, links_within

VALIDATION_SHARE = 0.2


@dataclass(frozen=True)
class Protocol:
    """How rows are divided.

    - grouped: `test_size` of the rows, with each near-duplicate group or surah on one side.
    - grouped_folds: as grouped, but the repeats are folds, so that every row is tested once.
    - random_groups: `test_size` of the groups, whatever their sizes and labels.
    - random: `test_size` of the rows, as publications do. Near-duplicates cross it.
    - whole: no test rows, for maps.

    The first three also leave out of training each row that tells a held-out row's report.
    """

    protocol: Literal["grouped", "grouped_folds", "random_groups", "random", "whole"] = "grouped"
    test_size: float = 0.2
    repeats: int = 1
    folds: int = 1
    """Validation folds within the training rows. One holds out a fifth of them."""
    rows: int | None = None
    """Each repeat draws this many rows, with the labels in proportion."""
    rows_per_label: int | None = None

    def __post_init__(self) -> None:
        if not 0 < self.test_size < 1:
            raise InputError(f"test_size is {self.test_size}, but it must be between 0 and 1.")
        for name in ("repeats", "folds", "rows", "rows_per_label"):
            if getattr(self, name) is not None and getattr(self, name) < 1:
                raise InputError(f"{name} must be 1 or more.")
        if self.folds > 100:
            raise InputError("folds must be 100 or fewer.")
        if self.rows and self.rows_per_label:
            raise InputError("give rows or rows_per_label, not both.")
        if self.protocol == "grouped_folds" and (self.repeats < 2 or self.draws):
            raise InputError("grouped_folds needs 2 repeats or more, and takes all the rows.")

    @property
    def draws(self) -> bool:
        return bool(self.rows or self.rows_per_label)


def partition(table: pa.Table, protocol: Protocol, seed: int) -> Task:
    """The task that `protocol` makes of a table from `select`, without the rows it never uses."""
    cells = table["labels"].to_pylist()
    multi_label = any(len(cell) != 1 for cell in cells)
    labels = tuple(sorted({label for cell in cells for label in cell}))
    if protocol.protocol == "random":
        table = table.select([name for name in table.column_names if name != "same_report"])
    task = Task(table, labels, multi_label, [])
    strata = np.zeros(len(task), np.int64) if multi_label else task.targets.argmax(axis=1)
    if protocol.rows and protocol.rows > len(task):
        raise InputError(f"rows is {protocol.rows}, but the corpus has only {len(task)} such rows.")
    if protocol.rows_per_label:
        _check_enough(task, protocol.rows_per_label)
    pairs = links_within(table, "same_report")
    parts = np.array(
        [_repeat(protocol, task.groups, pairs, strata, seed, i) for i in range(protocol.repeats)]
    )
    used = (parts != UNUSED).any(axis=0)
    table = table.filter(used)
    pairs = links_within(table, "same_report")
    repeats = [Repeat(row, pairs) for row in parts[:, used]]
    if not all(len(fit) for repeat in repeats for fit, _ in repeat.folds):
        raise InputError("too few distinct reports to leave any beside a validation fold.")
    return Task(table, labels, multi_label, repeats)


def _check_enough(task: Task, rows_per_label: int) -> None:
    if task.multi_label:
        raise InputError("rows_per_label needs exactly one label to a row. Use rows.")
    count, label = min(zip(task.targets.sum(axis=0).tolist(), task.labels, strict=True))
    if count < rows_per_label:
        raise InputError(f"rows_per_label is {rows_per_label}, but {label} has only {count} rows.")


def _repeat(
    protocol: Protocol, groups: Indices, pairs: Indices, strata: Indices, seed: int, number: int
) -> Indices:
    random = np.random.default_rng([seed, number])
    rows: Indices = np.arange(len(groups))
    if protocol.rows:
        rows = draw(strata, protocol.rows, random)
    elif protocol.rows_per_label:
        rows = np.flatnonzero(ranks_within(strata, random) < protocol.rows_per_label)
    parts = np.full(len(groups), UNUSED)
    parts[rows] = FIT_ONLY
    if protocol.protocol == "whole":
        return parts
    units = np.arange(len(groups)) if protocol.protocol == "random" else groups
    if protocol.protocol == "grouped_folds":
        tested = grouped_folds(units, protocol.repeats, seed, strata) == number
    else:
        tested = _tested(protocol, units[rows], strata[rows], random)
    parts[rows[tested]] = TEST
    parts[(parts == FIT_ONLY) & ~apart_from(parts == TEST, pairs)] = LEFT_OUT
    train = np.flatnonzero(parts == FIT_ONLY)
    if not tested.any() or len(np.unique(units[train])) < max(protocol.folds, 2):
        raise InputError("too few distinct rows to fill the test rows and every validation fold.")
    if protocol.folds > 1:
        parts[train] = grouped_folds(units[train], protocol.folds, random, strata[train])
    else:
        shares = [1 - VALIDATION_SHARE, VALIDATION_SHARE]
        held_out = deal(units[train], shares, random, strata[train]) == 1
        if not held_out.any():
            raise InputError("no label has enough distinct rows to spare one for validation.")
        parts[train[held_out]] = 0
    return parts


def _tested(
    protocol: Protocol, units: Indices, strata: Indices, random: np.random.Generator
) -> Mask:
    if protocol.protocol == "random_groups":
        shuffled = random.permutation(np.unique(units))
        # Rounded first, since (1 - 0.8) * 10 falls just short of 2.
        trained = int(round((1 - protocol.test_size) * len(shuffled), 6))
        return ~np.isin(units, shuffled[:trained])
    return deal(units, [1 - protocol.test_size, protocol.test_size], random, strata) == 1
