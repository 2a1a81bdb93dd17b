"""Whether a run got better or worse between two revisions, or only moved within noise."""

import numpy as np

from stages.evaluation.intervals import paired_interval
from stages.evaluation.predictions import HeldOut
from stages.evaluation.summary import Headline, headlines

HEADER = ("Run", "Score", "Base", "Now", "Change (95% interval)", "Verdict")


def same_test_rows(before: HeldOut, after: HeldOut) -> bool:
    """The same rows, with the same true labels, in every repeat."""
    return (
        before.labels == after.labels
        and before.multi_label == after.multi_label
        and list(before.ids) == list(after.ids)
        and np.array_equal(before.repeats, after.repeats)
        and np.array_equal(before.true, after.true)
    )


def judge(run: str, before: HeldOut | None, after: HeldOut | None) -> list[list[str]]:
    """A row under HEADER for each headline score that changed."""
    old, new = (headlines(side) if side else {} for side in (before, after))
    if before and after and same_test_rows(before, after):
        return [
            [run, score, _value(old[score]), _value(now), *_change(old[score], now)]
            for score, now in new.items()
            if score in old and _value(old[score]) != _value(now)
        ]
    verdict = (
        "not comparable: the test rows or their labels differ"
        if before and after
        else ("new run" if after else "removed")
    )
    score = next(iter(new or old))
    return [[run, score, _value(old.get(score)), _value(new.get(score)), "", verdict]]


def _value(headline: Headline | None) -> str:
    return f"{float(headline.score):.4f}" if headline else ""


def _change(old: Headline, new: Headline) -> tuple[str, str]:
    change = paired_interval(old.score, new.score, new.groups)
    if change.low <= 0 <= change.high:
        verdict = "within noise"
    else:
        verdict = "**better**" if (change.low > 0) == new.higher_is_better else "**worse**"
    return f"{change.value:+.4f} ({change.low:+.4f} to {change.high:+.4f})", verdict
