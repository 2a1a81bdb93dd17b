"""Scores of answers against true labels. Matrices have one row per text, one column per label."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tabwib.arrays import Floats, Mask


@dataclass(frozen=True)
class Ratio:
    """A score of the form sum(earned) / sum(possible), kept per row so that rows can be redrawn."""

    earned: Floats
    possible: Floats

    def __float__(self) -> float:
        return float(share(self.earned.sum(), self.possible.sum()))

    @classmethod
    def mean(cls, values: ArrayLike) -> "Ratio":
        earned = np.asarray(values, float)
        return cls(earned, np.ones_like(earned))


def share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """part / whole, and 0 where there is no whole."""
    return np.divide(part, np.where(np.equal(whole, 0), np.inf, whole))


def accuracy(targets: Mask, chosen: Mask) -> Ratio:
    """How often a chosen label is among the targets."""
    return Ratio.mean((targets & chosen).any(axis=1))


def micro_f1(targets: Mask, chosen: Mask) -> Ratio:
    return Ratio(
        2.0 * (targets & chosen).sum(axis=1), 1.0 * targets.sum(axis=1) + chosen.sum(axis=1)
    )


def hamming_loss(targets: Mask, chosen: Mask) -> Ratio:
    return Ratio.mean((targets != chosen).mean(axis=1))


def top_k(targets: Mask, scores: Floats, k: int) -> Ratio:
    """How often a target is among the k highest scores. Ties go to the earlier label."""
    best = np.argsort(-scores, axis=1, kind="stable")[:, :k]
    return Ratio.mean(np.take_along_axis(targets, best, axis=1).any(axis=1))


def headline_name(multi_label: bool) -> str:
    return "micro_f1" if multi_label else "accuracy"


def headline_ratio(targets: Mask, chosen: Mask, multi_label: bool) -> Ratio:
    return micro_f1(targets, chosen) if multi_label else accuracy(targets, chosen)


def headline(targets: Mask, chosen: Mask, multi_label: bool) -> float:
    """The score that models are chosen by: micro-F1 with several labels a row, else accuracy."""
    return float(headline_ratio(targets, chosen, multi_label))


@dataclass(frozen=True)
class LabelScores:
    """One value per label."""

    precision: Floats
    recall: Floats
    f1: Floats
    support: NDArray[np.integer]


def label_scores(targets: Mask, chosen: Mask) -> LabelScores:
    right, support, answers = (mask.sum(axis=0) for mask in (targets & chosen, targets, chosen))
    return LabelScores(
        share(right, answers), share(right, support), share(2 * right, support + answers), support
    )


def macro_f1(targets: Mask, chosen: Mask) -> float:
    """The mean F1 of the labels that are true or chosen at least once."""
    present = (targets | chosen).any(axis=0)
    return float(label_scores(targets, chosen).f1[present].mean()) if present.any() else 0.0


def confusion(targets: Mask, chosen: Mask) -> NDArray[np.integer]:
    """Counts by true label (rows) and chosen label (columns)."""
    return (targets.T.astype(float) @ chosen).astype(int)


def majority(
    voters: NDArray[np.integer], chosen: Mask, scores: Floats
) -> tuple[NDArray[np.integer], Floats]:
    """The label that most rows of each number chose, and its votes. Summed scores settle a tie."""
    counts, sums = np.zeros((2, voters.max() + 1, chosen.shape[1]))
    np.add.at(counts, voters, chosen)
    np.add.at(sums, voters, scores)
    tied = counts == counts.max(axis=1, keepdims=True)
    return np.where(tied, sums, -np.inf).argmax(axis=1), counts
