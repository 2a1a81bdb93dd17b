"""Scoring a model of the thirty topics on texts that it has not seen."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tabwib.arrays import Floats
from tabwib.languages.registry import Language
from tabwib.models.interface import Rows, Scorer
from tabwib.text.texts import Texts

Ranked = list[list[str]]
"""Each text's top three labels."""


def top_three(scores: Floats, labels: Sequence[str]) -> Ranked:
    return list(np.array(labels)[np.argsort(-scores, axis=1, kind="stable")[:, :3]].tolist())


def ranked(scorer: Scorer, texts: Texts) -> Ranked:
    (language,) = scorer.languages
    return top_three(scorer.score(Rows({language: texts})).probabilities, scorer.labels)


def accuracy(found: Ranked, truth: Sequence[str], top: int = 1) -> float:
    return sum(own in labels[:top] for labels, own in zip(found, truth, strict=True)) / len(truth)


def as_lines(texts: Texts, language: Language | None = None) -> list[str]:
    """Whole texts as tabwib normalises them, for a peer to read."""
    return [" ".join(words) for words in texts.tokens_in(language).lists()]


def linear_svc(lines: list[str], labels: Sequence[str], test: list[str]) -> Ranked:
    """LinearSVC with C 0.5 on sublinear TF-IDF of words and bigrams."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    features = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, token_pattern=r"\S+")
    model = make_pipeline(features, LinearSVC(C=0.5, random_state=0)).fit(lines, labels)
    return top_three(model.decision_function(test), model.classes_)


def linear_svc_in(examples: str, test: str) -> Ranked:
    """`linear_svc` on JSON files, for a process of its own."""
    lines, labels = json.loads(Path(examples).read_bytes())
    return linear_svc(lines, labels, json.loads(Path(test).read_bytes()))
