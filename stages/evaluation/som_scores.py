"""How well a map fits its texts, and how well its nodes agree with labels that it never saw."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from tabwib.arrays import Indices, Mask
from tabwib.features.keywords import Keywords
from tabwib.models.keyword_map import UNPLACED, KeywordMap, Placement, texts_with
from tabwib.splits.task import Task
from tabwib.text.texts import Texts


def score_map(
    model: KeywordMap, placement: Placement, task: Task, expected: Sequence[str], seed: int
) -> dict[str, float]:
    """`placement` is of all the task's rows."""
    placed, words = placement.nodes != UNPLACED, model.keywords.words
    with threadpool_limits(1):
        scores = {
            "quantization_error": model.som.quantization_error(placement.vectors[placed]),
            "topographic_error": model.som.topographic_error(placement.vectors[placed]),
            "nodes_used": len(np.unique(placement.nodes[placed])),
            "unplaced": int((~placed).sum()),
            "keywords": len(words),
        }
        if model.keywords.phrases:
            scores["phrases"] = sum(" " in word for word in words)
        if expected:
            fates = keyword_fates(model.keywords, expected).values()
            scores["paper_keywords"] = sum(fate == "kept" for fate in fates)
            scores["paper_keywords_extracted"] = sum(fate != "missing" for fate in fates)
        if len(task.labels) > 1:
            scores |= _agreement(placement, task, model.som.size**2, seed)
    return {name: round(score, 4) for name, score in scores.items()}


def keyword_fates(keywords: Keywords, expected: Sequence[str]) -> dict[str, str]:
    """Whether each is "kept", only "extracted" (it passed the thresholds), or "missing"."""
    fates = dict.fromkeys(keywords.extracted, "extracted") | dict.fromkeys(keywords.words, "kept")
    terms = keywords.preparation.terms(Texts(expected)).lists()
    return {
        word: fates.get(" ".join(own), "missing") for word, own in zip(expected, terms, strict=True)
    }


def purity(clusters: Indices, targets: Mask, naming: Indices, scored: Indices) -> float:
    """The share of `scored` rows with the label that is commonest in their cluster's `naming` rows.

    A row counts as wrong if it is in no cluster, or in one with no naming rows.
    """
    having = texts_with(csr_array(targets[naming]), clusters[naming], clusters.max() + 1).toarray()
    own = clusters[scored]
    named = (own != UNPLACED) & having.any(axis=1)[own]
    return float((targets[scored, having.argmax(axis=1)[own]] & named).mean())


def _agreement(placement: Placement, task: Task, n_nodes: int, seed: int) -> dict[str, float]:
    repeat, every = task.repeats[0], np.arange(len(task))
    placed = placement.nodes != UNPLACED
    train = placement.vectors[repeat.train[placed[repeat.train]]]
    kmeans = KMeans(min(n_nodes, len(np.unique(train, axis=0))), n_init=3, random_state=seed)
    clusters = np.where(placed, kmeans.fit(train).predict(placement.vectors), UNPLACED)
    scores = {
        "purity": purity(placement.nodes, task.targets, every, every),
        "kmeans_purity": purity(clusters, task.targets, every, every),
        "majority_purity": float(task.targets.mean(axis=0).max()),
    }
    if repeat.folds:
        # Purity only grows with the map. This falls again once nodes are too small to name well.
        folds = (purity(placement.nodes, task.targets, *fold) for fold in repeat.folds)
        scores["validation"] = fmean(folds)
    return scores
