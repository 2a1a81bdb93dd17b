"""Labels as a Python caller gives them: for each row one, several or none."""

from collections.abc import Iterable

import numpy as np

from tabwib.errors import InputError

Labels = str | Iterable[str] | None


def label_lists(rows: Iterable[Labels]) -> list[list[str]]:
    """Each row's distinct labels, in the order given."""
    return [_labels(row, number) for number, row in enumerate(rows, 1)]


def _labels(row: object, number: int) -> list[str]:
    given = row if isinstance(row, Iterable) and not isinstance(row, str) else [row]
    labels = [label for label in given if not _missing(label)]
    for label in labels:
        if not isinstance(label, str | int | np.integer):
            raise InputError(f"Row {number} has a label that is a {type(label).__name__}.")
    cleaned = (str(label).strip().encode(errors="replace").decode() for label in labels)
    return list(dict.fromkeys(filter(None, cleaned)))


def _missing(label: object) -> bool:
    return label is None or (isinstance(label, float) and bool(np.isnan(label)))
