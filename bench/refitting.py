"""A built-in model's scorer, made again without some of its rows."""

import zlib
from functools import cache

import numpy as np

from bench.inputs import trainable
from tabwib.arrays import Mask
from tabwib.cache.parts import cached
from tabwib.cache.recipe import recipe
from tabwib.classifier.builtin.building import fit_corpus_detector, fit_scorer, ordered_hadith
from tabwib.classifier.builtin.corpus_rows import CorpusRows
from tabwib.classifier.builtin.plans import BUILT_IN
from tabwib.classifier.classifier import Classifier
from tabwib.classifier.parts import Parts
from tabwib.languages.registry import Language
from tabwib.models.linear import Linear
from tabwib.models.self_training import ORIGINAL

_ordered = cache(ordered_hadith)


def scorer_without(
    name: str, whole: CorpusRows, held: Mask, language: Language, *, six_alone: bool = False
) -> Linear:
    """Neither it nor its labeller sees a held-out row's report. It is kept in the cache."""
    rows = np.flatnonzero(trainable(whole.table, whole.groups, held))
    train = whole.take(rows)

    def fit() -> Linear:
        if name != "topics" or six_alone:
            return fit_scorer(train, name, [language])
        ordered = _ordered(whole)
        labels, _ = ordered.labelled_by(scorer_without(name, whole, held, ORIGINAL, six_alone=True))
        more = ordered.pseudo_labelled(labels, ordered.same_report)
        return fit_scorer(train, name, [language], more.beside(rows, np.flatnonzero(held)))

    which = zlib.crc32(" ".join(train.column("id")).encode())
    part = f"bench/{name}-{language}-{which:08x}{'-six' * six_alone}"
    return cached(part, recipe(BUILT_IN[name]), fit, Linear)


def classifier_without(
    name: str, whole: CorpusRows, held: Mask, languages: list[Language]
) -> Classifier:
    """With its out-of-domain detectors, but no search, which would find the held-out rows."""
    plan = BUILT_IN[name]
    train = whole.take(np.flatnonzero(trainable(whole.table, whole.groups, held)))
    detectors = {code: fit_corpus_detector(train, plan.scripture, code) for code in languages}
    parts = Parts(
        plan.labels,
        plan.multi_label,
        routes={code: code for code in languages},
        scorers={code: scorer_without(name, whole, held, code).suggesting() for code in languages},
        vocabularies={code: one.words for code, one in detectors.items()},
        detectors=detectors,
    )
    return Classifier(name, parts)
