"""A surah's label by the majority of its verses."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stages.evaluation.predictions import HeldOut
from tabwib.arrays import Floats, Mask
from tabwib.metrics import majority


@dataclass(frozen=True)
class Votes:
    """One value for each surah in each repeat that held it out. Labels are column numbers."""

    surahs: NDArray[np.integer]
    groups: NDArray[np.integer]
    true: NDArray[np.integer]
    right: Mask
    verses_right: Floats
    """The share of its verses that voted for the true label."""


def surah_votes(run: HeldOut) -> Votes | None:
    """The vote, if the labels belong to whole surahs."""
    if run.passages is None or run.multi_label:
        return None
    pairs = np.column_stack([run.repeats, run.passages])
    _, first, members = np.unique(pairs, axis=0, return_index=True, return_inverse=True)
    true = run.true.argmax(axis=1)
    if (true != true[first][members]).any():
        return None
    voted, counts = majority(members, run.predicted, run.scores)
    return Votes(
        surahs=run.passages[first],
        groups=run.groups[first],
        true=true[first],
        right=voted == true[first],
        verses_right=counts[np.arange(len(first)), true[first]] / np.bincount(members),
    )
