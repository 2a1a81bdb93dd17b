"""Learn labels from their rows alone, with nothing from the corpus."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tabwib.classifier.parts import languages_in
from tabwib.classifier.training.assessing import Fitted, Fold, HeldOut
from tabwib.classifier.training.confidence import least_sure
from tabwib.classifier.training.labelled import LabelledRows
from tabwib.errors import InputError
from tabwib.models.interface import Scores
from tabwib.models.linear_settings import LinearSettings
from tabwib.progress import progress


def fit_from_scratch(
    examples: LabelledRows, routes: Sequence[str], folds: list[Fold], settings: LinearSettings
) -> dict[str, Fitted]:
    if len(folds) < 2 and not folds[0].taught.any():
        raise InputError("The texts are all near-duplicates, so none can be held out to test on.")
    if not all(fold.taught.any() for fold in folds):
        raise InputError("The texts all quote one another, so none can be held out to test on.")
    held_out = _held_out(examples, routes, folds, settings)
    whole, fitted = examples.fit(settings), {}
    for route in routes:
        scorer, held = whole, held_out[route]
        # A scorer that always saw translations side by side would be too unsure of one alone.
        if any("+" in other for other in routes) and "+" not in route:
            scorer = examples.fit(settings, examples.written_in(route), [route])
        bar = least_sure(held.probabilities, examples.targets[held.rows])
        fitted[route] = Fitted(replace(scorer.suggesting(), least_sure=bar), held)
    return fitted


def _held_out(
    examples: LabelledRows, routes: Sequence[str], folds: list[Fold], settings: LinearSettings
) -> dict[str, HeldOut]:
    found: dict[str, list[tuple[np.ndarray, Scores]]] = {route: [] for route in routes}
    for fold in progress(folds, "Testing on held-out rows", len(folds)):
        linear = examples.fit(settings, fold.taught).suggesting()
        for route in routes:
            rows = np.flatnonzero(fold.held & examples.fits(route))
            own = examples.rows.take(rows).padded(languages_in(route))
            found[route].append((rows, linear.score(own.padded(linear.languages))))
    return {
        route: HeldOut(
            np.concatenate([rows for rows, _ in parts]),
            np.concatenate([scores.probabilities for _, scores in parts]),
            np.concatenate([scores.chosen for _, scores in parts]),
        )
        for route, parts in found.items()
    }
