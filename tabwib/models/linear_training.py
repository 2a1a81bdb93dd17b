"""Fit the project's own classifier: each component, then their blend on out-of-fold scores."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Mask
from tabwib.models.blend import channels
from tabwib.models.blend_training import best_threshold, fit_blend, fit_calibration
from tabwib.models.component import Learner, Problem
from tabwib.models.interface import Rows, best_only
from tabwib.models.lexicon_training import fit_lexicon
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.splits.protocols import grouped_folds

FOLDS = 5
# Only a dozen numbers are fitted on held-out rows, so a large set needs just one of its folds.
ENOUGH_HELD_OUT = 3_500


def fit_linear(
    rows: Rows,
    targets: Mask,
    labels: tuple[str, ...],
    multi_label: bool,
    settings: LinearSettings,
    groups: Indices | None = None,
    links: Indices | None = None,
    others: Sequence[Learner] = (),
) -> Linear:
    """A calibrated model, of a lexicon for each language in `rows` and what `others` give.

    Rows of one of the `groups` are held out together. `links` are pairs of near-duplicates.
    """
    linked = _linked_labels(targets, links)
    problem = Problem(
        soft_targets=_soft_targets(targets, linked, settings.borrowing),
        weights=_weights(targets, 0 if multi_label else settings.balance),
        folds=_folds(targets, multi_label, groups),
    )
    learners = [*(partial(fit_lexicon, language, settings) for language in rows.texts), *others]
    components, evidence = zip(*(learn(rows, problem) for learn in learners), strict=True)

    held = np.any(problem.folds, axis=0)
    passages = None if rows.passages is None else rows.passages[held]
    inputs = channels([one.scores[held] for one in evidence], passages, settings.windows)
    lengths = np.mean([one.lengths[held] for one in evidence], axis=0)
    blend = fit_blend(inputs, len(components), problem.soft_targets[held], problem.weights[held])
    scores = blend.scores(inputs)
    calibration = fit_calibration(scores, lengths, targets[held], multi_label)
    probabilities = calibration.probabilities(scores, lengths, multi_label)
    always = not multi_label or bool(targets.any(axis=1).mean() > 0.95)
    # With one label to a row, the filings of its near-duplicates show where else it belongs.
    wanted = targets if multi_label else targets | (linked[0] > 0)
    threshold = best_threshold(probabilities, wanted[held], best_only(probabilities) & always)
    return Linear(
        *(labels, multi_label, components, settings.windows, blend, calibration, threshold),
        always_labelled=always,
        runners_up=multi_label,
    )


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


def _soft_targets(targets: Mask, linked: tuple[Floats, Floats], borrowing: float) -> Floats:
    """The mean of a row's labels and its near-duplicates', each of which weighs `borrowing`."""
    counts, total = linked
    return np.asarray((targets + borrowing * counts) / (1 + borrowing * total[:, None]), np.float32)


def _weights(targets: Mask, balance: float) -> Floats:
    """Class weights: the size of the row's label, to the power of minus `balance`."""
    weights = np.maximum(targets.sum(axis=0), 1)[targets.argmax(axis=1)] ** -float(balance)
    return np.asarray(weights / weights.mean(), np.float32)
