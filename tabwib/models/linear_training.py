"""Fit the project's own classifier: a ridge model for each language, then blend and calibrate."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Mask
from tabwib.models.blend import channels, curves, length_mix, probabilities_of
from tabwib.models.blend_training import best_threshold, fit_blend, fit_calibration
from tabwib.models.interface import Rows, best_only
from tabwib.models.lexicon import Lexicon
from tabwib.models.lexicon_training import Material
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.models.ridge import solve
from tabwib.splits.protocols import grouped_folds

FOLDS = 5
# Only a dozen numbers are fitted on held-out rows, so a large set needs just one of its folds.
ENOUGH_HELD_OUT = 3_500


@dataclass(frozen=True)
class Lessons:
    """What only training may use."""

    groups: Indices | None = None
    """Rows that must be held out together."""
    links: Indices | None = None
    """Pairs of near-duplicates. Each lies within a group."""


def fit_linear(
    rows: Rows,
    targets: Mask,
    labels: tuple[str, ...],
    multi_label: bool,
    settings: LinearSettings,
    lessons: Lessons | None = None,
) -> Linear:
    """A calibrated model that reads every language in `rows`."""
    lessons = lessons or Lessons()
    linked = _linked_labels(targets, lessons.links)
    goals = _goals(targets, linked, settings.borrowing)
    weights = _weights(targets, 0 if multi_label else settings.balance)
    folds = _folds(targets, multi_label, lessons.groups)
    held = np.any(folds, axis=0)

    lexicons, sums, lengths = [], [], []
    for language, texts in rows.texts.items():
        material = Material.read(texts, language, settings)
        lexicon, held_out = _fit(material, goals, weights, folds, 1 / settings.strength)
        lexicons.append(lexicon)
        sums.append(held_out[held])
        lengths.append(material.lengths[held])

    passages = None if rows.passages is None else rows.passages[held]
    inputs, length = channels(sums, passages, settings.windows), np.mean(lengths, axis=0)
    blend = fit_blend(inputs, len(sums), goals[held], weights[held])
    scores = blend.scores(inputs)
    calibration = fit_calibration(scores, length, targets[held], multi_label)
    logits = calibration.logits(curves(scores), length_mix(length))
    probabilities = probabilities_of(logits, multi_label)
    always = not multi_label or bool(targets.any(axis=1).mean() > 0.95)
    # With one label to a row, the filings of its near-duplicates show where else it belongs.
    wanted = targets if multi_label else targets | (linked[0] > 0)
    threshold = best_threshold(probabilities, wanted[held], best_only(probabilities) & always)
    return Linear(
        labels,
        multi_label,
        tuple(lexicons),
        settings.windows,
        blend,
        calibration,
        threshold,
        always,
    )


def _fit(
    material: Material, goals: Floats, weights: Floats, folds: list[Mask], penalty: float
) -> tuple[Lexicon, Floats]:
    """The weights from all the rows, and each fold's sums from the rows outside it."""
    centred = goals - np.average(goals, axis=0, weights=weights)
    kernel = material.design.kernel
    held_out, duals = np.zeros((2, *goals.shape), np.float32)
    for fold in folds:
        # Each fold starts afresh: the last one's solution has seen its rows.
        duals = solve(kernel, centred, weights * ~fold, penalty, np.zeros_like(duals))
        held_out[fold] = kernel(duals)[fold]
    return material.lexicon(solve(kernel, centred, weights, penalty, duals)), held_out


def _folds(targets: Mask, multi_label: bool, groups: Indices | None) -> list[Mask]:
    if groups is None or len(np.unique(groups)) < FOLDS:
        groups = np.arange(len(targets))
    fold_of = grouped_folds(groups, FOLDS, 0, None if multi_label else targets.argmax(axis=1))
    sizes = np.bincount(fold_of)
    needed = np.flatnonzero((sizes > 0) & (np.cumsum(sizes) - sizes < ENOUGH_HELD_OUT))
    return [fold_of == fold for fold in needed]


def _linked_labels(targets: Mask, links: Indices | None) -> tuple[Floats, Floats]:
    """For each row, how many of its near-duplicates have each label, and how many there are."""
    first, second = np.empty((2, 0), np.int64) if links is None else links.T
    graph = csr_array((np.ones(len(first), np.float32), (first, second)), (len(targets),) * 2)
    graph += graph.T
    return graph @ targets.astype(np.float32), graph.sum(axis=1)


def _goals(targets: Mask, linked: tuple[Floats, Floats], borrowing: float) -> Floats:
    counts, total = linked
    return np.asarray((targets + borrowing * counts) / (1 + borrowing * total[:, None]), np.float32)


def _weights(targets: Mask, balance: float) -> Floats:
    weights = np.maximum(targets.sum(axis=0), 1)[targets.argmax(axis=1)] ** -float(balance)
    return np.asarray(weights / weights.mean(), np.float32)
