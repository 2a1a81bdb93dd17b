"""Score the learner on held-out rows, whose reports it has not seen in any form."""

import numpy as np

from tabwib import metrics
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.classifier.training.report import LabelScore, Report
from tabwib.errors import InputError
from tabwib.models.interface import best_only
from tabwib.models.linear_settings import LinearSettings
from tabwib.progress import progress
from tabwib.splits.protocols import apart_from, grouped_folds
from tabwib.wording import listed, under

FOLDS = 5
# Further folds would narrow the score's error by less than a point, and each costs a fit.
ENOUGH_TESTED = 2_000


def assess(examples: LabelledRows, settings: LinearSettings, seed: int, skipped: int) -> Report:
    targets, multi_label = examples.targets, examples.multi_label
    groups = len(np.unique(examples.groups))
    if groups < 2:
        raise InputError("The texts are all near-duplicates, so none can be held out to test on.")
    rarest = np.where(targets, targets.sum(axis=0), len(targets) + 1).argmin(axis=1)
    fold_of = grouped_folds(examples.groups, min(FOLDS, groups), seed, rarest)
    # The first folds get each label's first groups, so the last ones are tested first.
    order = np.unique(fold_of)[::-1]
    folds = order[: np.searchsorted(np.bincount(fold_of)[order].cumsum(), ENOUGH_TESTED) + 1]
    chosen, commonest = np.zeros((2, *targets.shape), np.bool_)
    for fold in progress(folds, "Testing on held-out rows", len(folds)):
        held_out = np.flatnonzero(fold_of == fold)
        taught = apart_from(fold_of == fold, examples.same_report)
        if not taught.any():
            raise InputError("The texts all quote one another, so none can be held out to test on.")
        linear = examples.fit(settings, taught)
        linear = linear.suggesting() if multi_label else linear
        chosen[held_out] = linear.score(examples.rows.take(held_out)).chosen
        frequency = targets[taught].mean(axis=0)
        commonest[held_out] = best_only(frequency[None]) | (frequency > 0.5)
    tested = np.isin(fold_of, folds)
    truth, chosen = targets[tested], chosen[tested]
    each = metrics.label_scores(truth, chosen)
    figures = np.column_stack([each.precision, each.recall, each.f1]).round(4).tolist()
    return Report(
        rows=len(targets),
        skipped=skipped,
        groups=groups,
        folds=len(folds),
        tested=len(truth),
        languages={name: int(examples.written_in(name).sum()) for name in examples.rows.texts},
        multi_label=multi_label,
        metric=metrics.headline_name(multi_label),
        score=round(metrics.headline(truth, chosen, multi_label), 4),
        baseline=round(metrics.headline(truth, commonest[tested], multi_label), 4),
        macro_f1=round(metrics.macro_f1(truth, chosen), 4),
        per_label=tuple(
            LabelScore(label, int(count), *three)
            for label, count, three in zip(examples.labels, targets.sum(0), figures, strict=True)
        ),
        notes=_notes(examples),
    )


def _notes(examples: LabelledRows) -> tuple[str, ...]:
    apart = [len(np.unique(examples.groups[has])) for has in examples.targets.T]
    if not (few := listed(under(FOLDS, dict(zip(examples.labels, apart, strict=True))))):
        return ()
    return (
        f"Counting near-duplicates as one, there are few examples of {few}, "
        "so their scores are rough.",
    )
