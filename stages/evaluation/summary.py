"""The numbers in a run's metrics file. The run's data decides which of them apply."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stages.evaluation.calibration import calibration_error
from stages.evaluation.intervals import interval
from stages.evaluation.predictions import HeldOut
from stages.evaluation.votes import surah_votes
from tabwib import metrics
from tabwib.arrays import Floats, Mask
from tabwib.metrics import Ratio


@dataclass(frozen=True)
class Headline:
    """A score in the form that the bootstrap redraws."""

    score: Ratio
    groups: NDArray[np.integer]
    higher_is_better: bool = True


def headlines(run: HeldOut) -> dict[str, Headline]:
    """The scores by which runs are compared, the main one first."""
    main = metrics.headline_ratio(run.true, run.predicted, run.multi_label)
    found = {metrics.headline_name(run.multi_label): Headline(main, run.groups)}
    if run.multi_label:
        loss = metrics.hamming_loss(run.true, run.predicted)
        return found | {"hamming_loss": Headline(loss, run.groups, higher_is_better=False)}
    for k in range(2, min(4, len(run.labels))):
        found[f"top{k}"] = Headline(metrics.top_k(run.true, run.scores, k), run.groups)
    if votes := surah_votes(run):
        found["surah_accuracy"] = Headline(Ratio.mean(votes.right), votes.groups)
    return found


def answers(run: HeldOut) -> tuple[Floats, Mask]:
    """For a single-label run: each answer's probability, and whether it is right."""
    return (run.scores * run.predicted).sum(axis=1), (run.true & run.predicted).sum(axis=1) > 0


def summarise(run: HeldOut, validation: float, seed: int = 0) -> dict[str, float]:
    """Flat, rounded numbers, pooled over the repeats. The interval is the main score's."""
    scores = headlines(run)
    main = next(iter(scores.values()))
    bounds = interval(main.score, main.groups, seed)
    numbers = {name: float(headline.score) for name, headline in scores.items()} | {
        "ci_low": bounds.low,
        "ci_high": bounds.high,
        "macro_f1": metrics.macro_f1(run.true, run.predicted),
        "validation": validation,
    }
    if run.multi_label:
        numbers["hamming_floor"] = float(run.true.mean())
    else:
        numbers["majority_accuracy"] = float(run.true.mean(axis=0).max())
        numbers["calibration_error"] = calibration_error(*answers(run))
        if (run.accepted != run.true).any():
            numbers["accepted_accuracy"] = float(metrics.accuracy(run.accepted, run.predicted))
    return {name: round(value, 4) for name, value in numbers.items()} | {"test_rows": len(run)}
