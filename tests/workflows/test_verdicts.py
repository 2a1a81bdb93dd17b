from dataclasses import replace

import numpy as np
import pytest

from stages.evaluation.predictions import HeldOut
from workflows.verdicts import judge

ROWS = np.arange(400)


def run(right, multi_label=False):
    true = np.eye(2, dtype=bool)[ROWS % 2]
    predicted = np.where(right[:, None], true, ~true)
    ids = [str(row) for row in ROWS]
    return HeldOut(
        ("a", "b"), multi_label, 0 * ROWS, ids, ROWS, None, true, true, predicted, predicted, ids
    )


@pytest.mark.parametrize(
    ("right", "change", "verdict"),
    [
        (ROWS < 320, "+0.0500", "**better**"),
        (ROWS < 280, "-0.0500", "**worse**"),
        ((ROWS >= 30) & (ROWS < 335), "+0.0125", "within noise"),
    ],
)
def test_a_changed_score_gets_a_verdict(right, change, verdict):
    (row,) = judge("run", run(ROWS < 300), run(right))
    assert (row[1], row[2], row[4].split()[0], row[5]) == ("accuracy", "0.7500", change, verdict)


def test_a_lower_loss_is_better():
    rows = judge("run", run(ROWS < 300, True), run(ROWS < 320, True))
    assert [(row[1], row[4][0], row[5]) for row in rows] == [
        ("micro_f1", "+", "**better**"),
        ("hamming_loss", "-", "**better**"),
    ]


def test_an_unchanged_score_gets_no_row():
    assert judge("run", run(ROWS < 300), run(ROWS >= 100)) == []


@pytest.mark.parametrize(
    "other",
    [{"ids": ["x"] * 400}, {"true": np.ones((400, 2), bool)}, {"labels": ("a", "c")}],
    ids=lambda other: next(iter(other)),
)
def test_other_test_rows_are_not_comparable_however_large_the_gain(other):
    (row,) = judge("run", run(ROWS < 200), replace(run(ROWS < 400), **other))
    assert row[5].startswith("not comparable")


def test_a_run_on_one_side_only_is_named_as_such():
    assert judge("run", None, run(ROWS < 300)) == [["run", "accuracy", "", "0.7500", "", "new run"]]
    assert judge("run", run(ROWS < 300), None) == [["run", "accuracy", "0.7500", "", "", "removed"]]
