"""Score a learner on held-out rows, whose reports it has not seen in any form."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tabwib import metrics
from tabwib.arrays import Floats, Indices, Mask
from tabwib.classifier.parts import languages_in
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.classifier.training.report import Comparison, LabelScore, LanguageScore, Report
from tabwib.languages.registry import RECORDS
from tabwib.models.interface import best_only
from tabwib.models.linear import Linear
from tabwib.splits.protocols import apart_from, grouped_folds
from tabwib.wording import counted, listed, under

FOLDS = 5
# Further folds would narrow the score's error by less than a point, and each costs a fit.
ENOUGH_TESTED = 2_000
SCARCE = 30
"""A language with fewer rows than this, beside another language, is hardly learnt from them."""
_SIGNIFICANT = 0.05


@dataclass(frozen=True, eq=False)
class Fold:
    held: Mask
    taught: Mask


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The answers for some `rows` of the examples, each from a fit that had not seen it."""

    rows: Indices
    probabilities: Floats
    chosen: Mask
    before: Mask | None = None
    """What the model that training started from had chosen."""


@dataclass(frozen=True, eq=False)
class Fitted:
    scorer: Linear
    held_out: HeldOut

    @property
    def marks_all(self) -> bool:
        return self.scorer.least_sure >= 1


def folds_of(examples: LabelledRows, seed: int) -> list[Fold]:
    targets, groups = examples.targets, len(np.unique(examples.groups))
    if not groups:
        return []
    rarest = np.where(targets, targets.sum(axis=0), len(targets) + 1).argmin(axis=1)
    fold_of = grouped_folds(examples.groups, min(FOLDS, groups), seed, rarest)
    # The first folds get each label's first groups, so the last ones are tested first.
    order = np.unique(fold_of)[::-1]
    used = order[: np.searchsorted(np.bincount(fold_of)[order].cumsum(), ENOUGH_TESTED) + 1]
    return [Fold(fold_of == at, apart_from(fold_of == at, examples.same_report)) for at in used]


def beside(held: HeldOut, start: Linear, examples: LabelledRows, route: str) -> HeldOut:
    """With the answers of `start`. A decision that it was given can test neither model."""
    rows = examples.rows.take(held.rows).padded(languages_in(route)).padded(start.languages)
    earlier = start.score(rows)
    fresh = ~np.broadcast_to(earlier.decided, len(rows))
    said = earlier.chosen if examples.multi_label else best_only(earlier.probabilities)
    before = np.pad(said, ((0, 0), (0, len(examples.labels) - len(start.labels))))
    return HeldOut(held.rows[fresh], held.probabilities[fresh], held.chosen[fresh], before[fresh])


def assess(
    examples: LabelledRows, folds: list[Fold], by_route: Mapping[str, HeldOut], skipped: int
) -> Report:
    targets, multi_label = examples.targets, examples.multi_label
    chosen, before, commonest = np.zeros((3, *targets.shape), np.bool_)
    tested, by_language = np.zeros(len(targets), np.bool_), {}
    # Where a row has translations, the answer that counts is the one from all of them.
    for route in sorted(by_route, key=len):
        held = by_route[route]
        tested[held.rows] = True
        chosen[held.rows] = held.chosen if multi_label else best_only(held.probabilities)
        before[held.rows] = False if held.before is None else held.before
        if len(languages_in(route)) == 1:
            score = _score(targets[held.rows], chosen[held.rows], multi_label)
            by_language[route] = LanguageScore(len(held.rows), score)
    for fold in folds:
        frequency = targets[fold.taught].sum(axis=0) / max(fold.taught.sum(), 1)
        commonest[fold.held] = best_only(frequency[None]) | (frequency > 0.5)
    truth, chosen = targets[tested], chosen[tested]
    each = metrics.label_scores(truth, chosen)
    figures = np.column_stack([each.precision, each.recall, each.f1]).round(4).tolist()
    languages = {name: int(examples.written_in(name).sum()) for name in examples.rows.texts}
    has_start = len(truth) and any(held.before is not None for held in by_route.values())
    return Report(
        rows=len(targets),
        skipped=skipped,
        groups=len(np.unique(examples.groups)),
        folds=len(folds),
        tested=len(truth),
        languages=languages,
        multi_label=multi_label,
        metric=metrics.headline_name(multi_label),
        score=_score(truth, chosen, multi_label),
        baseline=_score(truth, commonest[tested], multi_label),
        macro_f1=round(metrics.macro_f1(truth, chosen), 4) if len(truth) else None,
        per_label=tuple(
            LabelScore(label, int(count), *three)
            for label, count, three in zip(examples.labels, targets.sum(0), figures, strict=True)
        ),
        notes=(*(() if has_start else _few_examples(examples)), *_scarce_languages(languages)),
        per_language=by_language,
        comparison=compare(truth, before[tested], chosen, multi_label) if has_start else None,
    )


def compare(truth: Mask, before: Mask, after: Mask, multi_label: bool) -> Comparison:
    """By the sign test on the rows whose answers differ in merit: McNemar's exact test."""
    from scipy.special import bdtr

    old, new = (metrics.headline_ratio(truth, chosen, multi_label) for chosen in (before, after))
    gain = metrics.share(new.earned, new.possible) - metrics.share(old.earned, old.possible)
    better, worse = int((gain > 0).sum()), int((gain < 0).sum())
    p_value = min(1.0, 2 * float(bdtr(min(better, worse), better + worse, 0.5)))
    scores = round(float(old), 4), round(float(new), 4)
    return Comparison(*scores, better, worse, round(p_value, 4), p_value < _SIGNIFICANT)


def _score(truth: Mask, chosen: Mask, multi_label: bool) -> float | None:
    return round(metrics.headline(truth, chosen, multi_label), 4) if len(truth) else None


def _few_examples(examples: LabelledRows) -> list[str]:
    apart = [len(np.unique(examples.groups[has])) for has in examples.targets.T]
    few = listed(under(FOLDS, dict(zip(examples.labels, apart, strict=True))))
    note = f"Counting near-duplicates as one, there are few examples of {few}, "
    return [f"{note}so their scores are rough."] if few and len(examples.rows) else []


def _scarce_languages(counts: Mapping[str, int]) -> list[str]:
    return [
        f"{RECORDS[code].name} has only {counted(count, 'example')}, so its score is rough."
        for code, count in counts.items()
        if 0 < count < SCARCE <= max(counts.values())
    ]
