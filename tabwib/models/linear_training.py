"""Fit the project's own classifier: each component, then their blend on out-of-fold scores."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array

from tabwib.arrays import Floats, Indices, Mask
from tabwib.languages.registry import Language
from tabwib.models.blend import channels
from tabwib.models.blend_training import best_threshold, fit_blend, fit_calibration
from tabwib.models.component import Component, Evidence, Learner, Problem
from tabwib.models.interface import Rows, best_only
from tabwib.models.lexicon_training import fit_lexicon
from tabwib.models.linear import Linear
from tabwib.models.linear_settings import LinearSettings
from tabwib.splits.protocols import grouped_folds

FOLDS = 5
# Only a dozen numbers are fitted on held-out rows, so a large set needs just one of its folds.
ENOUGH_HELD_OUT = 3_500

LexiconLearner = Callable[[Language, LinearSettings, Rows, Problem], tuple[Component, Evidence]]


def fit_linear(
    rows: Rows,
    targets: Mask,
    labels: tuple[str, ...],
    multi_label: bool,
    settings: LinearSettings,
    groups: Indices | None = None,
    links: Indices | None = None,
    others: Sequence[Learner] = (),
    *,
    same_report: Indices | None = None,
    lexicons: LexiconLearner = fit_lexicon,
) -> Linear:
    """A calibrated model, of a lexicon for each language in `rows` and what `others` give.

    Rows of one of the `groups` are held out together. `links` are pairs of near-duplicates.
    """
    problem = pose(targets, multi_label, settings, groups, links, same_report)
    learners = [*(partial(lexicons, language, settings) for language in rows.texts), *others]
    fitted = [learn(rows, problem) for learn in learners]
    return stack(fitted, problem, labels, multi_label, rows.passages, settings.windows)


def pose(
    targets: Mask,
    multi_label: bool,
    settings: LinearSettings,
    groups: Indices | None = None,
    links: Indices | None = None,
    same_report: Indices | None = None,
) -> Problem:
    linked = _linked_labels(targets, links)
    return Problem(
        soft_targets=_soft_targets(targets, linked, settings.borrowing),
        weights=class_weights(targets, 0 if multi_label else settings.balance),
        folds=_folds(targets, multi_label, groups),
        same_report=np.empty((0, 2), np.int64) if same_report is None else same_report,
        targets=targets,
        # With one label to a row, the filings of its near-duplicates show where else it belongs.
        wanted=targets if multi_label else targets | (linked[0] > 0),
    )


def stack(
    fitted: Sequence[tuple[Component, Evidence]],
    problem: Problem,
    labels: tuple[str, ...],
    multi_label: bool,
    passages: Indices | None = None,
    windows: tuple[int, ...] = (),
) -> Linear:
    """Fit the blend, the calibration and the threshold on the components' out-of-fold evidence."""
    components, evidence = zip(*fitted, strict=True)
    held = np.flatnonzero(np.any(problem.folds, axis=0))
    passages = None if passages is None else passages[held]
    inputs = channels([one.scores[held] for one in evidence], passages, windows)
    lengths = np.mean([one.lengths[held] for one in evidence], axis=0)
    blend = fit_blend(inputs, len(components), problem.soft_targets[held], problem.weights[held])
    scores = blend.scores(inputs)
    calibration = fit_calibration(scores, lengths, problem.targets[held], multi_label)
    probabilities = calibration.probabilities(scores, lengths, multi_label)
    always = not multi_label or bool(problem.targets.any(axis=1).mean() > 0.95)
    given = best_only(probabilities) & always
    threshold = best_threshold(probabilities, problem.wanted[held], given)
    return Linear(
        *(labels, multi_label, components, windows, blend, calibration, threshold),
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


def class_weights(targets: Mask, balance: float, trust: Floats | None = None) -> Floats:
    """The size of each row's label to the power of minus `balance`, scaled to a mean of 1."""
    trust = np.ones(len(targets)) if trust is None else trust
    weights = trust * np.maximum(trust @ targets, 1)[targets.argmax(axis=1)] ** -float(balance)
    return np.asarray(weights / weights.mean(), np.float32)
